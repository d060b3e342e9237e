// Cumulus is round lumps upon round lumps: each octave is a grid of jostled domes, of which the
// highest counts. That is Worley's cellular noise, upside down.
#include "render/cloud_map.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "base/simd.h"
#include "base/vector.h"

enum { SIDE = CLOUD_TEXELS, AREA = SIDE * SIDE, WRAP = SIDE - 1, OUTLINE_OCTAVES = 3 };

static const struct {
    int cells; // along a side, with no common factor that would line their grids up
    float weight;
} OCTAVES[] = {{5, 0.55F}, {13, 1}, {27, 0.66F}, {59, 0.36F}, {127, 0.19F}};

// Where no dome reaches, the ground is this far below their tops, which lie from 0 to 1.
static const float FLOOR = -0.9F, STEEPNESS = 1.7F;

static float unit_of(Digest bits, int index) {
    return (float)(bits >> 16 * index & 0xFFFF) / 0x10000;
}

// `domes` has rows of twice the side, so that a dome need not wrap along them.
VECTORIZED static void add_dome(float *domes, float x, float z, float top, float cell) {
    const float curve = STEEPNESS / (cell * cell), reach = sqrtf((top - FLOOR) / curve);
    const int left = (int)(x - reach + SIDE), width = (int)(2 * reach) + 2;
    for (int row = (int)(z - reach + SIDE); row <= (int)(z + reach + SIDE); row++) {
        float *run = domes + (size_t)(row & WRAP) * 2 * SIDE + (left & WRAP);
        const float down = (float)(row - SIDE) - z, crest = top - curve * down * down;
#pragma omp simd
        for (int i = 0; i < width; i++) {
            const float across = (float)(left + i - SIDE) - x;
            const float height = crest - curve * across * across;
            run[i] = height > run[i] ? height : run[i];
        }
    }
}

static void add_octave(float *sum, float *domes, size_t octave, int32_t seed) {
    const int cells = OCTAVES[octave].cells;
    const float cell = (float)SIDE / (float)cells;
    for (int i = 0; i < 2 * AREA; i++)
        domes[i] = FLOOR;
    for (int z = 0; z < cells; z++)
        for (int x = 0; x < cells; x++) {
            const int32_t key[] = {seed, cells, x, z};
            const Digest bits = DIGEST_ADD(0, key);
            add_dome(domes, cell * ((float)x + unit_of(bits, 0)),
                     cell * ((float)z + unit_of(bits, 1)), unit_of(bits, 2), cell);
        }
    for (size_t z = 0; z < SIDE; z++) {
        const float *own = domes + z * 2 * SIDE, *wrapped = own + SIDE;
#pragma omp simd
        for (size_t x = 0; x < SIDE; x++)
            sum[z * SIDE + x] += OCTAVES[octave].weight * (own[x] > wrapped[x] ? own[x] : wrapped[x]);
    }
}

static double mean_of(const float *values, double *deviation) {
    double sum = 0, squares = 0;
    for (int i = 0; i < AREA; i++) {
        sum += values[i];
        squares += values[i] * values[i];
    }
    *deviation = sqrt(squares / AREA - sum * sum / AREA / AREA);
    return sum / AREA;
}

static int8_t code_of(double deviations) {
    return (int8_t)((int)(clamp(deviations / CLOUD_RANGE, -1, 1) * 127 + 127.5) - 127);
}

// What the shape gains along (dx, dz), from either side of the texel.
static float rise(const float *shape, int x, int z, int dx, int dz) {
    return shape[((z + dz) & WRAP) * SIDE + ((x + dx) & WRAP)] -
           shape[((z - dz) & WRAP) * SIDE + ((x - dx) & WRAP)];
}

CloudTexel *cloud_map_new(int32_t seed) {
    CloudTexel *texels = memory_new(AREA, sizeof *texels);
    float *sum = memory_new(AREA, sizeof *sum), *domes = memory_new(AREA, 2 * sizeof *domes);
    size_t octave = 0;
    double deviation;
    for (; octave < OUTLINE_OCTAVES; octave++)
        add_octave(sum, domes, octave, seed);
    double mean = mean_of(sum, &deviation);
    for (int i = 0; i < AREA; i++)
        texels[i].outline = code_of((sum[i] - mean) * (1 / deviation));

    for (; octave < COUNT_OF(OCTAVES); octave++)
        add_octave(sum, domes, octave, seed);
    mean = mean_of(sum, &deviation);
    const double scale = 1 / deviation;
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            CloudTexel *texel = &texels[z * SIDE + x];
            texel->shape = code_of((sum[z * SIDE + x] - mean) * scale);
            texel->slope_x = code_of((rise(sum, x, z, 1, 0) + rise(sum, x, z, 2, 0)) * scale);
            texel->slope_z = code_of((rise(sum, x, z, 0, 1) + rise(sum, x, z, 0, 2)) * scale);
        }
    free(sum);
    free(domes);
    return texels;
}
