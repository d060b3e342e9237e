#include "shapes/shape.h"

const ShapeType SHAPE_SPHERE_SWEEP = {.name = "sphere_sweep"};
