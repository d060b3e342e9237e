// Numbers the distinct ways that surfaces look.
#include "mesh/builder.h"

static uint32_t number_of(Builder *builder, Surface surface) {
    uint32_t *number =
        table_record(&builder->materials, &surface, sizeof surface, sizeof(uint64_t));
    if (*number == 0) {
        *number = (uint32_t)builder->geometry->materials.count;
        LIST_PUSH(builder->geometry->materials, surface);
    }
    return *number;
}

uint32_t materials_find(Builder *builder, const Texture *texture, const Affine *space,
                        unsigned flags) {
    Surface surface = {.texture = texture,
                       .double_illuminate = (flags & NODE_DOUBLE_ILLUMINATE) != 0};
    if (pigment_kind(texture->pigment) != PATTERN_PLAIN) {
        const Affine to_camera = affine_then(&texture->pigment->pattern->placement, space);
        const Affine to_pattern = affine_inverse(&to_camera);
        surface.to_pattern = table_intern(&builder->materials, &to_pattern, sizeof to_pattern);
    }
    return number_of(builder, surface);
}

const uint32_t *materials_of_vertices(Builder *builder, const Mesh *mesh, const Affine *space,
                                      unsigned flags) {
    uint32_t *numbers = ARENA_NEW(&builder->geometry->arena, uint32_t, mesh->vertex_count);
    for (uint32_t first = 0; first < mesh->vertex_count; first += 3) {
        const Texture *const *textures = mesh->textures + first;
        if (!textures[0])
            continue;
        Surface blend = {0};
        for (int i = 0; i < 3; i++)
            blend.corners[i] = i && textures[i] == textures[0]
                                   ? blend.corners[0]
                                   : materials_find(builder, textures[i], space, flags);
        const bool uniform =
            blend.corners[0] == blend.corners[1] && blend.corners[0] == blend.corners[2];
        const uint32_t number = uniform ? blend.corners[0] : number_of(builder, blend);
        for (uint32_t i = 0; i < 3; i++)
            numbers[first + i] = number | i << MATERIAL_BITS;
    }
    return numbers;
}

bool materials_have_patterns(const Mesh *mesh) {
    for (uint32_t i = 0; mesh->textures && i < mesh->vertex_count; i++)
        if (mesh->textures[i] && pigment_kind(mesh->textures[i]->pigment) != PATTERN_PLAIN)
            return true;
    return false;
}
