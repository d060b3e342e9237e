// An egg: two spheres, the upper centred on top of the lower, and an arc that touches both and has
// twice the radius of the larger. If the upper holds the lower, it is all that there is.
#include "shapes/profile.h"

typedef struct {
    double bottom, top; // radii
} Ovus;

typedef struct {
    Vec3 center;
    double radius, from, to; // angles above the level
} Arc;

enum { BOTTOM, SIDE, TOP, ARCS };

typedef struct {
    Arc arcs[ARCS];
    double middle; // the height that a texture is projected from
} Egg;

static Egg egg_of(const Ovus *ovus) {
    const double b = ovus->bottom, t = ovus->top;
    if (t >= 2 * b) {
        const Vec3 center = {0, b, 0};
        return (Egg){{{center, t, -M_PI_2, 0}, {center, t, 0, 0}, {center, t, 0, M_PI_2}}, b};
    }
    const double radius = 2 * greater(b, t), to_bottom = radius - b, to_top = radius - t;
    const double y = (to_bottom * to_bottom - to_top * to_top + b * b) / (2 * b),
                 x = sqrt(greater(to_bottom * to_bottom - y * y, 0));
    const double lower = atan2(-y, x), upper = atan2(b - y, x);
    return (Egg){{{{0, 0, 0}, b, -M_PI_2, lower},
                  {{-x, y, 0}, radius, lower, upper},
                  {{0, b, 0}, t, upper, M_PI_2}},
                 t / 2};
}

static void ovus_read(ShapeReader *reader, Shape *shape) {
    Ovus ovus;
    ovus.bottom = reader_number(reader);
    ovus.top = reader_number(reader);
    if (lesser(ovus.bottom, ovus.top) < 0 || greater(ovus.bottom, ovus.top) > MAX_COORDINATE)
        reader_fail(reader, "the radii of an ovus must be from 0 to %g", MAX_COORDINATE);
    const Egg egg = egg_of(&ovus);
    shape->parameters = ARENA_COPY(reader_arena(reader), egg);
}

static Bounds ovus_bounds(const Shape *shape, const Affine *transform) {
    const Arc *arcs = ((const Egg *)shape->parameters)->arcs;
    return affine_bounds(transform, profile_bounds(arcs[SIDE].center.x + arcs[SIDE].radius,
                                                   arcs[BOTTOM].center.y - arcs[BOTTOM].radius,
                                                   arcs[TOP].center.y + arcs[TOP].radius));
}

static Sample arc_sample(const void *context, double t) {
    const Arc *arc = context;
    const double angle = t == 1 ? arc->to : lerp(arc->from, arc->to, t);
    const Vec3 normal = {fabs(angle) == M_PI_2 ? 0 : cos(angle), sin(angle), 0};
    return (Sample){t,
                    {.center = vec3_add_scaled(arc->center, normal, arc->radius)},
                    {.center = {-normal.y, normal.x, 0}}};
}

static const Mesh *ovus_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Egg *egg = shape->parameters;
    Profile profile = {.detail = detail};
    for (const Arc *arc = egg->arcs; arc < egg->arcs + ARCS; arc++)
        if (arc->from < arc->to)
            profile_add(&profile, arc_sample, arc, 0, 0, false);
    for (size_t i = 0; i < profile.points.count; i++) {
        const OutlinePoint *point = &profile.points.items[i];
        profile.notes.items[i].v = 0.5 + atan2(point->height - egg->middle, point->radius) / M_PI;
    }
    Mesh *mesh = profile_revolve(&profile, arena);
    mesh->closed = true;
    return mesh;
}

// The normals where the arcs meet all pass through the side's centre.
static double ovus_field(const Shape *shape, Vec3 point) {
    const Arc *arcs = ((const Egg *)shape->parameters)->arcs, *side = &arcs[SIDE];
    const Vec3 place = profile_place(point);
    const double angle = atan2(place.y - side->center.y, place.x - side->center.x);
    const Arc *arc = angle <= side->from ? &arcs[BOTTOM] : angle > side->to ? &arcs[TOP] : side;
    return vec3_length(vec3_sub(place, arc->center)) - arc->radius;
}

const ShapeType SHAPE_OVUS = {
    .name = "ovus",
    .read = ovus_read,
    .is_curved = true,
    .is_distance = true,
    .bounds = ovus_bounds,
    .mesh = ovus_mesh,
    .field = ovus_field,
};
