// The boxes that POV-Ray gives objects, which scenes see through min_extent and max_extent. They
// are loose, and scenes are laid out by them, so they must be loose in the same way.
#pragma once

#include "shapes/shape.h"

// In the parent's space. Like node_bounds, but as loose as a series of turns has left it.
Bounds node_extent(const Node *node);

// The node's `spread` once it has been transformed by `step` too.
const Affine *node_spread_after(const Node *node, const Affine *step, Arena *arena);
