// A grid of heights in the unit cube, from a picture or a function.
#include "base/simd.h"
#include "shapes/relief.h"

INLINED double height_at(const HeightField *field, int column, int row) {
    return field->heights->values[row * field->heights->columns + column];
}

static Bounds height_field_bounds(const Shape *shape, const Affine *transform) {
    const HeightField *field = shape->parameters;
    const Bounds bounds = {{0, greater(field->heights->span.low, field->water_level), 0},
                           {1, greater(field->heights->span.high, field->water_level), 1}};
    return affine_bounds(transform, bounds);
}

// By central differences, which are one-sided at the border.
INLINED Vec3 normal_at(const HeightField *field, int column, int row) {
    const int left = column - (column > 0), right = column + (column + 1 < field->heights->columns);
    const int near = row - (row > 0), far = row + (row + 1 < field->heights->rows);
    const double across = height_at(field, right, row) - height_at(field, left, row);
    const double along = height_at(field, column, far) - height_at(field, column, near);
    return (Vec3){across * (field->heights->columns - 1) * (right - left == 2 ? -0.5 : -1), 1,
                  along * (field->heights->rows - 1) * (far - near == 2 ? -0.5 : -1)};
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
            mesh_add_part_above(mesh, (uint32_t[]){near, far, near + 1}, field->water_level);
            mesh_add_part_above(mesh, (uint32_t[]){near + 1, far, far + 1}, field->water_level);
        }
    return mesh;
}

// The triangle under a place: its corner at the right angle, the way from there to the other two
// (1 or -1, along each axis), and their shares.
typedef struct {
    int column, row, way;
    double across, along;
} Facet;

INLINED Facet facet_at(const HeightField *field, double x, double z) {
    const int columns = field->heights->columns, rows = field->heights->rows;
    x = clamp(x, 0, 1) * (columns - 1);
    z = clamp(z, 0, 1) * (rows - 1);
    const int column = (int)lesser(x, columns - 2), row = (int)lesser(z, rows - 2);
    const int is_far = (x - column) + (z - row) >= 1;
    return (Facet){column + is_far, row + is_far, 1 - 2 * is_far, fabs(x - column - is_far),
                   fabs(z - row - is_far)};
}

INLINED double height_on(const HeightField *field, Facet facet) {
    return (1 - facet.across - facet.along) * height_at(field, facet.column, facet.row) +
           facet.across * height_at(field, facet.column + facet.way, facet.row) +
           facet.along * height_at(field, facet.column, facet.row + facet.way);
}

// The y of these two is 1.
INLINED Vec3 smooth_normal_on(const HeightField *field, Facet facet) {
    const int column = facet.column, row = facet.row, way = facet.way;
    const Vec3 own = vec3_scale(normal_at(field, column, row), 1 - facet.across - facet.along);
    return vec3_add_scaled(vec3_add_scaled(own, normal_at(field, column + way, row), facet.across),
                           normal_at(field, column, row + way), facet.along);
}

INLINED Vec3 flat_normal_on(const HeightField *field, Facet facet) {
    const int column = facet.column, row = facet.row, way = facet.way;
    const double corner = height_at(field, column, row);
    return (Vec3){
        way * (corner - height_at(field, column + way, row)) * (field->heights->columns - 1), 1,
        way * (corner - height_at(field, column, row + way)) * (field->heights->rows - 1)};
}

static double height_field_field(const Shape *shape, Vec3 point) {
    const HeightField *field = shape->parameters;
    if (!(point.x >= 0 && point.x < 1 && point.z >= 0 && point.z < 1))
        return 1;
    const double ground = height_on(field, facet_at(field, point.x, point.z));
    return point.y < greater(ground, field->water_level) ? -1 : 1;
}

static Relief height_field_describe(const Shape *shape) {
    const HeightField *field = shape->parameters;
    const Range span = field->heights->span;
    return (Relief){{{0, span.low, 0}, {1, span.high, 1}},
                    field->heights,
                    .floor = field->water_level > span.low ? field->water_level : -INFINITY};
}

static void height_field_heights(const Shape *shape, const Places *places,
                                 float heights[GROUND_RUN]) {
    const HeightField *field = shape->parameters;
    for (size_t i = 0; i < places->count; i++)
        heights[i] = (float)height_on(field, facet_at(field, places->x[i], places->z[i]));
}

INLINED void find_grounds(const HeightField *field, bool smooth, const Places *restrict places,
                          Grounds *restrict grounds) {
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const Facet facet = facet_at(field, places->x[i], places->z[i]);
        const Vec3 normal = smooth ? smooth_normal_on(field, facet) : flat_normal_on(field, facet);
        grounds->height[i] = (float)height_on(field, facet);
        grounds->slope_x[i] = (float)-normal.x;
        grounds->slope_z[i] = (float)-normal.z;
        grounds->flow[i] = grounds->sediment[i] = 0;
        grounds->openness[i] = 1;
    }
}

VECTORIZED static void height_field_grounds(const Shape *shape, const Places *places,
                                            Grounds *grounds) {
    const HeightField *given = shape->parameters;
    const Heights heights = *given->heights; // which no store in the loop can then change
    const HeightField field = {.heights = &heights};
    // Each call is compiled for its own kind.
    if (given->smooth)
        find_grounds(&field, true, places, grounds);
    else
        find_grounds(&field, false, places, grounds);
}

static const ReliefType RELIEF = {height_field_describe, height_field_heights,
                                  height_field_grounds};

const ShapeType SHAPE_HEIGHT_FIELD = {
    .name = "height_field",
    .bounds = height_field_bounds,
    .mesh = height_field_mesh,
    .field = height_field_field,
    .relief = &RELIEF,
};
