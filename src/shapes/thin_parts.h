// A sheet or a wedge that is thinner than the smallest cells slips between their samples, and would
// be full of holes. Where one crosses an edge unseen, the nearer end's sample is moved into it. The
// lattice then has the right signs, and the vertices found from there are on the true surface.
#pragma once

#include "shapes/octree.h"

// Moves samples of the leaves that are still rough, and notes them in `octree->moved`.
void thin_parts_catch(Octree *octree);

// The sample that stands for a point of the lattice.
static inline Sample thin_parts_sample(const Octree *octree, Sample sample) {
    const Sample *moved = octree->moved.count ? table_find(&octree->moved, &sample.point,
                                                           sizeof sample.point, sizeof sample)
                                              : NULL;
    return moved ? *moved : sample;
}
