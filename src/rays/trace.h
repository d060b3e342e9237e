// The language's trace(): where a ray first meets an object.
#pragma once

#include "rays/surface.h"

// The ray is in the parent's space, and its direction is unit. So is the normal, which points out
// of the solid.
bool trace_node(Tracer *tracer, const Node *node, Ray ray, RayHit *hit);
