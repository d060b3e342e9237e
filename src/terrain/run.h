// Arithmetic on runs of places, for the files of this folder. Among them the unit of length is the
// land's longer side, heights are shares of size.y, and a run's count is a multiple of RUN_LANES.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "terrain/ground.h"
#include "terrain/noise.h"

enum { RUN_LANES = 16 }; // of the widest vector, so that no loop has a slow remainder

// The rectangle that a land's size covers.
typedef struct {
    double width, depth; // the greater is 1
    int cells;           // along each side of its grid: a power of two
    bool wraps;
} Tile;

typedef struct {
    float value[GROUND_RUN], dx[GROUND_RUN], dz[GROUND_RUN];
} SlopedRun;

typedef struct {
    SlopedRun height;
    float
        hollow[GROUND_RUN]; // about the slope at which the land around rises, or falls if negative
} Elevations;

static inline size_t run_padded(size_t count) {
    return (count + RUN_LANES - 1) / RUN_LANES * RUN_LANES;
}

INLINED Sloped run_get(const SlopedRun *run, size_t i) {
    return (Sloped){run->value[i], run->dx[i], run->dz[i]};
}

INLINED void run_set(SlopedRun *run, size_t i, Sloped a) {
    run->value[i] = a.value;
    run->dx[i] = a.dx;
    run->dz[i] = a.dz;
}

// A function of `a`, given its value and its derivative there.
INLINED Sloped sloped_chain(Sloped a, float value, float derivative) {
    return (Sloped){value, a.dx * derivative, a.dz * derivative};
}

INLINED Sloped sloped_linear(Sloped a, float factor, float offset) {
    return sloped_chain(a, a.value * factor + offset, factor);
}

INLINED Sloped sloped_scale(Sloped a, float factor) {
    return sloped_chain(a, a.value * factor, factor);
}

INLINED Sloped sloped_add(Sloped a, Sloped b) {
    return (Sloped){a.value + b.value, a.dx + b.dx, a.dz + b.dz};
}

INLINED Sloped sloped_mul(Sloped a, Sloped b) {
    return (Sloped){a.value * b.value, a.dx * b.value + a.value * b.dx,
                    a.dz * b.value + a.value * b.dz};
}

INLINED Sloped sloped_lerp(Sloped a, Sloped b, Sloped share) {
    return sloped_add(a, sloped_mul(sloped_add(b, sloped_scale(a, -1)), share));
}

INLINED Sloped sloped_ramp(Sloped a, float from, float to) {
    const float rate = 1 / (to - from), t = saturate((a.value - from) * rate);
    return sloped_chain(a, t * t * (3 - 2 * t), 6 * rate * t * (1 - t));
}

// The absolute value, with its crease rounded by a parabola as far as `radius` to each side.
INLINED Sloped sloped_fold(Sloped a, float radius) {
    const float side = float_lesser(float_greater(a.value / radius, -1), 1);
    return sloped_chain(a, side * a.value + 0.5F * radius * (1 - side * side), side);
}
