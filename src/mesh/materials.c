#include "mesh/materials.h"

Look look_inherit(Builder *builder, const Look *parent, const Node *node, const Affine *space) {
    (void)builder;
    Look look = *parent;
    look.flags |= node->flags & NODE_DOUBLE_ILLUMINATE;
    if (node->texture) {
        look.texture = node->texture;
        look.texture_space = space;
    }
    return look;
}

bool look_needs_uv(const Look *look, const Shape *shape) {
    (void)shape;
    return look->flags & NODE_UV_MAPPING;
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

uint32_t materials_find(Builder *builder, const Look *look) {
    const Texture *texture = look->texture;
    if (!texture)
        return 0;
    Surface surface = {.texture = texture,
                       .double_illuminate = (look->flags & NODE_DOUBLE_ILLUMINATE) != 0};
    if (!pigment_is_plain(texture->pigment)) {
        const Affine back = affine_inverse(look->texture_space);
        const Affine to_pattern = affine_then(&back, &texture->pigment->pattern->to_pattern);
        surface.to_pattern = table_intern(&builder->materials, &to_pattern, sizeof to_pattern);
    }
    return number_of(builder, surface);
}

uint32_t materials_blend(Builder *builder, const uint32_t corners[3]) {
    if (corners[0] == corners[1] && corners[0] == corners[2])
        return corners[0];
    return number_of(builder, (Surface){.corners = {corners[0], corners[1], corners[2]}});
}

const uint32_t *materials_of_vertices(Builder *builder, const Mesh *mesh, const Shape *shape,
                                      const Look *look, const Affine *space) {
    uint32_t *numbers = ARENA_NEW(&builder->geometry->arena, uint32_t, mesh->vertex_count);
    uint32_t *listed = memory_new(shape->textures->count + 1, sizeof *listed);
    Look own = *look;
    own.texture_space = space;
    for (size_t i = 0; i < shape->textures->count; i++) {
        own.texture = shape->textures->items[i];
        listed[i + 1] = materials_find(builder, &own);
    }
    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        const uint32_t *textures = mesh->textures + first;
        if (!textures[0] && !textures[1] && !textures[2])
            continue;
        uint32_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = textures[i] ? listed[textures[i]] : materials_find(builder, look);
        const uint32_t number = materials_blend(builder, corners);
        for (uint32_t i = 0; i < 3; i++)
            numbers[first + i] = number | i << MATERIAL_BITS;
    }
    free(listed);
    return numbers;
}

bool materials_vary(const Shape *shape, const Look *look) {
    (void)look;
    if (shape->textures && shape->type != &SHAPE_MESH) // a blend may take in the object's own
        return true;
    for (size_t i = 0; shape->textures && i < shape->textures->count; i++)
        if (!pigment_is_plain(shape->textures->items[i]->pigment))
            return true;
    return false;
}

void materials_begin(Builder *builder) {
    Geometry *geometry = builder->geometry;
    const Sky *sky = &builder->scene->sky;
    LIST_PUSH(geometry->materials, (Surface){0});
    geometry->first_sky_material = (uint32_t)geometry->materials.count;
    for (size_t i = 0; i < sky->count; i++) {
        const Texture texture = {.pigment = sky->layers[i],
                                 .finish = ARENA_NEW(&geometry->arena, Finish, 1)};
        Surface surface = {.texture = ARENA_COPY(&geometry->arena, texture)};
        if (!pigment_is_plain(texture.pigment)) {
            const Affine to_pattern = texture.pigment->pattern->to_pattern;
            surface.to_pattern = ARENA_COPY(&geometry->arena, to_pattern);
        }
        LIST_PUSH(geometry->materials, surface);
    }
}

void materials_add_light(Builder *builder, const Light *light, const Look *look,
                         const Affine *space) {
    (void)look;
    if (builder->scene->preview.unlit)
        return;
    Light placed = light_transform(light, space);
    if (builder->scene->preview.no_areas)
        placed.area.counts[0] = placed.area.counts[1] = 1;
    LIST_PUSH(builder->geometry->lights, placed);
}
