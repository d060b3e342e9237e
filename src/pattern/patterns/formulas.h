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

// sin(2 pi turns) to nine places, by Taylor's series, in a fraction of the library's time.
static inline double sine_of_turns(double turns) {
    const double near = turns - ((turns + 0x1.8p52) - 0x1.8p52); // from -1/2 to 1/2
    const double angle = 2 * M_PI * greater(lesser(near, 0.5 - near), -0.5 - near);
    double sum = 1;
#pragma GCC unroll 6
    for (int power = 13; power > 1; power -= 2)
        sum = 1 - angle * angle * (1.0 / (power * (power - 1))) * sum;
    return angle * sum;
}
