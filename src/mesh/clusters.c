#include "mesh/clusters.h"

#include <cglm/box.h>
#include <string.h>

enum { AXIS_BITS = 10, CELLS = 1 << AXIS_BITS, FEWEST_LEAVES = 128 };

typedef struct {
    uint32_t key, index;
} Entry;

typedef struct {
    vec3 *centers;
    Entry *spare;
    uint32_t leaf_size;
} Sorting;

// Puts two zeros after each of ten bits.
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

// Gives each entry its place on the Z-order curve through the cube around them all. False if they
// are all at one point.
static bool assign_keys(const Sorting *sorting, Entry *entries, size_t count) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = bounds_with(bounds, vec3_from_floats(sorting->centers[entries[i].index]));
    const Vec3 size = bounds_size(bounds);
    const double scale = CELLS / greater(size.x, greater(size.y, size.z));
    if (!isnormal(scale))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Vec3 center = vec3_from_floats(sorting->centers[entries[i].index]);
        const Vec3 cell = vec3_scale(vec3_sub(center, bounds.low), scale);
        entries[i].key = spread((uint32_t)clamp(cell.x, 0, CELLS - 1)) |
                         spread((uint32_t)clamp(cell.y, 0, CELLS - 1)) << 1 |
                         spread((uint32_t)clamp(cell.z, 0, CELLS - 1)) << 2;
    }
    return true;
}

static void radix_pass(const Entry *from, Entry *to, size_t count, int shift) {
    uint32_t starts[CELLS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % CELLS + 1]++;
    for (size_t i = 1; i < CELLS; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % CELLS]++] = from[i];
}

// One distant item can leave all the others in a single cell, so crowded cells are sorted again.
static void sort(const Sorting *sorting, Entry *entries, size_t count) {
    if (count <= sorting->leaf_size || !assign_keys(sorting, entries, count))
        return;
    radix_pass(entries, sorting->spare, count, 0);
    radix_pass(sorting->spare, entries, count, AXIS_BITS);
    radix_pass(entries, sorting->spare, count, 2 * AXIS_BITS);
    memcpy(entries, sorting->spare, count * sizeof *entries);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && entries[end].key == entries[start].key)
            end++;
        if (end - start < count)
            sort(sorting, entries + start, end - start);
    }
}

static void reorder(char *items, size_t count, size_t item_size, uint32_t leaf_size,
                    ItemBox *box_of, const void *context) {
    Entry *entries = memory_resize(NULL, 2 * count, sizeof *entries);
    // The centres are done with before the items are copied, so one allocation serves for both.
    char *scratch = memory_resize(NULL, count, item_size > sizeof(vec3) ? item_size : sizeof(vec3));
    const Sorting sorting = {(vec3 *)scratch, entries + count, leaf_size};
    for (size_t i = 0; i < count; i++) {
        Aabb box = box_of(context, items + i * item_size);
        glm_aabb_center(box.corners, sorting.centers[i]);
        entries[i] = (Entry){0, (uint32_t)i};
    }
    sort(&sorting, entries, count);
    memcpy(scratch, items, count * item_size);
    for (size_t i = 0; i < count; i++)
        memcpy(items + i * item_size, scratch + entries[i].index * item_size, item_size);
    free(scratch);
    free(entries);
}

Clusters clusters_build(Arena *arena, void *items, size_t count, size_t item_size,
                        uint32_t leaf_size, ItemBox *box_of, const void *context) {
    // A few large items need close boxes more than they need few of them.
    while (leaf_size > 1 && count < (size_t)leaf_size * FEWEST_LEAVES)
        leaf_size /= 2;
    if (count > leaf_size)
        reorder(items, count, item_size, leaf_size, box_of, context);
    return clusters_over(arena, items, count, item_size, leaf_size, box_of, context);
}

Clusters clusters_over(Arena *arena, const void *items, size_t count, size_t item_size,
                       uint32_t leaf_size, ItemBox *box_of, const void *context) {
    size_t leaves = 1;
    while (leaves * leaf_size < count)
        leaves *= 2;
    Aabb *nodes = ARENA_NEW(arena, Aabb, 2 * leaves);
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        Aabb box = aabb_from(bounds_empty());
        for (size_t i = leaf * leaf_size; i < (leaf + 1) * leaf_size && i < count; i++)
            box = aabb_join(box, box_of(context, (const char *)items + i * item_size));
        nodes[leaves + leaf] = box;
    }
    for (size_t node = leaves - 1; node > 0; node--)
        nodes[node] = aabb_join(nodes[2 * node], nodes[2 * node + 1]);
    return (Clusters){nodes, (uint32_t)leaves, leaf_size, (uint32_t)count};
}

Bounds clusters_node_bounds(const Clusters *clusters, uint32_t node) {
    const Aabb *box = &clusters->nodes[node];
    return (Bounds){vec3_from_floats(box->corners[0]), vec3_from_floats(box->corners[1])};
}

Bounds clusters_bounds(const Clusters *clusters) {
    return clusters_node_bounds(clusters, 1);
}

Run clusters_node_run(const Clusters *clusters, uint32_t node) {
    size_t size = clusters->leaf_size;
    for (; node < clusters->leaves; node *= 2)
        size *= 2;
    const uint32_t first = (node - clusters->leaves) * clusters->leaf_size,
                   rest = first < clusters->count ? clusters->count - first : 0;
    return (Run){first, rest < size ? rest : (uint32_t)size};
}

// With no `runs`, stops at the first leaf that it finds.
static bool visit(const Clusters *clusters, uint32_t node, vec4 planes[6], Runs *runs) {
    Aabb box = clusters->nodes[node];
    if (box.corners[0][0] > box.corners[1][0] || !glm_aabb_frustum(box.corners, planes))
        return false;
    if (node < clusters->leaves)
        return visit(clusters, 2 * node, planes, runs) ||
               visit(clusters, 2 * node + 1, planes, runs);
    if (!runs)
        return true;
    const Run run = clusters_node_run(clusters, node);
    if (runs->count == 0 || LIST_LAST(*runs).first + LIST_LAST(*runs).count != run.first)
        LIST_PUSH(*runs, (Run){run.first, 0});
    LIST_LAST(*runs).count += run.count;
    return false;
}

void clusters_select(const Clusters *clusters, vec4 planes[6], Runs *runs) {
    runs->count = 0;
    visit(clusters, 1, planes, runs);
}

bool clusters_touch(const Clusters *clusters, vec4 planes[6]) {
    return visit(clusters, 1, planes, NULL);
}
