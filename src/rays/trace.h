// The language's trace() and height_at(): where a ray first meets an object.
#pragma once

#include "rays/surface.h"

// The ray is in the parent's space, and its direction is unit. So is the normal, which points out
// of the solid.
bool trace_node(Tracer *tracer, const Node *node, Ray ray, RayHit *hit);

// The height of the node's top. Where it has none, that of the nearest point of its first terrain
// or height_field; or else 0.
double trace_height(Tracer *tracer, const Node *node, double x, double z);
