#include "base/affine.h"

Affine affine_translation(Vec3 offset) {
    Affine map = AFFINE_IDENTITY;
    map.origin = offset;
    return map;
}

Affine affine_scaling(Vec3 factors) {
    return (Affine){{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {0, 0, 0}};
}

// Rodrigues' formula.
static Vec3 turn(Vec3 v, Vec3 axis, double cosine, double sine) {
    const Vec3 along = vec3_scale(axis, vec3_dot(axis, v));
    return vec3_add_scaled(vec3_add_scaled(along, vec3_sub(v, along), cosine), vec3_cross(axis, v),
                           sine);
}

Affine affine_axis_rotation(Vec3 axis, double degrees) {
    if (degrees == 0)
        return AFFINE_IDENTITY;
    const double cosine = cos(radians(degrees)), sine = sin(radians(degrees));
    axis = vec3_unit(axis);
    return (Affine){.x = turn(AFFINE_IDENTITY.x, axis, cosine, sine),
                    .y = turn(AFFINE_IDENTITY.y, axis, cosine, sine),
                    .z = turn(AFFINE_IDENTITY.z, axis, cosine, sine)};
}

Affine affine_rotation(Vec3 degrees) {
    const Affine x = affine_axis_rotation(AFFINE_IDENTITY.x, degrees.x);
    const Affine y = affine_axis_rotation(AFFINE_IDENTITY.y, degrees.y);
    const Affine z = affine_axis_rotation(AFFINE_IDENTITY.z, degrees.z);
    const Affine xy = affine_then(&x, &y);
    return affine_then(&xy, &z);
}

Affine affine_facing(Vec3 origin, Vec3 direction) {
    const Vec3 z = vec3_unit(direction), x = vec3_perpendicular(z);
    return (Affine){x, vec3_cross(z, x), z, origin};
}

Affine affine_then(const Affine *first, const Affine *second) {
    return (Affine){affine_direction(second, first->x), affine_direction(second, first->y),
                    affine_direction(second, first->z), affine_point(second, first->origin)};
}

Affine affine_for_normals(const Affine *map) {
    const double factor = 1 / affine_determinant(map);
    return (Affine){.x = vec3_scale(vec3_cross(map->y, map->z), factor),
                    .y = vec3_scale(vec3_cross(map->z, map->x), factor),
                    .z = vec3_scale(vec3_cross(map->x, map->y), factor)};
}

Affine affine_inverse(const Affine *map) {
    const Affine rows = affine_for_normals(map);
    Affine inverse = {.x = {rows.x.x, rows.y.x, rows.z.x},
                      .y = {rows.x.y, rows.y.y, rows.z.y},
                      .z = {rows.x.z, rows.y.z, rows.z.z}};
    inverse.origin = vec3_scale(affine_direction(&inverse, map->origin), -1);
    return inverse;
}

// Arvo, "Transforming axis-aligned bounding boxes", Graphics Gems, 1990.
Bounds affine_bounds(const Affine *map, Bounds bounds) {
    if (bounds_is_empty(bounds))
        return bounds;
    const Affine spread = {.x = vec3_abs(map->x), .y = vec3_abs(map->y), .z = vec3_abs(map->z)};
    return bounds_around(affine_point(map, bounds_center(bounds)),
                         affine_direction(&spread, vec3_scale(bounds_size(bounds), 0.5)));
}

double affine_stretch(const Affine *map) {
    return sqrt(greater(vec3_dot(map->x, map->x),
                        greater(vec3_dot(map->y, map->y), vec3_dot(map->z, map->z))));
}

bool affine_is_similarity(const Affine *map) {
    const double square = vec3_dot(map->x, map->x);
    const double error = fabs(vec3_dot(map->y, map->y) - square) +
                         fabs(vec3_dot(map->z, map->z) - square) + fabs(vec3_dot(map->x, map->y)) +
                         fabs(vec3_dot(map->y, map->z)) + fabs(vec3_dot(map->z, map->x));
    // Loose enough for a rotation that an exporter printed to six digits.
    return error <= 2e-5 * square;
}
