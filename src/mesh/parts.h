// A solid that is to be cut, laid out in its own space with every copy written out and every
// inversion carried down to the leaves.
#pragma once

#include "base/list.h"
#include "mesh/clusters.h"
#include "shapes/half_spaces.h"
#include "shapes/inside.h"

// A leaf's triangles, in the leaf's space, in the order of a tree of boxes.
typedef struct {
    const Mesh *mesh;
    const uint32_t (*triangles)[3];
    const Clusters *clusters;
} SortedMesh;

typedef struct Part {
    const Node *node;
    const struct Part *parent; // null for the root, and for a clip
    const struct Part *clip;
    Reach reach;   // of it alone
    Bounds region; // where its surface can outlast the parts above it
    bool is_inverted;

    Combination combination;
    struct Part *children;
    uint32_t child_count;
    BoxTree tree; // of the children

    Affine from_shape, to_shape;
    double shrink;           // a length in the shape's space is at least so many times as long here
    const HalfSpace *halves; // if the shape is just their intersection
    int half_count;
    double stray;       // how far its triangles may lie from it, if they are not graded
    SortedMesh outline; // only where the field is no distance, and another leaf comes near
} Part;

typedef struct {
    Arena arena;
    Part *root;
    LIST(Part *) leaves; // in the order of a walk, without lights and clips
} Parts;

static inline const Shape *part_shape(const Part *part) {
    return &part->node->shape;
}

// `region` is all that is wanted of it, in the node's own space.
void parts_build(Parts *parts, const Node *node, Bounds region);
void parts_free(Parts *parts);

// Whether the leaf's triangles may come within `margin` of a triangle.
bool part_outline_is_near(const Part *leaf, const Vec3 corners[3], double margin);
