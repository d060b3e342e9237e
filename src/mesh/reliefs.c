#include "mesh/reliefs.h"

#include "mesh/detail.h"

// A height field with no more points than this is drawn whole, which is exact, and its copies share
// that.
enum { LARGEST_WHOLE = 512 * 512 };

// So many triangles take about as long to draw as the pixels take to shade.
static const double TRIANGLES_A_PIXEL = 0.085, FEWEST_TRIANGLES = 80000;

bool reliefs_takes(const Shape *shape) {
    if (!shape->type->relief)
        return false;
    const Heights *grid = shape->type->relief->describe(shape).grid;
    return !grid || (size_t)grid->columns * (size_t)grid->rows > LARGEST_WHOLE;
}

// In the space that `transform` maps from.
static Unseen side_within(Unseen side, const Affine *transform) {
    return (Unseen){{vec3_dot(side.outward, transform->x), vec3_dot(side.outward, transform->y),
                     vec3_dot(side.outward, transform->z)},
                    side.offset - vec3_dot(side.outward, transform->origin)};
}

static double pixel_count(const Builder *builder) {
    const Camera *camera = &builder->scene->camera;
    const double pixel = pixel_size_at(builder->pixel, vec3_length(camera->direction));
    return vec3_length(vec3_cross(camera->right, camera->up)) / (pixel * pixel);
}

static Vec3 scale_of(const Affine *map) {
    return (Vec3){vec3_length(map->x), vec3_length(map->y), vec3_length(map->z)};
}

// As a ReliefView has it, going by the air halfway from the eye to the relief's top.
static double haze_of(const Builder *builder, const Shape *shape, const Affine *transform) {
    const Scene *scene = builder->scene;
    if (!scene->atmosphere)
        return INFINITY;
    const Haze *haze = &scene->atmosphere->haze;
    const Vec3 top = {0, shape->type->relief->describe(shape).bounds.high.y, 0};
    const double height = builder->geometry->origin.y +
                          (affine_point(transform, top).y + builder->geometry->eye.y) / 2;
    return haze->distance * log(2) / log(3) *
           exp(greater(height - haze->level, 0) / haze->altitude);
}

static ReliefView view_of(const Builder *builder, const Shape *shape, const Affine *transform) {
    const Affine back = affine_inverse(transform);
    ReliefView view = {scale_of(transform),
                       affine_point(&back, builder->geometry->eye),
                       builder->pixel.constant,
                       builder->pixel.per_distance,
                       .haze = haze_of(builder, shape, transform),
                       .triangles =
                           greater(FEWEST_TRIANGLES, TRIANGLES_A_PIXEL * pixel_count(builder))};
    for (int i = 0; i < 4; i++)
        view.sides[i] = side_within(detail_side(builder, i), transform);
    return view;
}

static const Unevenness *unevenness_of(Builder *builder, const Shape *shape) {
    Prepared *measured = tessellate_prepared(builder, digest_text(shape->digest, "unevenness"));
    if (!measured->unevenness) {
        const Unevenness unevenness = relief_unevenness(shape, &measured->arena);
        measured->unevenness = ARENA_COPY(&measured->arena, unevenness);
    }
    return measured->unevenness;
}

bool reliefs_is_jagged(Builder *builder, const Shape *shape, const Affine *transform) {
    return unevenness_is_jagged(unevenness_of(builder, shape), scale_of(transform));
}

const Mesh *reliefs_mesh(Builder *builder, const Shape *shape, const Affine *transform,
                         bool is_seen, Prepared **prepared) {
    ReliefView view = view_of(builder, shape, transform);
    view.is_whole = is_seen;
    Prepared *made = *prepared = tessellate_prepared(builder, DIGEST_ADD(shape->digest, view));
    if (!made->mesh) {
        made->mesh = relief_mesh(shape, unevenness_of(builder, shape), &view, &made->arena);
        batches_cluster_in_order(&made->arena, made->mesh, made);
    }
    return made->mesh;
}

bool geometry_is_all_relief(const Geometry *geometry, unsigned role) {
    size_t reliefs = 0, all = 0;
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const Batch *batch = &geometry->batches.items[i];
        if (!(batch->roles & role))
            continue;
        all++;
        reliefs += batch->kind == BATCH_MESH && batch->clusters.count == 1 &&
                   geometry->materials.items[batch->instances->material].hides_facets;
    }
    return all > 0 && reliefs == all;
}
