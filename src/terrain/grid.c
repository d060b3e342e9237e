// The surface is a cubic B-spline, whose curvature is continuous, so that shading shows no cells.
// It never leaves the range of the points. Levels are blended as in Williams, "Pyramidal
// parametrics", SIGGRAPH 1983.
#include "terrain/grid.h"

#include "base/parallel.h"

enum { BAND_ROWS = 64, MAX_BANDS = (1 << (GRID_MAX_LEVELS - 2)) / BAND_ROWS + 1 };

static int wrapped(int index, int period) {
    const int rest = index % period;
    return rest < 0 ? rest + period : rest;
}

static int within(int index, int last) {
    return index < 0 ? 0 : index > last ? last : index;
}

float sheet_value(const Sheet *sheet, int column, int row) {
    const int last_column = sheet->columns - 1, last_row = sheet->rows - 1;
    const int x = sheet->wraps ? wrapped(column, last_column) : within(column, last_column),
              z = sheet->wraps ? wrapped(row, last_row) : within(row, last_row);
    const float *near = sheet->values + (size_t)z * (size_t)sheet->columns;
    if (sheet->wraps || (x == column && z == row))
        return near[x];
    const float *mirrored =
        sheet->values + (size_t)within(2 * z - row, last_row) * (size_t)sheet->columns;
    const int across = within(2 * x - column, last_column);
    return 2 * (2 * near[x] - near[across]) - (2 * mirrored[x] - mirrored[across]);
}

static Sheet level_sheet(const Grid *grid, int level) {
    const int side = (int)grid_side(grid, level);
    return (Sheet){grid->levels[level], side, side, grid->tile.wraps};
}

Grid *grid_new(Arena *arena, Tile tile) {
    Grid *grid = ARENA_NEW(arena, Grid, 1);
    grid->tile = tile;
    for (int level = 0; tile.cells >> level; level++) {
        const size_t side = grid_side(grid, level);
        grid->levels[grid->level_count++] = ARENA_NEW(arena, float, side *side);
    }
    return grid;
}

// Making a level from the one before.

typedef struct {
    const Grid *grid;
    int level;
    Range spans[MAX_BANDS]; // of the finer level
} Halving;

INLINED float tent(float before, float middle, float after) {
    return 0.25F * (before + after) + 0.5F * middle;
}

VECTORIZED static void halve_band(void *context, size_t band) {
    Halving *halving = context;
    const Sheet fine = level_sheet(halving->grid, halving->level - 1);
    const size_t side = grid_side(halving->grid, halving->level), width = 2 * side - 1;
    float low = INFINITY, high = -INFINITY, blurred[(1 << (GRID_MAX_LEVELS - 1)) + 1];
    for (size_t z = band * BAND_ROWS; z < side && z < (band + 1) * BAND_ROWS; z++) {
        const float *middle = fine.values + 2 * z * width, *before = middle, *after = middle;
        if (fine.wraps || (z > 0 && z < side - 1)) {
            before = z > 0 ? middle - width : fine.values + (width - 2) * width;
            after = z < side - 1 ? middle + width : fine.values + width;
        }
#pragma omp simd reduction(min : low) reduction(max : high)
        for (size_t x = 0; x < width; x++) {
            blurred[x] = tent(before[x], middle[x], after[x]);
            low = float_lesser(float_lesser(float_lesser(before[x], middle[x]), after[x]), low);
            high =
                float_greater(float_greater(float_greater(before[x], middle[x]), after[x]), high);
        }
        float *row = halving->grid->levels[halving->level] + z * side;
#pragma omp simd
        for (size_t x = 1; x < side - 1; x++)
            row[x] = tent(blurred[2 * x - 1], blurred[2 * x], blurred[2 * x + 1]);
        row[0] = fine.wraps ? tent(blurred[width - 2], blurred[0], blurred[1]) : blurred[0];
        row[side - 1] = fine.wraps ? row[0] : blurred[width - 1];
    }
    halving->spans[band] = (Range){low, high};
}

void grid_finish(Grid *grid) {
    grid->span = (Range){INFINITY, -INFINITY};
    for (int level = 1; level < grid->level_count; level++) {
        Halving halving = {.grid = grid, .level = level};
        const size_t bands = (grid_side(grid, level) + BAND_ROWS - 1) / BAND_ROWS;
        parallel_for(bands, halve_band, &halving);
        for (size_t i = 0; i < bands; i++)
            grid->span = (Range){lesser(grid->span.low, halving.spans[i].low),
                                 greater(grid->span.high, halving.spans[i].high)};
    }
}

// Sampling.

// The weights of four points in a line, and how they change across the cell between the middle two.
typedef struct {
    int32_t cell[GROUND_RUN];
    float weights[4][GROUND_RUN], rates[4][GROUND_RUN];
} Stencils;

INLINED void set_stencil(Stencils *stencils, size_t i, double coordinate, float cells_per_unit) {
    const Notch notch = notch_of(coordinate);
    const float t = notch.fraction, s = 1 - t;
    stencils->cell[i] = (int32_t)notch.cell;
    stencils->weights[0][i] = s * s * s * (1 / 6.0F);
    stencils->weights[1][i] = t * t * (0.5F * t - 1) + 2 / 3.0F;
    stencils->weights[2][i] = s * s * (0.5F * s - 1) + 2 / 3.0F;
    stencils->weights[3][i] = t * t * t * (1 / 6.0F);
    stencils->rates[0][i] = -0.5F * s * s * cells_per_unit;
    stencils->rates[1][i] = t * (1.5F * t - 2) * cells_per_unit;
    stencils->rates[2][i] = s * (2 - 1.5F * s) * cells_per_unit;
    stencils->rates[3][i] = 0.5F * t * t * cells_per_unit;
}

INLINED float weigh(const float weights[4][GROUND_RUN], size_t i, const float *values,
                    size_t stride) {
    return (weights[0][i] * values[0] + weights[1][i] * values[stride]) +
           (weights[2][i] * values[2 * stride] + weights[3][i] * values[3 * stride]);
}

static void copy_patch(const Grid *grid, int level, int column, int row, float patch[16]) {
    const Sheet sheet = level_sheet(grid, level);
    for (int i = 0; i < 16; i++)
        patch[i] = sheet_value(&sheet, column + i % 4, row + i / 4);
}

INLINED void sample_levels(const Grid *restrict grid, const Places *restrict places,
                           const int32_t *restrict levels, SlopedRun *restrict surface) {
    Stencils across, along;
    const Stencils *const columns = &across, *const rows = &along;
    const int32_t unwrapped = grid->tile.wraps ? 0 : -1;
    const double per_x = 1 / grid->tile.width, per_z = 1 / grid->tile.depth;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const int32_t cells = grid->tile.cells >> levels[i];
        set_stencil(&across, i, (places->x[i] * per_x + 0.5) * cells, (float)per_x * (float)cells);
        set_stencil(&along, i, (places->z[i] * per_z + 0.5) * cells, (float)per_z * (float)cells);
        const int32_t mask = (cells - 1) | unwrapped;
        across.cell[i] &= mask;
        along.cell[i] &= mask;
    }
    // Four columns at once, since gathering single values is slow.
    float values[GROUND_RUN][4], rises[GROUND_RUN][4], copy[16];
    for (size_t i = 0; i < places->count; i++) {
        const int column = across.cell[i] - 1, row = along.cell[i] - 1;
        const int side = (grid->tile.cells >> levels[i]) + 1;
        const bool is_inside = (column | row | (side - 4 - column) | (side - 4 - row)) >= 0;
        if (!is_inside)
            copy_patch(grid, levels[i], column, row, copy);
        const float *patch = is_inside ? grid->levels[levels[i]] + (row * side + column) : copy;
        const size_t stride = is_inside ? (size_t)side : 4;
#pragma omp simd
        for (size_t k = 0; k < 4; k++) {
            values[i][k] = weigh(rows->weights, i, patch + k, stride);
            rises[i][k] = weigh(rows->rates, i, patch + k, stride);
        }
    }
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(surface, i,
                (Sloped){weigh(columns->weights, i, values[i], 1),
                         weigh(columns->rates, i, values[i], 1),
                         weigh(columns->weights, i, rises[i], 1)});
}

// About the logarithm to base 2 of a number that is at least 1, with 23 bits of fraction.
INLINED uint32_t rough_logarithm(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits - 0x3F800000U;
}

VECTORIZED void grid_sample(const Grid *restrict grid, const Places *restrict places,
                            SlopedRun *restrict surface) {
    const float cells = (float)grid->tile.cells, per_footprint = GRID_CELL_PER_FOOTPRINT * cells;
    int32_t levels[GROUND_RUN], next_levels[GROUND_RUN];
    float shares[GROUND_RUN];
    uint32_t fractions = 0;
#pragma omp simd reduction(| : fractions)
    for (size_t i = 0; i < places->count; i++) {
        const uint32_t bits = rough_logarithm(
            float_lesser(float_greater(places->footprint[i] * per_footprint, 1), cells));
        levels[i] = (int32_t)(bits >> 23);
        next_levels[i] = (int32_t)((bits + 0x7FFFFF) >> 23);
        shares[i] = (float)(int32_t)(bits & 0x7FFFFF) * 0x1p-23F;
        fractions |= bits & 0x7FFFFF;
    }
    sample_levels(grid, places, levels, surface);
    if (!fractions)
        return;
    SlopedRun coarser;
    sample_levels(grid, places, next_levels, &coarser);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(surface, i, sloped_mix(run_get(surface, i), run_get(&coarser, i), shares[i]));
}
