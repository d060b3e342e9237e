#include "shapes/box_tree.h"

#include <stdlib.h>

#include "shapes/bounds.h"

typedef struct {
    double center[3];
    uint32_t item;
} Entry;

typedef struct {
    const BoxTree *tree;
    BoxOfItem *box_of;
    const void *context;
    Entry *entries;
} Filling;

BoxTree box_tree_reserve(Arena *arena, size_t count) {
    return (BoxTree){(uint32_t)count, ARENA_NEW(arena, uint32_t, count),
                     ARENA_NEW(arena, Bounds, 2 * count)};
}

static int widest_axis(const Entry *entries, uint32_t count) {
    Bounds bounds = bounds_empty();
    for (const Entry *entry = entries; entry < entries + count; entry++)
        bounds = bounds_with(bounds, (Vec3){entry->center[0], entry->center[1], entry->center[2]});
    const Vec3 size = bounds_size(bounds);
    if (size.x >= size.y && size.x >= size.z)
        return 0;
    return size.y >= size.z ? 1 : 2;
}

// Hoare's selection: puts the lower half before the upper.
static void halve(Entry *entries, uint32_t count, int axis) {
    const int64_t middle = count / 2;
    for (int64_t low = 0, high = count - 1; low < high;) {
        const double pivot = entries[middle].center[axis];
        int64_t up = low, down = high;
        while (up <= down) {
            while (entries[up].center[axis] < pivot)
                up++;
            while (entries[down].center[axis] > pivot)
                down--;
            if (up > down)
                break;
            const Entry swapped = entries[up];
            entries[up++] = entries[down];
            entries[down--] = swapped;
        }
        low = down < middle ? up : low;
        high = up > middle ? down : high;
    }
}

static Bounds fill(const Filling *filling, uint32_t node, uint32_t first, uint32_t count) {
    Entry *entries = filling->entries + first;
    Bounds *box = &filling->tree->boxes[node];
    if (count == 1) {
        filling->tree->items[first] = entries->item;
        return *box = filling->box_of(filling->context, entries->item);
    }
    halve(entries, count, widest_axis(entries, count));
    const uint32_t half = count / 2;
    return *box = bounds_join(fill(filling, node + 1, first, half),
                              fill(filling, node + 2 * half, first + half, count - half));
}

void box_tree_fill(const BoxTree *tree, BoxOfItem *box_of, const void *context) {
    if (tree->count == 0)
        return;
    Entry *entries = memory_new(tree->count, sizeof *entries);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Bounds box = box_of(context, i);
        const Vec3 center = bounds_is_empty(box) ? vec3_all(0) : bounds_center(box);
        entries[i] = (Entry){{center.x, center.y, center.z}, i};
    }
    fill(&(Filling){tree, box_of, context, entries}, 0, 0, tree->count);
    free(entries);
}

static bool descend(const BoxTree *tree, BoxSearch *search, uint32_t node, uint32_t first,
                    uint32_t count) {
    const Bounds *box = &tree->boxes[node];
    if (!(search->enters ? search->enters(search, box) : bounds_touch(box, &search->box)))
        return false;
    if (count == 1)
        return search->visit(search, tree->items[first]);
    const uint32_t half = count / 2;
    return descend(tree, search, node + 1, first, half) ||
           descend(tree, search, node + 2 * half, first + half, count - half);
}

bool box_tree_search(const BoxTree *tree, BoxSearch *search) {
    return tree->count > 0 && descend(tree, search, 0, 0, tree->count);
}
