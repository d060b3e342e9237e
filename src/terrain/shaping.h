// What can be done to any generator's land: warping it, sinking its edges, and cutting steps in it.
#pragma once

#include "terrain/octaves.h"

typedef struct {
    Shaping shaping;
    Tile tile;
    OctaveSeries drifts[2]; // along x and along z
    OctaveSeries bays;
    float gain; // that brings an island's peak back to its full height
} Shaper;

// Gives the elevations at a run of places.
typedef void ElevationSource(const void *context, const Places *places, Elevations *elevations);

void shaper_plan(Shaper *shaper, const Shaping *shaping, const Generator *generator,
                 const Tile *tile);
void shaper_sample(const Shaper *shaper, ElevationSource *source, const void *context,
                   const Places *places, Elevations *elevations);
// Holds what becomes of heights in a range that holds 0 to 1.
Range shaper_span(const Shaper *shaper, Range span);
