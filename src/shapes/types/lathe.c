#include "shapes/chain.h"
#include "shapes/profile.h"

typedef struct {
    Curves curves;
    Chain chain; // of what bounds the inside, drawn or not
    Bounds box;  // of the profile, as POV-Ray has it
    bool closed;
} Lathe;

static bool on_axis(Ball point) {
    return fabs(point.center.x) < 1e-10;
}

static bool lies_on_axis(const Curve *curve) {
    const Ball *c = curve->controls;
    return on_axis(c[0]) && on_axis(c[1]) && on_axis(c[2]) && on_axis(c[3]);
}

static Curve line_to_axis(Ball point) {
    return curve_line(point, (Ball){.center.y = point.center.y});
}

// A point is inside if a level ray away from the axis crosses the profile an odd number of times,
// so a loose end casts an unseen lid towards the axis. Returns whether there is none.
static bool enclose(Arena *arena, Lathe *lathe) {
    Curve *curves = lathe->curves.items;
    const size_t count = lathe->curves.count;
    LIST(Curve) walls = {0};
    for (size_t i = 0, first = 0; i < count; i++) {
        Ball *end = &curves[i].controls[3];
        if (i + 1 < count && ball_snap(end, curves[i + 1].controls[0]))
            continue;
        const Ball ends[] = {curves[first].controls[0], *end};
        const bool loops = ball_snap(end, ends[0]);
        for (int k = 0; k < 2 && !loops; k++)
            if (!on_axis(ends[k]))
                LIST_PUSH(walls, line_to_axis(ends[k]));
        first = i + 1;
    }
    const size_t lids = walls.count;
    for (size_t i = 0; i < count; i++)
        if (!lies_on_axis(&curves[i]))
            LIST_PUSH(walls, curves[i]);
    lathe->chain = chain_new(arena, (Curves){walls.items, walls.count});
    free(walls.items);
    return lids == 0;
}

static void lathe_read(ShapeReader *reader, Shape *shape) {
    Arena *arena = reader_arena(reader);
    const Basis *basis = &BASIS_LINEAR;
    for (const Basis *named; (named = basis_read_planar(reader));)
        basis = named;
    const Points points = points_read_planar(reader, basis, basis->points);
    Lathe lathe = {.curves = basis_curves(arena, basis, points)};
    const bool has_no_lids = enclose(arena, &lathe);

    Arena scratch = {0};
    const Chain whole = chain_new(&scratch, lathe.curves);
    lathe.box = basis == &BASIS_BEZIER ? points_bounds(points) : chain_bounds(&whole);
    lathe.closed =
        has_no_lids && chain_bounds(&whole).low.x > -1e-10 && !chain_crosses_itself(&whole, 0);
    arena_free(&scratch);
    shape->parameters = ARENA_COPY(arena, lathe);
}

static Bounds lathe_bounds(const Shape *shape, const Affine *transform) {
    const Bounds box = ((const Lathe *)shape->parameters)->box;
    return affine_bounds(transform,
                         profile_bounds(greater(box.high.x, -box.low.x), box.low.y, box.high.y));
}

// It looks from an odd place along the curve, where no other is likely to touch it.
static bool has_inside_on_right(const Lathe *lathe, const Curve *curve) {
    const Sample sample = curve_sample(curve, 0.4871);
    const Vec3 right = {sample.heading.center.y, -sample.heading.center.x, 0};
    const double step = 1e-9 * bounds_diagonal(lathe->box);
    return chain_encloses(&lathe->chain, vec3_add_scaled(sample.point.center, right, step));
}

static const Mesh *lathe_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Lathe *lathe = shape->parameters;
    const double count = (double)lathe->curves.count;
    Profile profile = {.detail = detail};
    for (size_t i = 0; i < lathe->curves.count; i++) {
        const Curve *curve = &lathe->curves.items[i];
        if (!lies_on_axis(curve))
            profile_add(&profile, curve_sample, curve, (double)i / count, (double)(i + 1) / count,
                        has_inside_on_right(lathe, curve));
    }
    Mesh *mesh = profile_revolve(&profile, arena);
    mesh->closed = lathe->closed;
    return mesh;
}

static double lathe_field(const Shape *shape, Vec3 point) {
    const Lathe *lathe = shape->parameters;
    const Vec3 place = profile_place(point);
    const double field = chain_field(&lathe->chain, place);
    // POV-Ray has nothing inside that is nearer to the axis than the whole profile is.
    if (lathe->box.low.x > 1e-10)
        return greater(field, lathe->box.low.x - place.x);
    if (lathe->box.low.x > -1e-10)
        return field;
    // What lies beyond the axis is drawn too.
    const Vec3 mirrored = {-place.x, place.y, 0};
    return signed_distance(field < 0, chain_distance(&lathe->chain, mirrored, fabs(field)));
}

const ShapeType SHAPE_LATHE = {
    .name = "lathe",
    .read = lathe_read,
    .is_curved = true,
    .is_distance = true,
    .bounds = lathe_bounds,
    .mesh = lathe_mesh,
    .field = lathe_field,
};
