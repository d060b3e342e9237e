// Finds what lies in a view without looking at everything. Items are put in an order that keeps
// neighbours together, and a complete binary tree of boxes is laid over runs of them.
#pragma once

#include <cglm/types.h>
#include <stdint.h>

#include "base/list.h"
#include "base/vector.h"

typedef struct {
    vec3 corners[2]; // low, high
} Aabb;

typedef struct {
    const Aabb *nodes; // node 1 is the root, and node i has the children 2i and 2i + 1
    uint32_t leaves;   // a power of two
    uint32_t leaf_size, count;
} Clusters;

typedef struct {
    uint32_t first, count;
} Run;

typedef LIST(Run) Runs;

typedef Aabb ItemBox(const void *context, const void *item);

// Reorders the items.
Clusters clusters_build(Arena *arena, void *items, size_t count, size_t item_size,
                        uint32_t leaf_size, ItemBox *box_of, const void *context);
// Leaves them as they are.
Clusters clusters_over(Arena *arena, const void *items, size_t count, size_t item_size,
                       uint32_t leaf_size, ItemBox *box_of, const void *context);
Bounds clusters_bounds(const Clusters *clusters);
Bounds clusters_node_bounds(const Clusters *clusters, uint32_t node);
// The items below a node.
Run clusters_node_run(const Clusters *clusters, uint32_t node);

// Sets `runs` to the items that may lie within the planes, as glm_frustum_planes gives them.
void clusters_select(const Clusters *clusters, vec4 planes[6], Runs *runs);
// Whether there are any.
bool clusters_touch(const Clusters *clusters, vec4 planes[6]);

static inline Aabb aabb_from(Bounds bounds) {
    Aabb box;
    vec3_to_floats(bounds.low, box.corners[0]);
    vec3_to_floats(bounds.high, box.corners[1]);
    return box;
}

static inline Aabb aabb_join(Aabb a, Aabb b) {
    for (int i = 0; i < 3; i++) {
        a.corners[0][i] = a.corners[0][i] < b.corners[0][i] ? a.corners[0][i] : b.corners[0][i];
        a.corners[1][i] = a.corners[1][i] > b.corners[1][i] ? a.corners[1][i] : b.corners[1][i];
    }
    return a;
}
