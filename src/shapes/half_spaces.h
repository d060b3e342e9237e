// Planes have no bounds, but an intersection of them may.
#pragma once

#include "shapes/shape.h"

// The points p with dot(normal, p) < offset. The normal is unit.
typedef struct {
    Vec3 normal;
    double offset;
} HalfSpace;

static inline double half_space_field(const HalfSpace *half, Vec3 point) {
    return vec3_dot(half->normal, point) - half->offset;
}

enum { SHAPE_MAX_HALF_SPACES = 6 };

// If the shape is just an intersection of half-spaces, writes them as `space` places them.
// Returns how many there are, or 0.
int shape_half_spaces(const Shape *shape, const Affine *space, HalfSpace *halves);

// A box that holds the part of `box` that the planes of an intersection leave, or `box` if there
// are no planes. `space` maps the node's own space to that of the boxes.
Bounds half_spaces_bounds(const Node *node, const Affine *space, Bounds box);
