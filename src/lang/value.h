// The values of the language.
//
// Numbers are held directly. Parts of the scene are immutable and live in the scene's arena. What
// loops make and drop by the million (strings, arrays, transforms, splines) is reference-counted.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "lang/token.h"
#include "pattern/function.h"

enum { ARRAY_MAX_DIMENSIONS = 5 };

// Numbers this close are equal.
#define EPSILON 1e-10

typedef enum {
    VALUE_UNDEFINED,
    VALUE_PENDING, // a name whose declaration is still being read
    VALUE_FLOAT,
    VALUE_VECTOR,
    VALUE_COLOR,
    VALUE_KEYWORD, // a bare keyword among a block's items
    VALUE_BLOCK,   // on the stack only: the head of a block, which its items follow
    VALUE_MACRO,
    VALUE_FILE,
    VALUE_PART, // of a scene; `keyword` says which kind
    // The rest are reference-counted.
    VALUE_BOX, // a transform or a spline; `keyword` says which
    VALUE_STRING,
    VALUE_LIST, // a vector of more than five terms
    VALUE_ARRAY,
    VALUE_REFERENCE, // to a variable or an element, as a macro's argument
} ValueKind;

// Every counted object begins with its count.
typedef struct {
    size_t references;
    double data[];
} Box;

struct String {
    size_t references;
    size_t size; // in bytes of UTF-8, without the final zero
    char text[];
};

typedef struct Value {
    uint8_t kind;
    uint8_t size; // a number's terms; for an array, the subscripts that it has had so far
    uint16_t keyword;
    Position where;
    union {
        double terms[MAX_TERMS]; // a vector's are zero beyond its size; a float has only the first
        const void *part;
        const struct Macro *macro;
        struct TextFile *file;
        struct {
            uint32_t count;  // the slots that its items take
            uint32_t parent; // the slot of the block around it, or 0
        } block;
        struct {
            union {
                Box *box;
                String *string;
                struct Array *array; // null in a reference to a variable
            };
            union {
                size_t offset;      // of a partly subscripted array
                size_t count;       // of a list's terms
                struct Value *slot; // of a reference
            };
        };
    };
} Value;

typedef struct Array {
    size_t references;
    size_t count, dimensions, sizes[ARRAY_MAX_DIMENSIONS];
    Value elements[];
} Array;

static inline bool value_is_defined(const Value *value) {
    return value->kind > VALUE_PENDING;
}

static inline bool value_is_numeric(const Value *value) {
    return value->kind >= VALUE_FLOAT && value->kind <= VALUE_COLOR;
}

// Whether it is the kind of thing that a `keyword { ... }` block makes.
static inline bool value_is(const Value *value, Keyword keyword) {
    return (value->kind == VALUE_PART || value->kind == VALUE_BOX) && value->keyword == keyword;
}

static inline bool value_is_callable(const Value *value) {
    return value_is(value, KW_function) || value_is(value, KW_spline);
}

// What a part or a box holds.
static inline const void *value_contents(const Value *value) {
    return value->kind == VALUE_BOX ? value->box->data : value->part;
}

// A float stands for any number of equal terms.
static inline double value_term(const Value *value, int index) {
    return value->terms[value->kind == VALUE_FLOAT ? 0 : index];
}

static inline Value value_float(double number) {
    return (Value){.kind = VALUE_FLOAT, .size = 1, .terms = {number}};
}

static inline Value value_vector(Vec3 v) {
    return (Value){.kind = VALUE_VECTOR, .size = 3, .terms = {v.x, v.y, v.z}};
}

static inline Value value_part(Keyword keyword, const void *part) {
    return (Value){.kind = VALUE_PART, .keyword = keyword, .part = part};
}

// A float, a vector or a colour, by `size`.
Value value_from_terms(const double *terms, int size);
// With `size` zeroed bytes for the caller to fill.
Value value_box(Keyword keyword, size_t size);
Value value_string(const char *text, size_t size);
Value value_array(const size_t *sizes, size_t dimensions);

static inline void value_retain(const Value *value) {
    if (value->kind >= VALUE_BOX && value->box)
        value->box->references++;
}

void value_destroy(Value *value);

static inline void value_release(Value *value) {
    if (value->kind >= VALUE_BOX && value->box && --value->box->references == 0)
        value_destroy(value);
    value->kind = VALUE_UNDEFINED;
}

// Makes an array the only holder of its elements, since assignment copies.
void value_unshare(Value *value);

// For messages: "a float", "a pigment", "'rotate'".
const char *value_describe(Arena *arena, const Value *value);
