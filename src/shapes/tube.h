// The surface of all that a ball covers as it moves along curves.
#pragma once

#include "shapes/chain.h"
#include "shapes/triangles.h"

// The chain must be unbroken, and not empty.
Mesh *tube_mesh(const Chain *chain, double tolerance, Arena *arena);
