// The polygoniser's second half: which edges of an octree's leaves the surface crosses, and how the
// crossings join up. Where on its edge each one lies is left open.
#pragma once

#include "shapes/octree.h"

enum { NO_FACE = CELL_FACES };

// A vertex: somewhere between two samples, or at them if they are the same.
typedef struct {
    Sample inside, outside;
    int face; // of the container, if the vertex belongs to a cap
} Crossing;

// Its corners run anticlockwise, seen from outside the solid.
typedef struct {
    uint32_t first, count; // of the corners
    int face;
} Loop;

typedef struct {
    LIST(Crossing) crossings;
    LIST(uint32_t) corners;
    LIST(Loop) loops;
} Contour;

// For the leaves of `count` branches, from the one that is `first` in depth-first order.
Contour contour_trace(const Octree *octree, size_t first, size_t count);
void contour_free(Contour *contour);
