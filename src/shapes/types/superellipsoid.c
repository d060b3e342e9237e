// The points for which a norm of (a norm of x and y) and z is one. Its mesh is the product of two
// superellipses: a level section, and a profile that scales it.
#include "shapes/chain.h"
#include "shapes/crossing.h"
#include "shapes/samples.h"
#include "shapes/shape.h"

typedef struct {
    double section, profile; // the norms' powers
    double steepness;        // the most that their gradient can be, if both are convex
} Superellipsoid;

// For numbers that are not negative. Taking out the larger keeps high powers from overflowing.
static double norm(double a, double b, double power) {
    const double large = greater(a, b), small = lesser(a, b);
    if (power == 2)
        return sqrt(a * a + b * b);
    return small > 0 ? large * pow(1 + pow(small / large, power), 1 / power) : large;
}

static double steepness(double power) {
    return exp2(greater(1 / power - 0.5, 0));
}

static void superellipsoid_read(ShapeReader *reader, Shape *shape) {
    double exponents[2];
    reader_terms(reader, exponents, 2);
    if (lesser(exponents[0], exponents[1]) <= 0)
        reader_fail(reader, "both exponents of a superellipsoid must be more than 0");
    // Beyond these it cannot be told from a box, or from nothing.
    const double section = 2 / clamp(exponents[0], 1e-12, 1000),
                 profile = 2 / clamp(exponents[1], 1e-12, 1000);
    const Superellipsoid solid = {section, profile, steepness(section) * steepness(profile)};
    shape->parameters = ARENA_COPY(reader_arena(reader), solid);
}

static Bounds superellipsoid_bounds(const Shape *shape, const Affine *transform) {
    (void)shape;
    return affine_bounds(transform, bounds_around(vec3_all(0), vec3_all(1.0001)));
}

// From the x axis to the diagonal. A concave one hugs the axis, so t is raised to a power there.
static Sample eighth_sample(const void *context, double t) {
    const double power = *(const double *)context, slope = power < 1 ? pow(t, 1 / power) : t;
    const double x = power < 1 ? pow(1 + t, -1 / power) : 1 / norm(1, slope, power);
    const double lean = pow(slope, fabs(power - 1));
    const Vec3 heading = power < 1 ? (Vec3){-1, lean, 0} : (Vec3){-lean, 1, 0};
    return (Sample){t, {.center = {x, x * slope, 0}}, {.center = vec3_unit(heading)}};
}

static Ball swapped(Ball ball, double sign) {
    return (Ball){.center = {sign * ball.center.y, sign * ball.center.x, 0}};
}

// From the x axis to the y axis.
static Samples sample_quarter(double power, double tolerance) {
    Samples samples = {0};
    samples_add(&samples, eighth_sample, &power, (Fineness){.tolerance = tolerance});
    for (size_t i = samples.count - 1; i-- > 0;) {
        const Sample mirror = samples.items[i];
        LIST_PUSH(samples, (Sample){0, swapped(mirror.point, 1), swapped(mirror.heading, -1)});
    }
    return samples;
}

// Each has vertices of its own, since there may be creases between them.
static void add_octant(Mesh *mesh, const Samples *section, const Samples *profile, Vec3 signs) {
    const uint32_t base = mesh->vertex_count, columns = (uint32_t)section->count;
    for (const Sample *ring = profile->items; ring < profile->items + profile->count; ring++)
        for (const Sample *spoke = section->items; spoke < section->items + columns; spoke++) {
            const Vec3 level = spoke->point.center, up = ring->heading.center,
                       out = {spoke->heading.center.y, -spoke->heading.center.x, 0};
            Vec3 position = vec3_scale(level, ring->point.center.x), normal = vec3_scale(out, up.y);
            position.z = ring->point.center.y;
            normal.z = -up.x * greater(vec3_dot(out, level), 1e-9);
            mesh_add_vertex(mesh, vec3_mul(position, signs), vec3_mul(vec3_unit(normal), signs));
        }
    const bool mirrored = signs.x * signs.y * signs.z < 0;
    for (uint32_t row = 0; row + 1 < profile->count; row++)
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t here = base + row * columns + column + mirrored,
                           next = mirrored ? here - 1 : here + 1;
            mesh_add_triangle(mesh, here, next, here + columns);
            if (row + 2 < profile->count)
                mesh_add_triangle(mesh, next, next + columns, here + columns);
        }
}

static const Mesh *superellipsoid_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Superellipsoid *solid = shape->parameters;
    const double tolerance = greater(0.6 * detail->tolerance, 2e-6);
    const Samples section = sample_quarter(solid->section, tolerance),
                  profile = sample_quarter(solid->profile, tolerance);
    const size_t vertices = 8 * section.count * profile.count;
    Mesh *mesh = mesh_new(arena, vec3_all(0), vertices, 2 * vertices, true);
    for (int i = 0; i < 8; i++)
        add_octant(mesh, &section, &profile,
                   bounds_corner(bounds_around(vec3_all(0), vec3_all(1)), i));
    mesh->closed = true;
    free(section.items);
    free(profile.items);
    return mesh;
}

typedef struct {
    const Superellipsoid *solid;
    Vec3 point; // in the first octant
} Query;

// At the point moved `inwards` along every axis.
static double excess(const void *context, double inwards) {
    const Query *query = context;
    const Vec3 p = query->point;
    const double level =
        norm(greater(p.x - inwards, 0), greater(p.y - inwards, 0), query->solid->section);
    return norm(level, greater(p.z - inwards, 0), query->solid->profile) - 1;
}

// A concave one has no limit to its gradient. But it holds all that is nearer to the axes' planes
// than one of its points, so a cube that grows about a point first touches it with a corner.
static double superellipsoid_field(const Shape *shape, Vec3 point) {
    const Query query = {shape->parameters, vec3_abs(point)};
    const double here = excess(&query, 0);
    if (lesser(query.solid->section, query.solid->profile) >= 1)
        return here / query.solid->steepness;
    const double farthest = greater(greater(query.point.x, query.point.y), query.point.z);
    const double beyond = here < 0 ? farthest - 1 : farthest;
    const Reading ends[] = {{0, here}, {beyond, excess(&query, beyond)}};
    const double distance = crossing_between(excess, &query, ends[beyond < 0], ends[beyond >= 0],
                                             1e-13 + 1e-5 * lesser(fabs(here), 1));
    return signed_distance(here < 0, fabs(distance));
}

const ShapeType SHAPE_SUPERELLIPSOID = {
    .name = "superellipsoid",
    .read = superellipsoid_read,
    .is_curved = true,
    .is_distance = true,
    .bounds = superellipsoid_bounds,
    .mesh = superellipsoid_mesh,
    .field = superellipsoid_field,
};
