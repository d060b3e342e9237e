#include "terrain/wear.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "base/simd.h"

// A tile takes several steps while it is in the cache. Each spoils two more cells of its margin.
enum { STEPS_AT_ONCE = 4, MARGIN = 2 * STEPS_AT_ONCE, WIDTH = 144, CORE = WIDTH - 2 * MARGIN };
enum { CELLS = WIDTH * WIDTH + 16 };

typedef struct {
    _Alignas(64) float layers[SOIL_LAYERS][CELLS];
    float spare_height[CELLS], softness[CELLS];
    // What leaves a cell, for each unit of a lower neighbour's pull or drop.
    float water_share[CELLS], load_share[CELLS], slide_share[CELLS];
    int rows;
} Tile;

enum { SIDES = 4, NEIGHBORS = 8 };
static const int OFFSETS[NEIGHBORS] = {-1,         1,         -WIDTH,    WIDTH,
                                       -WIDTH - 1, WIDTH + 1, 1 - WIDTH, WIDTH - 1};

INLINED float slope_to(int neighbor, float drop) {
    return neighbor < SIDES ? drop : drop * 0.70710678F;
}

INLINED float pull_of(float slope) {
    return slope * slope;
}

static const float LEAST_PULL = 1e-12F;

INLINED void send(Tile *tile, const float *height, Wear wear, int first, int end) {
    float *loose = tile->layers[SOIL_LOOSE], *water = tile->layers[SOIL_WATER];
    float *load = tile->layers[SOIL_LOAD];
#pragma omp simd
    for (int i = first; i < end; i++) {
        float drops[NEIGHBORS], pull = 0;
#pragma GCC unroll 8
        for (int n = 0; n < NEIGHBORS; n++) {
            drops[n] = most(height[i] - height[i + OFFSETS[n]], 0);
            pull += pull_of(slope_to(n, drops[n]));
        }
        const float share = 1 / (pull + LEAST_PULL), kept = LEAST_PULL * share;
        tile->water_share[i] = water[i] * share;
        tile->load_share[i] = load[i] * share;

        const float along_x = most(drops[0], drops[1]), along_z = most(drops[2], drops[3]);
        const float slope = sqrtf(along_x * along_x + along_z * along_z) + 1e-6F;
        const float fall = (drops[0] + drops[1]) + (drops[2] + drops[3]) + 1e-6F;
        const float excess = most(slope - wear.talus, 0);
        const float debris = most(loose[i], wear.crumbling * excess * tile->softness[i]);
        const float wet =
            least(water[i] * wear.k[0], 1) * wear.k[1] * most(1 - slope * wear.k[5], 0);
        const float sliding =
            least(debris, fall * most(wear.sliding * excess / slope, wet)) + wear.creep * fall;
        const float slid = least(sliding, 0.2F * fall);
        tile->slide_share[i] = slid / fall;
        loose[i] = most(debris - slid, 0);
        water[i] *= kept * 0.9F;
        load[i] *= kept;
    }
}

INLINED void receive(Tile *tile, const float *height, float *next, Wear wear, int first, int end) {
    float *loose = tile->layers[SOIL_LOOSE], *water = tile->layers[SOIL_WATER];
    float *load = tile->layers[SOIL_LOAD];
#pragma omp simd
    for (int i = first; i < end; i++) {
        float stream = water[i] + 1, carried = load[i], slope = 0, bank = 0, fallen = 0, fall = 0;
#pragma GCC unroll 8
        for (int n = 0; n < NEIGHBORS; n++) {
            const int from = i + OFFSETS[n];
            const float rise = height[from] - height[i], up = most(rise, 0);
            const float pull = pull_of(slope_to(n, up));
            stream += pull * tile->water_share[from];
            carried += pull * tile->load_share[from];
            slope = most(slope, -slope_to(n, rise));
            bank = most(bank, rise);
            if (n < SIDES) {
                fallen += up * tile->slide_share[from];
                fall += up - rise;
            }
        }
        const float above_sea = height[i] - wear.sea_level;
        const float power = sqrtf(stream / (1 + stream * wear.k[2])) - 0.99F;
        const float cut =
            most(least(least(slope, wear.k[3]) * wear.incision * power * tile->softness[i],
                       0.4F * least(slope, above_sea)),
                 0);
        const float calm =
            above_sea < 0 ? 0.2F
                          : wear.settling / stream + wear.k[4] * most(1 - slope * wear.k[6], 0);
        const float laid = least(carried * least(calm, 1), 0.3F * bank);
        next[i] = height[i] + ((fallen - fall * tile->slide_share[i]) + (laid - cut));
        loose[i] = most(loose[i] + fallen + laid - cut, 0);
        water[i] = stream;
        const float left = carried - laid + cut;
        load[i] = left > 1e-12F ? left : 0;
    }
}

INLINED float softness_at(uint32_t x, uint32_t z, uint32_t side) {
    uint32_t bits = x * 0x9e3779b1 + z * 0x85ebca77 + side;
    bits = (bits ^ bits >> 16) * 0x7feb352d;
    bits = (bits ^ bits >> 15) * 0x846ca68b;
    return (float)(int)(bits >> 8) * 0x1p-23F - 1;
}

typedef struct {
    Soil from, to;
    const Wear *wear;
    int tiles; // along a side
} Round;

VECTORIZED static void wear_tile(void *context, size_t index) {
    const Round *round = context;
    const Raster shape = round->from.layers[0];
    const int column = (int)index % round->tiles, row = (int)index / round->tiles;
    const int left = column * shape.side / round->tiles, top = row * shape.side / round->tiles;
    const int width = (column + 1) * shape.side / round->tiles - left;
    const int rows = (row + 1) * shape.side / round->tiles - top + 2 * MARGIN;
    Tile tile;
    int columns[WIDTH];
    for (int x = 0; x < WIDTH; x++)
        columns[x] = raster_fold(shape, left - MARGIN + x);
    const bool inside = left >= MARGIN && left - MARGIN + WIDTH <= shape.side;
    for (int z = 0; z < rows; z++) {
        for (int layer = 0; layer < SOIL_LAYERS; layer++) {
            const float *from = raster_row(round->from.layers[layer], top - MARGIN + z);
            float *to = tile.layers[layer] + z * WIDTH;
            if (inside)
                memcpy(to, from + columns[0], sizeof(float[WIDTH]));
            else
                for (int x = 0; x < WIDTH; x++)
                    to[x] = from[columns[x]];
        }
        const int folded = raster_fold(shape, top - MARGIN + z);
#pragma omp simd
        for (int x = 0; x < WIDTH; x++)
            tile.softness[z * WIDTH + x] =
                1 + round->wear->k[7] * softness_at(columns[x], folded, shape.side);
    }
    float *height = tile.layers[SOIL_HEIGHT], *next = tile.spare_height;
    for (int spoilt = 0; spoilt < MARGIN; spoilt += 2) {
        send(&tile, height, *round->wear, (spoilt + 1) * WIDTH + spoilt + 1,
             (rows - spoilt - 1) * WIDTH - spoilt - 1);
        receive(&tile, height, next, *round->wear, (spoilt + 2) * WIDTH + spoilt + 2,
                (rows - spoilt - 2) * WIDTH - spoilt - 2);
        float *old = height;
        height = next;
        next = old;
    }
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        for (int z = MARGIN; z < rows - MARGIN; z++)
            memcpy(raster_row(round->to.layers[layer], top - MARGIN + z) + left,
                   tile.layers[layer] + z * WIDTH + MARGIN, width * sizeof(float));
}

void soil_wear(Soil *soil, const Wear *wear, int steps) {
    const Raster shape = soil->layers[0];
    Round round = {*soil, *soil, wear, (shape.side + CORE - 1) / CORE};
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        round.to.layers[layer] = raster_new(shape.side, shape.wraps);
    for (int step = 0; step < steps; step += STEPS_AT_ONCE) {
        parallel_for((size_t)round.tiles * round.tiles, wear_tile, &round);
        *soil = round.to;
        round.to = round.from;
        round.from = *soil;
    }
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        free(round.to.layers[layer].values);
}
