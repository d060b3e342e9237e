// The detail that is finer than a land's grid: crags on steep bedrock, and low bumps on soil.
#pragma once

#include "terrain/octaves.h"

typedef struct {
    OctaveSeries octaves;
    float heights[LAND_MAX_OCTAVES]; // of each octave on bare rock, in the land's own units
    float unit;                      // the land's longer side, likewise
} Rocks;

void rocks_plan(Rocks *rocks, const LandRecipe *recipe, Tile tile);
// The most that they add to a height, or take from it.
double rocks_reach(const Rocks *rocks);
// Adds to the heights and the slopes, and darkens the crevices. Land is rocky where it is steep, or
// stands out by `hollows`, and has no sediment. The slopes leave out that rockiness itself changes.
void rocks_add(const Rocks *rocks, const Places *places, const float *hollows, Grounds *grounds);
