// A sum of octaves of gradient noise: Perlin, "Improving noise", SIGGRAPH 2002.
#include <stddef.h>

#include "terrain/terrain.h"

typedef struct {
    uint32_t seed, index;
    double frequency;
    float amplitude;
    double shift; // octaves whose lattices coincided would all be zero at the same points
} Octave;

// Along one row of the terrain, a cell's side contributes base + slope * (distance from it).
typedef struct {
    float base, slope;
} Side;

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

static Side side_of(const Octave *octave, uint32_t column, uint32_t row, float z) {
    // cos((k + 1/2) pi / 8): sixteen directions, none along the grid.
    static const float COSINES[16] = {0.980785F,  0.831470F,  0.555570F,  0.195090F,
                                      -0.195090F, -0.555570F, -0.831470F, -0.980785F,
                                      -0.980785F, -0.831470F, -0.555570F, -0.195090F,
                                      0.195090F,  0.555570F,  0.831470F,  0.980785F};
    const uint32_t near = terrain_hash(octave->seed, octave->index, column, row) >> 28;
    const uint32_t far = terrain_hash(octave->seed, octave->index, column, row + 1) >> 28;
    const float weight = fade(z);
    return (Side){(1 - weight) * COSINES[(near + 12) % 16] * z +
                      weight * COSINES[(far + 12) % 16] * (z - 1),
                  (1 - weight) * COSINES[near] + weight * COSINES[far]};
}

static void add_row(const Octave *octave, int z, int resolution, float *heights) {
    const double spacing = octave->frequency / (resolution - 1);
    const double v = z * spacing + octave->shift;
    const uint32_t row = (uint32_t)v;
    uint32_t cell = UINT32_MAX;
    Side left = {0}, right = {0};
    for (int x = 0; x < resolution; x++) {
        const double u = x * spacing + octave->shift;
        if ((uint32_t)u != cell) {
            cell = (uint32_t)u;
            left = side_of(octave, cell, row, (float)(v - row));
            right = side_of(octave, cell + 1, row, (float)(v - row));
        }
        const float t = (float)(u - cell);
        const float a = left.base + left.slope * t, b = right.base + right.slope * (t - 1);
        heights[x] += octave->amplitude * (a + fade(t) * (b - a));
    }
}

void terrain_perlin(const Terrain *terrain, float *heights) {
    const int resolution = terrain->resolution;
    Octave octave = {terrain->seed, 0, terrain->frequency, 1, 0.5};
    // An octave with under two points to a cell could only alias.
    do {
        for (int z = 0; z < resolution; z++)
            add_row(&octave, z, resolution, heights + (size_t)z * (size_t)resolution);
        octave.frequency *= terrain->lacunarity;
        octave.amplitude *= (float)terrain->roughness;
        octave.shift += 0.6180339887;
    } while (++octave.index < terrain->octaves && 2 * octave.frequency < resolution);
}
