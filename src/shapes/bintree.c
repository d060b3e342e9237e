#include "shapes/bintree.h"

void bintree_reset(Bintree *tree, int32_t side) {
    tree->joints.count = tree->wedges.count = 0;
    for (uint32_t i = 0; i < 4; i++)
        LIST_PUSH(tree->joints, (Joint){i & 1 ? side : 0, i & 2 ? side : 0, {i, i}, 1});
    LIST_PUSH(tree->wedges, (Wedge){0});
    LIST_PUSH(tree->wedges, (Wedge){1, 0, 3, .beyond_base = BINTREE_ROOT + 1});
    LIST_PUSH(tree->wedges, (Wedge){2, 3, 0, .beyond_base = BINTREE_ROOT});
}

void bintree_free(Bintree *tree) {
    free(tree->joints.items);
    free(tree->wedges.items);
}

static void relink(Wedge *neighbor, uint32_t from, uint32_t to) {
    neighbor->beyond_base = neighbor->beyond_base == from ? to : neighbor->beyond_base;
    neighbor->beyond_left = neighbor->beyond_left == from ? to : neighbor->beyond_left;
    neighbor->beyond_right = neighbor->beyond_right == from ? to : neighbor->beyond_right;
}

// `facing` is the first half of the wedge beyond its base, or 0.
static void halve(Wedge *wedges, uint32_t index, uint32_t joint, uint32_t halves, uint32_t facing) {
    const Wedge whole = wedges[index];
    wedges[index].halves = halves;
    wedges[halves] = (Wedge){
        joint, whole.apex, whole.left, whole.beyond_left, halves + 1, facing ? facing + 1 : 0, 0};
    wedges[halves + 1] =
        (Wedge){joint, whole.right, whole.apex, whole.beyond_right, facing, halves, 0};
    relink(&wedges[whole.beyond_left], index, halves);
    relink(&wedges[whole.beyond_right], index, halves + 1);
}

void bintree_cut(Bintree *tree, uint32_t wedge) {
    uint32_t other = tree->wedges.items[wedge].beyond_base;
    if (other && tree->wedges.items[other].beyond_base != wedge) {
        bintree_cut(tree, other);
        other = tree->wedges.items[wedge].beyond_base;
    }
    const uint32_t left = tree->wedges.items[wedge].left, right = tree->wedges.items[wedge].right,
                   joint = (uint32_t)tree->joints.count, halves = (uint32_t)tree->wedges.count;
    const Joint a = tree->joints.items[left], b = tree->joints.items[right];
    LIST_PUSH(tree->joints,
              (Joint){a.x + (b.x - a.x) / 2, a.z + (b.z - a.z) / 2, {left, right}, 0});
    LIST_RESERVE(tree->wedges, 4);
    tree->wedges.count += other ? 4 : 2;
    halve(tree->wedges.items, wedge, joint, halves, other ? halves + 2 : 0);
    if (other)
        halve(tree->wedges.items, other, joint, halves + 2, halves);
}
