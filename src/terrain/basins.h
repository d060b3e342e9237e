// Noise is full of closed basins, and real land is not: their lakes overflow and cut a way out.
#pragma once

#include "terrain/raster.h"

// Cuts a valley from each basin to the sea, the edge or the lowest point, by the lowest pass, but
// no deeper than `deepest`. Lengths are in cells. It uses one core, so it is for coarse rasters.
void basins_breach(Raster heights, float sea_level, float deepest);
