// How much land lies at each height, and changes that depend on height alone. None of them puts a
// lower point above a higher, so none makes a pit or turns a river.
#pragma once

#include "terrain/raster.h"

enum { HYPSOMETRY_BANDS = 1024 };

// The heights that the land is held between.
typedef struct {
    float low, high;
} Limits;

typedef struct {
    Limits limits;
    double below[HYPSOMETRY_BANDS + 1]; // the share of the land that is under each band
} Hypsometry;

Hypsometry hypsometry_of(Raster heights, Limits limits);

// From 0 for land that rises evenly, to 1 for land that is in terraces.
float hypsometry_steps(const Hypsometry *hypsometry, float sea_level);

// Moves the heights by a share of the way to those that have the given hypsometry.
void heights_match(Raster heights, const Hypsometry *wanted, float share);

// Brings the heights within their limits, and then to the given sum. What they lack is laid on the
// lowest land and on the sea bed, thinning with height, and to nothing at the shore.
void heights_silt_up(Raster heights, Limits limits, float sea_level, double sum);
