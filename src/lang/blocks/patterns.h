// Reading patterns, for the pigments, normals, textures and functions that have them.
#pragma once

#include "lang/items.h"

// No type, and no modifiers.
Pattern pattern_initial(const Interpreter *in);
// Takes the keyword of a pattern with its own arguments, if that is next. A list of choices, and a
// normal's amount, are left for the caller.
bool pattern_read_type(Items *items, Pattern *pattern);
// Takes a transform, a warp, a wave form, or another modifier of a pattern, if that is next.
bool pattern_read_modifier(Items *items, Pattern *pattern);
// The whole of a `pattern { ... }` block, which must name a type.
const Pattern *pattern_read(Items *items);

// Applies a transform after all that the pattern has.
static inline void pattern_move(Pattern *pattern, const Affine *transform) {
    const Affine back = affine_inverse(transform);
    pattern->to_pattern = affine_then(&back, &pattern->to_pattern);
}
