// Single triangles, flat and smooth.
#include "shapes/shape.h"

SmoothTriangle triangle_corners(const Shape *shape) {
    if (shape->type == &SHAPE_SMOOTH_TRIANGLE) {
        SmoothTriangle triangle = *(const SmoothTriangle *)shape->parameters;
        for (int i = 0; i < 3; i++)
            triangle.corners[i].normal = vec3_unit(triangle.corners[i].normal);
        return triangle;
    }
    const Vec3 *corners = shape->parameters;
    return (SmoothTriangle){
        {{.position = corners[0]}, {.position = corners[1]}, {.position = corners[2]}}};
}

static Bounds triangle_bounds(const Shape *shape, const Affine *transform) {
    const SmoothTriangle triangle = triangle_corners(shape);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 3; i++)
        bounds = bounds_with(bounds, affine_point(transform, triangle.corners[i].position));
    return bounds;
}

static const Mesh *triangle_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    (void)detail;
    const SmoothTriangle triangle = triangle_corners(shape);
    Mesh *mesh = mesh_new(arena, triangle.corners[0].position, 3, 1, true);
    for (int i = 0; i < 3; i++)
        mesh_add_vertex(mesh, triangle.corners[i].position, triangle.corners[i].normal);
    mesh_add_triangle(mesh, 0, 1, 2);
    return mesh;
}

const ShapeType SHAPE_TRIANGLE = {
    .name = "triangle",
    .signature = "vvv",
    .bounds = triangle_bounds,
    .mesh = triangle_mesh,
};

const ShapeType SHAPE_SMOOTH_TRIANGLE = {
    .name = "smooth_triangle",
    .signature = "vvvvvv",
    .bounds = triangle_bounds,
    .mesh = triangle_mesh,
};
