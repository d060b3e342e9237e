// mesh and mesh2, which arrive as triangles.
#include "shapes/shape.h"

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

const ShapeType SHAPE_MESH = {
    .name = "mesh",
    .bounds = given_bounds,
    .mesh = given_mesh,
};
