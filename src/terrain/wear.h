// Erosion at one scale. Water and loose rock move a cell at each step.
#pragma once

#include "terrain/raster.h"

// Lengths are in cells, so that slopes are differences.
typedef enum {
    SOIL_HEIGHT,
    SOIL_LOOSE, // how much of the height is scree or silt
    SOIL_WATER, // the cells whose rain passes through
    SOIL_LOAD,  // what that water carries
    SOIL_LAYERS
} SoilLayer;

typedef struct {
    Raster layers[SOIL_LAYERS];
} Soil;

// Rates are for one step.
typedef struct {
    float incision, settling, crumbling, sliding, creep;
    float talus, sea_level;
    float k[8];
} Wear;

// Keeps the sum of the heights and the loads. It may replace the layers' arrays.
void soil_wear(Soil *soil, const Wear *wear, int steps);
