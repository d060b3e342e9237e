// Series of ever finer noises, each turned and shifted so that their lattices never line up.
#pragma once

#include "terrain/recipe.h"
#include "terrain/run.h"

typedef struct {
    uint32_t seed;
    bool wraps;
    float frequency;
    double to_lattice[2][3]; // each row takes x, z and 1
    double to_tile[2][2];    // from the lattice, to small steps along the sides of a tile
} Octave;

typedef struct {
    int count;
    Octave items[LAND_MAX_OCTAVES];
} OctaveSeries;

// One of a series. On a tile that wraps, it is the nearest that repeats with that.
Octave octave_plan(const Tile *tile, uint32_t seed, double frequency, int index);
// At most `most` of them, and none of a frequency above `last`.
void octaves_plan(OctaveSeries *octaves, const Tile *tile, uint32_t seed, double first, double last,
                  double lacunarity, int most);

void octave_sample(const Octave *octave, const Places *places, SlopedRun *noise);
// Samples those that can be seen at any of the places, and returns how many they are. Each has that
// share of the next mixed into it. A crease follows a contour, which would otherwise be a smooth
// curve, and not jagged as an arete is.
int octaves_sample(const OctaveSeries *octaves, const Places *places, float jaggedness,
                   SlopedRun noises[LAND_MAX_OCTAVES]);

// How much of it can be seen: all where its bumps are three footprints wide, and none at half that.
INLINED float octave_visibility(const Octave *octave, float footprint) {
    return saturate(2 - 3 * octave->frequency * footprint);
}
