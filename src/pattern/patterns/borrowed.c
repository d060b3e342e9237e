// Patterns whose values come from another module.
#include "pattern/function.h"
#include "pattern/patterns/formulas.h"
#include "pattern/picture.h"
#include "pattern/tiling.h"

PATTERN_VALUES(from_function) {
    Vec3 points[RUN];
    for (size_t i = 0; i < places->count; i++)
        points[i] = vec3s_get(places->points, i);
    function_values(pattern->details->source, points, places->count, values);
    EACH_PLACE(places->count) {
        values[i] = gradient(values[i]);
    }
}

PATTERN_VALUES(from_pigment) {
    Color colors[RUN];
    pigment_at_places(pattern->details->source, places, colors);
    for (size_t i = 0; i < places->count; i++)
        values[i] = color_gray(colors[i].rgb);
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
const PatternType TYPE_FUNCTION = {"function", .values = from_function};
const PatternType TYPE_PIGMENT = {"pigment_pattern", .values = from_pigment};
