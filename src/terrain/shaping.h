// What can be done to any generator's land: warping it, sinking its edges, and cutting steps in it.
#pragma once

#include "terrain/octaves.h"

enum { WARP_OCTAVES = 2 };

typedef struct {
    Shaping shaping;
    Tile tile;
    Octave drifts[2][WARP_OCTAVES]; // along x and along z
    float gain;                     // that brings an island's peak back to its full height
} Shaper;

// Gives the elevations at a run of places.
typedef void ElevationSource(const void *context, const Places *places, Elevations *elevations);

void shaper_plan(Shaper *shaper, const Shaping *shaping, const Generator *generator,
                 const Tile *tile);
void shaper_sample(const Shaper *shaper, ElevationSource *source, const void *context,
                   const Places *places, Elevations *elevations);
// Holds what becomes of heights in a range that holds 0 to 1.
Range shaper_span(const Shaper *shaper, Range span);
