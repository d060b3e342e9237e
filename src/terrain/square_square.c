// Miller, "The definition and rendering of terrain maps", SIGGRAPH 1986. No point outlasts a
// halving, which is why there are no creases or spikes. Points lie in the middles of cells, with a
// ring of them outside the tile, so a level of n cells has n + 2 along each side.
#include <stdlib.h>

#include "base/parallel.h"
#include "terrain/subdivision.h"

typedef struct {
    const float *coarse;
    float *fine;
    size_t cells; // of the coarse level
    Displacements displacements;
} Halving;

INLINED float quarter_way(float from, float to) {
    return 0.75F * from + 0.25F * to;
}

// A new point is 9 : 3 : 3 : 1 of the four old ones around it.
VECTORIZED static void halve_row(void *context, size_t row) {
    const Halving halving = *(const Halving *)context;
    const size_t side = halving.cells + 2;
    const float *near = halving.coarse + (row / 2 + row % 2) * side,
                *far = halving.coarse + (row / 2 + 1 - row % 2) * side;
    float *restrict fine = halving.fine + row * (2 * side - 2);
#pragma omp simd
    for (size_t i = 0; i < side - 1; i++) {
        const float left = quarter_way(near[i], far[i]),
                    right = quarter_way(near[i + 1], far[i + 1]);
        fine[2 * i] = quarter_way(left, right) +
                      displacement(halving.displacements, 2 * (uint32_t)i, (uint32_t)row);
        fine[2 * i + 1] = quarter_way(right, left) +
                          displacement(halving.displacements, 2 * (uint32_t)i + 1, (uint32_t)row);
    }
}

// Further halvings would bring the surface to the mean of the four points around a cell's corner.
VECTORIZED static void finish_row(void *context, size_t row) {
    const Halving *halving = context;
    const size_t side = halving->cells + 1;
    const float *near = halving->coarse + row * (side + 1), *far = near + side + 1;
    float *restrict corners = halving->fine + row * side;
#pragma omp simd
    for (size_t i = 0; i < side; i++)
        corners[i] = 0.25F * ((near[i] + near[i + 1]) + (far[i] + far[i + 1]));
}

void square_square(const Generator *generator, Scaling scaling, Grid *grid) {
    float *points = memory_new(9, sizeof *points), amplitude = scaling.gain;
    const Displacements first = displacements_of(generator, &grid->tile, 0, amplitude / 2);
    for (uint32_t i = 0; i < 9; i++)
        points[i] = scaling.offset + displacement(first, i % 3, i / 3);
    for (int depth = 1; depth < grid->level_count; depth++) {
        const size_t cells = (size_t)1 << (depth - 1), side = 2 * cells + 2;
        Halving halving = {points, memory_new(side * side, sizeof *points), cells,
                           displacements_of(generator, &grid->tile, depth, amplitude)};
        parallel_for(side, halve_row, &halving);
        free(points);
        points = halving.fine;
        amplitude *= (float)generator->roughness;
    }
    Halving last = {.coarse = points, .fine = grid->levels[0], .cells = (size_t)grid->tile.cells};
    parallel_for(last.cells + 1, finish_row, &last);
    free(points);
}
