// How a shape reads its own parameters, with no knowledge of the language, which provides these
// functions. All that is read goes into the shape's digest. An error does not return, so a shape
// must hold no memory but the arena's while it reads.
#pragma once

#include "base/memory.h"
#include "pattern/function.h"
#include "scene/node.h"

typedef struct ShapeReader ShapeReader;

// It lasts as long as the scene.
Arena *reader_arena(ShapeReader *reader);
// Reported at the shape's keyword.
_Noreturn void reader_fail(ShapeReader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Puts into the digest what the shape has worked out from more than the items that it read.
void reader_note(ShapeReader *reader, double number);

// Each of these takes the next item, which must be of its type.

double reader_number(ShapeReader *reader);
int reader_integer(ShapeReader *reader, int least, int most);
// A count of entries that follow, which is refused unless that many items are left.
int reader_count(ShapeReader *reader, int least);
Vec3 reader_vector(ShapeReader *reader);
// A vector of `count` terms. Up to five, a shorter one is padded with zeros.
void reader_terms(ShapeReader *reader, double *terms, size_t count);
const char *reader_string(ShapeReader *reader);
// One that gives a float.
const Function *reader_function(ShapeReader *reader);

// Whether the next item is a float, a vector or a colour.
bool reader_at_number(const ShapeReader *reader);

// Each of these takes the next item only if it fits.

bool reader_word(ShapeReader *reader, const char *keyword);
// Goes into a block, or into the brackets of such as `pwr(1, 2)`.
bool reader_enter(ShapeReader *reader, const char *keyword);
// An error unless the block has been read to its end.
void reader_leave(ShapeReader *reader);
// An object modifier, for a shape whose own keywords may come after those.
bool reader_modifier(ShapeReader *reader);
// A transform or a texture of one part of a shape. *texture begins null, and moves with the part.
bool reader_part_modifier(ShapeReader *reader, Affine *transform, const Texture **texture);

// The path of a file that the scene names. What it holds goes into the digest.
const char *reader_file(ShapeReader *reader, const char *name);

// A record that all the scene's shapes share, in its arena. It is zeroed when the key is new.
void *reader_memo(ShapeReader *reader, Digest key, size_t size);
// Makes the object a union of these, in place of one shape.
void reader_compose(ShapeReader *reader, const Node *const *children, size_t count);
