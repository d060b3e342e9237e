// Noise over a plane, with its slopes, for loops that become vector instructions: it reads no
// table. After Perlin, "Improving noise", SIGGRAPH 2002. Each point of the lattice has a value as
// well as a gradient, for otherwise every zero contour, and so every ridge, would run through all
// of them.
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/simd.h"

// A quantity, and what it gains along each axis.
typedef struct {
    float value, dx, dz;
} Sloped;

// The noise has a mean of 0, and is seldom beyond three times its deviation.
#define NOISE_DEVIATION 0.25F
#define NOISE_BOUND 1.4F

// The mixer is Wellons's "lowbias32", from his public-domain hash prospector.
INLINED uint32_t noise_mix(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return bits ^ (bits >> 16);
}

// A seed that has nothing in common with its parent, or with another index's.
INLINED uint32_t noise_seed(uint32_t seed, uint32_t index) {
    return noise_mix(noise_mix(seed) + index + 1);
}

// Random bits for a point of a lattice, which depend on no order of visiting.
INLINED uint32_t noise_bits(uint32_t seed, uint32_t column, uint32_t row) {
    const uint32_t across = column * 0x9E3779B1U + seed, along = row * 0x85EBCA77U + (seed >> 7);
    return ((across ^ (across >> 15)) ^ (along ^ (along >> 13))) * 0x2C1B3C6DU;
}

// From -1 to 1, by the highest bits.
INLINED float noise_signed(uint32_t bits) {
    return (float)(int32_t)bits * 0x1p-31F;
}

// Where a coordinate lies among the whole numbers.
typedef struct {
    uint32_t cell;  // modulo 2^32
    float fraction; // from 0 to 1, both included
} Notch;

// The sum has no bits left for a fraction, so it rounds, and its mantissa ends in the whole number.
INLINED Notch notch_of(double coordinate) {
    const double rounder = 0x1.8p52, sum = (coordinate - 0.5) + rounder;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return (Notch){(uint32_t)bits, (float)(coordinate - (sum - rounder))};
}

// The tilted plane that a corner's bits stand for, at an offset from that corner.
INLINED Sloped noise_corner(uint32_t bits, float x, float z) {
    const float dx = noise_signed(bits), dz = noise_signed(bits << 11);
    return (Sloped){(float)(int32_t)(bits << 22) * (0.4F * 0x1p-31F) + dx * x + dz * z, dx, dz};
}

// From `a` to `b`, by a share that is taken to be level.
INLINED Sloped sloped_mix(Sloped a, Sloped b, float share) {
    return (Sloped){a.value + (b.value - a.value) * share, a.dx + (b.dx - a.dx) * share,
                    a.dz + (b.dz - a.dz) * share};
}

INLINED Sloped noise_along_x(Sloped left, Sloped right, float x) {
    const float bell = x - x * x;
    Sloped mixed = sloped_mix(left, right, x * x * x * (x * (x * 6 - 15) + 10));
    mixed.dx += (right.value - left.value) * (30 * bell * bell);
    return mixed;
}

INLINED Sloped sloped_transposed(Sloped a) {
    return (Sloped){a.value, a.dz, a.dx};
}

// Within a cell whose corners have those bits: the two at z = 0, and then the two at z = 1.
INLINED Sloped noise_in_cell(uint32_t a, uint32_t b, uint32_t c, uint32_t d, float x, float z) {
    const Sloped near = noise_along_x(noise_corner(a, x, z), noise_corner(b, x - 1, z), x);
    const Sloped far = noise_along_x(noise_corner(c, x, z - 1), noise_corner(d, x - 1, z - 1), x);
    return sloped_transposed(noise_along_x(sloped_transposed(near), sloped_transposed(far), z));
}

// Its bumps are about a unit wide. Seeds should come from noise_seed.
INLINED Sloped noise_sloped(uint32_t seed, double x, double z) {
    const Notch u = notch_of(x), v = notch_of(z);
    return noise_in_cell(noise_bits(seed, u.cell, v.cell), noise_bits(seed, u.cell + 1, v.cell),
                         noise_bits(seed, u.cell, v.cell + 1),
                         noise_bits(seed, u.cell + 1, v.cell + 1), u.fraction, v.fraction);
}
