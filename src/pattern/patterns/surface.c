// Patterns that depend on which way a surface faces. Off any surface they are 0.
#include "pattern/patterns/formulas.h"

static double over_range(double value, Range range) {
    return (value - range.low) / (range.high - range.low);
}

static double steepness(const Pattern *pattern, Vec3 normal, Vec3 direction) {
    return over_range(slope_angle(vec3_dot(normal, direction)), pattern->slopes);
}

PATTERN_VALUES(slope_values) {
    const Vec3 direction = vec3_unit(pattern->direction), up = vec3_unit(pattern->altitude);
    const double weight = vec3_length(pattern->altitude);
    const double share = weight > 0 ? weight / (weight + vec3_length(pattern->direction)) : 0;
    EACH_PLACE(places->count) {
        const double altitude = vec3_dot(vec3s_get(places->points, i), up);
        values[i] = slope(steepness(pattern, vec3s_get(&places->sites->normals, i), direction),
                          over_range(altitude, pattern->altitudes), share);
    }
}

PATTERN_VALUES(slope_to_point_values) {
    const Sites *sites = places->sites;
    for (size_t i = 0; i < places->count; i++) {
        const Vec3 direction = vec3_unit(vec3_sub(pattern->direction, sites->each[i]->position));
        values[i] = slope(steepness(pattern, vec3s_get(&sites->normals, i), direction), 0, 0);
    }
}

PATTERN_VALUES(aoi_values) {
    const Sites *sites = places->sites;
    for (size_t i = 0; i < places->count; i++)
        values[i] = slope_angle(-vec3_dot(vec3s_get(&sites->normals, i), sites->each[i]->ray));
}

const PatternType TYPE_SLOPE = {"slope", .needs_site = true, .values = slope_values};
const PatternType TYPE_SLOPE_TO_POINT = {"slope", .needs_site = true,
                                         .values = slope_to_point_values};
const PatternType TYPE_AOI = {"aoi", .needs_site = true, .values = aoi_values};
