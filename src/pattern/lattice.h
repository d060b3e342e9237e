// lattice.glsl compiled as C.
#pragma once

#include "pattern/noise.h"

// Written before main, and never again.
extern NoiseTables lattice_tables;

typedef float vec4 __attribute__((vector_size(16), aligned(4)));
#define vec4(x, y, z, w) ((vec4){(float)(x), (float)(y), (float)(z), (float)(w)})
#define FORMULA INLINED
#define PERMUTED(index) lattice_tables.permutation[index]
#define COEFFICIENTS(index) (*(const vec4 *)&lattice_tables.coefficients[index])
#include "pattern/lattice.glsl"
#undef FORMULA

enum { FRACTION_BITS = 24, FIXED_ONE = 1 << FRACTION_BITS };

// Adding a large number leaves a coordinate in fixed point, in the low bits of the sum. Beyond 2^27
// there is still noise, but it is not POV-Ray's.
INLINED uint64_t fixed_of(double coordinate) {
    const union {
        double sum;
        uint64_t bits;
    } fixed = {coordinate + 0x1.8p28};
    return fixed.bits;
}

INLINED int fixed_cell(uint64_t fixed) {
    return (int)(fixed >> FRACTION_BITS & (NOISE_PERIOD - 1));
}
