// Harder and softer masses of rock. Without them, an even slope erodes into even flutes under a
// level crest, with no spurs, summits or cols.
#pragma once

#include "terrain/raster.h"

// Moves slopes in and out by up to about `shift` cells, for `masses` masses along a side. Level
// ground stays as it is, and nothing is raised to the ceiling. Lengths are in cells.
void crags_raise(Raster heights, int masses, float shift, float ceiling);
