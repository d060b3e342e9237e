// Drops the triangles of a land that nearer land hides, which from low down is most of them.
//
// Upright slices are laid across the view, ever farther apart. A ray that passes under the land's
// outline in one of them has met the land already. This is the floating horizon of Wright, "A
// two-space solution to the hidden line problem", 1973, made to need no order among the triangles.
#pragma once

#include "render/sieve.h"

// The mesh must be upward, and the view a perspective from its space.
void horizon_drop_hidden(const Mesh *mesh, const Projection *view, Corners *corners);
