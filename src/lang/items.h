// Reading a run of values from the stack: a block's items, or a call's arguments.
// Nothing may be pushed meanwhile, since that could move the stack.
#pragma once

#include "lang/interpreter.h"

typedef struct {
    Interpreter *in;
    const Value *block; // names the run in messages, by its keyword and its place
    const Value *next, *end;
} Items;

static inline Items items_of(Interpreter *in, const Value *block) {
    return (Items){in, block, block + 1, block + 1 + block->block.count};
}

// The top `count` values of the stack. `head` stands in for a block.
static inline Items items_on_top(Interpreter *in, const Value *head, size_t count) {
    const Value *end = in->stack.items + in->stack.count;
    return (Items){in, head, end - count, end};
}

static inline bool items_done(const Items *items) {
    return items->next == items->end;
}

// Of the next item, or of the block if there is none.
static inline Position items_where(const Items *items) {
    return items_done(items) ? items->block->where : items->next->where;
}

// Of the next item, if it is a bare keyword or a block.
static inline Keyword items_keyword(const Items *items) {
    const bool has_one = !items_done(items) &&
                         (items->next->kind == VALUE_KEYWORD || items->next->kind == VALUE_BLOCK);
    return has_one ? items->next->keyword : KW_NONE;
}

static inline bool items_at(const Items *items, ValueKind kind) {
    return !items_done(items) && items->next->kind == kind;
}

static inline bool items_at_number(const Items *items) {
    return !items_done(items) && value_is_numeric(items->next);
}

// Errors.

_Noreturn void items_mismatch(Interpreter *in, const Value *found, const char *expected);
// The next item has no meaning here.
_Noreturn void items_reject(const Items *items);
// An error unless every item has been read.
void items_finish(const Items *items);

// Returns the value, unless it is out of range.
double items_check(const Items *items, Position where, double value, double least, double most);

// One value as a given type, or an error.

static inline double items_as_float(Interpreter *in, const Value *value) {
    if (value->kind != VALUE_FLOAT)
        items_mismatch(in, value, "a float");
    return value->terms[0];
}

const String *items_as_string(Interpreter *in, const Value *value);

// Each of these takes the next item, which must be of its type.

const Value *items_take(Items *items, const char *expected);
double items_float(Items *items);
double items_within(Items *items, double least, double most);
// Cuts off the fraction.
int items_integer(Items *items, int least, int most);
Vec3 items_vector(Items *items);
Color items_color(Items *items);
const String *items_string(Items *items);

// Each of these takes the next item only if it fits.

bool items_accept(Items *items, Keyword keyword);
bool items_block(Items *items, Keyword keyword, Items *inner);
// A value that a `keyword { ... }` block made. Returns its contents, or null.
const void *items_declared(Items *items, Keyword keyword);
double items_float_or(Items *items, double otherwise);
// What follows a keyword such as `hollow`: on, unless a false value says otherwise.
bool items_flag(Items *items);
// translate, rotate, scale, matrix or transform.
bool items_transform(Items *items, Affine *transform);

// Steps over a keyword and the values after it, or over a block.
void items_skip(Items *items);
// A mark that names the next item, which is a keyword or a block. Does not take it.
Unbuilt items_unbuilt(const Items *items);

// Keywords that just set a member of a struct.

typedef enum {
    PROPERTY_FLOAT,
    PROPERTY_VECTOR,
    PROPERTY_RGB, // a Vec3, given as a colour
    PROPERTY_FLAG,
    PROPERTY_INERT, // valid, but it cannot change the picture of anything that can be drawn
} PropertyType;

// A table of these ends with a zeroed one.
typedef struct {
    Keyword keyword;
    PropertyType type;
    size_t offset;
} Property;

bool items_property(Items *items, const Property *table, void *target);

// Whether a list that ends with KW_NONE has the keyword.
bool keyword_among(Keyword keyword, const Keyword *list);
