// What the land is like at a run of places. There is an array for each quantity, so that loops over
// them become vector instructions. All is in the land's own space.
#pragma once

#include <stddef.h>

#include "base/simd.h"

enum { GROUND_RUN = 128 };

typedef struct {
    size_t count; // at most GROUND_RUN
    double x[GROUND_RUN], z[GROUND_RUN];
    // The width of the smallest thing that can be seen there. Finer detail fades out smoothly, and
    // costs nothing. At 0, there is all the detail that the land has.
    float footprint[GROUND_RUN];
} Places;

INLINED float places_finest_footprint(const Places *places) {
    float finest = INFINITY;
#pragma omp simd reduction(min : finest)
    for (size_t i = 0; i < places->count; i++)
        finest = float_lesser(places->footprint[i], finest);
    return finest;
}

// Makes a run of just one place, with all its detail.
static inline void places_set_one(Places *places, Vec3 point) {
    places->count = 1;
    places->x[0] = point.x;
    places->z[0] = point.z;
    places->footprint[0] = 0;
}

typedef struct {
    float height[GROUND_RUN];
    float slope_x[GROUND_RUN], slope_z[GROUND_RUN]; // the height that is gained along each axis
    // These run from 0 to 1.
    float flow[GROUND_RUN];     // from a divide to a main river's bed
    float sediment[GROUND_RUN]; // from bedrock to deep scree or silt
    float openness[GROUND_RUN]; // the share of the sky's light that the land around lets through
} Grounds;
