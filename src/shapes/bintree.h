// A square, cut into right-angled triangles that always meet corner to corner: Duchaineau and
// others, "ROAMing terrain", IEEE Visualization 1997.
#pragma once

#include <stdint.h>

#include "base/list.h"

typedef struct {
    int32_t x, z;
    uint32_t ends[2]; // of the side that it cut; they come before it
    float presence;   // for the tree's user; it starts at 0
} Joint;

// Wedge 0 stands for none.
typedef struct {
    uint32_t apex, left, right; // joints: from above, they turn as a Mesh's corners must
    uint32_t beyond_base, beyond_left, beyond_right; // not kept up once it is cut
    uint32_t halves;                                 // the first of two, or 0 if it is whole
} Wedge;

enum { BINTREE_ROOT = 1 }; // and the next

typedef struct {
    LIST(Joint) joints;
    LIST(Wedge) wedges;
} Bintree;

// Makes it the square from 0 to `side`, a power of two. Start from a zeroed one.
void bintree_reset(Bintree *tree, int32_t side);
void bintree_free(Bintree *tree);

// Cuts a whole wedge from its apex to the middle of its base, and any others that must be cut with
// it. The new joint is the apex of both halves.
void bintree_cut(Bintree *tree, uint32_t wedge);
