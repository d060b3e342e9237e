#include "shapes/shape.h"

const ShapeType SHAPE_SOR = {.name = "sor"};
