// What the patterns' formulas share: formulas.glsl compiled as C, and a few things besides.
#pragma once

#include "base/memory.h"
#include "pattern/patterns/types.h"

// sin(2 pi turns) to nine places, by Taylor's series, which unlike the library's can be done in
// vectors.
static inline double sine_of_turns(double turns) {
    const double near = turns - ((turns + 0x1.8p52) - 0x1.8p52); // from -1/2 to 1/2
    const double angle = 2 * M_PI * greater(lesser(near, 0.5 - near), -0.5 - near);
    double sum = 1;
#pragma GCC unroll 6
    for (int power = 13; power > 1; power -= 2)
        sum = 1 - angle * angle * (1.0 / (power * (power - 1))) * sum;
    return angle * sum;
}

// Likewise, to seven places: Abramowitz and Stegun, 4.4.46, but exact at 0.
static inline double arcsine(double sine) {
    static const double TERMS[] = {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810,
                                   -0.0501743046, 0.0889789874, -0.2145988016, M_PI / 2};
    double sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(TERMS); i++)
        sum = sum * fabs(sine) + TERMS[i];
    return copysign(M_PI / 2 - sqrt(1 - fabs(sine)) * sum, sine);
}

typedef double real;
#define FORMULA __attribute__((unused)) static inline
#define abs fabs
#define min lesser
#define sin(angle) sine_of_turns((angle) * (0.5 / M_PI))
#define asin arcsine
#include "pattern/formulas.glsl"
#undef abs
#undef min
#undef sin
#undef asin

// These begin a type's functions, not all of which look at the pattern.
#define THE_PATTERN const Pattern *pattern __attribute__((unused))
#define PATTERN_VALUE(name) static double name(THE_PATTERN, Vec3 point __attribute__((unused)))
#define PATTERN_VALUES(name) \
    OVER_RUNS static void name(THE_PATTERN, const PatternPlaces *places, double *values)
#define PATTERN_BEND(name)                                                              \
    OVER_RUNS static void name(THE_PATTERN, const PatternPlaces *places, double amount, \
                               Vec3s *normals)

#define COLOR_MAP(stops) \
    { COUNT_OF(stops), stops }

// Added to a point, it gives a face between two cells to the upper one.
static const double NUDGE = 1e-10;

// Any generator but 1 and 3 is 2.
static inline int generator_of(const Pattern *pattern) {
    return pattern->noise_generator ? pattern->noise_generator : pattern->settings->noise_generator;
}
