#include "shapes/shape.h"

typedef struct {
    Vec3 normal;
    double distance;
} Plane;

static const char *plane_fault(const Shape *shape) {
    const Plane *plane = shape->parameters;
    return vec3_is_zero(plane->normal) ? "its normal is zero" : NULL;
}

static Bounds plane_bounds(const Shape *shape, const Affine *transform) {
    (void)shape;
    (void)transform;
    return EVERYWHERE;
}

static ExactShape plane_exact(const Shape *shape, const Affine *transform) {
    const Plane *plane = shape->parameters;
    const Vec3 normal = vec3_unit(plane->normal);
    const Affine normals = affine_for_normals(transform);
    return (ExactShape){.kind = EXACT_PLANE,
                        .base = affine_point(transform, vec3_scale(normal, plane->distance)),
                        .cap = vec3_unit(affine_direction(&normals, normal))};
}

static void add_square(Mesh *mesh, const Affine *frame, double reach) {
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = {i % 3 ? reach : -reach, i / 2 ? reach : -reach, 0};
        mesh_add_vertex(mesh, affine_point(frame, corner), frame->z);
    }
}

// Squares around the point that is nearest the eye, each four times as wide as the last. One large
// square would have only distant vertices, whose floats place the near part badly.
static const Mesh *plane_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const ExactShape plane = plane_exact(shape, &AFFINE_IDENTITY);
    const Vec3 middle = bounds_center(detail->region), eye = detail->growth ? detail->eye : middle;
    const double height = vec3_dot(vec3_sub(eye, plane.base), plane.cap);
    const Affine frame = affine_facing(vec3_add_scaled(eye, plane.cap, -height), plane.cap);
    const double reach =
        vec3_length(vec3_sub(middle, eye)) + 0.51 * bounds_diagonal(detail->region);
    const double least = detail->growth ? fabs(height) + detail->tolerance / detail->growth : reach;
    const uint32_t rings = (uint32_t)clamp(ceil(log2(reach / least) / 2), 0, 32);

    Mesh *mesh = mesh_new(arena, frame.origin, 4 * rings + 4, 8 * rings + 2, true);
    for (uint32_t ring = 0; ring <= rings; ring++)
        add_square(mesh, &frame, ldexp(reach, -2 * (int)(rings - ring)));
    mesh_add_triangle(mesh, 0, 1, 2);
    mesh_add_triangle(mesh, 0, 2, 3);
    for (uint32_t here = 0; here < 4 * rings; here++) {
        const uint32_t next = here / 4 * 4 + (here + 1) % 4;
        mesh_add_triangle(mesh, here, here + 4, next + 4);
        mesh_add_triangle(mesh, here, next + 4, next);
    }
    return mesh;
}

static double plane_field(const Shape *shape, Vec3 point) {
    const Plane *plane = shape->parameters;
    return vec3_dot(point, vec3_unit(plane->normal)) - plane->distance;
}

const ShapeType SHAPE_PLANE = {
    .name = "plane",
    .signature = "vf",
    .fault = plane_fault,
    .bounds = plane_bounds,
    .exact = plane_exact,
    .mesh = plane_mesh,
    .is_graded = true,
    .is_distance = true,
    .field = plane_field,
};
