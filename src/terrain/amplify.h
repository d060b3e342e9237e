// A coarse map of heights, with fractal detail between its points.
#pragma once

#include "terrain/fractal.h"
#include "terrain/grid.h"

typedef struct {
    Tile tile;
    Sheet map;
    float usual_slope; // the map's mean
    float gain;        // the detail's height where the slope is 1
    Fractal detail;
} Amplifier;

// The noise that is added, whose first octave has about the cells of the map.
Generator amplifier_detail(const Layer *layer, const Tile *tile);
// On a tile that wraps, opposite edges of the map are drawn together, in a copy in the arena.
void amplifier_plan(Amplifier *amplifier, const Layer *layer, const Tile *tile, Arena *arena);
// Only the heights are of use: not their slopes, or the hollows.
void amplifier_sample(const Amplifier *amplifier, const Places *places, Elevations *elevations);
