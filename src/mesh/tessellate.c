// Gets each shape's triangles, from an earlier copy or an earlier frame where it can.
#include "mesh/cut.h"
#include "mesh/detail.h"

// A given mesh with no more triangles than this is as quick to prepare again as to look up.
enum { LARGEST_PASSING = 64 };

static void destroy_prepared(void *value) {
    Prepared *prepared = value;
    if (prepared->cut)
        cut_free(prepared->cut);
    arena_free(&prepared->arena);
    free(prepared);
}

Cache geometry_cache(void) {
    return (Cache){.destroy = destroy_prepared};
}

Prepared *tessellate_prepared(Builder *builder, Digest digest) {
    // A scene may choose its noise after the shapes that use it.
    digest = DIGEST_ADD(digest, *builder->scene->patterns);
    Prepared *prepared = cache_find(builder->cache, digest);
    if (!prepared) {
        prepared = memory_new(1, sizeof *prepared);
        prepared->digest = digest;
        cache_add(builder->cache, digest, prepared, 0);
        builder->stats->counts[COUNTER_meshes_prepared]++;
    }
    return prepared;
}

// Leaves out what the shape does not heed, and returns the digest of its mesh.
static Digest simplify(const Shape *shape, Detail *detail) {
    const ShapeType *type = shape->type;
    if (!type->is_graded)
        *detail = (Detail){type->is_curved ? detail->tolerance : 0,
                           detail->uv && !shape_is_given_mesh(shape),
                           .region = type->bounds(shape, &AFFINE_IDENTITY)};
    return detail_digest(shape_digest(shape), detail);
}

static const Mesh *kept_mesh(Builder *builder, const Shape *shape, Detail detail,
                             Prepared **prepared) {
    *prepared = tessellate_prepared(builder, simplify(shape, &detail));
    if (shape_is_given_mesh(shape))
        return shape->type->mesh(shape, NULL, NULL);
    if (!(*prepared)->mesh)
        (*prepared)->mesh = shape->type->mesh(shape, &detail, &(*prepared)->arena);
    return (*prepared)->mesh;
}

SortedMesh tessellate_sorted(Builder *builder, const Shape *shape, Detail detail) {
    Prepared *prepared;
    const Mesh *mesh = kept_mesh(builder, shape, detail, &prepared);
    batches_cluster(&prepared->arena, mesh, prepared);
    return (SortedMesh){mesh, (const uint32_t(*)[3])prepared->triangles, &prepared->clusters};
}

// Makes lengths equal that differ by less than can be seen: a part of a pixel, and of themselves.
static void round_lengths(double *lengths, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++)
        if (lengths[i] != 0) {
            const double step = lesser(tolerance / 2, power_below(fabs(lengths[i])) / 16);
            lengths[i] = round(lengths[i] / step) * step;
        }
}

static Detail detail_for(const Builder *builder, const Shape *shape, Bounds limit,
                         const Affine *transform) {
    const ShapeType *type = shape->type;
    if (type->is_graded)
        return detail_graded(builder, limit, transform);
    if (type->is_curved)
        return (Detail){.tolerance =
                            detail_tolerance(builder, type->bounds(shape, transform), transform)};
    return (Detail){0};
}

const Mesh *tessellate(Builder *builder, const Shape *shape, bool uv, Bounds limit,
                       Affine *transform, Prepared **prepared) {
    const ShapeType *type = shape->type;
    const Mesh *given = shape_is_given_mesh(shape) ? type->mesh(shape, NULL, NULL) : NULL;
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
    Detail detail = detail_for(builder, shape, limit, transform);
    detail.uv = uv;
    if (shape == &standard && type->is_curved)
        round_lengths(lengths, shape_parameters_size(type) / sizeof *lengths, detail.tolerance);
    if (!type->signature || type->is_curved || type->is_graded)
        return kept_mesh(builder, shape, detail, prepared);
    // A box or a triangle.
    const Digest digest = simplify(shape, &detail);
    const Mesh **mesh =
        table_record(&builder->tessellations, &digest, sizeof digest, sizeof(Mesh *));
    if (!*mesh)
        *mesh = type->mesh(shape, &detail, &builder->geometry->arena);
    return *mesh;
}
