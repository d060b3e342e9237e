// A grid of heights in the unit cube, from a picture, a function or a terrain generator.
#include "shapes/shape.h"

static double height_at(const HeightField *field, int column, int row) {
    return field->heights->values[(size_t)row * (size_t)field->heights->columns + (size_t)column];
}

static Bounds height_field_bounds(const Shape *shape, const Affine *transform) {
    const HeightField *field = shape->parameters;
    const Bounds bounds = {{0, greater(field->heights->span.low, field->water_level), 0},
                           {1, greater(field->heights->span.high, field->water_level), 1}};
    return affine_bounds(transform, bounds);
}

// By central differences, which are one-sided at the border.
static Vec3 normal_at(const HeightField *field, int column, int row) {
    const int left = column - (column > 0), right = column + (column + 1 < field->heights->columns);
    const int near = row - (row > 0), far = row + (row + 1 < field->heights->rows);
    const double across = height_at(field, right, row) - height_at(field, left, row);
    const double along = height_at(field, column, far) - height_at(field, column, near);
    return (Vec3){-across * (field->heights->columns - 1) / (right - left), 1,
                  -along * (field->heights->rows - 1) / (far - near)};
}

static bool is_dry(const Mesh *mesh, uint32_t vertex, double water_level) {
    return mesh_position(mesh, vertex).y >= water_level;
}

static uint32_t add_shore_vertex(Mesh *mesh, uint32_t dry, uint32_t wet, double water_level) {
    const Vec3 from = mesh_position(mesh, dry), to = mesh_position(mesh, wet);
    const double t = (water_level - from.y) / (to.y - from.y);
    Vec3 normal = {0};
    if (mesh->normals)
        normal = vec3_lerp(vec3_from_floats(mesh->normals[dry]),
                           vec3_from_floats(mesh->normals[wet]), t);
    return mesh_add_vertex(mesh, vec3_lerp(from, to, t), normal);
}

// Adds what lies above the water: at most two new vertices and two triangles.
static void add_dry_part(Mesh *mesh, const uint32_t corners[3], double water_level) {
    uint32_t kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t here = corners[i], next = corners[(i + 1) % 3];
        const bool dry = is_dry(mesh, here, water_level);
        if (dry)
            kept[count++] = here;
        if (dry != is_dry(mesh, next, water_level))
            kept[count++] =
                add_shore_vertex(mesh, dry ? here : next, dry ? next : here, water_level);
    }
    for (int i = 2; i < count; i++)
        mesh_add_triangle(mesh, kept[0], kept[i - 1], kept[i]);
}

static const Mesh *height_field_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    (void)detail;
    const HeightField *field = shape->parameters;
    const uint32_t columns = (uint32_t)field->heights->columns,
                   rows = (uint32_t)field->heights->rows;
    const size_t points = (size_t)columns * rows;
    // Room for a shore in every cell. What is never written is never given memory.
    const bool flooded = field->water_level > field->heights->span.low;
    Mesh *mesh = mesh_new(arena, vec3_all(0), (flooded ? 5 : 1) * points,
                          (flooded ? 4 : 2) * points, field->smooth);

    for (int row = 0; row < field->heights->rows; row++)
        for (int column = 0; column < field->heights->columns; column++) {
            const Vec3 position = {column / (columns - 1.0), height_at(field, column, row),
                                   row / (rows - 1.0)};
            mesh_add_vertex(mesh, position,
                            field->smooth ? normal_at(field, column, row) : vec3_all(0));
        }
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t near = row * columns; near + 1 < (row + 1) * columns; near++) {
            const uint32_t far = near + columns;
            add_dry_part(mesh, (uint32_t[]){near, far, near + 1}, field->water_level);
            add_dry_part(mesh, (uint32_t[]){near + 1, far, far + 1}, field->water_level);
        }
    return mesh;
}

static double height_field_field(const Shape *shape, Vec3 point) {
    const HeightField *field = shape->parameters;
    if (!(point.x >= 0 && point.x < 1 && point.z >= 0 && point.z < 1))
        return 1;
    const double x = point.x * (field->heights->columns - 1),
                 z = point.z * (field->heights->rows - 1);
    const int column = (int)lesser(x, field->heights->columns - 2),
              row = (int)lesser(z, field->heights->rows - 2);
    const double u = x - column, v = z - row;
    const double right = height_at(field, column + 1, row), far = height_at(field, column, row + 1);
    const double ground =
        u + v < 1
            ? (1 - u - v) * height_at(field, column, row) + u * right + v * far
            : (u + v - 1) * height_at(field, column + 1, row + 1) + (1 - v) * right + (1 - u) * far;
    return point.y < greater(ground, field->water_level) ? -1 : 1;
}

const ShapeType SHAPE_HEIGHT_FIELD = {
    .name = "height_field",
    .bounds = height_field_bounds,
    .mesh = height_field_mesh,
    .field = height_field_field,
};
