#include "shapes/shape.h"

const ShapeType SHAPE_ISOSURFACE = {.name = "isosurface"};
