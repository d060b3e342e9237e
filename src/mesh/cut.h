// Solid geometry: finds what is left of each leaf of a difference, an intersection, a merge or a
// clipped object. The result is in the object's own space, so its copies share it.
#pragma once

#include "mesh/materials.h"

// Triangles in the space of the cut node, facing out of the solid.
typedef struct Piece {
    Prepared prepared;
    size_t
        partner; // the leaf that has it, or an earlier one whose looks are averaged with that one's
    bool is_borrowed; // it is another leaf's surface, with this one's looks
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
    bool has_blends;
} Cut;

// `transform` maps the node's own space to the geometry's, and `look` is the node's own.
const Cut *cut_find(Builder *builder, const Node *node, const Affine *transform, const Look *look);
void cut_free(const Cut *cut);
