// Series of ever finer noises, each turned and shifted so that their lattices never line up.
#pragma once

#include "terrain/recipe.h"
#include "terrain/run.h"

typedef struct {
    uint32_t seed;
    bool wraps;
    float frequency;
    double to_lattice[2][3]; // each row takes x, z and 1
    double to_tile[2][2];    // from the lattice, to coordinates in which the tile is a unit square
} Octave;

typedef struct {
    int count;
    Octave items[LAND_MAX_OCTAVES];
} OctaveSeries;

// At most `most` of them, and none of a frequency above `last`. On a tile that wraps, each is the
// nearest that repeats with it.
void octaves_plan(OctaveSeries *octaves, const Tile *tile, uint32_t seed, double first, double last,
                  double lacunarity, int most);

void octave_sample(const Octave *octave, const Places *places, SlopedRun *noise);

// How much of it can be seen: all where its bumps are three footprints wide, and none at half that.
INLINED float octave_visibility(const Octave *octave, float footprint) {
    return saturate(2 - 3 * octave->frequency * footprint);
}
