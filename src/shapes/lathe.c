#include "shapes/shape.h"

const ShapeType SHAPE_LATHE = {.name = "lathe"};
