#include "shapes/shape.h"

const ShapeType SHAPE_BLOB = {.name = "blob"};
