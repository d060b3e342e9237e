// What a terrain block says of all but its land: the cover, the water and the tolerance.
#pragma once

#include "lang/items.h"
#include "shapes/terrain.h"

Terrain cover_initial(void);
// Takes one of those, if it is next.
bool cover_modifier(Items *items, Terrain *terrain);
// Makes the terrain the node's shape. Its land must be set: most defaults follow from that.
void cover_attach(Interpreter *in, Node *node, Terrain terrain);
