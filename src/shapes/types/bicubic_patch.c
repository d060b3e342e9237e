#include "shapes/curve.h"
#include "shapes/shape.h"
#include "shapes/sheet.h"

typedef struct {
    Vec3 controls[4][4]; // rows of rising v
    Vec3 uvs[4];         // at the corners, anticlockwise
    Bounds bounds;
} Bicubic;

// All but uv_vectors only tell POV-Ray how finely to divide the patch.
static bool read_option(ShapeReader *reader, Bicubic *patch) {
    if (reader_word(reader, "uv_vectors"))
        for (int i = 0; i < 4; i++)
            patch->uvs[i] = reader_vector(reader);
    else if (reader_word(reader, "type") || reader_word(reader, "flatness") ||
             reader_word(reader, "u_steps") || reader_word(reader, "v_steps") ||
             reader_word(reader, "accuracy"))
        reader_number(reader);
    else
        return false;
    return true;
}

static void patch_read(ShapeReader *reader, Shape *shape) {
    Bicubic patch = {.uvs = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
    while (read_option(reader, &patch))
        continue;
    Ball controls[16];
    for (int i = 0; i < 16; i++)
        controls[i] = (Ball){.center = patch.controls[i / 4][i % 4] = reader_vector(reader)};
    const Points points = {controls, COUNT_OF(controls)};
    points_check(reader, points);
    patch.bounds = points_bounds(points);
    shape->parameters = ARENA_COPY(reader_arena(reader), patch);
}

static Bounds patch_bounds(const Shape *shape, const Affine *transform) {
    const Bicubic *patch = shape->parameters;
    return affine_bounds(transform, patch->bounds);
}

// The sheet's u is the patch's v, so that it faces as POV-Ray's does.
static void patch_evaluate(const void *context, const Vec3 *places, size_t count, Vec3 *points) {
    const Curve *rows = context;
    for (size_t i = 0; i < count; i++) {
        Curve column;
        for (int row = 0; row < 4; row++)
            column.controls[row] = curve_at(&rows[row], places[i].y);
        points[i] = curve_at(&column, places[i].x).center;
    }
}

static const Mesh *patch_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Bicubic *patch = shape->parameters;
    const Vec3 *uvs = patch->uvs, origin = patch->controls[0][0];
    Curve rows[4];
    for (int i = 0; i < 16; i++)
        rows[i / 4].controls[i % 4] =
            (Ball){.center = vec3_sub(patch->controls[i / 4][i % 4], origin)};
    // Texture coordinates bend, even on a flat patch, unless their corners make a parallelogram.
    const Vec3 twist = vec3_sub(vec3_add(uvs[0], uvs[2]), vec3_add(uvs[1], uvs[3]));
    const double size = bounds_diagonal(patch->bounds),
                 span =
                     vec3_length(vec3_sub(uvs[2], uvs[0])) + vec3_length(vec3_sub(uvs[3], uvs[1]));
    const double cells = sqrt(vec3_length(twist) / span * size / (2 * detail->tolerance));
    const Sheet sheet = {patch_evaluate, rows, detail->uv ? (int)ceil(clamp(cells, 1, 64)) : 1,
                         .is_mapped = detail->uv};
    Fabric fabric = sheet_weave(&sheet, detail->tolerance);
    for (size_t i = 0; i < fabric.vertices.count && detail->uv; i++) {
        Stitch *vertex = &fabric.vertices.items[i];
        const Vec3 uv = vec3_lerp(vec3_lerp(uvs[0], uvs[1], vertex->v),
                                  vec3_lerp(uvs[3], uvs[2], vertex->v), vertex->u);
        vertex->u = uv.x;
        vertex->v = uv.y;
    }
    Mesh *mesh = fabric_finish(&fabric, arena, detail->uv);
    mesh->origin = vec3_add(mesh->origin, origin);
    return mesh;
}

const ShapeType SHAPE_BICUBIC_PATCH = {
    .name = "bicubic_patch",
    .read = patch_read,
    .is_curved = true,
    .bounds = patch_bounds,
    .mesh = patch_mesh,
};
