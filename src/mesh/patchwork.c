#include "mesh/patchwork.h"

#include <string.h>

uint64_t patchwork_edge(const Patchwork *work, uint32_t from, uint32_t to) {
    return work->vertices.items[from].place + work->vertices.items[to].place;
}

uint32_t patchwork_add_vertex(Patchwork *work, PatchVertex vertex) {
    vertex.position = vec3_add(vertex.position, vec3_all(0)); // turns -0 into 0
    vertex.place = DIGEST_ADD(0, vertex.position);
    LIST_PUSH(work->vertices, vertex);
    return (uint32_t)work->vertices.count - 1;
}

static void mix(float *values, const float *others, size_t count, double share) {
    for (size_t i = 0; i < count; i++)
        values[i] = (float)lerp(values[i], others[i], share);
}

static uint32_t add_mix(Patchwork *work, uint32_t from, uint32_t to, double share, Vec3 position) {
    PatchVertex vertex = work->vertices.items[from];
    const PatchVertex *other = &work->vertices.items[to];
    vertex.position = position;
    mix(vertex.normal, other->normal, COUNT_OF(vertex.normal), share);
    mix(vertex.uv, other->uv, COUNT_OF(vertex.uv), share);
    mix(vertex.weights, other->weights, COUNT_OF(vertex.weights), share);
    return patchwork_add_vertex(work, vertex);
}

static uint32_t *bucket_of(const Patchwork *work, uint64_t edge) {
    return &work->buckets[edge & (work->bucket_count - 1)];
}

static void link_split(Patchwork *work, size_t index) {
    uint32_t *bucket = bucket_of(work, work->splits.items[index].edge);
    work->splits.items[index].next = *bucket;
    *bucket = (uint32_t)index + 1;
}

static void record_split(Patchwork *work, uint32_t from, uint32_t to, uint32_t middle,
                         double share) {
    if (2 * work->splits.count >= work->bucket_count) {
        free(work->buckets);
        work->bucket_count = work->bucket_count ? 4 * work->bucket_count : 256;
        work->buckets = memory_new(work->bucket_count, sizeof *work->buckets);
        for (size_t i = 0; i < work->splits.count; i++)
            link_split(work, i);
    }
    LIST_PUSH(work->splits, (Split){patchwork_edge(work, from, to), from, to, middle, 0, share});
    link_split(work, work->splits.count - 1);
}

uint32_t patchwork_split(Patchwork *work, uint32_t from, uint32_t to, double share, Vec3 position) {
    const uint32_t middle = add_mix(work, from, to, share, position);
    record_split(work, from, to, middle, share);
    return middle;
}

static const Split *find_split(const Patchwork *work, uint32_t from, uint32_t to) {
    const uint64_t edge = patchwork_edge(work, from, to);
    uint32_t next = work->buckets ? *bucket_of(work, edge) : 0;
    while (next && work->splits.items[next - 1].edge != edge)
        next = work->splits.items[next - 1].next;
    return next ? &work->splits.items[next - 1] : NULL;
}

// A vertex, and how far along some edge it is.
typedef struct {
    uint32_t vertex;
    double share;
} Stop;

// Across a crease the edge has other vertices, and needs its own in the middle.
static Stop middle_of(Patchwork *work, const Split *split, uint32_t from, uint32_t to) {
    const PatchVertex *vertices = work->vertices.items;
    const double share =
        vertices[from].place == vertices[split->from].place ? split->share : 1 - split->share;
    if ((from == split->to && to == split->from) || (from == split->from && to == split->to))
        return (Stop){split->middle, share};
    return (Stop){add_mix(work, from, to, share, vertices[split->middle].position), share};
}

static Stop stop_between(Patchwork *work, Stop from, Stop to, double share, double slack) {
    const Split *split = find_split(work, from.vertex, to.vertex);
    if (!split) {
        const double along = (share - from.share) / (to.share - from.share);
        const PatchVertex *vertices = work->vertices.items;
        const Vec3 position =
            vec3_lerp(vertices[from.vertex].position, vertices[to.vertex].position, along);
        return (Stop){patchwork_split(work, from.vertex, to.vertex, along, position), share};
    }
    Stop middle = middle_of(work, split, from.vertex, to.vertex);
    middle.share = lerp(from.share, to.share, middle.share);
    if (fabs(middle.share - share) <= slack)
        return middle;
    const Stop near = share < middle.share ? from : to, far = share < middle.share ? to : from;
    const Stop found = stop_between(work, share < middle.share ? near : middle,
                                    share < middle.share ? middle : near, share, slack);
    // The new edge from there to the far end passes through the middle.
    if (!find_split(work, found.vertex, far.vertex))
        record_split(work, found.vertex, far.vertex, middle.vertex,
                     (middle.share - found.share) / (far.share - found.share));
    return found;
}

uint32_t patchwork_vertex_on(Patchwork *work, uint32_t from, uint32_t to, double share,
                             double slack) {
    if (!(share > slack) || share >= 1 - slack)
        return share > 0.5 ? to : from;
    return stop_between(work, (Stop){from, 0}, (Stop){to, 1}, share, slack).vertex;
}

// If any of its edges has been split, divides the scrap at the longest of them.
static bool follow_split(Patchwork *work, Scrap *scrap, Scrap *rest) {
    const Split *longest = NULL;
    double length = -1;
    int edge = 0;
    for (int i = 0; i < 3; i++) {
        const Split *split = find_split(work, scrap->corners[i], scrap->corners[(i + 1) % 3]);
        if (!split)
            continue;
        const Vec3 span = vec3_sub(work->vertices.items[split->to].position,
                                   work->vertices.items[split->from].position);
        if (vec3_dot(span, span) > length) {
            length = vec3_dot(span, span);
            longest = split;
            edge = i;
        }
    }
    if (!longest)
        return false;
    *rest = *scrap;
    rest->corners[edge] = scrap->corners[(edge + 1) % 3] =
        middle_of(work, longest, rest->corners[edge], rest->corners[(edge + 1) % 3]).vertex;
    return true;
}

void patchwork_settle(Patchwork *work) {
    // No split is followed by more than a few scraps, unless triangles are degenerate or folded
    // onto each other. Those could go on dividing each other for ever.
    size_t allowance = 8 * work->splits.count;
    for (size_t i = 0; i < work->scraps.count; i++)
        for (Scrap rest; allowance && follow_split(work, &work->scraps.items[i], &rest);
             allowance--)
            LIST_PUSH(work->scraps, rest);
    free(work->buckets);
    free(work->splits.items);
    *work = (Patchwork){.vertices = work->vertices, .scraps = work->scraps};
}

PatchworkMark patchwork_mark(const Patchwork *work) {
    return (PatchworkMark){work->vertices.count, work->scraps.count, work->splits.count};
}

void patchwork_undo(Patchwork *work, PatchworkMark mark) {
    for (; work->splits.count > mark.splits; work->splits.count--)
        *bucket_of(work, LIST_LAST(work->splits).edge) = LIST_LAST(work->splits).next;
    work->vertices.count = mark.vertices;
    work->scraps.count = mark.scraps;
}

static uint32_t copy_vertex(Mesh *mesh, const PatchVertex *vertex) {
    const uint32_t index =
        mesh_add_vertex(mesh, vertex->position, vec3_from_floats(vertex->normal));
    if (mesh->uvs)
        memcpy(mesh->uvs[index], vertex->uv, sizeof vertex->uv);
    if (mesh->weights)
        memcpy(mesh->weights[index], vertex->weights, sizeof vertex->weights);
    return index;
}

static bool has_blends(const Mesh *mesh) {
    for (uint32_t i = 0; mesh->textures && i < mesh->vertex_count; i++)
        if (mesh->textures[i] != mesh->textures[i - i % 3])
            return true;
    return false;
}

Mesh *patchwork_mesh(const Patchwork *work, const Mesh *source, Vec3 origin, Arena *arena) {
    const size_t corners = 3 * work->scraps.count;
    if (corners == 0)
        return NULL;
    const size_t most =
        source->textures || corners < work->vertices.count ? corners : work->vertices.count;
    Mesh *mesh = mesh_new(arena, origin, most, work->scraps.count, source->normals);
    mesh->uvs = source->uvs ? arena_new(arena, most, sizeof *mesh->uvs) : NULL;
    mesh->weights = has_blends(source) ? arena_new(arena, most, sizeof *mesh->weights) : NULL;
    mesh->textures = source->textures ? ARENA_NEW(arena, uint32_t, most) : NULL;
    uint32_t *numbers = memory_new(work->vertices.count, sizeof *numbers); // one more than each
    for (const Scrap *scrap = work->scraps.items; mesh->triangle_count < work->scraps.count;
         scrap++) {
        uint32_t *triangle = mesh->triangles[mesh->triangle_count++];
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t *number = &numbers[scrap->corners[i]];
            if (!*number || mesh->textures)
                *number = 1 + copy_vertex(mesh, &work->vertices.items[scrap->corners[i]]);
            triangle[i] = *number - 1;
            if (mesh->textures)
                mesh->textures[triangle[i]] = source->textures[scrap->source + i];
        }
    }
    free(numbers);
    return mesh;
}

void patchwork_free(Patchwork *work) {
    free(work->vertices.items);
    free(work->scraps.items);
    free(work->splits.items);
    free(work->buckets);
    *work = (Patchwork){0};
}
