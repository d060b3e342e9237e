// Solid geometry: finds what is left of each leaf of a difference, an intersection, a merge or a
// clipped object. The result is in the object's own space, so its copies share it.
#pragma once

#include "mesh/materials.h"

// Triangles in the space of the cut node, facing out of the solid.
typedef struct Piece {
    Prepared prepared;
    struct Piece *next;
} Piece;

typedef struct {
    bool is_whole; // the leaf is drawn as if it had not been cut
    Piece *pieces; // that have its looks: its own, and the faces that cutaway_textures gives it
} Remains;

typedef struct Cut {
    Remains *leaves; // in the order of a walk that leaves out lights
    size_t leaf_count;
    Bounds hull; // holds all of the solid, if its pieces are closed
} Cut;

enum { NODE_ABSENCES = NODE_NO_IMAGE | NODE_NO_SHADOW };

// As in POV-Ray, those flags mean nothing on the children of an intersection or a clipped union.
static inline bool cut_heeds_absence(const Node *parent, bool is_inverted) {
    const Combination combination = node_combination(parent, is_inverted);
    return combination == COMBINE_MERGE || (combination == COMBINE_UNION && !parent->clip);
}

// In these two, `space` maps the node's parent's space to the geometry's.

// Whether it would show if the node's leaves were all drawn whole, but for those that nodes below
// it cut. `look` is the node's own.
bool cut_is_needed(Builder *builder, const Node *node, const Affine *space, const Look *look);
bool cut_holds_eye(const Builder *builder, const Node *node, const Affine *space);

// `transform` maps the node's own space to the geometry's, and `look` is the node's own.
const Cut *cut_find(Builder *builder, const Node *node, const Affine *transform, const Look *look);
void cut_free(const Cut *cut);
