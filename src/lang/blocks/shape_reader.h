// Reading the shapes of src/shapes.
#pragma once

#include "lang/items.h"

// Reads the parameters of the block's shape, by its signature or by its own code.
void shape_read(Items *items, Node *node);
