#include <stdlib.h>

#include "shapes/blob.h"
#include "shapes/bounds.h"

enum { LEAF_SIZE = 4 };

static int compare_along(const void *a, const void *b, void *axis) {
    const Vec3 gap = vec3_sub(bounds_center(((const Component *)a)->bounds),
                              bounds_center(((const Component *)b)->bounds));
    const double along = vec3_dot(gap, *(const Vec3 *)axis);
    return (along > 0) - (along < 0);
}

static void build(Bounds *boxes, size_t node, Component *components, size_t count) {
    boxes[node] = bounds_empty();
    Bounds centers = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        boxes[node] = bounds_join(boxes[node], components[i].bounds);
        centers = bounds_with(centers, bounds_center(components[i].bounds));
    }
    if (count <= LEAF_SIZE)
        return;
    const Vec3 size = bounds_size(centers);
    Vec3 axis = size.x > greater(size.y, size.z) ? AFFINE_IDENTITY.x
                : size.y > size.z                ? AFFINE_IDENTITY.y
                                                 : AFFINE_IDENTITY.z;
    qsort_r(components, count, sizeof *components, compare_along, &axis);
    build(boxes, 2 * node, components, count / 2);
    build(boxes, 2 * node + 1, components + count / 2, count - count / 2);
}

void blob_index(Blob *blob, Component *components, size_t count, Arena *arena) {
    Bounds *boxes = ARENA_NEW(arena, Bounds, 4 * count / LEAF_SIZE + 2);
    build(boxes, 1, components, count);
    blob->components = components;
    blob->count = count;
    blob->boxes = boxes;
}

void blob_visit(const Blob *blob, Bounds box, ComponentVisitor *visit, void *context) {
    struct Subtree {
        size_t node, first, count;
    } stack[64], *top = stack;
    *top++ = (struct Subtree){1, 0, blob->count};
    while (top > stack) {
        const struct Subtree tree = *--top;
        if (!bounds_touch(&blob->boxes[tree.node], &box))
            continue;
        if (tree.count > LEAF_SIZE) {
            const size_t half = tree.count / 2;
            *top++ = (struct Subtree){2 * tree.node + 1, tree.first + half, tree.count - half};
            *top++ = (struct Subtree){2 * tree.node, tree.first, half};
            continue;
        }
        for (size_t i = tree.first; i < tree.first + tree.count; i++)
            if (bounds_touch(&blob->components[i].bounds, &box))
                visit(context, &blob->components[i]);
    }
}
