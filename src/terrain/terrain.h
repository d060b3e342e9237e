// Fractal heights from a seed. The same settings give the same heights on every machine, so this
// folder uses only arithmetic that IEEE 754 defines exactly: no fused multiply-add, and no libm
// beyond sqrt.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TERRAIN_MAX_RESOLUTION = 4097, TERRAIN_MAX_OCTAVES = 16 };

typedef struct Terrain Terrain;

// Fills resolution x resolution heights, at any scale.
typedef void TerrainGenerator(const Terrain *terrain, float *heights);

struct Terrain {
    TerrainGenerator *generator;
    uint32_t seed;
    int resolution;   // points along a side
    double roughness; // the height of each level of detail, relative to the one before
    // For perlin:
    size_t octaves;
    double frequency, lacunarity;
};

// The resolution must be a power of two, plus one.
TerrainGenerator terrain_diamond_square;
TerrainGenerator terrain_perlin;

// Heights from 0 to 1, in rows of rising z. `heights` starts zeroed.
void terrain_generate(const Terrain *terrain, float *heights);

// Random bits for a lattice point. They depend on no order of visiting, which is what lets a
// higher resolution add detail without moving the mountains.
// The mixer is Wellons's "lowbias32", from his public-domain hash prospector.
static inline uint32_t terrain_mix(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return bits ^ (bits >> 16);
}

static inline uint32_t terrain_hash(uint32_t seed, uint32_t level, uint32_t x, uint32_t z) {
    return terrain_mix(terrain_mix(terrain_mix(terrain_mix(seed) + level + 1) + z) + x);
}
