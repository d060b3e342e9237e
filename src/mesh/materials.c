#include "mesh/materials.h"

#include "mesh/reliefs.h"
#include "shapes/terrain.h"

// Groups are numbered as they are met, so those within one have the numbers up to its `last`.
static LightGroup *open_group(Builder *builder, LightGroup *outer, bool sees_outer_lights) {
    static const char KEY[] = "the world's group";
    if (!outer)
        outer = table_record(&builder->materials, KEY, sizeof KEY, sizeof(LightGroup));
    LightGroup *group = ARENA_NEW(&builder->geometry->arena, LightGroup, 1), *world = outer;
    while (world->outer)
        world = world->outer;
    *group = (LightGroup){outer, .number = world->last + 1};
    group->outermost = sees_outer_lights ? outer->outermost : group->number;
    group->has_global_lights = outer == world ? sees_outer_lights : outer->has_global_lights;
    for (LightGroup *each = group; each; each = each->outer)
        each->last = group->number;
    return group;
}

Look look_inherit(Builder *builder, const Look *parent, const Node *node, const Affine *space) {
    Look look = *parent;
    if (node->texture) {
        look.outer = (PlacedTexture){node->texture, space};
        look.flags &= ~(unsigned)NODE_UV_MAPPING;
    }
    if (node->interior_texture)
        look.inner = (PlacedTexture){node->interior_texture, space};
    look.flags |= node->flags & (NODE_DOUBLE_ILLUMINATE | NODE_UV_MAPPING);
    if (node->flags & NODE_LIGHT_GROUP)
        look.group = open_group(builder, look.group, node->flags & NODE_GLOBAL_LIGHTS);
    return look;
}

Look look_on_relief(Builder *builder, const Look *look, const Shape *shape, const Affine *space) {
    const Affine to_relief = affine_inverse(space);
    Look placed = *look;
    placed.relief = shape;
    placed.hides_facets = !reliefs_is_jagged(builder, shape, space);
    placed.to_relief = table_intern(&builder->materials, &to_relief, sizeof to_relief);
    return placed;
}

Look look_off_relief(Builder *builder, const Look *look, const Shape *terrain) {
    Look lent = {look->outer, look->inner, look->group, .flags = look->flags};
    if (terrain && terrain_shows_cover(terrain, look->outer.texture)) {
        const Pigment rock = {.color.rgb = ((const Terrain *)terrain->parameters)->cover.rock};
        Texture texture = *look->outer.texture;
        texture.pigment = table_intern(&builder->materials, &rock, sizeof rock);
        lent.outer.texture = table_intern(&builder->materials, &texture, sizeof texture);
    }
    return lent;
}

static bool needs_uv(const Look *look, const Texture *texture) {
    return texture && !texture_is_uniform(texture) &&
           (look->flags & NODE_UV_MAPPING || texture_traits(texture).needs & NEEDS_UV);
}

bool look_needs_uv(const Look *look, const Shape *shape) {
    bool needs = needs_uv(look, look->outer.texture) || needs_uv(look, look->inner.texture);
    // A given mesh always has what coordinates it was given.
    for (size_t i = 0; shape->textures && shape->type != &SHAPE_MESH && i < shape->textures->count;
         i++)
        needs |= needs_uv(look, shape->textures->items[i]);
    return needs;
}

static uint32_t number_of(Builder *builder, Surface surface) {
    uint32_t *number =
        table_record(&builder->materials, &surface, sizeof surface, sizeof(uint64_t));
    if (*number == 0) {
        *number = (uint32_t)builder->geometry->materials.count;
        LIST_PUSH(builder->geometry->materials, surface);
    }
    return *number;
}

static uint32_t find_side(Builder *builder, const Look *look, PlacedTexture placed,
                          uint32_t inner) {
    Surface surface = {.texture = placed.texture,
                       .group = look->group,
                       .relief = look->relief,
                       .to_relief = look->to_relief,
                       .hides_facets = look->hides_facets,
                       .inner = inner,
                       .double_illuminate = (look->flags & NODE_DOUBLE_ILLUMINATE) != 0};
    if (!texture_is_uniform(placed.texture)) {
        const Affine to_texture = affine_inverse(placed.space);
        surface.in_uv = (look->flags & NODE_UV_MAPPING) != 0;
        if (!surface.in_uv)
            surface.to_texture = table_intern(&builder->materials, &to_texture, sizeof to_texture);
    }
    return number_of(builder, surface);
}

uint32_t materials_find(Builder *builder, const Look *look) {
    if (!look->outer.texture)
        return 0;
    return find_side(builder, look, look->outer,
                     look->inner.texture ? find_side(builder, look, look->inner, 0) : 0);
}

uint32_t materials_blend(Builder *builder, const uint32_t corners[3]) {
    if (corners[0] == corners[1] && corners[0] == corners[2])
        return corners[0];
    Surface blend = {.corners = {corners[0], corners[1], corners[2]}};
    blend.group = builder->geometry->materials.items[corners[0]].group;
    blend.double_illuminate = builder->geometry->materials.items[corners[0]].double_illuminate;
    return number_of(builder, blend);
}

const uint32_t *materials_of_vertices(Builder *builder, const Mesh *mesh, const Shape *shape,
                                      const Look *look, const Affine *space) {
    uint32_t *numbers = ARENA_NEW(&builder->geometry->arena, uint32_t, mesh->vertex_count);
    uint32_t *listed = memory_new(shape->textures->count + 1, sizeof *listed);
    Look own = *look;
    listed[0] = materials_find(builder, look);
    for (size_t i = 0; i < shape->textures->count; i++) {
        own.outer = (PlacedTexture){shape->textures->items[i], space};
        listed[i + 1] = materials_find(builder, &own);
    }
    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        const uint32_t *textures = mesh->textures + first;
        if (!textures[0] && !textures[1] && !textures[2])
            continue;
        const uint32_t corners[] = {listed[textures[0]], listed[textures[1]], listed[textures[2]]};
        const uint32_t number = materials_blend(builder, corners);
        for (uint32_t i = 0; i < 3; i++)
            numbers[first + i] = number | i << MATERIAL_BITS;
    }
    free(listed);
    return numbers;
}

bool materials_vary(const Shape *shape, const Look *look) {
    if (!shape->textures)
        return false;
    // Other shapes blend the object's texture with their own.
    bool varies = shape->type != &SHAPE_MESH || look->group || look->inner.texture;
    for (size_t i = 0; i < shape->textures->count && !varies; i++)
        varies = !texture_is_uniform(shape->textures->items[i]);
    return varies;
}

void materials_begin(Builder *builder) {
    Geometry *geometry = builder->geometry;
    const Sky *sky = &builder->scene->sky;
    static const Finish NO_FINISH = {.brilliance = 1};
    LIST_PUSH(geometry->materials, (Surface){0});
    const Texture top = {.pigment = sky->count ? sky->layers[sky->count - 1]
                                               : ARENA_NEW(&geometry->arena, Pigment, 1),
                         .finish = &NO_FINISH};
    LIST_PUSH(geometry->materials,
              (Surface){ARENA_COPY(&geometry->arena, top), .to_texture = &AFFINE_IDENTITY});
}

void materials_add_light(Builder *builder, const Light *light, const Look *look,
                         const Affine *space) {
    if (builder->scene->preview.unlit)
        return;
    Light placed = light_transform(light, space);
    placed.group = look->group;
    if (light->projector) {
        Arena *arena = &builder->geometry->arena;
        Affine to_scene = *space;
        to_scene.origin = vec3_add(to_scene.origin, builder->geometry->origin);
        const Node holder = {.children = &light->projector,
                             .child_count = 1,
                             .transform = ARENA_COPY(arena, to_scene)};
        placed.projector = ARENA_COPY(arena, holder);
    }
    if (builder->scene->preview.no_areas)
        placed.area.counts[0] = placed.area.counts[1] = 1;
    LIST_PUSH(builder->geometry->lights, placed);
}
