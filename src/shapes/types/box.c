#include "shapes/shape.h"

typedef struct {
    Vec3 corner, opposite;
} Box;

static Bounds extent(const Shape *shape) {
    const Box *box = shape->parameters;
    return bounds_with((Bounds){box->corner, box->corner}, box->opposite);
}

static Bounds box_bounds(const Shape *shape, const Affine *transform) {
    return affine_bounds(transform, extent(shape));
}

static const Mesh *box_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    // A texture is wrapped round it like a cross, four faces wide and three high.
    static const struct {
        Vec3 normal;
        int corners[4], columns[4], rows[4];
    } FACES[] = {
        {{-1, 0, 0}, {0, 4, 6, 2}, {0, 1, 1, 0}, {1, 1, 2, 2}},
        {{1, 0, 0}, {1, 3, 7, 5}, {3, 3, 2, 2}, {1, 2, 2, 1}},
        {{0, -1, 0}, {0, 1, 5, 4}, {1, 2, 2, 1}, {0, 0, 1, 1}},
        {{0, 1, 0}, {2, 6, 7, 3}, {1, 1, 2, 2}, {3, 2, 2, 3}},
        {{0, 0, -1}, {0, 2, 3, 1}, {4, 4, 3, 3}, {1, 2, 2, 1}},
        {{0, 0, 1}, {4, 5, 7, 6}, {1, 2, 2, 1}, {1, 1, 2, 2}},
    };
    const Bounds box = extent(shape);
    Mesh *mesh = mesh_new(arena, bounds_center(box), 24, 12, true);
    if (detail->uv)
        mesh_reserve_uvs(mesh, arena, 24);
    for (uint32_t face = 0; face < COUNT_OF(FACES); face++) {
        for (uint32_t i = 0; i < 4; i++) {
            mesh_add_vertex(mesh, bounds_corner(box, FACES[face].corners[i]), FACES[face].normal);
            if (detail->uv)
                mesh_set_uv(mesh, 4 * face + i, FACES[face].columns[i] / 4.0,
                            FACES[face].rows[i] / 3.0);
        }
        mesh_add_triangle(mesh, 4 * face, 4 * face + 1, 4 * face + 2);
        mesh_add_triangle(mesh, 4 * face, 4 * face + 2, 4 * face + 3);
    }
    mesh->closed = true;
    return mesh;
}

// A flat box stays flat, so that the map has an inverse.
static Affine box_standardize(const Shape *shape, void *parameters) {
    const Bounds box = extent(shape);
    const Vec3 half = vec3_scale(bounds_size(box), 0.5),
               corner = {half.x > 0, half.y > 0, half.z > 0};
    *(Box *)parameters = (Box){vec3_scale(corner, -1), corner};
    Affine map = affine_scaling(vec3_add(half, vec3_sub(vec3_all(1), corner)));
    map.origin = bounds_center(box);
    return map;
}

static double box_field(const Shape *shape, Vec3 point) {
    const Bounds box = extent(shape);
    const Vec3 below = vec3_sub(box.low, point), above = vec3_sub(point, box.high);
    return greater(greater(below.x, above.x),
                   greater(greater(below.y, above.y), greater(below.z, above.z)));
}

const ShapeType SHAPE_BOX = {
    .name = "box",
    .signature = "vv",
    .bounds = box_bounds,
    .standardize = box_standardize,
    .mesh = box_mesh,
    .is_distance = true,
    .field = box_field,
};
