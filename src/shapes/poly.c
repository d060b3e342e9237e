#include "shapes/shape.h"

const ShapeType SHAPE_CUBIC = {.name = "cubic"};
const ShapeType SHAPE_QUARTIC = {.name = "quartic"};
const ShapeType SHAPE_POLY = {.name = "poly"};
const ShapeType SHAPE_POLYNOMIAL = {.name = "polynomial"};
