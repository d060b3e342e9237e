#include "shapes/shape.h"

typedef struct {
    Vec3 normal;
    double distance;
} Plane;

static const char *plane_fault(const Shape *shape) {
    const Plane *plane = shape->parameters;
    return vec3_is_zero(plane->normal) ? "its normal is zero" : NULL;
}

static Bounds plane_bounds(const Shape *shape, const Affine *transform) {
    (void)shape;
    (void)transform;
    return EVERYWHERE;
}

static ExactShape plane_exact(const Shape *shape, const Affine *transform) {
    const Plane *plane = shape->parameters;
    const Vec3 normal = vec3_unit(plane->normal);
    const Affine normals = affine_for_normals(transform);
    return (ExactShape){.kind = EXACT_PLANE,
                        .base = affine_point(transform, vec3_scale(normal, plane->distance)),
                        .cap = vec3_unit(affine_direction(&normals, normal))};
}

static double plane_field(const Shape *shape, Vec3 point) {
    const Plane *plane = shape->parameters;
    return vec3_dot(point, vec3_unit(plane->normal)) - plane->distance;
}

const ShapeType SHAPE_PLANE = {
    .name = "plane",
    .signature = "vf",
    .fault = plane_fault,
    .bounds = plane_bounds,
    .exact = plane_exact,
    .is_distance = true,
    .field = plane_field,
};
