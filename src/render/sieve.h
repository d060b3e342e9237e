// Picks out the triangles that can leave a mark on a target. Most of a land's cannot: they face the
// wrong way, lie outside the target, or slip between its samples. llvmpipe takes ten times as long
// to find that out, on one thread.
#pragma once

#include "render/projection.h"

typedef LIST(uint32_t) Corners;

typedef struct {
    Projection view;   // from the mesh's space
    int columns, rows; // of a grid over the view, at the middles of whose cells the samples lie
    double stray;      // how far from there they may be, in cells
    int winding;       // that is kept: 1 for anticlockwise, -1 for clockwise, 0 for both
    // Only those are kept that lie over or beside some of the other winding, which for land are all
    // that a ray comes out from under again. The grid is then at most 256 cells wide and high.
    bool needs_exit;
} Sieve;

// The corners of those of the batch's triangles that may be drawn, in their order.
Corners sieve_triangles(const Sieve *sieve, const Batch *batch);
