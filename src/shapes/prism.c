#include "shapes/shape.h"

const ShapeType SHAPE_PRISM = {.name = "prism"};
