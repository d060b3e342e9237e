// Erosion at one scale, in steps at which water and loose rock each move by a cell.
#pragma once

#include "terrain/raster.h"

// Lengths are in cells, so that a slope is a difference.
typedef enum {
    SOIL_HEIGHT,
    SOIL_LOOSE, // how much of that height is scree or silt
    SOIL_WATER, // the number of cells whose rain runs through
    SOIL_LOAD,  // the rock that this water carries
    SOIL_LAYERS
} SoilLayer;

typedef struct {
    Raster layers[SOIL_LAYERS];
} Soil;

// Stream power (Howard and Kerby 1983): a stream cuts by its slope times the root of its water.
typedef struct {
    float rate;
    float threshold;  // taken from the root; the lower, the more hillsides retreat, to sharp crests
    float most_water; // more adds little, and has had its effect at a coarser scale
    float grade, steepest; // the slope counts from the one, and for no more than the other
} Incision;

typedef struct {
    float settling; // what a cell gains for each unit of load in a unit of water (Davy and Lague
                    // 2009)
    float fanning;  // the share of its load that a stream drops in each level cell
    float washing;  // how fast water levels what has been dropped
} Deposition;

typedef struct {
    int steps;         // a multiple of 4
    Incision incision; // its rate is for all the steps together
    Deposition deposition;
    float crumbling; // the rock that comes loose in all, for each unit of slope beyond the talus
    float sliding;   // from 0 to 1: how freely loose rock then moves
    float variety;   // from 0 to 1: how much the rock's softness differs from cell to cell
    float shelter;   // from 0 to 1: how well loose rock resists streams
    uint32_t seed;   // of that softness
    float talus, sea_level;
} Wear;

// The heights lose only the load that reaches still water or an edge, or is on its way at the end.
// It may replace the layers' arrays.
void soil_wear(Soil *soil, const Wear *wear);
