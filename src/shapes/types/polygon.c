#include "shapes/extrusion.h"
#include "shapes/shape.h"

// POV-Ray draws no polygon that is not flat. This leaves room for rounding.
static const double FLATNESS = 1e-8;
// The least that its boxes reach on each side of a polygon.
static const double LEAST_REACH = 0.001;

typedef struct {
    Points points;
    Vec3 normal; // zero if there is nothing to draw
} Polygon;

static Vec3 normal_of(Points points) {
    const Vec3 first = points.items[0].center;
    Vec3 side = {0}, normal = {0};
    for (size_t i = 1; i < points.count; i++) {
        const Vec3 offset = vec3_sub(points.items[i].center, first),
                   across = vec3_cross(side, vec3_unit(offset));
        if (vec3_is_zero(side))
            side = vec3_unit(offset);
        else if (vec3_is_zero(normal) && vec3_length(across) > 1e-7)
            normal = vec3_unit(across);
        else if (fabs(vec3_dot(offset, normal)) > FLATNESS)
            return vec3_all(0);
    }
    return normal;
}

static Affine frame_of(const Polygon *polygon) {
    return affine_facing(polygon->points.items[0].center, polygon->normal);
}

static Curves outlines_of(const Polygon *polygon, Arena *arena) {
    if (vec3_is_zero(polygon->normal))
        return (Curves){0};
    const Affine frame = frame_of(polygon);
    const Points flat = {ARENA_NEW(arena, Ball, polygon->points.count), polygon->points.count};
    for (size_t i = 0; i < flat.count; i++) {
        const Vec3 offset = vec3_sub(polygon->points.items[i].center, frame.origin);
        flat.items[i].center = (Vec3){vec3_dot(offset, frame.x), vec3_dot(offset, frame.y), 0};
    }
    return outlines_of_spline(arena, &BASIS_LINEAR, flat);
}

static void polygon_read(ShapeReader *reader, Shape *shape) {
    Arena *arena = reader_arena(reader);
    Polygon polygon = {.points = points_begin(reader, 3)};
    const size_t count = polygon.points.count;
    for (size_t i = 0; i < count; i++)
        polygon.points.items[i].center = reader_vector(reader);
    points_check(reader, polygon.points);
    polygon.normal = normal_of(polygon.points);
    if (outlines_may_tangle(count))
        outlines_check(reader, outlines_of(&polygon, arena));
    shape->parameters = ARENA_COPY(arena, polygon);
}

static double padding(double size) {
    return size < LEAST_REACH ? LEAST_REACH : 0;
}

static Bounds polygon_bounds(const Shape *shape, const Affine *transform) {
    const Polygon *polygon = shape->parameters;
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < polygon->points.count; i++)
        bounds = bounds_with(bounds, affine_point(transform, polygon->points.items[i].center));
    const Vec3 size = bounds_size(bounds),
               more = {padding(size.x), padding(size.y), padding(size.z)};
    return (Bounds){vec3_sub(bounds.low, more), vec3_add(bounds.high, more)};
}

static const Mesh *polygon_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    (void)detail;
    const Polygon *polygon = shape->parameters;
    Arena scratch = {0};
    const double rounding = 1e-10 * bounds_diagonal(points_bounds(polygon->points));
    Section section = section_new(outlines_of(polygon, &scratch), rounding);
    const Affine frame = frame_of(polygon);
    Mesh *mesh =
        mesh_new(arena, frame.origin, section.points.count, section.triangles.count / 3, true);
    extrusion_add_cap(&(Extrusion){0}, &section, &frame, 0, true, mesh);
    section_free(&section);
    arena_free(&scratch);
    return mesh;
}

const ShapeType SHAPE_POLYGON = {
    .name = "polygon",
    .read = polygon_read,
    .bounds = polygon_bounds,
    .mesh = polygon_mesh,
};
