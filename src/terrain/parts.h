// What a Land is made of.
#pragma once

#include <pthread.h>

#include "terrain/landform.h"
#include "terrain/rocks.h"

// A grid of heights, with what else is known of its points. Those grids that only drawing needs are
// filled when it first asks.
typedef struct {
    const Grid *heights;
    double relief; // size.y, as a share of the side
    bool is_eroded;
    Grid *flow, *sediment, *openness;
    pthread_mutex_t lock;
    _Atomic bool is_complete;
} Atlas;

// `erosion` may be null.
Atlas *atlas_new(const Grid *heights, double relief, const Erosion *erosion, Arena *arena);
// Any thread may call it.
void atlas_complete(Atlas *atlas);

// It has a landform if it is direct, and otherwise an atlas.
typedef struct LandParts {
    const Landform *landform;
    Atlas *atlas;
    Rocks rocks;
} LandParts;

// Holds every height of a land of that size.y.
Range parts_span(const LandParts *parts, double height);

// Where no water has been followed, these guess from the shape of the land. `hollow` is as
// Elevations have it, but in the land's own proportions.

INLINED float guess_flow(float hollow) {
    return 0.6F * float_ease(0.1F, 1.3F, hollow);
}

INLINED float guess_sediment(float hollow, float slope_squared) {
    return float_ease(-0.3F, 0.6F, hollow) * float_ease(0.7F, 0, slope_squared);
}

INLINED float guess_openness(float hollow) {
    return 1 - 0.45F * float_ease(-0.9F, 1.3F, hollow);
}
