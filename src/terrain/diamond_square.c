// Fournier, Fussell and Carpenter, "Computer rendering of stochastic models", CACM 25(6), 1982.
#include "base/parallel.h"
#include "terrain/subdivision.h"

enum { BAND_ROWS = 64 };

// From a level of `cells` cells to one of twice as many.
typedef struct {
    const float *coarse;
    float *fine;
    uint32_t cells;
    bool wraps;
    Displacements centers, edges;
} Halving;

INLINED float mean_of(float a, float b, float c, float d) {
    return 0.25F * ((a + b) + (c + d));
}

// The middles of one row of cells.
INLINED void raise_centers(const Halving *halving, uint32_t row, float *restrict centers) {
    const size_t cells = halving->cells;
    const float *near = halving->coarse + row * (cells + 1), *far = near + cells + 1;
#pragma omp simd
    for (size_t i = 0; i < cells; i++)
        centers[i] = mean_of(near[i], near[i + 1], far[i], far[i + 1]) +
                     displacement(halving->centers, 2 * (uint32_t)i + 1, 2 * row + 1);
}

// The new row along an old one. With no centres beside it, it follows only itself, and so a border
// owes nothing to the land inside.
INLINED void fill_old_row(const Halving *halving, uint32_t row, const float *before,
                          const float *after) {
    const size_t cells = halving->cells;
    const float *old = halving->coarse + row * (cells + 1);
    float *restrict fine = halving->fine + 2 * (size_t)row * (2 * cells + 1);
    const bool is_border = !halving->wraps && (row == 0 || row == cells);
    const float *first = is_border ? old : before, *second = is_border ? old + 1 : after;
#pragma omp simd
    for (size_t i = 0; i < cells; i++) {
        fine[2 * i] = old[i];
        fine[2 * i + 1] = mean_of(old[i], old[i + 1], first[i], second[i]) +
                          displacement(halving->edges, 2 * (uint32_t)i + 1, 2 * row);
    }
    fine[2 * cells] = old[cells];
}

// The new row through the centres.
INLINED void fill_new_row(const Halving *halving, uint32_t row, const float *centers) {
    const size_t cells = halving->cells;
    const float *near = halving->coarse + row * (cells + 1), *far = near + cells + 1;
    float *restrict fine = halving->fine + (2 * (size_t)row + 1) * (2 * cells + 1);
#pragma omp simd
    for (size_t i = 1; i < cells; i++) {
        fine[2 * i - 1] = centers[i - 1];
        fine[2 * i] = mean_of(near[i], far[i], centers[i - 1], centers[i]) +
                      displacement(halving->edges, 2 * (uint32_t)i, 2 * row + 1);
    }
    fine[2 * cells - 1] = centers[cells - 1];
    for (size_t i = 0; i <= cells; i += cells)
        fine[2 * i] = (halving->wraps ? mean_of(near[i], far[i], centers[cells - 1], centers[0])
                                      : mean_of(near[i], far[i], near[i], far[i])) +
                      displacement(halving->edges, 2 * (uint32_t)i, 2 * row + 1);
}

VECTORIZED static void halve_band(void *context, size_t band) {
    const Halving halving = *(const Halving *)context;
    const uint32_t first = (uint32_t)band * BAND_ROWS, mask = halving.cells - 1;
    float centers[2][LAND_MAX_RESOLUTION / 2];
    raise_centers(&halving, (first - 1) & mask, centers[1]);
    for (uint32_t row = first; row <= halving.cells && row < first + BAND_ROWS; row++) {
        float *after = centers[row % 2];
        raise_centers(&halving, row & mask, after);
        fill_old_row(&halving, row, centers[1 - row % 2], after);
        if (row < halving.cells)
            fill_new_row(&halving, row, after);
    }
}

void diamond_square(const Generator *generator, Scaling scaling, Grid *grid) {
    const int last = grid->level_count - 1;
    // Corners as free as the centre would make most seeds one tilted plane.
    const Displacements corners = displacements_of(generator, &grid->tile, 0, scaling.gain / 2);
    for (uint32_t i = 0; i < 4; i++)
        grid->levels[last][i] = generator->has_corners
                                    ? (float)generator->corners[i]
                                    : scaling.offset + displacement(corners, i % 2, i / 2);

    // Edge points are nearer to their neighbours than centres are by half an octave. Giving both
    // one amplitude leaves a visible grid.
    const float roughness = (float)generator->roughness;
    float amplitude = scaling.gain;
    for (int depth = 1; depth <= last; depth++) {
        Halving halving = {
            .coarse = grid->levels[last - depth + 1],
            .fine = grid->levels[last - depth],
            .cells = 1U << (depth - 1),
            .wraps = grid->tile.wraps,
            .centers = displacements_of(generator, &grid->tile, depth, amplitude),
            .edges = displacements_of(generator, &grid->tile, depth, amplitude * sqrtf(roughness))};
        parallel_for(halving.cells / BAND_ROWS + 1, halve_band, &halving);
        amplitude *= roughness;
    }
}
