#include "shapes/shape.h"

typedef struct {
    Vec3 center, normal;
    double radius, hole_radius;
} Disc;

static const char *disc_fault(const Shape *shape) {
    const Disc *disc = shape->parameters;
    return vec3_is_zero(disc->normal) ? "its normal is zero" : NULL;
}

static Bounds disc_bounds(const Shape *shape, const Affine *transform) {
    const Disc *disc = shape->parameters;
    const Affine frame = affine_facing(disc->center, disc->normal);
    const Affine placed = affine_then(&frame, transform);
    const double radius = fabs(disc->radius);
    return affine_bounds(&placed, bounds_around(vec3_all(0), (Vec3){radius, radius, 0}));
}

static const Mesh *disc_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Disc *disc = shape->parameters;
    const double radius = fabs(disc->radius), hole = lesser(fabs(disc->hole_radius), radius);
    const OutlinePoint outline[] = {{radius, 0, 0, 1}, {hole, 0, 0, 1}};
    const Affine frame = affine_facing(disc->center, disc->normal);
    return mesh_revolve(arena, &frame, outline, COUNT_OF(outline), detail->tolerance);
}

// A disc's inside is that of its whole plane.
static double disc_field(const Shape *shape, Vec3 point) {
    const Disc *disc = shape->parameters;
    return vec3_dot(vec3_sub(point, disc->center), vec3_unit(disc->normal));
}

const ShapeType SHAPE_DISC = {
    .name = "disc",
    .signature = "vvfo",
    .is_curved = true,
    .fault = disc_fault,
    .bounds = disc_bounds,
    .mesh = disc_mesh,
    .is_distance = true,
    .field = disc_field,
};
