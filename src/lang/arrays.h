// Making and subscripting arrays.
#pragma once

#include "lang/items.h"

enum { ARRAY_MAX_ELEMENTS = 100 * 1000 * 1000 };

// From the sizes and the initializer of `array[...]{...}`.
Value array_read(Items *items);

// Applies the subscript on top of the stack to the array below it. If that was its last dimension,
// leaves a reference to the element in their place, and returns true.
bool array_subscript(Interpreter *in);

// An error for what cannot be put in a variable or an element: a bare keyword, or part of an array.
void array_require_storable(Interpreter *in, const Value *value);
