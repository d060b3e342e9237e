// Endless leaves may make a small solid, as a quadric cylinder does between two planes.
#pragma once

#include "shapes/inside.h"

// The reach of the node's contents in its own space, found by searching for the surface. It is slow
// beside node_contents_reach, and worth it where that is endless.
Reach confine(const Node *node);
