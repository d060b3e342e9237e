// A terrain or a height_field where a scene has put it, as something to stand on. Its water is of
// no account here.
#pragma once

#include "shapes/relief.h"
#include "shapes/terrain.h"

typedef struct {
    const Shape *shape; // a relief
    Affine transform;   // from its own space
} Footing;

// The first one in the node, as it lies in the parent's space. False if there is none.
bool footing_find(const Node *node, Footing *footing);
// Whether its heights are still measured straight up.
bool footing_is_upright(const Footing *footing);
// For an upright one. Beyond an edge, it gives the height at the nearest point of that.
double footing_height_at(const Footing *footing, double x, double z);

// The rest are in the shape's own space.

static inline bool footing_is_endless(const Footing *footing) {
    return land_in(footing->shape) && land_in(footing->shape)->is_endless;
}

// Holds all its heights. Of an endless one, it is the square about the origin.
Bounds footing_box(const Footing *footing);

// Points up, and is not unit.
static inline Vec3 grounds_normal(const Grounds *grounds, size_t index) {
    return (Vec3){-grounds->slope_x[index], 1, -grounds->slope_z[index]};
}
