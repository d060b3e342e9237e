// Patterns whose values come from another module.
#include "pattern/function.h"
#include "pattern/patterns/formulas.h"
#include "pattern/picture.h"
#include "pattern/tiling.h"

PATTERN_VALUE(from_function) {
    return gradient(function_value(pattern->details->source, point));
}

PATTERN_VALUE(from_pigment) {
    return color_gray(pigment_color(pattern->details->source, point, site).rgb);
}

PATTERN_VALUE(from_picture) {
    return picture_value(pattern->details->source, point);
}

PATTERN_VALUE(from_tiling) {
    return tiling_value(pattern->details->tiling, point.x, point.z);
}

PATTERN_VALUE(from_pavement) {
    return pavement_value(&pattern->details->pavement, point.x, point.z);
}

const PatternType TYPE_PAVEMENT = {"pavement", .value = from_pavement};
const PatternType TYPE_TILING = {"tiling", .value = from_tiling};
const PatternType TYPE_IMAGE = {"image_pattern", .value = from_picture};
const PatternType TYPE_FUNCTION = {"function", .value = from_function};
const PatternType TYPE_PIGMENT = {"pigment_pattern", .value = from_pigment};
