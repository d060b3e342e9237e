#include "shapes/shape.h"

typedef struct {
    Vec3 center;
    double radius;
} Sphere;

static ExactShape sphere_exact(const Shape *shape, const Affine *transform) {
    const Sphere *sphere = shape->parameters;
    if (!affine_is_similarity(transform))
        return (ExactShape){.kind = EXACT_NONE};
    const Vec3 center = affine_point(transform, sphere->center);
    const double radius = fabs(sphere->radius) * affine_stretch(transform);
    return (ExactShape){EXACT_SPHERE, center, center, radius, radius};
}

static Bounds sphere_bounds(const Shape *shape, const Affine *transform) {
    const Sphere *sphere = shape->parameters;
    const ExactShape exact = sphere_exact(shape, transform);
    if (exact.kind == EXACT_SPHERE)
        return bounds_around(exact.base, vec3_all(exact.base_radius));
    return affine_bounds(transform, bounds_around(sphere->center, vec3_all(fabs(sphere->radius))));
}

static const Mesh *sphere_mesh(const Shape *shape, double tolerance, Arena *arena) {
    const Sphere *sphere = shape->parameters;
    const double radius = fabs(sphere->radius);
    const int bands = circle_segments(radius, tolerance) / 2;
    OutlinePoint outline[MAX_CIRCLE_SEGMENTS / 2 + 1];
    for (int i = 0; i <= bands; i++) {
        const double outward = i < bands ? sin(M_PI * i / bands) : 0,
                     upward = -cos(M_PI * i / bands);
        outline[i] = (OutlinePoint){radius * outward, radius * upward, outward, upward};
    }
    const Affine frame = affine_translation(sphere->center);
    return mesh_revolve(arena, &frame, outline, bands + 1, tolerance);
}

static double sphere_field(const Shape *shape, Vec3 point) {
    const Sphere *sphere = shape->parameters;
    return vec3_length(vec3_sub(point, sphere->center)) - fabs(sphere->radius);
}

const ShapeType SHAPE_SPHERE = {
    .name = "sphere",
    .signature = "vf",
    .is_curved = true,
    .bounds = sphere_bounds,
    .exact = sphere_exact,
    .mesh = sphere_mesh,
    .field = sphere_field,
};
