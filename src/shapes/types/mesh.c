// mesh and mesh2, which arrive as triangles, and have an inside only if given an inside_vector.
#include "shapes/box_tree.h"
#include "shapes/once.h"
#include "shapes/shape.h"

typedef struct {
    Once once;
    BoxTree tree;
} Index;

typedef struct {
    GivenMesh given;
    Affine to_sight; // to a space whose z axis is the inside_vector
    Index *index;    // of the triangles in that space
} SolidMesh;

static Bounds given_bounds(const Shape *shape, const Affine *transform) {
    const GivenMesh *given = shape->parameters;
    return affine_bounds(transform, given->bounds);
}

static const Mesh *given_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    (void)detail;
    (void)arena;
    const GivenMesh *given = shape->parameters;
    return given->mesh;
}

void shape_make_mesh_solid(Shape *shape, Vec3 inside_vector, Arena *arena) {
    const GivenMesh *given = shape->parameters;
    const Affine frame = affine_facing(vec3_all(0), inside_vector);
    const Index index = {.tree = box_tree_reserve(arena, given->mesh->triangle_count)};
    const SolidMesh solid = {*given, affine_inverse(&frame), ARENA_COPY(arena, index)};
    shape->type = &SHAPE_SOLID_MESH;
    shape->parameters = ARENA_COPY(arena, solid);
    shape->digest = DIGEST_ADD(shape->digest, inside_vector);
}

static Vec3 corner_in_sight(const SolidMesh *solid, uint32_t triangle, int corner) {
    const Mesh *mesh = solid->given.mesh;
    return affine_point(&solid->to_sight, mesh_position(mesh, mesh->triangles[triangle][corner]));
}

static Bounds triangle_box(const void *context, uint32_t triangle) {
    Bounds box = bounds_empty();
    for (int i = 0; i < 3; i++)
        box = bounds_with(box, corner_in_sight(context, triangle, i));
    return box;
}

typedef struct {
    BoxSearch search;
    const SolidMesh *solid;
    bool is_odd;
} Tally;

// A ray through an edge is taken to pass just beside it, so only one of two triangles counts it.
static bool passes_left(Vec3 from, Vec3 to, double area) {
    if (area != 0)
        return area > 0;
    return from.y != to.y ? from.y > to.y : from.x < to.x;
}

static bool count_crossing(BoxSearch *search, uint32_t triangle) {
    Tally *tally = (Tally *)search;
    Vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vec3_sub(corner_in_sight(tally->solid, triangle, i), search->box.low);
    int lefts = 0;
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3 from = corners[i], to = corners[(i + 1) % 3];
        const double area = vec3_cross(from, to).z;
        lefts += passes_left(from, to, area);
        volume += area * corners[(i + 2) % 3].z;
    }
    tally->is_odd ^= (lefts == 3 && volume > 0) || (lefts == 0 && volume < 0);
    return false;
}

static double solid_field(const Shape *shape, Vec3 point) {
    const SolidMesh *solid = shape->parameters;
    if (bounds_distance(solid->given.bounds, point) > 0)
        return 1;
    if (once_begin(&solid->index->once)) {
        box_tree_fill(&solid->index->tree, triangle_box, solid);
        once_end(&solid->index->once);
    }
    const Vec3 start = affine_point(&solid->to_sight, point);
    Tally tally = {{.visit = count_crossing, .box = {start, {start.x, start.y, INFINITY}}},
                   .solid = solid};
    box_tree_search(&solid->index->tree, &tally.search);
    return tally.is_odd ? -1 : 1;
}

#define MESH_METHODS .name = "mesh", .bounds = given_bounds, .mesh = given_mesh

const ShapeType SHAPE_MESH = {MESH_METHODS};
const ShapeType SHAPE_SOLID_MESH = {MESH_METHODS, .field = solid_field};
