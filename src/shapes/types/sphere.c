#include "shapes/shape.h"

typedef struct {
    Vec3 center;
    double radius;
} Sphere;

static ExactShape sphere_exact(const Shape *shape, const Affine *transform) {
    const Sphere *sphere = shape->parameters;
    const Vec3 center = affine_point(transform, sphere->center);
    if (sphere->radius != 0 && !affine_is_similarity(transform)) {
        const Affine sized = affine_scaling(vec3_all(sphere->radius));
        Affine whole = affine_then(&sized, transform);
        whole.origin = center;
        return (ExactShape){EXACT_ELLIPSOID, .ellipsoid = whole};
    }
    const double radius = fabs(sphere->radius) * affine_stretch(transform);
    return (ExactShape){EXACT_SPHERE, center, center, radius, .cap_radius = radius};
}

static Bounds sphere_bounds(const Shape *shape, const Affine *transform) {
    const Sphere *sphere = shape->parameters;
    const ExactShape exact = sphere_exact(shape, transform);
    if (exact.kind == EXACT_SPHERE)
        return bounds_around(exact.base, vec3_all(exact.base_radius));
    return affine_bounds(transform, bounds_around(sphere->center, vec3_all(fabs(sphere->radius))));
}

static const Mesh *sphere_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Sphere *sphere = shape->parameters;
    const double radius = fabs(sphere->radius);
    const int bands = circle_segments(radius, detail->tolerance) / 2;
    OutlinePoint outline[MAX_CIRCLE_SEGMENTS / 2 + 1];
    OutlineNote notes[COUNT_OF(outline)];
    for (int i = 0; i <= bands; i++) {
        const double outward = i % bands ? sin(M_PI * i / bands) : 0,
                     upward = -cos(M_PI * i / bands);
        outline[i] = (OutlinePoint){radius * outward, radius * upward, outward, upward};
        notes[i] = (OutlineNote){.v = (double)i / bands};
    }
    Affine frame = UPRIGHT_FRAME;
    frame.origin = sphere->center;
    Mesh *mesh =
        mesh_revolve_noted(arena, &frame, outline, notes, bands + 1, detail->tolerance, detail->uv);
    mesh->closed = true;
    return mesh;
}

static double sphere_field(const Shape *shape, Vec3 point) {
    const Sphere *sphere = shape->parameters;
    return vec3_length(vec3_sub(point, sphere->center)) - fabs(sphere->radius);
}

const ShapeType SHAPE_SPHERE = {
    .name = "sphere",
    .signature = "vf",

    .is_curved = true,
    .is_distance = true,
    .bounds = sphere_bounds,
    .exact = sphere_exact,
    .mesh = sphere_mesh,
    .field = sphere_field,
};
