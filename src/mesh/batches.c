// Decides how meshes are drawn. A draw call and an instance each have a price, so small meshes are
// merged into one, already in place, and only large or much-repeated ones are instanced.
#include <cglm/vec4.h>
#include <string.h>

#include "mesh/builder.h"

// Items to a leaf of the cluster tree.
enum { IMPOSTOR_LEAF = 16, INSTANCE_LEAF = 4, TRIANGLE_LEAF = 128 };

static bool is_merged(const Prototype *prototype) {
    const size_t each = prototype->mesh->triangle_count, all = each * prototype->placements.count;
    return all <= (each <= 32 ? 500000 : 4096) && !prototype->mesh->uvs &&
           !prototype->mesh->weights && !prototype->is_endless;
}

static Aabb impostor_box(const void *context, const void *item) {
    const Impostor *impostor = item;
    const float *lower = impostor->lower;
    if (*(const BatchKind *)context == BATCH_ELLIPSOIDS)
        return aabb_from(bounds_around(vec3_from_floats(impostor->base),
                                       (Vec3){lower[0], hypotf(lower[1], lower[2]),
                                              vec3_length(vec3_from_floats(lower + 3))}));
    return aabb_from(bounds_join(
        bounds_around(vec3_from_floats(impostor->base), vec3_all(impostor->base_radius)),
        bounds_around(vec3_from_floats(impostor->cap), vec3_all(impostor->cap_radius))));
}

static Aabb triangle_box(const void *context, const void *item) {
    const Mesh *mesh = context;
    const uint32_t *corners = item;
    Aabb boxes[3];
    for (int i = 0; i < 3; i++) {
        const float *p = mesh->positions[corners[i]];
        boxes[i] = (Aabb){{{p[0], p[1], p[2]}, {p[0], p[1], p[2]}}};
    }
    return aabb_join(boxes[0], aabb_join(boxes[1], boxes[2]));
}

static Instance instance_of(const Placement *placement) {
    const Vec3 columns[] = {placement->transform.x, placement->transform.y, placement->transform.z,
                            placement->transform.origin};
    Instance instance = {.material = placement->material};
    for (int i = 0; i < 4; i++) {
        instance.rows[0][i] = (float)columns[i].x;
        instance.rows[1][i] = (float)columns[i].y;
        instance.rows[2][i] = (float)columns[i].z;
    }
    return instance;
}

void instance_planes(const Instance *instance, vec4 planes[6], vec4 local[6]) {
    vec4 rows[3];
    memcpy(rows, instance->rows, sizeof rows);
    for (int i = 0; i < 6; i++) {
        glm_vec4_copy((vec4){0, 0, 0, planes[i][3]}, local[i]);
        for (int row = 0; row < 3; row++)
            glm_vec4_muladds(rows[row], planes[i][row], local[i]);
    }
}

bool batch_touches(const Batch *batch, vec4 planes[6]) {
    if (batch->kind != BATCH_MESH || batch->clusters.count > 1)
        return clusters_touch(&batch->clusters, planes);
    vec4 local[6];
    instance_planes(batch->instances, planes, local);
    return clusters_touch(&batch->triangle_clusters, local);
}

static Aabb placement_box(const void *context, const void *item) {
    const Placement *placement = item;
    return aabb_from(affine_bounds(&placement->transform, *(const Bounds *)context));
}

// Views are fitted to what is seen and what casts, and would be spread too thin over the horizon.
static void add_batch(Geometry *geometry, Batch batch, const Bounds *vicinity) {
    const Bounds all = clusters_bounds(&batch.clusters);
    const Bounds box = vicinity ? bounds_meet(all, *vicinity) : all;
    if (batch.roles & ROLE_SEEN)
        geometry->seen = bounds_join(geometry->seen, box);
    if (batch.roles & ROLE_CASTS) {
        geometry->casters = bounds_join(geometry->casters, box);
        const Digest before = digest_join(geometry->casters_digest, batch.mesh_digest);
        geometry->casters_digest =
            batch.impostors
                ? digest_add(before, batch.impostors, batch.clusters.count * sizeof(Impostor))
                : digest_add(before, batch.instances, batch.clusters.count * sizeof(Instance));
    }
    LIST_PUSH(geometry->batches, batch);
}

void batches_cluster(Arena *arena, const Mesh *mesh, Prepared *prepared) {
    if (prepared->triangles)
        return;
    prepared->triangles =
        arena_copy(arena, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
    prepared->clusters = clusters_build(arena, prepared->triangles, mesh->triangle_count,
                                        sizeof *mesh->triangles, TRIANGLE_LEAF, triangle_box, mesh);
}

void batches_cluster_in_order(Arena *arena, const Mesh *mesh, Prepared *prepared) {
    prepared->triangles = mesh->triangles;
    prepared->clusters = clusters_over(arena, mesh->triangles, mesh->triangle_count,
                                       sizeof *mesh->triangles, TRIANGLE_LEAF, triangle_box, mesh);
}

// Far sides are culled for a view that starts outside an instance's box. So the box of a piece is
// that of its whole solid. It is relative to the mesh's origin.
static Bounds hull_of(const Prototype *prototype) {
    const Affine to_storage = affine_translation(vec3_scale(prototype->mesh->origin, -1));
    return prototype->hull && prototype->mesh->closed ? affine_bounds(&to_storage, *prototype->hull)
                                                      : bounds_empty();
}

static void add_instanced(const Builder *builder, Prototype *prototype) {
    Geometry *geometry = builder->geometry;
    Arena *arena = &geometry->arena;
    if (prototype->mesh->triangle_count == 0)
        return;
    Prepared passing = {0}, *prepared = prototype->prepared ? prototype->prepared : &passing;
    if (!prototype->prepared)
        passing.digest = mesh_digest(prototype->mesh);
    batches_cluster(prototype->prepared ? &prepared->arena : arena, prototype->mesh, prepared);
    Batch batch = {BATCH_MESH,
                   prototype->roles,
                   .mesh = *prototype->mesh,
                   .mirrored = prototype->mirrored,
                   .mesh_digest = prepared->digest,
                   .triangle_clusters = prepared->clusters,
                   .vertex_materials = prototype->vertex_materials};
    batch.mesh.triangles = prepared->triangles;

    const Bounds bounds =
        bounds_join(clusters_bounds(&batch.triangle_clusters), hull_of(prototype));
    const size_t count = prototype->placements.count;
    batch.clusters = clusters_build(arena, prototype->placements.items, count, sizeof(Placement),
                                    INSTANCE_LEAF, placement_box, &bounds);
    Instance *instances = ARENA_NEW(arena, Instance, count);
    for (size_t i = 0; i < count; i++)
        instances[i] = instance_of(&prototype->placements.items[i]);
    batch.instances = instances;
    add_batch(geometry, batch, prototype->is_endless ? &builder->vicinity : NULL);
}

static void merge(Mesh *merged, uint32_t *materials, const Prototype *prototype,
                  const Placement *placement) {
    const Mesh *mesh = prototype->mesh;
    const Affine normals = affine_for_normals(&placement->transform);
    const double stretch = affine_stretch(&placement->transform);
    const uint32_t base = merged->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        // Not unit: normals must be interpolated as they would be before an uneven scale.
        const Vec3 normal =
            mesh->normals ? vec3_scale(vec3_from_floats(mesh->normals[i]), stretch) : vec3_all(0);
        mesh_add_vertex(merged,
                        affine_point(&placement->transform, vec3_from_floats(mesh->positions[i])),
                        affine_direction(&normals, normal));
        const uint32_t own = prototype->vertex_materials ? prototype->vertex_materials[i] : 0;
        materials[base + i] = own ? own : placement->material;
    }
    const int second = prototype->mirrored ? 2 : 1, third = 3 - second;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        mesh_add_triangle(merged, base + mesh->triangles[i][0], base + mesh->triangles[i][second],
                          base + mesh->triangles[i][third]);
    merged->closed &= mesh->closed;
}

// Merges prototypes from `next` on into one batch, and returns the first that it had no room for.
static size_t add_merged(Builder *builder, unsigned roles, size_t next) {
    enum { MAX_VERTICES = 1 << 22 };
    size_t vertices = 0, triangles = 0, end = next;
    for (; end < builder->prototypes.count && vertices < MAX_VERTICES; end++) {
        const Prototype *prototype = builder->prototypes.items[end];
        const size_t copies =
            prototype->roles == roles && is_merged(prototype) ? prototype->placements.count : 0;
        vertices += copies * prototype->mesh->vertex_count;
        triangles += copies * prototype->mesh->triangle_count;
    }
    Arena *arena = &builder->geometry->arena;
    Mesh *merged = mesh_new(arena, vec3_all(0), vertices, triangles, true);
    merged->closed = true;
    uint32_t *materials = ARENA_NEW(arena, uint32_t, vertices);
    Bounds hull = bounds_empty();
    for (; next < end; next++) {
        const Prototype *prototype = builder->prototypes.items[next];
        for (size_t i = 0;
             prototype->roles == roles && is_merged(prototype) && i < prototype->placements.count;
             i++) {
            const Placement *placement = &prototype->placements.items[i];
            merge(merged, materials, prototype, placement);
            hull = bounds_join(hull, affine_bounds(&placement->transform, hull_of(prototype)));
        }
    }
    Placement in_place = {AFFINE_IDENTITY, 0};
    add_instanced(
        builder,
        &(Prototype){merged, NULL, roles, false, materials, {&in_place, 1, 1}, &hull, false});
    return end;
}

static void add_impostors(Geometry *geometry, BatchKind kind, unsigned roles, Impostor *impostors,
                          size_t count) {
    const Clusters clusters = clusters_build(&geometry->arena, impostors, count, sizeof *impostors,
                                             IMPOSTOR_LEAF, impostor_box, &kind);
    add_batch(
        geometry,
        (Batch){kind, roles, clusters,
                .impostors = arena_copy(&geometry->arena, impostors, count * sizeof *impostors)},
        NULL);
}

void batches_build(Builder *builder) {
    for (unsigned roles = 1; roles < ROLE_COMBINATIONS; roles++) {
        for (BatchKind kind = 0; kind < BATCH_MESH; kind++)
            if (builder->impostors[kind][roles].count)
                add_impostors(builder->geometry, kind, roles, builder->impostors[kind][roles].items,
                              builder->impostors[kind][roles].count);
        for (size_t next = 0; next < builder->prototypes.count;)
            next = add_merged(builder, roles, next);
    }
    for (size_t i = 0; i < builder->prototypes.count; i++)
        if (!is_merged(builder->prototypes.items[i]))
            add_instanced(builder, builder->prototypes.items[i]);
}
