#include "shapes/displaced.h"

#include "shapes/bounds.h"
#include "shapes/inside.h"

double displaced_height(const Displaced *displaced, Vec3 point, Vec3 uv) {
    const Design *design = displaced->design;
    const Vec3 warped = pattern_warp(
        &design->pattern, displaced->in_uv ? uv : affine_point(&displaced->to_given, point));
    const double value = design->picture ? picture_value(design->picture, warped)
                                         : pattern_value(&design->pattern, warped, NULL);
    return displaced->amount * clamp(value, 0, 1);
}

// The farthest that it moves anything, in the shape's own units.
static double reach_of(const Displaced *displaced) {
    const Affine back = affine_inverse(&displaced->to_given);
    return fabs(displaced->amount) * affine_stretch(&back);
}

static Bounds bounds_of(const Shape *shape, const Affine *transform) {
    const Displaced *displaced = shape->parameters;
    const Bounds own = displaced->base.type->bounds(&displaced->base, &AFFINE_IDENTITY);
    return bounds_moved(transform, bounds_padded(own, reach_of(displaced)));
}

static const Mesh *mesh_of(const Shape *shape, const Detail *detail, Arena *arena) {
    const Displaced *displaced = shape->parameters;
    const Shape *base = &displaced->base;
    Detail coarse = *detail;
    coarse.uv |= displaced->in_uv;
    coarse.region = bounds_padded(detail->region, reach_of(displaced));
    if (!base->type->is_graded)
        coarse.tolerance = detail_tolerance_at(
            detail, bounds_distance(bounds_of(shape, &AFFINE_IDENTITY), detail->eye));
    Arena scratch = {0};
    const Mesh *mesh =
        displaced_mesh(displaced, base->type->mesh(base, &coarse, &scratch), detail, arena);
    arena_free(&scratch);
    return mesh;
}

// The height is that of the point of the base which the field's gradient leads to.
static double field_of(const Shape *shape, Vec3 point) {
    const Displaced *displaced = shape->parameters;
    const Shape *base = &displaced->base;
    const double value = base->type->field(base, point), step = 1e-6 * reach_of(displaced);
    const Vec3 axes[] = {{step, 0, 0}, {0, step, 0}, {0, 0, step}};
    double rises[3];
    for (int i = 0; i < 3; i++)
        rises[i] = (base->type->field(base, vec3_add(point, axes[i])) - value) / step;
    const Vec3 gradient = {rises[0], rises[1], rises[2]};
    if (vec3_is_zero(gradient))
        return value;
    const Affine normals = affine_for_normals(&displaced->to_given),
                 back = affine_inverse(&displaced->to_given);
    const Vec3 outward = affine_direction(&back, vec3_unit(affine_direction(&normals, gradient)));
    const double distance = value / vec3_dot(gradient, outward);
    return distance -
           displaced_height(displaced, vec3_add_scaled(point, outward, -distance), vec3_all(0));
}

#define METHODS \
    .name = "displace", .is_curved = true, .is_graded = true, .bounds = bounds_of, .mesh = mesh_of

static const ShapeType SOLID = {METHODS, .field = field_of}, SHEET = {METHODS};

Shape displaced_shape(const Displaced *displaced) {
    const Shape *base = &displaced->base;
    const ShapeType *type = base->type;
    const double numbers[] = {displaced->amount, displaced->in_uv};
    const Digest digest = DIGEST_ADD(DIGEST_ADD(shape_digest(base), numbers), displaced->to_given);
    return (Shape){type->field && !displaced->in_uv ? &SOLID : &SHEET, displaced, base->textures,
                   design_digest(digest, displaced->design), base->open};
}
