// A run of samples on one relief, as it passes from the ground through the cover to the water.
// There is an array for each quantity, for vector loops. All is in the relief's own space.
#pragma once

#include "base/simd.h"
#include "shapes/terrain.h"

typedef struct {
    float x[GROUND_RUN], y[GROUND_RUN], z[GROUND_RUN];
} Float3s;

INLINED Float3 float3s_get(const Float3s *array, size_t i) {
    return (Float3){array->x[i], array->y[i], array->z[i]};
}

INLINED void float3s_set(Float3s *array, size_t i, Float3 value) {
    array->x[i] = value.x;
    array->y[i] = value.y;
    array->z[i] = value.z;
}

typedef struct {
    Places places;
    Grounds grounds;
    Float3s rays;            // unit
    float level[GROUND_RUN]; // the height at which the ray met the mesh

    Float3s color;
    float wetness[GROUND_RUN]; // the share of the sample that water covers
    float bare[GROUND_RUN];    // the share of the ground's own texture that shows
    float mirror[GROUND_RUN];  // the share of the sky's light that the water reflects
} Swath;

// How much of a bump of that width shows at a footprint.
INLINED float swath_resolved(float width, float footprint) {
    return float_clamp(width / footprint * 0.5F - 0.75F, 0, 1);
}

// cover.c: sets the colours to those of rock, grass, sand and snow, and smooths the snow's slopes.
// The scene makes slopes `exaggeration` times steeper.
void swath_cover(Swath *swath, const Terrain *terrain, float exaggeration);

// water.c: sets all the shares, and where there is water, changes the colours and the slopes.
void swath_flood(Swath *swath, const Terrain *terrain);
