// The generators that halve a grid again and again, and displace its new points at random. A finer
// grid has the same displacements, and more.
#pragma once

#include "terrain/grid.h"
#include "terrain/recipe.h"

// Heights are the generator's own times `gain`, plus `offset`.
typedef struct {
    float gain, offset;
} Scaling;

// Each fills the grid's first level, and may use the others as it likes.
typedef void Subdivision(const Generator *generator, Scaling scaling, Grid *grid);
Subdivision diamond_square, square_square;

// The points that one halving makes.
typedef struct {
    uint32_t seed;
    uint32_t mask; // makes indices wrap, if they do
    float amplitude;
} Displacements;

static inline Displacements displacements_of(const Generator *generator, const Tile *tile,
                                             int depth, float amplitude) {
    return (Displacements){noise_seed(generator->seed, (uint32_t)depth),
                           tile->wraps ? (1U << depth) - 1 : UINT32_MAX,
                           generator->octaves && depth > generator->octaves ? 0 : amplitude};
}

INLINED float displacement(Displacements all, uint32_t column, uint32_t row) {
    return all.amplitude *
           noise_signed(noise_mix(noise_mix(all.seed + (row & all.mask)) + (column & all.mask)));
}
