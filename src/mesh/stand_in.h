// One cone or ellipsoid that stands in for an object that is only a few pixels wide. It covers as
// much as the object does, at the same height and in the same mean colour.
#pragma once

#include "mesh/builder.h"

typedef struct {
    ExactShape shape; // upright; of no kind if there is nothing to see
    Bounds box;       // holds both it and the object
    double breadth;   // the side of a square with the area that it covers
    double cost;      // of the object itself, in impostors
    // Plain. Null if the object mostly wears the texture of what holds it.
    const Texture *texture;
    unsigned roles;
} StandIn;

// The node is seen as its parent holds it. The result lasts as long as the builder's geometry.
const StandIn *stand_in_find(Builder *builder, const Node *node);
