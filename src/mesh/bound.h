// bounded_by is meant to hold its object, but scenes give it to endless shapes too. POV-Ray then
// shows all of the shape that lies in line with the bound, before it and behind it.
#pragma once

#include "mesh/builder.h"

// A node that is the shape, clipped to what the camera would see of it. Null if the shape's mesh
// keeps within the bound, or the bound is not a sphere: the bound's box must do then. The
// transforms lead to the geometry's space from the shape's, and from that of the bound's parent.
const Node *bound_as_clip(const Builder *builder, const Shape *shape, const Mesh *mesh,
                          const Affine *from_shape, const Node *bound, const Affine *from_bound);
