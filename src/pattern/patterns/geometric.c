// Patterns that fade with a distance, and regular grids of spots.
#include "pattern/patterns/formulas.h"

static double fade(double distance) {
    return 1 - lesser(distance, 1);
}

PATTERN_VALUE(boxed_value) {
    return fade(greater(fabs(point.x), greater(fabs(point.y), fabs(point.z))));
}

PATTERN_VALUE(cylindrical_value) {
    return fade(vec3_length((Vec3){point.x, 0, point.z}));
}

PATTERN_VALUE(planar_value) {
    return fade(fabs(point.y));
}

PATTERN_VALUE(spherical_value) {
    return fade(vec3_length(point));
}

PATTERN_VALUE(leopard_value) {
    const Vec3 turns = vec3_scale(point, 0.5 / M_PI);
    const double mean =
        (sine_of_turns(turns.x) + sine_of_turns(turns.y) + sine_of_turns(turns.z)) / 3;
    return mean * mean;
}

// A face between two cells belongs to the one that is further from the origin.
static double from_cell_center(double place) {
    return place < 0 ? 0.5 - fraction(-place) : fraction(place) - 0.5;
}

// Away from the cell's centre, by a Bezier curve of the distance from it.
static Vec3 quilt_push(const Pattern *pattern, Vec3 point) {
    const Quilt quilt = pattern->details->quilt;
    const Vec3 offset = {from_cell_center(point.x), from_cell_center(point.y),
                         from_cell_center(point.z)};
    const double t = vec3_length(offset), u = 1 - t;
    const double curve = 3 * t * u * (u * quilt.start + t * quilt.end) + t * t * t;
    return vec3_scale(offset, curve * (2 / sqrt(3)));
}

PATTERN_VALUE(quilted_value) {
    const Vec3 push = quilt_push(pattern, point);
    return (fabs(push.x) + fabs(push.y) + fabs(push.z)) / 3;
}

PATTERN_BEND(quilted_bend) {
    EACH_PLACE(places->count) {
        vec3s_add_scaled(normals, i, quilt_push(pattern, vec3s_get(places->points, i)), amount);
    }
}

const PatternType TYPE_BOXED = {"boxed", .value = boxed_value};
const PatternType TYPE_CYLINDRICAL = {"cylindrical", .value = cylindrical_value};
const PatternType TYPE_PLANAR = {"planar", .value = planar_value};
const PatternType TYPE_SPHERICAL = {"spherical", .value = spherical_value};
const PatternType TYPE_LEOPARD = {"leopard", .value = leopard_value};
const PatternType TYPE_QUILTED = {"quilted", .value = quilted_value, .bend = quilted_bend};
