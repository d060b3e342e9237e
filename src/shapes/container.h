// What `contained_by` names: a box, or the sphere that fits in one.
#pragma once

#include "shapes/reader.h"

typedef struct {
    Bounds box;
    bool is_round;
} Container;

static const Container CONTAINER_DEFAULT = {{{-1, -1, -1}, {1, 1, 1}}, false};

// Takes a contained_by block, if one is next.
bool container_read(ShapeReader *reader, Container *container);
// A signed bound on the distance to its surface.
double container_field(const Container *container, Vec3 point);
