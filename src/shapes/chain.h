// Curves, indexed so as to find the nearest quickly, and to tell what they enclose.
#pragma once

#include <float.h>

#include "shapes/curve.h"

typedef struct {
    Bounds centers;
    double radius; // the largest
} ChainNode;

typedef struct {
    Curves pieces;          // each turns little, and never turns back along an axis
    const ChainNode *nodes; // a tree that halves the list of pieces, in preorder
} Chain;

Chain chain_new(Arena *arena, Curves curves);

// Tight about the centres.
static inline Bounds chain_bounds(const Chain *chain) {
    return chain->pieces.count ? chain->nodes->centers : bounds_empty();
}

// From the surface that the piece's ball sweeps out: negative within it.
double piece_distance(const Curve *piece, Vec3 point);

// The least such distance, or `limit` if that is less.
double chain_distance(const Chain *chain, Vec3 point, double limit);

typedef LIST(const Curve *) PieceList;

// Appends the pieces whose distance is below `limit`, in order, until the list has `most`.
void chain_gather(const Chain *chain, Vec3 point, double limit, size_t most, PieceList *list);

// The rest is for chains in the plane z = 0.

// Whether a ray from the point along x crosses it an odd number of times.
bool chain_encloses(const Chain *chain, Vec3 point);

// A field's value, which must be negative inside however near the surface is.
static inline double signed_distance(bool inside, double distance) {
    return inside ? -greater(distance, DBL_MIN) : distance;
}

static inline double chain_field(const Chain *chain, Vec3 point) {
    return signed_distance(chain_encloses(chain, point),
                           chain_distance(chain, point, MAX_COORDINATE));
}

// Whether the chords of its pieces cross more than `most` times, or are too tangled to tell soon.
bool chain_crosses_itself(const Chain *chain, size_t most);
