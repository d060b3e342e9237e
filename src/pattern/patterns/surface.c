// Patterns that depend on which way a surface faces. Off any surface they are 0.
#include "pattern/patterns/formulas.h"

static double over_range(double value, Range range) {
    return (value - range.low) / (range.high - range.low);
}

static double steepness(const Pattern *pattern, const Site *site, Vec3 direction) {
    return over_range(slope_angle(vec3_dot(site->normal, vec3_unit(direction))), pattern->slopes);
}

PATTERN_VALUE(slope_value) {
    if (!site)
        return 0;
    const double weight = vec3_length(pattern->altitude);
    return slope(steepness(pattern, site, pattern->direction),
                 over_range(vec3_dot(point, vec3_unit(pattern->altitude)), pattern->altitudes),
                 weight > 0 ? weight / (weight + vec3_length(pattern->direction)) : 0);
}

PATTERN_VALUE(slope_to_point_value) {
    return site
               ? slope(steepness(pattern, site, vec3_sub(pattern->direction, site->position)), 0, 0)
               : 0;
}

PATTERN_VALUE(aoi_value) {
    return site ? slope_angle(-vec3_dot(site->normal, site->ray)) : 0;
}

const PatternType TYPE_SLOPE = {"slope", .needs_site = true, .value = slope_value};
const PatternType TYPE_SLOPE_TO_POINT = {"slope", .needs_site = true,
                                         .value = slope_to_point_value};
const PatternType TYPE_AOI = {"aoi", .needs_site = true, .value = aoi_value};
