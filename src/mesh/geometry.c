// Walks the scene graph, composing transforms, and sorts each leaf into an exact form or a mesh.
#include "mesh/geometry.h"

#include "mesh/appraisal.h"
#include "mesh/bound.h"
#include "mesh/crowd.h"
#include "mesh/cut.h"
#include "mesh/detail.h"
#include "mesh/reliefs.h"
#include "shapes/terrain.h"

// A solid whose leaves are being walked.
typedef struct {
    const Cut *cut;
    const Affine *transform; // from its own space to the geometry's
    size_t next;             // leaf
    uint32_t *materials;     // of the leaves so far, if the cut has blends
    const Shape *terrain;    // the latest among them, or null
} CutWalk;

// What a node inherits from those above it.
typedef struct {
    Affine transform; // to the geometry's space
    Look look;
    unsigned flags;
    bool is_inverted, heeds_absence; // the second is for its children
    CutWalk *solid;                  // null outside any
    const Node *bounded;             // the nearest with a bounded_by, or null
    const Affine *bounded_transform; // from that node's own space
    const Vec3 *tint;                // of the copy in a scatter that it is part of, or null
} Context;

static unsigned roles_of(unsigned flags) {
    return (flags & NODE_NO_IMAGE ? 0 : ROLE_SEEN) | (flags & NODE_NO_SHADOW ? 0 : ROLE_CASTS);
}

// Any two matrices with the same M M^T make the same ellipsoid. This is Cholesky's, by Gram-Schmidt
// on the rows, which keeps its precision for a very flat one.
static Impostor ellipsoid_impostor(const Affine *map, uint32_t material) {
    const Vec3 rows[] = {{map->x.x, map->y.x, map->z.x},
                         {map->x.y, map->y.y, map->z.y},
                         {map->x.z, map->y.z, map->z.z}};
    const Vec3 first = vec3_unit(rows[0]), third = vec3_unit(vec3_cross(rows[0], rows[1]));
    const Vec3 basis[] = {first, vec3_cross(third, first), third};
    Impostor impostor = {.material = material};
    vec3_to_floats(map->origin, impostor.base);
    for (int row = 0, next = 0; row < 3; row++)
        for (int column = 0; column <= row; column++)
            impostor.lower[next++] = (float)vec3_dot(rows[row], basis[column]);
    return impostor;
}

void builder_add_exact(Builder *builder, const ExactShape *exact, bool open, uint32_t material,
                       unsigned roles) {
    if (exact->kind == EXACT_PLANE) {
        LIST_PUSH(builder->geometry->planes,
                  (InfinitePlane){exact->cap, vec3_dot(exact->cap, exact->base), material, roles});
        return;
    }
    if (exact->kind == EXACT_ELLIPSOID) {
        LIST_PUSH(builder->impostors[BATCH_ELLIPSOIDS][roles],
                  ellipsoid_impostor(&exact->ellipsoid, material));
        return;
    }
    if (exact->base_radius == 0 && exact->cap_radius == 0)
        return;
    Impostor impostor = {.base_radius = (float)exact->base_radius,
                         .cap_radius = (float)exact->cap_radius,
                         .material = material,
                         .open = open};
    vec3_to_floats(exact->base, impostor.base);
    vec3_to_floats(exact->cap, impostor.cap);
    LIST_PUSH(builder->impostors[exact->kind == EXACT_SPHERE ? BATCH_SPHERES : BATCH_CONES][roles],
              impostor);
}

// `prototype` has the mesh, and what is known of it. `transform` is from the mesh's space.
static void place_mesh(Builder *builder, const Shape *shape, const Context *context,
                       Prototype prototype, Placement placement) {
    const Mesh *mesh = prototype.mesh;
    prototype.roles = roles_of(context->flags);
    prototype.mirrored = (affine_determinant(&placement.transform) < 0) !=
                         (shape_is_left_handed(shape) && !mesh->closed);
    const uintptr_t key[] = {(uintptr_t)mesh, (uintptr_t)shape->textures, context->flags,
                             prototype.mirrored};
    struct {
        Prototype *prototype;
        bool has_patterns;
    } *known = table_record(&builder->prototypes_by_mesh, key, sizeof key, sizeof *known);
    if (!known->prototype)
        known->has_patterns = materials_vary(shape, &context->look);
    if (!known->prototype || known->has_patterns) {
        if (mesh->textures)
            prototype.vertex_materials =
                materials_of_vertices(builder, mesh, shape, &context->look, &context->transform);
        known->prototype = ARENA_COPY(&builder->geometry->arena, prototype);
        LIST_PUSH(builder->prototypes, known->prototype);
    }
    if (prototype.is_endless)
        builder->vicinity =
            bounds_join(builder->vicinity, detail_vicinity(builder, &placement.transform));
    const Affine from_storage = affine_translation(mesh->origin);
    placement.transform = affine_then(&from_storage, &placement.transform);
    LIST_PUSH(known->prototype->placements, placement);
}

// Where a graded shape is wanted, in its own space.
static Bounds limit_of(const Shape *shape, const Context *context) {
    const Bounds bounds = shape->type->bounds(shape, &AFFINE_IDENTITY);
    if (!context->bounded)
        return bounds;
    if (context->bounded_transform == &context->transform)
        return node_limit_to_bound(context->bounded, bounds, &AFFINE_IDENTITY);
    const Affine back = affine_inverse(&context->transform);
    const Affine to_shape = affine_then(context->bounded_transform, &back);
    return node_limit_to_bound(context->bounded, bounds, &to_shape);
}

static CutWalk begin_solid(Builder *builder, const Node *node, const Context *context) {
    const Cut *cut = cut_find(builder, node, &context->transform, &context->look);
    return (CutWalk){cut, &context->transform,
                     .materials = cut->has_blends ? ARENA_NEW(&builder->geometry->arena, uint32_t,
                                                              cut->leaf_count)
                                                  : NULL};
}

static void add_shape(Builder *builder, const Shape *shape, const Context *context);

// Adds the shape as it is seen through its bounded_by, if it reaches beyond that.
static bool add_overflow(Builder *builder, const Shape *shape, const Context *context,
                         const Mesh *mesh) {
    if (!context->bounded || context->solid ||
        !bounds_is_endless(shape->type->bounds(shape, &AFFINE_IDENTITY)))
        return false;
    const Node *seen = bound_as_clip(builder, shape, mesh, &context->transform,
                                     context->bounded->bound, context->bounded_transform);
    if (!seen)
        return false;
    CutWalk solid = begin_solid(builder, seen, context);
    Context clipped = *context;
    clipped.solid = &solid;
    add_shape(builder, shape, &clipped);
    return true;
}

static void add_whole(Builder *builder, const Shape *shape, const Context *context,
                      uint32_t material) {
    const bool uv = look_needs_uv(&context->look, shape);
    const ExactShape exact =
        shape->type->exact && !builder->has_only_triangles && !(uv && shape->type != &SHAPE_PLANE)
            ? shape->type->exact(shape, &context->transform)
            : (ExactShape){.kind = EXACT_NONE};
    if (exact.kind != EXACT_NONE) {
        builder_add_exact(builder, &exact, shape->open, material, roles_of(context->flags));
        return;
    }
    if (context->look.relief) {
        Prototype relief = {.is_endless = bounds_is_endless(limit_of(shape, context))};
        relief.mesh = reliefs_mesh(builder, shape, &context->transform,
                                   !(context->flags & NODE_NO_IMAGE), &relief.prepared);
        place_mesh(builder, shape, context, relief, (Placement){context->transform, material});
        return;
    }
    const Bounds limit = shape->type->is_graded ? limit_of(shape, context) : EVERYWHERE;
    if (bounds_is_empty(limit))
        return;
    Prototype prototype = {.is_endless = shape->type->is_graded && bounds_is_endless(limit)};
    Placement placement = {context->transform, material};
    prototype.mesh =
        tessellate(builder, shape, uv, limit, &placement.transform, &prototype.prepared);
    if (!add_overflow(builder, shape, context, prototype.mesh))
        place_mesh(builder, shape, context, prototype, placement);
}

// Pieces face out of their solid, but a whole leaf faces out of itself even if it is inverted.
static uint32_t whole_material(Builder *builder, const Shape *shape, const Context *context) {
    Look look = context->look;
    if (context->solid && !look.relief)
        look = look_off_relief(builder, &look, context->solid->terrain);
    if (context->is_inverted && shape->type->field && look.inner.texture) {
        look.outer = context->look.inner;
        look.inner = context->look.outer;
    }
    return materials_find(builder, &look);
}

static void add_pieces(Builder *builder, const Shape *shape, const Context *context, size_t leaf) {
    const CutWalk *solid = context->solid;
    const Cut *cut = solid->cut;
    if (!cut->leaves[leaf].pieces && !cut->has_blends)
        return;
    const Look lent = look_off_relief(builder, &context->look, solid->terrain);
    const uint32_t own = materials_find(builder, &lent);
    if (cut->has_blends)
        solid->materials[leaf] = own;
    for (Piece *piece = cut->leaves[leaf].pieces; piece && roles_of(context->flags);
         piece = piece->next) {
        const uint32_t material =
            context->look.relief && !piece->is_borrowed ? materials_find(builder, &context->look)
            : piece->partner == leaf
                ? own
                : materials_blend(builder,
                                  (uint32_t[]){solid->materials[piece->partner], own, own});
        place_mesh(builder, shape, context,
                   (Prototype){piece->prepared.mesh, &piece->prepared, .hull = &cut->hull,
                               .is_endless = bounds_is_endless(cut->hull)},
                   (Placement){*solid->transform, material});
    }
}

static void add_shape(Builder *builder, const Shape *shape, const Context *context) {
    CutWalk *solid = context->solid;
    if (solid && shape->type == &SHAPE_TERRAIN)
        solid->terrain = shape;
    if (roles_of(context->flags) && (!solid || solid->cut->leaves[solid->next].is_whole))
        add_whole(builder, shape, context, whole_material(builder, shape, context));
    if (solid)
        add_pieces(builder, shape, context, solid->next++);
}

// A terrain's water is a plane with the land's own material, which tells the two apart by height.
static void add_relief(Builder *builder, const Shape *shape, const Context *parent) {
    Context context = *parent;
    context.look = look_on_relief(builder, &parent->look, shape, &parent->transform);
    add_shape(builder, shape, &context);
    const Water *water = terrain_water(shape);
    if (!water || context.flags & NODE_NO_IMAGE)
        return;
    const ExactShape plane = {
        EXACT_PLANE, affine_point(&context.transform, (Vec3){0, water->level, 0}),
        .cap = vec3_unit(vec3_cross(context.transform.z, context.transform.x))};
    builder_add_exact(builder, &plane, false, materials_find(builder, &context.look), ROLE_SEEN);
}

static void add_node(Builder *builder, const Node *node, const Context *parent);

static void add_copy(Builder *builder, const Copy *copy, const void *scatter_context) {
    Context context = *(const Context *)scatter_context;
    context.transform = copy->transform;
    context.tint = &copy->tint;
    context.flags |= copy->is_hidden ? NODE_NO_IMAGE : 0;
    context.look.outer.texture = crowd_tinted(builder, context.look.outer.texture, copy->tint);
    add_node(builder, copy->node, &context);
}

static void add_node(Builder *builder, const Node *node, const Context *parent) {
    Context context = *parent;
    context.flags |= node->flags & (NODE_DOUBLE_ILLUMINATE | NODE_HOLLOW | NODE_UV_MAPPING |
                                    (parent->heeds_absence ? NODE_ABSENCES : 0));
    context.is_inverted = node_is_inverted(node, parent->is_inverted);
    context.heeds_absence = node->light || node_heeds_absence(node, context.is_inverted);
    if (node->transform)
        context.transform = affine_then(node->transform, &parent->transform);
    context.look = look_inherit(builder, &parent->look, node, &parent->transform);
    if (context.tint && node->texture)
        context.look.outer.texture = crowd_tinted(builder, node->texture, *context.tint);
    if (node->bound) {
        context.bounded = node;
        context.bounded_transform = &context.transform;
    }
    if (node->light) {
        materials_add_light(builder, node->light, &context.look, &context.transform);
        context.solid = NULL; // its lamp is never cut
        context.is_inverted = false;
    }
    const bool begins_solid =
        !context.solid && appraisal_needs_cut(builder, node, &parent->transform, &context.look);
    if (builder->scene->fogs.count && !(context.flags & NODE_HOLLOW) && !context.solid &&
        (begins_solid || node->shape.type))
        builder->geometry->camera_in_solid |=
            appraisal_holds_eye(builder, node, &parent->transform);
    CutWalk solid;
    if (begins_solid) {
        solid = begin_solid(builder, node, &context);
        context.solid = &solid;
    }
    if (node->shape.type == &SHAPE_SCATTER)
        crowd_add(builder, &(Crowd){node->shape.parameters, &context.transform, &context.look,
                                    roles_of(context.flags), add_copy, &context});
    else if (node->shape.type && reliefs_takes(&node->shape))
        add_relief(builder, &node->shape, &context);
    else if (node->shape.type)
        add_shape(builder, &node->shape, &context);
    for (uint32_t i = 0; i < node->child_count; i++)
        add_node(builder, node->children[i], &context);
}

void builder_begin(Builder *builder) {
    builder->vicinity = bounds_empty();
    builder->materials.arena = builder->tessellations.arena = builder->prototypes_by_mesh.arena =
        builder->stand_ins.arena = &builder->geometry->arena;
    materials_begin(builder);
}

void builder_add(Builder *builder, const Node *node, unsigned flags) {
    const Context world = {.transform =
                               affine_translation(vec3_scale(builder->geometry->origin, -1)),
                           .flags = flags,
                           .heeds_absence = true};
    add_node(builder, node, &world);
}

void builder_free(Builder *builder) {
    table_free(&builder->materials);
    table_free(&builder->tessellations);
    table_free(&builder->prototypes_by_mesh);
    table_free(&builder->stand_ins);
    for (BatchKind kind = 0; kind < BATCH_MESH; kind++)
        for (unsigned roles = 0; roles < ROLE_COMBINATIONS; roles++)
            free(builder->impostors[kind][roles].items);
    for (size_t i = 0; i < builder->prototypes.count; i++)
        free(builder->prototypes.items[i]->placements.items);
    free(builder->prototypes.items);
}

// The nearest point of a grid whose step is a power of two, some sixteen times the camera's range.
static Vec3 origin_near(const Camera *camera) {
    const double range =
        camera->orthographic ? vec3_length(camera->right) : lesser(camera->range, 64);
    return detail_round(camera->location, 16 * range);
}

bool geometry_build(Geometry *geometry, const Scene *scene, PixelSize pixel, Cache *cache,
                    Stats *stats, Failure *failure) {
    *geometry = (Geometry){
        .origin = origin_near(&scene->camera), .seen = bounds_empty(), .casters = bounds_empty()};
    geometry->eye = vec3_sub(scene->camera.location, geometry->origin);
    Builder builder = {geometry, scene, pixel, cache, .stats = stats};
    builder_begin(&builder);
    // Scatters come last, when the land that may hide them is there.
    for (unsigned scatters = 0; scatters <= NODE_HOLDS_SCATTER; scatters += NODE_HOLDS_SCATTER)
        for (size_t i = 0; i < scene->nodes.count; i++)
            if ((scene->nodes.items[i]->flags & NODE_HOLDS_SCATTER) == scatters)
                builder_add(&builder, scene->nodes.items[i],
                            scene->preview.no_shadows ? NODE_NO_SHADOW : 0);
    batches_build(&builder);
    builder_free(&builder);
    return geometry->materials.count <= 1U << MATERIAL_BITS ||
           fail(failure, STATUS_SCENE, "the scene has more than %u different textures",
                (1U << MATERIAL_BITS) - 1);
}

void geometry_free(Geometry *geometry) {
    free(geometry->batches.items);
    free(geometry->planes.items);
    free(geometry->lights.items);
    free(geometry->materials.items);
    arena_free(&geometry->arena);
}
