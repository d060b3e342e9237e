// Gets each shape's triangles, from an earlier copy or an earlier frame where it can.
#include "mesh/builder.h"

// A curve may stray from its triangles by at most this many pixels, and at least half as many.
static const double TOLERANCE = 0.25;

// A given mesh with no more triangles than this is as quick to prepare again as to look up.
enum { LARGEST_PASSING = 64 };

static void destroy_prepared(void *value) {
    Prepared *prepared = value;
    arena_free(&prepared->arena);
    free(prepared);
}

Cache geometry_cache(void) {
    return (Cache){.destroy = destroy_prepared};
}

// In the shape's own units, and a power of two, so that copies at like distances share a mesh.
static double tolerance_for(const Builder *builder, const Shape *shape, const Affine *transform) {
    const Bounds bounds = shape->type->bounds(shape, transform);
    // From inside its box, the nearest part of a shape could be at any distance.
    const double distance = greater(bounds_distance(bounds, builder->geometry->eye),
                                    0.01 * vec3_length(bounds_size(bounds)));
    const double tolerance =
        TOLERANCE * pixel_size_at(builder->pixel, distance) / affine_stretch(transform);
    return exp2(floor(log2(tolerance)));
}

static Digest shape_digest(const Shape *shape, double tolerance) {
    const ShapeType *type = shape->type;
    const Digest parameters = type->signature
                                  ? digest_add(0, shape->parameters, shape_parameters_size(type))
                                  : shape->digest;
    const double others[] = {shape->open, tolerance};
    return DIGEST_ADD(digest_text(parameters, type->name), others);
}

// Makes lengths equal that differ by less than can be seen: a part of a pixel, and of themselves.
static void round_lengths(double *lengths, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (lengths[i] != 0) {
            const double step = lesser(tolerance / 2, exp2(floor(log2(fabs(lengths[i])))) / 16);
            lengths[i] = round(lengths[i] / step) * step;
        }
}

const Mesh *tessellate(Builder *builder, const Shape *shape, bool uv, Affine *transform,
                       Prepared **prepared) {
    const ShapeType *type = shape->type;
    const Mesh *given = type == &SHAPE_MESH ? type->mesh(shape, NULL, NULL) : NULL;
    *prepared = NULL;
    if (given && given->triangle_count <= LARGEST_PASSING)
        return given;
    double lengths[SHAPE_MAX_PARAMETERS];
    const Shape standard = {.type = type, .parameters = lengths, .open = shape->open};
    if (type->standardize && !uv) {
        const Affine from_standard = type->standardize(shape, lengths);
        *transform = affine_then(&from_standard, transform);
        shape = &standard;
    }
    const double tolerance = type->is_curved ? tolerance_for(builder, shape, transform) : 0;
    if (shape == &standard && type->is_curved)
        round_lengths(lengths, shape_parameters_size(type) / sizeof *lengths, tolerance);
    const Digest digest = digest_join(shape_digest(shape, tolerance), uv);
    const Detail detail = {tolerance, uv, .region = type->bounds(shape, &AFFINE_IDENTITY)};
    if (type->signature && !type->is_curved) { // a box or a triangle
        const Mesh **mesh =
            table_record(&builder->tessellations, &digest, sizeof digest, sizeof(Mesh *));
        if (!*mesh)
            *mesh = type->mesh(shape, &detail, &builder->geometry->arena);
        return *mesh;
    }
    *prepared = cache_find(builder->cache, digest);
    if (!*prepared) {
        *prepared = memory_new(1, sizeof **prepared);
        (*prepared)->digest = digest;
        (*prepared)->mesh = given ? NULL : type->mesh(shape, &detail, &(*prepared)->arena);
        cache_add(builder->cache, digest, *prepared, 0);
        builder->stats->counts[COUNTER_meshes_prepared]++;
    }
    return given ? given : (*prepared)->mesh;
}
