// The functions that functions.inc declares as `function { internal(N) }`.
#pragma once

#include <stddef.h>

#include "base/vector.h"

// How the arguments after x, y and z reach a formula, and what becomes of its value.
typedef enum {
    FORM_PLAIN,         // it has them all
    FORM_SCENE_NOISE,   // it has the scene's noise generator in their place
    FORM_FIELD,         // the first is a strength, which scales its value; that then stops at 10
    FORM_CURVE,         // a field in x and y; the last three say how that is swept through space
    FORM_LIMITED_CURVE, // the same, where the second says where the value stops
} InternalForm;

typedef struct {
    int number;
    InternalForm form;
    size_t parameters; // after x, y and z
    double (*formula)(double x, double y, double z, const double *p);
} Internal;

// Null if there is none of that number.
const Internal *internal_numbered(int number);
// The arguments begin with x, y and z.
double internal_value(const Internal *internal, const double *arguments, int scene_generator);
