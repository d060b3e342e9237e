#include "pattern/pigment.h"

typedef double real;
#define FORMULA __attribute__((unused)) static
#define abs fabs
#define min lesser
#include "pattern/formulas.glsl"

Unbuilt pigment_unbuilt(const Pigment *pigment) {
    const Pattern *pattern = pigment->pattern;
    if (!pattern)
        return (Unbuilt){0};
    if (pattern->unbuilt_kind.feature || pattern->kind == PATTERN_PLAIN)
        return pattern->unbuilt_kind;
    return unbuilt_first(pattern->unbuilt_warp, pigment->unbuilt_map);
}

double pattern_value(const Pattern *pattern, Vec3 point) {
    const Affine inverse = affine_inverse(&pattern->placement);
    point = affine_point(&inverse, point);
    if (pattern->kind == PATTERN_CHECKER) {
        point = vec3_add(point, vec3_all(1e-10)); // a face between two cells belongs to the upper
        return checker(point.x, point.y, point.z, 0, 0, 0);
    }
    return wave(gradient(vec3_dot(point, vec3_unit(pattern->direction))), pattern->frequency,
                pattern->phase, (int)pattern->wave, pattern->exponent);
}

static Color map_color(const ColorMap *map, double value) {
    const ColorStop *stop = map->stops, *last = stop + map->count - 1;
    if (value >= last->position)
        return last->color;
    while (value > stop->position)
        stop++;
    if (stop == map->stops)
        return stop->color;
    return color_lerp(stop[-1].color, stop->color,
                      (value - stop[-1].position) / (stop->position - stop[-1].position));
}

Color pigment_color(const Pigment *pigment, Vec3 point) {
    if (pigment_kind(pigment) == PATTERN_PLAIN)
        return pigment->color;
    return map_color(pigment->map, pattern_value(pigment->pattern, point));
}
