// All that a sphere covers as it moves along a spline.
#include "shapes/shape.h"
#include "shapes/tube.h"

typedef struct {
    Points spheres; // that POV-Ray's box holds
    Chain chain;
    Bounds bounds;
} Sweep;

// POV-Ray allows for a cubic spline's overshoot by doubling the radii. That may not be enough, so
// the controls of the curves' pieces are taken in too.
static Points with_overshoot(Arena *arena, Points spheres, Curves pieces) {
    const size_t count = spheres.count + 4 * pieces.count;
    const Points all = {ARENA_NEW(arena, Ball, count), count};
    for (size_t i = 0; i < spheres.count; i++)
        all.items[i] = (Ball){spheres.items[i].center, 2 * spheres.items[i].radius};
    memcpy(all.items + spheres.count, pieces.items, pieces.count * sizeof *pieces.items);
    return all;
}

static void sweep_read(ShapeReader *reader, Shape *shape) {
    static const Basis *const BASES[] = {&BASIS_LINEAR, &BASIS_B_SPLINE, &BASIS_CUBIC, NULL};
    Arena *arena = reader_arena(reader);
    const Basis *basis = basis_read(reader, BASES);
    if (!basis)
        reader_fail(reader, "a sphere_sweep begins with linear_spline, b_spline or cubic_spline");
    Sweep sweep = {.spheres = points_begin(reader, basis->points)};
    const size_t count = sweep.spheres.count;
    for (Ball *sphere = sweep.spheres.items; sphere < sweep.spheres.items + count; sphere++) {
        sphere->center = reader_vector(reader);
        sphere->radius = reader_number(reader);
    }
    points_check(reader, sweep.spheres);
    if (reader_word(reader, "tolerance")) // of a ray tracer's arithmetic
        reader_number(reader);
    Arena scratch = {0};
    sweep.chain = chain_new(arena, basis_curves(&scratch, basis, sweep.spheres));
    arena_free(&scratch);

    if (basis == &BASIS_CUBIC)
        sweep.spheres = with_overshoot(arena, sweep.spheres, sweep.chain.pieces);
    sweep.bounds = points_bounds(sweep.spheres);
    shape->parameters = ARENA_COPY(arena, sweep);
}

static Bounds moved_sphere(Ball sphere, const Affine *transform, double stretch) {
    return bounds_around(affine_point(transform, sphere.center),
                         vec3_all(stretch * fabs(sphere.radius)));
}

// A map that keeps spheres round is applied to each; any other, to their box.
static Bounds sweep_bounds(const Shape *shape, const Affine *transform) {
    const Sweep *sweep = shape->parameters;
    if (!affine_is_similarity(transform))
        return affine_bounds(transform, sweep->bounds);
    const double stretch = affine_stretch(transform);
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < sweep->spheres.count; i++)
        bounds = bounds_join(bounds, moved_sphere(sweep->spheres.items[i], transform, stretch));
    return bounds;
}

static const Mesh *sweep_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Sweep *sweep = shape->parameters;
    return tube_mesh(&sweep->chain, detail->tolerance, arena);
}

static double sweep_field(const Shape *shape, Vec3 point) {
    const Sweep *sweep = shape->parameters;
    return chain_distance(&sweep->chain, point, MAX_COORDINATE);
}

const ShapeType SHAPE_SPHERE_SWEEP = {
    .name = "sphere_sweep",
    .read = sweep_read,
    .is_curved = true,
    .is_distance = true,
    .bounds = sweep_bounds,
    .mesh = sweep_mesh,
    .field = sweep_field,
};
