// Terrains and large height fields, as the camera needs them.
#pragma once

#include "mesh/builder.h"

// Whether the shape is drawn as a relief: with a coarse mesh, and its ground found for each pixel.
bool reliefs_takes(const Shape *shape);

// In these two, `transform` maps the shape's space to the geometry's.
bool reliefs_is_jagged(Builder *builder, const Shape *shape, const Affine *transform);
const Mesh *reliefs_mesh(Builder *builder, const Shape *shape, const Affine *transform,
                         bool is_seen, Prepared **prepared);
