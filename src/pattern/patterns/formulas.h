// What the patterns' formulas share: formulas.glsl compiled as C, and a few things besides.
#pragma once

#include "base/memory.h"
#include "pattern/patterns/types.h"

typedef double real;
#define FORMULA __attribute__((unused)) static inline
#define abs fabs
#define min lesser
#include "pattern/formulas.glsl"
#undef abs
#undef min

// Begins the function that gives a type's value. Few need all three parameters.
#define PATTERN_VALUE(name)                                            \
    static double name(const Pattern *pattern __attribute__((unused)), \
                       Vec3 point __attribute__((unused)),             \
                       const Site *site __attribute__((unused)))

#define COLOR_MAP(stops) \
    { COUNT_OF(stops), stops }

// Added to a point, it gives a face between two cells to the upper one.
static const double NUDGE = 1e-10;

// Any generator but 1 and 3 is 2.
static inline int generator_of(const Pattern *pattern) {
    return pattern->noise_generator ? pattern->noise_generator : pattern->settings->noise_generator;
}

static inline double sine_of_turns(double turns) {
    return sin(2 * M_PI * fraction(turns));
}
