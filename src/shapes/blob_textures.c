// Each component's texture counts in proportion to the size of its field. A triangle can blend
// only three, so it takes those that count the most over its corners.
#include <stdlib.h>

#include "shapes/blob.h"

enum { MAX_SHARES = 8 };

typedef struct {
    uint32_t texture;
    float weight;
} Share;

// The heaviest first. Those not in use weigh nothing.
typedef struct {
    Share shares[MAX_SHARES];
} Blend;

typedef struct {
    Vec3 point;
    Blend *blend;
} Weighing;

static void blend_add(Blend *blend, Share share) {
    Share *slot = blend->shares;
    while (slot->texture != share.texture && slot->weight > 0 &&
           slot < &blend->shares[MAX_SHARES - 1])
        slot++;
    if (slot->texture == share.texture)
        share.weight += slot->weight;
    else if (share.weight <= slot->weight)
        return;
    for (; slot > blend->shares && slot[-1].weight < share.weight; slot--)
        *slot = slot[-1];
    *slot = share;
}

static float blend_weight(const Blend *blend, Share wanted) {
    for (int i = 0; i < MAX_SHARES && wanted.weight > 0; i++)
        if (blend->shares[i].texture == wanted.texture)
            return blend->shares[i].weight;
    return 0;
}

static void weigh(void *context, const Component *component) {
    const Weighing *weighing = context;
    const double density =
        component_density(component, component_distance(component, weighing->point));
    blend_add(weighing->blend, (Share){component->texture, (float)fabs(density)});
}

static void add_triangle(Mesh *textured, const Mesh *mesh, const uint32_t corners[3],
                         const Blend *blends) {
    Blend whole = blends[corners[0]];
    for (int corner = 1; corner < 3; corner++)
        for (int i = 0; i < MAX_SHARES && blends[corners[corner]].shares[i].weight > 0; i++)
            blend_add(&whole, blends[corners[corner]].shares[i]);
    const uint32_t first = textured->vertex_count;
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t from = corners[corner], to = textured->vertex_count++;
        memcpy(textured->positions[to], mesh->positions[from], sizeof *mesh->positions);
        memcpy(textured->normals[to], mesh->normals[from], sizeof *mesh->normals);
        textured->textures[to] = whole.shares[whole.shares[corner].weight > 0 ? corner : 0].texture;
        const float a = blend_weight(&blends[from], whole.shares[0]),
                    b = blend_weight(&blends[from], whole.shares[1]),
                    sum = a + b + blend_weight(&blends[from], whole.shares[2]);
        textured->weights[to][0] = sum > 0 ? a / sum : 1;
        textured->weights[to][1] = sum > 0 ? b / sum : 0;
    }
    mesh_add_triangle(textured, first, first + 1, first + 2);
}

Mesh *blob_texture_mesh(const Blob *blob, const Mesh *mesh, Arena *arena) {
    Blend *blends = memory_new(mesh->vertex_count, sizeof *blends);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Weighing weighing = {mesh_position(mesh, i), &blends[i]};
        blob_visit(blob, (Bounds){weighing.point, weighing.point}, weigh, &weighing);
    }
    const size_t vertices = 3 * (size_t)mesh->triangle_count;
    Mesh *textured = mesh_new(arena, mesh->origin, vertices, mesh->triangle_count, true);
    textured->closed = mesh->closed;
    textured->textures = ARENA_NEW(arena, uint32_t, vertices);
    textured->weights = arena_new(arena, vertices, sizeof *textured->weights);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        add_triangle(textured, mesh, mesh->triangles[i], blends);
    free(blends);
    return textured;
}
