// Cones, and cylinders, which are cones with one radius.
#include "shapes/shape.h"

typedef struct {
    Vec3 base;
    double base_radius;
    Vec3 cap;
    double cap_radius;
} Cone;

typedef struct {
    Vec3 base, cap;
    double radius;
} Cylinder;

static Cone cone_of(const Shape *shape) {
    if (shape->type == &SHAPE_CONE)
        return *(const Cone *)shape->parameters;
    const Cylinder *cylinder = shape->parameters;
    return (Cone){cylinder->base, fabs(cylinder->radius), cylinder->cap, fabs(cylinder->radius)};
}

static Vec3 axis_of(const Cone *cone) {
    return vec3_sub(cone->cap, cone->base);
}

static const char *cone_fault(const Shape *shape) {
    const Cone cone = cone_of(shape);
    return vec3_is_zero(axis_of(&cone)) ? "its two ends are at the same point" : NULL;
}

static Bounds cone_bounds(const Shape *shape, const Affine *transform) {
    const Cone cone = cone_of(shape);
    const Affine frame = affine_facing(cone.base, axis_of(&cone));
    const Affine placed = affine_then(&frame, transform);
    const double radius = greater(fabs(cone.base_radius), fabs(cone.cap_radius));
    return affine_bounds(
        &placed, (Bounds){{-radius, -radius, 0}, {radius, radius, vec3_length(axis_of(&cone))}});
}

static ExactShape cone_exact(const Shape *shape, const Affine *transform) {
    const Cone cone = cone_of(shape);
    if (!affine_is_similarity(transform) || cone.base_radius < 0 || cone.cap_radius < 0)
        return (ExactShape){.kind = EXACT_NONE};
    const double stretch = affine_stretch(transform);
    return (ExactShape){EXACT_CONE, affine_point(transform, cone.base),
                        affine_point(transform, cone.cap), stretch * cone.base_radius,
                        .cap_radius = stretch * cone.cap_radius};
}

static const Mesh *cone_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Cone cone = cone_of(shape);
    const double length = vec3_length(axis_of(&cone)), taper = cone.base_radius - cone.cap_radius;
    const double outward = length / hypot(length, taper), upward = taper / hypot(length, taper);
    // Normals turn quickly near a tip, and one long triangle would interpolate them badly.
    const int bands = taper == 0 ? 1 : 8;
    OutlinePoint outline[2 + 9 + 2] = {{0, 0, 0, -1}, {cone.base_radius, 0, 0, -1}};
    for (int i = 0; i <= bands; i++) {
        const double t = (double)i / bands;
        outline[2 + i] = (OutlinePoint){i < bands ? cone.base_radius - t * taper : cone.cap_radius,
                                        t * length, outward, upward};
    }
    outline[bands + 3] = (OutlinePoint){cone.cap_radius, length, 0, 1};
    outline[bands + 4] = (OutlinePoint){0, length, 0, 1};
    const Affine frame = affine_facing(cone.base, axis_of(&cone));
    const int skipped = shape->open ? 2 : 0;
    Mesh *mesh =
        mesh_revolve(arena, &frame, outline + skipped, bands + 5 - 2 * skipped, detail->tolerance);
    mesh->closed = !shape->open && cone.base_radius >= 0 && cone.cap_radius >= 0;
    return mesh;
}

static double cone_field(const Shape *shape, Vec3 point) {
    const Cone cone = cone_of(shape);
    const Vec3 axis = vec3_unit(axis_of(&cone)), offset = vec3_sub(point, cone.base);
    const double length = vec3_length(axis_of(&cone)), along = vec3_dot(offset, axis);
    const double slope = (cone.cap_radius - cone.base_radius) / length;
    const double beyond_side =
        vec3_length(vec3_add_scaled(offset, axis, -along)) - fabs(cone.base_radius + slope * along);
    return greater(beyond_side / sqrt(1 + slope * slope), greater(-along, along - length));
}

#define CONE_METHODS                                                               \
    .can_open = true, .is_curved = true, .is_distance = true, .fault = cone_fault, \
    .bounds = cone_bounds, .exact = cone_exact, .mesh = cone_mesh, .field = cone_field

const ShapeType SHAPE_CONE = {.name = "cone", .signature = "vfvf", CONE_METHODS};
const ShapeType SHAPE_CYLINDER = {.name = "cylinder", .signature = "vvf", CONE_METHODS};
