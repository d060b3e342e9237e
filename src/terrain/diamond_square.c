// Fournier, Fussell and Carpenter, "Computer rendering of stochastic models", CACM 25(6), 1982.
#include <math.h>
#include <stddef.h>

#include "terrain/terrain.h"

// One halving of the grid: points lie `step` apart once it is done.
typedef struct {
    float *heights;
    ptrdiff_t side, step;
    uint32_t seed, depth;
} Level;

// From -1 to 1, for the point in column i and row j of this level.
static float displacement(const Level *level, ptrdiff_t i, ptrdiff_t j) {
    const uint32_t bits = terrain_hash(level->seed, level->depth, (uint32_t)i, (uint32_t)j);
    return (float)(bits >> 8) * 0x1p-23F - 1;
}

static float *point_at(const Level *level, ptrdiff_t i, ptrdiff_t j) {
    return &level->heights[(j * level->side + i) * level->step];
}

static void raise_centers(const Level *level, float amplitude) {
    const ptrdiff_t last = (ptrdiff_t)1 << level->depth;
    const ptrdiff_t across = level->step, down = level->step * level->side;
    for (ptrdiff_t j = 1; j < last; j += 2)
        for (ptrdiff_t i = 1; i < last; i += 2) {
            float *point = point_at(level, i, j);
            const float sum = (point[-down - across] + point[-down + across]) +
                              (point[down - across] + point[down + across]);
            *point = sum / 4 + amplitude * displacement(level, i, j);
        }
}

// A point on the border follows only the border, so that it owes nothing to the land inside.
static void raise_edges(const Level *level, float amplitude) {
    const ptrdiff_t last = (ptrdiff_t)1 << level->depth;
    const ptrdiff_t across = level->step, down = level->step * level->side;
    for (ptrdiff_t j = 0; j <= last; j++)
        for (ptrdiff_t i = 1 - j % 2; i <= last; i += 2) {
            float *point = point_at(level, i, j);
            const ptrdiff_t first = i == 0 || i == last ? down : across;
            const ptrdiff_t second = j == 0 || j == last ? across : down;
            const float sum = (point[-first] + point[first]) + (point[-second] + point[second]);
            *point = sum / 4 + amplitude * displacement(level, i, j);
        }
}

void terrain_diamond_square(const Terrain *terrain, float *heights) {
    Level level = {
        .side = terrain->resolution, .step = terrain->resolution - 1, .seed = terrain->seed};
    level.heights = heights;
    // Corners as free as the centre would make most seeds one tilted plane.
    for (int corner = 0; corner < 4; corner++)
        *point_at(&level, corner % 2, corner / 2) =
            displacement(&level, corner % 2, corner / 2) / 2;

    // Edge points are nearer to their neighbours than centres are by half an octave. Giving both
    // one amplitude leaves a visible grid. (IEEE 754 defines sqrt exactly.)
    const float half_octave = sqrtf((float)terrain->roughness);
    float amplitude = 1;
    while (level.step > 1) {
        level.step /= 2;
        level.depth++;
        raise_centers(&level, amplitude);
        amplitude *= half_octave;
        raise_edges(&level, amplitude);
        amplitude *= half_octave;
    }
}
