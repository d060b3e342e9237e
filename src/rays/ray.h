// Rays, and where they meet surfaces.
#pragma once

#include "shapes/shape.h"

// The direction is not kept unit, so that a place along a ray is the same number in every space.
typedef struct {
    Vec3 origin, direction;
} Ray;

typedef struct {
    double at;
    Vec3 normal; // of any length
} RayHit;

static inline Vec3 ray_point(Ray ray, double at) {
    return vec3_add_scaled(ray.origin, ray.direction, at);
}

static inline Ray ray_moved(const Affine *map, Ray ray) {
    return (Ray){affine_point(map, ray.origin), affine_direction(map, ray.direction)};
}

static inline Range range_within_slab(Range span, double origin, double direction, Range slab) {
    if (direction == 0)
        return origin >= slab.low && origin <= slab.high ? span : (Range){1, 0};
    const double a = (slab.low - origin) / direction, b = (slab.high - origin) / direction;
    return (Range){greater(span.low, lesser(a, b)), lesser(span.high, greater(a, b))};
}

// The part of the span for which the ray is in the box. Its ends are out of order if there is none.
static inline Range ray_within(Ray ray, const Bounds *box, Range span) {
    if (bounds_is_empty(*box))
        return (Range){1, 0};
    span = range_within_slab(span, ray.origin.x, ray.direction.x, (Range){box->low.x, box->high.x});
    span = range_within_slab(span, ray.origin.y, ray.direction.y, (Range){box->low.y, box->high.y});
    return range_within_slab(span, ray.origin.z, ray.direction.z, (Range){box->low.z, box->high.z});
}
