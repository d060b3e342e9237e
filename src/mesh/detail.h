// Chooses how finely things are made. Every choice is rounded coarsely, so that copies at like
// distances share a mesh, and so do the frames of a camera that moves a little.
#pragma once

#include "mesh/builder.h"
#include "shapes/relief.h"

// A curve may stray from its triangles by at most this many pixels, and at least half as many.
static const double DETAIL_PIXELS = 0.25;

// One tolerance for all of a box in the geometry's space, in the units that `transform` maps from.
double detail_tolerance(const Builder *builder, Bounds placed, const Affine *transform);

// For a thing within a box of its own space, which may be endless. It is graded only if it is large
// for its distance.
Detail detail_graded(const Builder *builder, Bounds box, const Affine *transform);

// The part of the geometry's space in which an endless thing matters most.
Bounds detail_vicinity(const Builder *builder, const Affine *transform);

// One of the four planes around the view, in the geometry's space. Its normal is unit.
Unseen detail_side(const Builder *builder, int index);

// The nearest point of a grid whose step is a power of two, and no more than `most`.
Vec3 detail_round(Vec3 point, double most);

// The same detail, as a shape must be given it. `transform` places the shape in the detail's space,
// where it is wanted only within the box.
Detail detail_within(const Detail *detail, const Shape *shape, Bounds box, const Affine *transform);

static inline Digest detail_digest(Digest digest, const Detail *detail) {
    const double numbers[] = {detail->tolerance,   detail->uv,      detail->growth,
                              detail->sight.x,     detail->sight.y, detail->sight.z,
                              detail->sight_cosine};
    return DIGEST_ADD(DIGEST_ADD(DIGEST_ADD(digest, numbers), detail->eye), detail->region);
}
