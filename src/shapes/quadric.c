#include "shapes/shape.h"

const ShapeType SHAPE_QUADRIC = {.name = "quadric"};
