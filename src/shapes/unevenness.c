// Measures how far a relief strays from the triangles that might stand for it.
#include "base/parallel.h"
#include "shapes/bounds.h"
#include "shapes/relief.h"

// A fractal that has edges is measured on a grid of 2^GRID_LEVELS cells a side.
enum { GRID_LEVELS = 10 };

// An endless relief is made for so many times its height around the eye.
static const double ENDLESS_WIDTH = 8192;

// The root of the mean square, over places that are strewn evenly (Roberts's R2 sequence).
static float typical_error(const Shape *shape, Bounds area, double across, double along) {
    float heights[3][GROUND_RUN];
    Places places = {.count = GROUND_RUN};
    for (int k = 0; k < 3; k++) {
        for (int i = 0; i < GROUND_RUN; i++) {
            places.x[i] = lerp(area.low.x, area.high.x, fmod(0.7548776662 * (i + 1), 1)) +
                          (k - 1) * across / 2;
            places.z[i] = lerp(area.low.z, area.high.z, fmod(0.5698402910 * (i + 1), 1)) +
                          (k - 1) * along / 2;
        }
        shape->type->relief->heights(shape, &places, heights[k]);
    }
    double sum = 0;
    for (int i = 0; i < GROUND_RUN; i++) {
        const double error = heights[1][i] - ((double)heights[0][i] + heights[2][i]) / 2;
        sum += error * error;
    }
    return (float)sqrt(sum / GROUND_RUN);
}

typedef struct {
    const Shape *shape;
    Bounds bounds;
    int side;
    float *heights;
} Sampling;

static void sample_row(void *context, size_t row) {
    const Sampling *sampling = context;
    const Bounds *bounds = &sampling->bounds;
    const double last = sampling->side - 1;
    Places places = {0};
    for (size_t first = 0; first < (size_t)sampling->side; first += GROUND_RUN) {
        places.count = (size_t)lesser(GROUND_RUN, sampling->side - (double)first);
        for (size_t i = 0; i < places.count; i++) {
            places.x[i] = lerp(bounds->low.x, bounds->high.x, (double)(first + i) / last);
            places.z[i] = lerp(bounds->low.z, bounds->high.z, (double)row / last);
            places.footprint[i] = (float)(bounds_size(*bounds).x / last / 4);
        }
        float heights[GROUND_RUN];
        sampling->shape->type->relief->heights(sampling->shape, &places, heights);
        memcpy(sampling->heights + row * (size_t)sampling->side + first, heights,
               places.count * sizeof *heights);
    }
}

// One round of cuts, whose long sides reach `reach` points each way along the axes.
typedef struct {
    const Unevenness *unevenness;
    const float *heights;
    uint16_t *errors;
    int reach;
    bool is_diagonal;
} Round;

static bool holds(const Round *round, int x, int z) {
    return x >= 0 && z >= 0 && x < round->unevenness->columns && z < round->unevenness->rows;
}

static float height_at(const Round *round, int x, int z) {
    return round->heights[(size_t)z * (size_t)round->unevenness->columns + x];
}

// That of a later cut, to one side of (x, z). Below the grid, a cell may have the other diagonal.
static float later_error(const Round *round, int x, int z, int side) {
    const int a = side & 1 ? 1 : -1, b = side & 2 ? 1 : -1, reach = round->reach;
    if (!round->is_diagonal && reach == 1)
        return holds(round, x + a, z + b)
                   ? fabsf(height_at(round, x, z) + height_at(round, x + a, z + b) -
                           height_at(round, x + a, z) - height_at(round, x, z + b)) /
                         2
                   : 0;
    x += (round->is_diagonal ? a + b : a) * reach / 2;
    z += (round->is_diagonal ? a - b : b) * reach / 2;
    return holds(round, x, z) ? unevenness_at(round->unevenness, x, z) : 0;
}

static void measure_row(void *context, size_t index) {
    const Round *round = context;
    const int reach = round->reach, z = (int)index * reach;
    const bool is_odd = index % 2;
    if (round->is_diagonal && !is_odd)
        return;
    for (int x = round->is_diagonal || !is_odd ? reach : 0; x < round->unevenness->columns;
         x += 2 * reach) {
        // Diagonals point to the middle of the square of twice their size.
        const int slant = (x ^ z) & 2 * reach ? -reach : reach;
        const int dx = round->is_diagonal || !is_odd ? reach : 0,
                  dz = round->is_diagonal ? slant : reach - dx;
        float error = 0;
        if (holds(round, x + dx, z + dz) && holds(round, x - dx, z - dz))
            error =
                fabsf(height_at(round, x, z) -
                      (height_at(round, x + dx, z + dz) + height_at(round, x - dx, z - dz)) / 2);
        for (int side = 0; side < 4; side++)
            error = (float)greater(error, later_error(round, x, z, side));
        uint32_t bits;
        memcpy(&bits, &error, sizeof bits);
        round->errors[(size_t)z * (size_t)round->unevenness->columns + x] =
            (uint16_t)((bits + 0x8000) >> 16);
    }
}

// Each point's error takes in those of all the cuts that can only follow its own: Evans,
// Kirkpatrick and Townsend, "Right-triangulated irregular networks", Algorithmica 30, 2001.
static void measure_grid(Unevenness *unevenness, const float *heights, Arena *arena) {
    Round round = {unevenness, heights,
                   ARENA_NEW(arena, uint16_t, (size_t)unevenness->columns * unevenness->rows),
                   .reach = 1};
    unevenness->local = round.errors;
    for (; round.reach < 1 << (RELIEF_LEVELS - unevenness->shift); round.reach *= 2)
        for (int pass = 0; pass < 2; pass++) {
            round.is_diagonal = pass;
            parallel_for((size_t)(unevenness->rows - 1) / round.reach + 1, measure_row, &round);
        }
}

// No triangle is more even than its halves.
static void measure_typical(Unevenness *unevenness, const Shape *shape, Bounds area) {
    float most = 0;
    for (int cuts = RELIEF_CUTS; cuts-- > 0;) {
        const int levels = RELIEF_LEVELS - cuts / 2;
        const float error = typical_error(shape, area, ldexp(unevenness->step_x, levels),
                                          cuts % 2 ? 0 : ldexp(unevenness->step_z, levels));
        unevenness->typical[cuts] = most = error > most ? error : most;
    }
}

double unevenness_over(const Unevenness *unevenness, double length) {
    const double cuts =
        clamp(2 * (RELIEF_LEVELS - log2(length / unevenness->step_x)) + 1, 0, RELIEF_CUTS - 1.001);
    return lerp(unevenness->typical[(int)cuts], unevenness->typical[(int)cuts + 1], fmod(cuts, 1));
}

static Unevenness of_grid(const Shape *shape, const Relief *relief, Arena *arena) {
    const Heights *grid = relief->grid;
    const int levels = (int)ceil(log2(greater(grid->columns, grid->rows) - 1));
    const Vec3 size = bounds_size(relief->bounds);
    Unevenness unevenness = {
        .columns = grid->columns, .rows = grid->rows, .shift = RELIEF_LEVELS - levels};
    unevenness.step_x = ldexp(size.x / (grid->columns - 1), -unevenness.shift);
    unevenness.step_z = ldexp(size.z / (grid->rows - 1), -unevenness.shift);
    measure_typical(&unevenness, shape, relief->bounds);
    measure_grid(&unevenness, grid->values, arena);
    double sum = 0, count = 0;
    for (int row = 0; row < grid->rows; row += 2)
        for (int column = 1; column < grid->columns; column += 2, count++)
            sum += pow(unevenness_at(&unevenness, column, row), 4); // so that a rough part counts
    unevenness.jags = (float)sqrt(sqrt(sum / count));
    return unevenness;
}

Unevenness relief_unevenness(const Shape *shape, Arena *arena) {
    const Relief relief = shape->type->relief->describe(shape);
    if (relief.grid)
        return of_grid(shape, &relief, arena);
    Bounds area = relief.bounds;
    const bool is_endless = bounds_is_endless(area);
    if (is_endless)
        area =
            bounds_around(vec3_all(0), vec3_all(power_below(ENDLESS_WIDTH * bounds_size(area).y)));
    const Vec3 size = bounds_size(area);
    Unevenness unevenness = {ldexp(size.x, -RELIEF_LEVELS),
                             .step_z = ldexp(size.z, -RELIEF_LEVELS)};
    measure_typical(&unevenness, shape, area);
    if (is_endless || !arena)
        return unevenness;

    const int side = (1 << GRID_LEVELS) + 1;
    Sampling sampling = {shape, area, side, memory_new((size_t)side * side, sizeof(float))};
    parallel_for((size_t)side, sample_row, &sampling);
    unevenness.columns = unevenness.rows = side;
    unevenness.shift = RELIEF_LEVELS - GRID_LEVELS;
    measure_grid(&unevenness, sampling.heights, arena);
    free(sampling.heights);
    return unevenness;
}
