// A surface of revolution, the square of whose radius is a cubic spline in its height.
#include "shapes/chain.h"
#include "shapes/profile.h"

typedef struct {
    Curves spans; // x is the square of the radius, and y rises evenly
    Chain chain;  // cubics that follow the profile closely, and its caps
    Bounds bounds;
} Sor;

static Curve span_of(const Ball points[4]) {
    const Vec3 p[] = {points[0].center, points[1].center, points[2].center, points[3].center};
    Curve span = curve_line((Ball){.center = {p[1].x * p[1].x, p[1].y, 0}},
                            (Ball){.center = {p[2].x * p[2].x, p[2].y, 0}});
    const double third = (p[2].y - p[1].y) / 3;
    span.controls[1].center.x =
        p[1].x * (p[1].x + 2 * third * (p[2].x - p[0].x) / (p[2].y - p[0].y));
    span.controls[2].center.x =
        p[2].x * (p[2].x - 2 * third * (p[3].x - p[1].x) / (p[3].y - p[1].y));
    return span;
}

static Ball span_point(const Curve *span, double t) {
    Ball point = curve_at(span, t);
    point.center.x = sqrt(greater(point.center.x, 0));
    return point;
}

// The heading is taken just within the span, since at a tip it is only a limit.
static Sample span_sample(const void *span, double t) {
    const double within = clamp(t, 1e-8, 1 - 1e-8), radius = span_point(span, within).center.x;
    const Vec3 velocity = curve_velocity(span, within).center;
    const Vec3 heading = {radius > 0 ? velocity.x / (2 * radius) : 0, velocity.y, 0};
    return (Sample){t, span_point(span, t), {.center = vec3_unit(heading)}};
}

// From the axis outwards.
static Curve cap_of(const Sor *sor, bool top) {
    const Ball rim = span_point(&sor->spans.items[top ? sor->spans.count - 1 : 0], top);
    return curve_line((Ball){.center.y = rim.center.y}, rim);
}

static Curve join(const Sample *from, const Sample *to) {
    const double third = ball_length(ball_sub(to->point, from->point)) / 3;
    return (Curve){{from->point, ball_add_scaled(from->point, from->heading, third),
                    ball_add_scaled(to->point, to->heading, -third), to->point}};
}

// Cubics stray from a curve by about the square of what its chords do.
static Chain follow_profile(Arena *arena, const Sor *sor) {
    const Fineness fineness = {.tolerance = 1e-4 * bounds_diagonal(sor->bounds)};
    Samples samples = {0};
    for (size_t i = 0; i < sor->spans.count; i++)
        samples_add(&samples, span_sample, &sor->spans.items[i], fineness);
    LIST(Curve) curves = {0};
    LIST_PUSH(curves, cap_of(sor, false));
    for (const Sample *to = samples.items + 1; to < samples.items + samples.count; to++)
        if (to->t > 0 && to[-1].point.center.x + to->point.center.x > 0)
            LIST_PUSH(curves, join(to - 1, to));
    LIST_PUSH(curves, cap_of(sor, true));
    const Chain chain = chain_new(arena, (Curves){curves.items, curves.count});
    free(curves.items);
    free(samples.items);
    return chain;
}

static void sor_read(ShapeReader *reader, Shape *shape) {
    Arena *arena = reader_arena(reader);
    const Points points = points_read_planar(reader, &BASIS_CUBIC, 4);
    Sor sor = {.spans = {ARENA_NEW(arena, Curve, points.count - 3), points.count - 3}};
    for (size_t i = 0; i < sor.spans.count; i++) {
        const Ball *p = points.items + i;
        if (p[2].center.y <= p[1].center.y)
            reader_fail(reader, "point %zu of this sor must be higher than point %zu", i + 3,
                        i + 2);
        if (lesser(fabs(p[2].center.y - p[0].center.y), fabs(p[3].center.y - p[1].center.y)) <
            1e-10)
            reader_fail(reader, "this sor has no slope near point %zu: its neighbours are level",
                        i + 2);
        sor.spans.items[i] = span_of(p);
    }
    Arena scratch = {0};
    const Chain squares = chain_new(&scratch, sor.spans);
    const Bounds box = chain_bounds(&squares);
    arena_free(&scratch);
    sor.bounds = profile_bounds(sqrt(box.high.x), box.low.y, box.high.y);
    sor.chain = follow_profile(arena, &sor);
    shape->parameters = ARENA_COPY(arena, sor);
}

static Bounds sor_bounds(const Shape *shape, const Affine *transform) {
    const Sor *sor = shape->parameters;
    return affine_bounds(transform, sor->bounds);
}

// The texture's v goes on over the caps, to -1 and 2 at their centres.
static const Mesh *sor_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Sor *sor = shape->parameters;
    const double count = (double)sor->spans.count;
    Profile profile = {.detail = detail};
    for (size_t i = 0; i < sor->spans.count; i++)
        profile_add(&profile, span_sample, &sor->spans.items[i], (double)i / count,
                    (double)(i + 1) / count, false);
    for (int top = 0; top < 2 && !shape->open; top++) {
        const Curve cap = cap_of(sor, top);
        profile_add(&profile, curve_sample, &cap, top ? 2 : -1, top, top);
    }
    Mesh *mesh = profile_revolve(&profile, arena);
    mesh->closed = !shape->open;
    return mesh;
}

static bool holds(const Sor *sor, Vec3 place) {
    if (!(place.y >= sor->bounds.low.y && place.y <= sor->bounds.high.y))
        return false;
    const Curve *span = sor->spans.items;
    for (size_t count = sor->spans.count; count > 1; count -= count / 2)
        span += span[count / 2].controls[0].center.y <= place.y ? count / 2 : 0;
    const double low = span->controls[0].center.y, high = span->controls[3].center.y;
    return place.x * place.x < curve_at(span, (place.y - low) / (high - low)).center.x;
}

static double sor_field(const Shape *shape, Vec3 point) {
    const Sor *sor = shape->parameters;
    const Vec3 place = profile_place(point);
    return signed_distance(holds(sor, place), chain_distance(&sor->chain, place, MAX_COORDINATE));
}

const ShapeType SHAPE_SOR = {
    .name = "sor",
    .read = sor_read,
    .can_open = true,
    .is_curved = true,
    .is_distance = true,
    .bounds = sor_bounds,
    .mesh = sor_mesh,
    .field = sor_field,
};
