// The generators that are sums of octaves of noise.
#pragma once

#include "terrain/octaves.h"

typedef struct {
    GeneratorKind kind;
    float roughness;
    float spacing; // of the tile's grid: no crease is sharper
    OctaveSeries octaves;
} Fractal;

// Folding a noise doubles its bumps, so for a folded one this is half the generator's frequency.
double fractal_first_frequency(const Generator *generator);
// It has the octaves that the tile's grid can hold.
void fractal_plan(Fractal *fractal, const Generator *generator, const Tile *tile);
// Heights lie about 0, and the first octave's are about 1 apart.
void fractal_sample(const Fractal *fractal, const Places *places, Elevations *elevations);
