// A square of values, each at the middle of its cell. Rasters of all sizes cover the same square.
#pragma once

#include <stddef.h>

#include "terrain/erosion.h"
#include "terrain/run.h"

typedef struct {
    int side;
    bool wraps; // beyond an edge it repeats, and otherwise it is mirrored
    float *values;
} Raster;

// Whoever is given a raster frees its values.
Raster raster_new(int side, bool wraps); // zeroed
Raster raster_resampled(Raster raster, int side, double factor);

double raster_sum(Raster raster);

// These go from and to an array laid out as the plot's heights are.
Raster raster_of_plot(Plot plot, float factor);
void raster_to_plot(Raster raster, Plot plot, float *values);

static inline size_t raster_count(Raster raster) {
    return (size_t)raster.side * (size_t)raster.side;
}

// The row or column that stands for one which may be beyond an edge.
static inline int raster_fold(Raster raster, int index) {
    if (index >= 0 && index < raster.side)
        return index;
    const int period = raster.wraps ? raster.side : 2 * raster.side;
    const int place = (index % period + period) % period;
    return place < raster.side ? place : period - 1 - place;
}

static inline float *raster_row(Raster raster, int z) {
    return raster.values + (size_t)raster_fold(raster, z) * (size_t)raster.side;
}
