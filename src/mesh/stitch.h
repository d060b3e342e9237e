// Closes the seams between the pieces of a cut solid.
//
// Each piece follows a seam with chords of its own, which leaves slivers of a gap. Here every piece
// takes in the vertices of its neighbours, so that both sides of a seam run through the same
// points.
#pragma once

#include "mesh/patchwork.h"
#include "shapes/shape.h"

// `stray` is how far any piece's triangles may lie from its true surface, if that is more than the
// detail allows.
void stitch(Patchwork *pieces, size_t count, const Detail *detail, double stray);
