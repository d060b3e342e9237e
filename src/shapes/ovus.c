#include "shapes/shape.h"

const ShapeType SHAPE_OVUS = {.name = "ovus"};
