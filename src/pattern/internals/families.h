// What the files of internal functions share.
#pragma once

#include "pattern/internals/internals.h"

#define MAYBE_UNUSED __attribute__((unused))
#define DEFINE_FORMULA(name)                                                                \
    static double name(MAYBE_UNUSED double x, MAYBE_UNUSED double y, MAYBE_UNUSED double z, \
                       MAYBE_UNUSED const double *p)

// Each table ends with a zeroed row.
extern const Internal ALGEBRAIC_INTERNALS[], SOLID_INTERNALS[], WOUND_INTERNALS[],
    FRACTAL_INTERNALS[];

static inline double square(double value) {
    return value * value;
}

static inline double cube(double value) {
    return value * value * value;
}

// Several times as fast as hypot, which guards against overflow.
static inline double length2(double x, double y) {
    return sqrt(x * x + y * y);
}

static inline double length3(double x, double y, double z) {
    return vec3_length((Vec3){x, y, z});
}

// From the nearest multiple of `period`, with a sign.
static inline double nearest_offset(double value, double period) {
    return value - period * floor(value / period + 0.5);
}

// Turns the point (x, y) anticlockwise.
static inline void turn(double *x, double *y, double angle) {
    if (angle == 0)
        return;
    const double cosine = cos(angle), sine = sin(angle), before = *x;
    *x = before * cosine - *y * sine;
    *y = before * sine + *y * cosine;
}
