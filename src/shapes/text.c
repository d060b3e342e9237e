#include "shapes/shape.h"

const ShapeType SHAPE_TEXT = {.name = "text"};
