#include "shapes/shape.h"

const ShapeType SHAPE_JULIA_FRACTAL = {.name = "julia_fractal"};
