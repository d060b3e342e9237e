#include "shapes/chain.h"
#include "shapes/extrusion.h"
#include "shapes/shape.h"

// Outlines are kept as (z, x), so that a rotation takes the extrusion's axes to the prism's.
static const Affine FRAME = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}};

typedef struct {
    Curves outlines;
    Chain chain;
    Extrusion extrusion;
    Bounds box;   // of the outlines, as POV-Ray has it
    double reach; // of that, from the axis
} Prism;

static const Basis *read_kinds(ShapeReader *reader, bool *conic) {
    for (const Basis *basis = &BASIS_LINEAR;;) {
        const Basis *named = basis_read_planar(reader);
        if (named)
            basis = named;
        else if (reader_word(reader, "conic_sweep"))
            *conic = true;
        else if (reader_word(reader, "linear_sweep"))
            *conic = false;
        else
            return basis;
    }
}

static void prism_read(ShapeReader *reader, Shape *shape) {
    Arena *arena = reader_arena(reader);
    Prism prism = {.extrusion.bands = 1};
    const Basis *basis = read_kinds(reader, &prism.extrusion.conic);
    const double first = reader_number(reader), second = reader_number(reader);
    if (greater(fabs(first), fabs(second)) > MAX_COORDINATE)
        reader_fail(reader, "a prism's heights are at most %g", MAX_COORDINATE);
    prism.extrusion.low = lesser(first, second);
    prism.extrusion.high = greater(first, second);
    // Normals turn quickly near an apex, and one long triangle would interpolate them badly.
    if (prism.extrusion.conic && basis != &BASIS_LINEAR)
        prism.extrusion.bands = 8;

    const Points points = points_read_planar(reader, basis, basis == &BASIS_LINEAR ? 3 : 4);
    for (Ball *point = points.items; point < points.items + points.count; point++)
        point->center = (Vec3){point->center.y, point->center.x, 0};
    prism.outlines = outlines_of_spline(arena, basis, points);
    outlines_check(reader, prism.outlines);
    prism.chain = chain_new(arena, prism.outlines);
    prism.box = basis == &BASIS_BEZIER || prism.outlines.count == 0 ? points_bounds(points)
                                                                    : chain_bounds(&prism.chain);
    for (int i = 0; i < 4; i++)
        prism.reach = greater(prism.reach, vec3_length(bounds_corner(prism.box, i)));
    shape->parameters = ARENA_COPY(arena, prism);
}

static Bounds extent(const Prism *prism) {
    const Extrusion *extrusion = &prism->extrusion;
    Bounds bounds = bounds_empty();
    for (int i = 0; i < 8; i++) {
        const double height = i & 4 ? extrusion->high : extrusion->low;
        Vec3 corner = vec3_scale(bounds_corner(prism->box, i), extrusion->conic ? height : 1);
        corner.z = height;
        bounds = bounds_with(bounds, affine_point(&FRAME, corner));
    }
    return bounds;
}

static Bounds prism_bounds(const Shape *shape, const Affine *transform) {
    return affine_bounds(transform, extent(shape->parameters));
}

static const Mesh *prism_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Prism *prism = shape->parameters;
    Extrusion parts[] = {prism->extrusion, prism->extrusion};
    const bool has_waist = parts->conic && parts->low < 0 && parts->high > 0;
    const double scale = parts->conic ? greater(-parts->low, parts->high) : 1;
    if (has_waist)
        parts[0].high = parts[1].low = 0;
    Section section = section_new(prism->outlines, detail->tolerance / scale);
    MeshSize size = {0};
    for (int i = 0; i <= has_waist; i++)
        extrusion_count(&parts[i], &section, &size);
    Mesh *mesh = mesh_new(arena, bounds_center(extent(prism)), size.vertices, size.triangles, true);
    for (int i = 0; i <= has_waist; i++) {
        parts[i].open = shape->open;
        extrusion_add(&parts[i], &section, &FRAME, mesh);
    }
    mesh->closed = !shape->open;
    section_free(&section);
    return mesh;
}

// For a cone, the distance within a level plane changes by at most `reach` for each unit of height.
static double prism_field(const Shape *shape, Vec3 point) {
    const Prism *prism = shape->parameters;
    const Vec3 across = {point.z, point.x, 0};
    double walls;
    if (!prism->extrusion.conic)
        walls = chain_field(&prism->chain, across);
    else if (fabs(point.y) * MAX_COORDINATE <= vec3_length(across))
        walls = vec3_length(across) / hypot(1, prism->reach);
    else
        walls = chain_field(&prism->chain, vec3_scale(across, 1 / point.y)) * fabs(point.y) /
                sqrt(1 + prism->reach * prism->reach);
    return extrusion_field(&prism->extrusion, walls, point.y);
}

const ShapeType SHAPE_PRISM = {
    .name = "prism",
    .read = prism_read,
    .can_open = true,
    .is_curved = true,
    .is_distance = true,
    .bounds = prism_bounds,
    .mesh = prism_mesh,
    .field = prism_field,
};
