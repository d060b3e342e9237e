// Affine maps in double precision.
#pragma once

#include "base/vector.h"

// A point (a, b, c) goes to a x + b y + c z + origin.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

static const Affine AFFINE_IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static inline Vec3 affine_direction(const Affine *map, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(map->x, v.x), map->y, v.y), map->z, v.z);
}

static inline Vec3 affine_point(const Affine *map, Vec3 point) {
    return vec3_add(affine_direction(map, point), map->origin);
}

static inline double affine_determinant(const Affine *map) {
    return vec3_dot(map->x, vec3_cross(map->y, map->z));
}

Affine affine_translation(Vec3 offset);
Affine affine_scaling(Vec3 factors);
Affine affine_axis_rotation(Vec3 axis, double degrees);
// About x, then y, then z.
Affine affine_rotation(Vec3 degrees);
// A rigid map that takes the origin to `origin` and the z axis along `direction`.
Affine affine_facing(Vec3 origin, Vec3 direction);

// Applies `first`, then `second`.
Affine affine_then(const Affine *first, const Affine *second);
// The map must not be singular.
Affine affine_inverse(const Affine *map);
// The linear map that carries surface normals, up to their length: the inverse transpose.
Affine affine_for_normals(const Affine *map);

// The box of the transformed box.
Bounds affine_bounds(const Affine *map, Bounds bounds);
// The length of the longest transformed axis.
double affine_stretch(const Affine *map);
// Whether spheres stay spheres.
bool affine_is_similarity(const Affine *map);
