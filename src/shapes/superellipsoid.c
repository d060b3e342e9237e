#include "shapes/shape.h"

const ShapeType SHAPE_SUPERELLIPSOID = {.name = "superellipsoid"};
