// A terrain's surface: a height at every place, with detail at every scale. It is immutable, and
// any number of threads may ask about it. An answer depends only on its own place and footprint.
#pragma once

#include "terrain/ground.h"
#include "terrain/heights.h"

typedef struct Land {
    Vec3 size;       // it is centred on x = z = 0, and rises from y = 0 to about size.y
    bool is_endless; // it goes on beyond its size
    Range span;      // holds every height
    int resolution;  // points along a side of its height map
    Digest digest;
    const struct LandParts *parts;
} Land;

// Beyond the edge of a land that has one, both give what is at the nearest point of that edge.
void land_heights(const Land *land, const Places *places, float heights[GROUND_RUN]);
void land_grounds(const Land *land, const Places *places, Grounds *grounds);

static inline double land_height_at(const Land *land, double x, double z) {
    Places place;
    places_set_one(&place, (Vec3){x, 0, z});
    float heights[GROUND_RUN];
    land_heights(land, &place, heights);
    return heights[0];
}
