#include "shapes/shape.h"
#include "shapes/sheet.h"

typedef struct {
    const Function *functions[3];
    Vec3 first, last; // u and v
    Container container;
} Parametric;

// These tell a ray tracer how to search.
static bool skip_hint(ShapeReader *reader) {
    if (reader_word(reader, "max_gradient") || reader_word(reader, "accuracy")) {
        reader_number(reader);
        return true;
    }
    if (!reader_word(reader, "precompute"))
        return false;
    reader_number(reader);
    while (reader_at_number(reader)) // x, y and z
        reader_vector(reader);
    return true;
}

static void parametric_read(ShapeReader *reader, Shape *shape) {
    Parametric *surface = ARENA_NEW(reader_arena(reader), Parametric, 1);
    shape->parameters = surface;
    for (int i = 0; i < 3; i++) {
        surface->functions[i] = reader_function(reader);
        if (surface->functions[i]->parameters > 3)
            reader_fail(reader, "a parametric's functions can have at most three parameters");
    }
    surface->first = reader_vector(reader);
    surface->last = reader_vector(reader);
    surface->container = CONTAINER_DEFAULT;
    while (container_read(reader, &surface->container) || skip_hint(reader) ||
           reader_modifier(reader))
        continue;
}

static Bounds parametric_bounds(const Shape *shape, const Affine *transform) {
    const Parametric *surface = shape->parameters;
    return affine_bounds(transform, surface->container.box);
}

// Exact at both ends, since a function may be undefined just beyond them.
static Vec3 arguments_at(const Parametric *surface, double u, double v) {
    return (Vec3){(1 - u) * surface->first.x + u * surface->last.x,
                  (1 - v) * surface->first.y + v * surface->last.y, 0};
}

static void parametric_evaluate(const void *context, const Vec3 *places, size_t count,
                                Vec3 *points) {
    enum { BATCH = 256 };
    const Parametric *surface = context;
    for (size_t start = 0; start < count; start += BATCH) {
        const size_t size = count - start < BATCH ? count - start : BATCH;
        Vec3 arguments[BATCH];
        double values[3][BATCH];
        for (size_t i = 0; i < size; i++)
            arguments[i] = arguments_at(surface, places[start + i].x, places[start + i].y);
        for (int axis = 0; axis < 3; axis++)
            function_values(surface->functions[axis], arguments, size, values[axis]);
        for (size_t i = 0; i < size; i++)
            points[start + i] = (Vec3){values[0][i], values[1][i], values[2][i]};
    }
}

// Halving an edge, and following the longer half, soon leaves nothing unless the surface jumps.
static bool edge_jumps(const Parametric *surface, Stitch a, Stitch b, double tolerance) {
    for (int i = 0; i < 24; i++) {
        if (vec3_length(vec3_sub(a.position, b.position)) <= tolerance)
            return false;
        Stitch middle = {.u = (a.u + b.u) / 2, .v = (a.v + b.v) / 2};
        parametric_evaluate(surface, &(Vec3){middle.u, middle.v, 0}, 1, &middle.position);
        const bool first_is_longer = vec3_length(vec3_sub(middle.position, a.position)) >
                                     vec3_length(vec3_sub(middle.position, b.position));
        *(first_is_longer ? &b : &a) = middle;
    }
    return true;
}

// Only a facet whose centre is far from where its parameters say can span a jump.
static bool facet_jumps(const Parametric *surface, const Stitch corners[3], Vec3 center,
                        double tolerance) {
    const Vec3 a = corners[0].position, ab = vec3_sub(corners[1].position, a),
               ac = vec3_sub(corners[2].position, a);
    const double breadth =
        vec3_length(vec3_cross(ab, ac)) / greater(vec3_length(ab), vec3_length(ac));
    const Vec3 miss = vec3_add_scaled(vec3_sub(center, a), vec3_add(ab, ac), -1.0 / 3);
    const double least = greater(4 * tolerance, breadth / 50);
    return vec3_length(miss) > greater(breadth / 8, tolerance) &&
           (edge_jumps(surface, corners[0], corners[1], least) ||
            edge_jumps(surface, corners[0], corners[2], least));
}

static void tear_at_jumps(Fabric *fabric, const Parametric *surface, double tolerance) {
    const size_t count = fabric->facets.count;
    Vec3 *centers = memory_new(count + 1, sizeof *centers);
    for (size_t i = 0; i < 3 * count; i++) {
        const Stitch *corner = &fabric->vertices.items[fabric->facets.items[i / 3].corners[i % 3]];
        centers[i / 3] = vec3_add_scaled(centers[i / 3], (Vec3){corner->u, corner->v, 0}, 1.0 / 3);
    }
    parametric_evaluate(surface, centers, count, centers);
    fabric->facets.count = 0;
    for (size_t i = 0; i < count; i++) {
        const Facet facet = fabric->facets.items[i];
        Stitch corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = fabric->vertices.items[facet.corners[k]];
        if (!facet_jumps(surface, corners, centers[i], tolerance))
            fabric->facets.items[fabric->facets.count++] = facet;
    }
    free(centers);
}

static double within_sphere(const void *container, Vec3 point) {
    return -container_field(container, point);
}

typedef struct {
    Vec3 point, inwards;
} Face;

static double within_face(const void *context, Vec3 point) {
    const Face *face = context;
    return vec3_dot(vec3_sub(point, face->point), face->inwards);
}

// The container is made a little larger, to keep a surface that lies in its wall.
static void trim_to(Fabric *fabric, Container container) {
    static const Vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Vec3 margin = vec3_all(1e-7 * bounds_diagonal(container.box));
    container.box =
        (Bounds){vec3_sub(container.box.low, margin), vec3_add(container.box.high, margin)};
    if (container.is_round)
        fabric_trim(fabric, within_sphere, &container);
    for (int axis = 0; axis < 3 && !container.is_round; axis++) {
        fabric_trim(fabric, within_face, &(Face){container.box.low, AXES[axis]});
        fabric_trim(fabric, within_face, &(Face){container.box.high, vec3_scale(AXES[axis], -1)});
    }
}

static const Mesh *parametric_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    enum { FIRST_CELLS = 7 };
    const Parametric *surface = shape->parameters;
    const Sheet sheet = {parametric_evaluate, surface, FIRST_CELLS, detail->uv,
                         &surface->container};
    Fabric fabric = sheet_weave(&sheet, detail->tolerance);
    tear_at_jumps(&fabric, surface, detail->tolerance);
    trim_to(&fabric, surface->container);
    for (size_t i = 0; i < fabric.vertices.count && detail->uv; i++) {
        Stitch *vertex = &fabric.vertices.items[i];
        const Vec3 uv = arguments_at(surface, vertex->u, vertex->v);
        vertex->u = uv.x;
        vertex->v = uv.y;
    }
    return fabric_finish(&fabric, arena, detail->uv);
}

const ShapeType SHAPE_PARAMETRIC = {
    .name = "parametric",
    .read = parametric_read,
    .is_curved = true,
    .bounds = parametric_bounds,
    .mesh = parametric_mesh,
};
