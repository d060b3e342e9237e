#include "shapes/shape.h"

const ShapeType SHAPE_PARAMETRIC = {.name = "parametric"};
