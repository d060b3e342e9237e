#include <float.h>

#include "shapes/container.h"
#include "shapes/implicit.h"

typedef struct {
    const Function *function;
    double threshold, max_gradient;
    Container container;
} Isosurface;

// These tell a ray tracer how long to search.
static bool skip_hint(ShapeReader *reader) {
    static const struct {
        const char *keyword;
        int numbers;
    } HINTS[] = {{"accuracy", 1}, {"all_intersections", 0}, {"evaluate", 3}, {"max_trace", 1}};
    for (size_t i = 0; i < COUNT_OF(HINTS); i++)
        if (reader_word(reader, HINTS[i].keyword)) {
            for (int number = 0; number < HINTS[i].numbers; number++)
                reader_number(reader);
            return true;
        }
    return false;
}

static void isosurface_read(ShapeReader *reader, Shape *shape) {
    Isosurface *surface = ARENA_NEW(reader_arena(reader), Isosurface, 1);
    *surface =
        (Isosurface){reader_function(reader), .max_gradient = 1.1, .container = CONTAINER_DEFAULT};
    if (surface->function->parameters > 3)
        reader_fail(reader, "an isosurface's function can have at most three parameters");
    shape->parameters = surface;
    for (;;) {
        if (reader_word(reader, "threshold"))
            surface->threshold = reader_number(reader);
        else if (reader_word(reader, "max_gradient"))
            surface->max_gradient = reader_number(reader);
        else if (!container_read(reader, &surface->container) && !skip_hint(reader) &&
                 !reader_modifier(reader))
            return;
    }
}

static Bounds isosurface_bounds(const Shape *shape, const Affine *transform) {
    const Isosurface *surface = shape->parameters;
    return affine_bounds(transform, surface->container.box);
}

// As in POV-Ray, a point is inside unless the function is known to exceed the threshold.
static double isosurface_field(const Shape *shape, Vec3 point) {
    const Isosurface *surface = shape->parameters;
    const double beyond = container_field(&surface->container, point);
    if (beyond > 0)
        return beyond;
    const double excess = function_value(surface->function, point) - surface->threshold;
    return excess > 0 ? lesser(excess, DBL_MAX) : lesser(greater(excess, beyond), -DBL_MIN);
}

static void isosurface_values(const void *shape, const Vec3 *points, size_t count, double *values) {
    const Isosurface *surface = shape;
    function_values(surface->function, points, count, values);
    for (size_t i = 0; i < count; i++)
        values[i] -= surface->threshold;
}

// Scenes state max_gradient too low as often as far too high, so it only ever decides whether a
// large box is searched more closely than its samples ask for.
static Survey isosurface_survey(const void *shape, Bounds box) {
    const Isosurface *surface = shape;
    if (implicit_survey_blindly(box, surface->container.box) == SURVEY_PLAIN)
        return SURVEY_PLAIN;
    const double excess =
        function_value(surface->function, bounds_center(box)) - surface->threshold;
    return fabs(excess) > surface->max_gradient * bounds_diagonal(box) ? SURVEY_PLAIN
                                                                       : SURVEY_SUSPECT;
}

static const Mesh *isosurface_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Isosurface *surface = shape->parameters;
    const Implicit implicit = {surface,
                               isosurface_values,
                               isosurface_survey,
                               surface->container.box,
                               .is_round = surface->container.is_round,
                               .is_capped = !shape->open};
    return implicit_mesh(&implicit, detail, arena);
}

const ShapeType SHAPE_ISOSURFACE = {
    .name = "isosurface",
    .read = isosurface_read,
    .can_open = true,
    .is_curved = true,
    .is_graded = true,
    .bounds = isosurface_bounds,
    .mesh = isosurface_mesh,
    .field = isosurface_field,
};
