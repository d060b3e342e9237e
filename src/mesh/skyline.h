// What the hills hide from the camera, which in a landscape is most of what stands on them.
#pragma once

#include "mesh/builder.h"

typedef struct Skyline Skyline;

// From the reliefs that the builder has when it is first asked. Null if the view is parallel.
const Skyline *skyline_find(Builder *builder);
// `transform` maps the box to the geometry's space.
bool skyline_hides(const Skyline *skyline, Bounds box, const Affine *transform);
