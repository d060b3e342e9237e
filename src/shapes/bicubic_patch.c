#include "shapes/shape.h"

const ShapeType SHAPE_BICUBIC_PATCH = {.name = "bicubic_patch"};
