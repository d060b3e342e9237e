// The generators that are sums of octaves of noise.
#pragma once

#include "terrain/octaves.h"

typedef struct {
    GeneratorKind kind;
    float jaggedness;
    float spacing; // of the tile's grid: no crease is sharper
    OctaveSeries octaves;
    float amplitudes[LAND_MAX_OCTAVES];
    Octave massifs; // of ridged land
} Fractal;

// The first octave's cells along the longer side. It is less than the generator's frequency, by as
// much as gives each kind the slopes of real mountains; for folding a noise doubles its bumps.
double fractal_first_frequency(const Generator *generator);
// It has the octaves that the tile's grid can hold.
void fractal_plan(Fractal *fractal, const Generator *generator, const Tile *tile);
// Heights lie about 0, and the first octave's are about 1 apart.
void fractal_sample(const Fractal *fractal, const Places *places, Elevations *sums);
