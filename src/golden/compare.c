#include "golden/compare.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/vector.h"

enum { CHANNELS = 4, CELL = 4, SPOT_CELLS = 2, TINT_CELLS = 4 };

// All in levels of 255.
static const float ROUNDING = 2;        // is always forgiven in one pixel
static const float MOST_PER_PIXEL = 24; // so that a few stray pixels cannot fail a window,
static const double SPOT_LIMIT = 100;   // but five can
static const double TINT_LIMIT = 1.5, LEVEL_LIMIT = 1.1;
// A feature thinner than a pixel is bright or faint by how it meets the samples. So a pixel may lie
// outside the range of its neighbours by this share of that range.
static const float THIN_FEATURE = 0.5F;
// In pixels: how far the whole of a window may shift, and how far each edge in it may on its own.
static const double WINDOW_SHIFT = 0.4, EDGE_SHIFT = 0.1;

typedef struct {
    float channels[CHANNELS];
} Pixel;

typedef struct {
    float excess;
    float sums[CHANNELS]; // of signed differences
} Cell;

typedef struct {
    const Image *golden, *picture, *mask;
    int columns, rows;
    Cell *cells;
} Grid;

// Red, green, blue and alpha, as stored.
static inline Pixel stored_pixel(const Image *image, int x, int y) {
    const int channels = image->channels;
    const size_t first = ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)channels;
    const int sources[] = {0, channels < 3 ? 0 : 1, channels < 3 ? 0 : 2, channels - 1};
    Pixel pixel;
    for (int i = 0; i < CHANNELS; i++)
        pixel.channels[i] =
            image->depth == 8 ? (float)image->samples[first + sources[i]]
                              : (float)((const uint16_t *)image->samples)[first + sources[i]] / 257;
    if (channels % 2)
        pixel.channels[3] = 255;
    return pixel;
}

// Y'CbCr of BT.709, weighted by alpha: the colour of a transparent pixel cannot be seen.
static inline Pixel perceived(Pixel stored) {
    const float *c = stored.channels, opacity = c[3] / 255;
    const float luma = 0.2126F * c[0] + 0.7152F * c[1] + 0.0722F * c[2];
    return (Pixel){{luma * opacity, (c[2] - luma) / 1.8556F * opacity,
                    (c[0] - luma) / 1.5748F * opacity, c[3]}};
}

static Pixel perceived_at(const Image *image, int x, int y) {
    return perceived(stored_pixel(image, (int)clamp(x, 0, image->width - 1),
                                  (int)clamp(y, 0, image->height - 1)));
}

static bool is_masked(const Image *mask, int x, int y) {
    return mask && perceived_at(mask, x, y).channels[0] > 127;
}

static inline float largest_difference(Pixel a, Pixel b) {
    float largest = 0;
    for (int i = 0; i < CHANNELS; i++) {
        const float difference = fabsf(a.channels[i] - b.channels[i]);
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

// How far a pixel lies outside the range of the other picture's nine around the same place.
static float distance_outside(Pixel pixel, const Image *other, int x, int y) {
    Pixel low = perceived_at(other, x, y), high = low;
    for (int k = 0; k < 9; k++) {
        const Pixel near = perceived_at(other, x + k % 3 - 1, y + k / 3 - 1);
        for (int i = 0; i < CHANNELS; i++) {
            low.channels[i] =
                near.channels[i] < low.channels[i] ? near.channels[i] : low.channels[i];
            high.channels[i] =
                near.channels[i] > high.channels[i] ? near.channels[i] : high.channels[i];
        }
    }
    Pixel nearest;
    for (int i = 0; i < CHANNELS; i++)
        nearest.channels[i] = (float)clamp(pixel.channels[i], low.channels[i], high.channels[i]);
    return largest_difference(pixel, nearest) - THIN_FEATURE * largest_difference(low, high);
}

// Both ways round, since a thin line that has vanished is still within reach of its background.
static float excess_at(const Grid *grid, Pixel a, Pixel b, int x, int y) {
    if (largest_difference(a, b) <= ROUNDING)
        return 0;
    const double distance =
        greater(distance_outside(a, grid->picture, x, y), distance_outside(b, grid->golden, x, y));
    return (float)clamp(distance - ROUNDING, 0, MOST_PER_PIXEL);
}

static bool rows_are_equal(const Image *a, const Image *b, int y) {
    const size_t size = image_row_size(a);
    return a->channels == b->channels && a->depth == b->depth &&
           memcmp(a->samples + y * size, b->samples + y * size, size) == 0;
}

static void gather_row(const Grid *grid, int y, Comparison *result) {
    Cell *cells = grid->cells + (size_t)(y / CELL) * (size_t)grid->columns;
    for (int x = 0; x < grid->golden->width; x++) {
        const Pixel was = stored_pixel(grid->golden, x, y), is = stored_pixel(grid->picture, x, y);
        const float difference = largest_difference(was, is);
        if (difference == 0 || is_masked(grid->mask, x, y))
            continue;
        result->pixels++;
        if (difference > result->largest)
            *result = (Comparison){.pixels = result->pixels, .largest = difference, .x = x, .y = y};
        const Pixel a = perceived(was), b = perceived(is);
        Cell *cell = &cells[x / CELL];
        cell->excess += excess_at(grid, a, b, x, y);
        for (int i = 0; i < CHANNELS; i++)
            cell->sums[i] += b.channels[i] - a.channels[i];
    }
}

static Cell window_sum(const Grid *grid, int column, int row, int side) {
    Cell sum = {0};
    for (int j = row; j < row + side && j < grid->rows; j++)
        for (int i = column; i < column + side && i < grid->columns; i++) {
            const Cell *cell = &grid->cells[(size_t)j * (size_t)grid->columns + (size_t)i];
            sum.excess += cell->excess;
            for (int k = 0; k < CHANNELS; k++)
                sum.sums[k] += cell->sums[k];
        }
    return sum;
}

// The tint of a window, if it is more than `worst`. Measuring edges is slow, and seldom needed.
static double tint_at(const Grid *grid, int column, int row, double worst) {
    enum { SIDE = TINT_CELLS * CELL };
    const double scale = 1 / (TINT_LIMIT * SIDE * SIDE);
    const Cell sum = window_sum(grid, column, row, TINT_CELLS);
    double most = 0;
    for (int i = 0; i < CHANNELS; i++)
        most = greater(most, fabsf(sum.sums[i]) * scale);
    if (most <= worst)
        return 0;
    // A shift changes the sum by the net slope, in which opposite edges cancel.
    double across[CHANNELS] = {0}, down[CHANNELS] = {0}, edges[CHANNELS] = {0};
    for (int k = 0; k < (SIDE + 1) * (SIDE + 1); k++) {
        const int x = column * CELL - 1 + k % (SIDE + 1), y = row * CELL - 1 + k / (SIDE + 1);
        const Pixel here = perceived_at(grid->golden, x, y);
        const Pixel right = perceived_at(grid->golden, x + 1, y),
                    below = perceived_at(grid->golden, x, y + 1);
        for (int i = 0; i < CHANNELS; i++) {
            const double dx = right.channels[i] - here.channels[i],
                         dy = below.channels[i] - here.channels[i];
            across[i] += dx;
            down[i] += dy;
            edges[i] += fabs(dx) + fabs(dy);
        }
    }
    most = 0;
    for (int i = 0; i < CHANNELS; i++) {
        const double explained =
            WINDOW_SHIFT * (fabs(across[i]) + fabs(down[i])) + EDGE_SHIFT * edges[i];
        most = greater(most, (fabsf(sum.sums[i]) - explained) * scale);
    }
    return most;
}

static void judge(const Grid *grid, Comparison *result) {
    double totals[CHANNELS] = {0}, worst = 0;
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++) {
            for (int i = 0; i < CHANNELS; i++)
                totals[i] +=
                    grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column].sums[i];
            const double spot = window_sum(grid, column, row, SPOT_CELLS).excess / SPOT_LIMIT;
            const bool starts_tint = row % 2 == 0 && column % 2 == 0;
            const double tint = starts_tint ? tint_at(grid, column, row, result->tint) : 0;
            result->spot = greater(result->spot, spot);
            result->tint = greater(result->tint, tint);
            if (greater(spot, tint) <= worst)
                continue;
            worst = greater(spot, tint);
            const int half = (spot > tint ? SPOT_CELLS : TINT_CELLS) * CELL / 2;
            result->x = (int)lesser(column * CELL + half, grid->golden->width - 1);
            result->y = (int)lesser(row * CELL + half, grid->golden->height - 1);
        }
    for (int i = 0; i < CHANNELS; i++)
        result->level = greater(result->level, fabs(totals[i]) / grid->golden->width /
                                                   grid->golden->height / LEVEL_LIMIT);
}

Comparison compare_images(const Image *golden, const Image *picture, const CompareRules *rules) {
    Grid grid = {golden,
                 picture,
                 rules->mask,
                 (golden->width + CELL - 1) / CELL,
                 (golden->height + CELL - 1) / CELL,
                 NULL};
    grid.cells = memory_new((size_t)grid.columns * (size_t)grid.rows, sizeof *grid.cells);
    Comparison result = {0};
    for (int y = 0; y < golden->height; y++)
        if (!rows_are_equal(golden, picture, y))
            gather_row(&grid, y, &result);
    if (result.pixels)
        judge(&grid, &result);
    free(grid.cells);
    result.passed =
        rules->exact ? result.pixels == 0
                     : greater(result.spot, greater(result.tint, result.level)) <= rules->tolerance;
    return result;
}

static Vec3 heat_at(const Grid *grid, int x, int y, bool exact) {
    const Pixel was = stored_pixel(grid->golden, x, y), is = stored_pixel(grid->picture, x, y);
    const Vec3 dimmed = vec3_all(20 + 0.25 * perceived(was).channels[0]);
    if (is_masked(grid->mask, x, y))
        return (x + y) / 4 % 2 ? dimmed : vec3_all(0);
    const float difference = largest_difference(was, is);
    if (difference == 0)
        return dimmed;
    const double excess = exact ? lesser(difference, MOST_PER_PIXEL)
                                : excess_at(grid, perceived(was), perceived(is), x, y);
    if (excess == 0)
        return vec3_lerp(dimmed, (Vec3){40, 120, 255}, lesser(0.2 + difference / 8, 1));
    return (Vec3){255, 230 * (1 - excess / MOST_PER_PIXEL), 0};
}

Image compare_heat_map(const Image *golden, const Image *picture, const CompareRules *rules,
                       const Comparison *comparison) {
    const Grid grid = {.golden = golden, .picture = picture, .mask = rules->mask};
    Image map = {golden->width, golden->height, 4, 8, false, NULL};
    uint8_t *out = map.samples = memory_new((size_t)map.height, image_row_size(&map));
    // A ring marks the worst place, which may be a few pixels in millions.
    const double radius = 16 + map.width / 100.0, thickness = 1 + map.width / 1500.0;
    for (int y = 0; y < map.height; y++)
        for (int x = 0; x < map.width; x++) {
            const double from_worst = vec3_length((Vec3){x - comparison->x, y - comparison->y, 0});
            const Vec3 color = fabs(from_worst - radius) < thickness
                                   ? vec3_all(255)
                                   : heat_at(&grid, x, y, rules->exact);
            *out++ = (uint8_t)color.x;
            *out++ = (uint8_t)color.y;
            *out++ = (uint8_t)color.z;
            *out++ = 255;
        }
    return map;
}
