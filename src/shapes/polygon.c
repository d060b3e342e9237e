#include "shapes/shape.h"

const ShapeType SHAPE_POLYGON = {.name = "polygon"};
