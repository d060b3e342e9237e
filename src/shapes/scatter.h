// Many copies of a few objects, standing on a relief. A copy is only a plot: all else about it is
// worked out from that when it is wanted.
#pragma once

#include "shapes/box_tree.h"
#include "shapes/sowing.h"

enum { SCATTER_MOST_KINDS = 64, SCATTER_TINTS = 16 };

typedef struct {
    const Node *node;
    double share; // of the copies, with that of the kinds before it
} Kind;

typedef struct {
    const Sowing *sowing;
    const Kind *kinds;
    size_t kind_count;
    Range size;
    double lean;
    double variance; // of the tints
    double reach;    // no part of a copy is farther from its plot
} Scatter;

// It has no surface of its own, and so cannot be cut.
extern const ShapeType SHAPE_SCATTER;

// Holds the surface of an object that is to be scattered, in its parent's space.
Bounds scatter_object_box(const Node *node);

size_t scatter_kind(const Scatter *scatter, const Plot *plot);
// Below SCATTER_TINTS.
unsigned scatter_tint(const Plot *plot);
// From the space of its kind's parent to the scatter's own, with one more scale.
Affine scatter_placement(const Scatter *scatter, const Plot *plot, double scale);

// Visits the copies whose boxes the search enters, until the visit returns true. Each is a node in
// the scatter's own space, which lasts only for its visit.
typedef bool CopyVisit(BoxSearch *search, const Node *copy);
bool scatter_search(const Scatter *scatter, BoxSearch *search, CopyVisit *visit);
