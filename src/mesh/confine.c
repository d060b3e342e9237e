#include "mesh/confine.h"

#include "mesh/condition.h"

// A surface that gets so far is endless.
static const double FARTHEST = 0x1p30;
// Each pass divides a box so many times, and leaves the box of the cells that may hold a surface.
enum { LEVELS = 4, MOST_PASSES = 64 };

typedef struct {
    Term own; // the leaf's field, if it is a distance
    Terms terms;
    Bounds found;
} Search;

static bool holds(Bounds outer, Bounds inner) {
    return !bounds_is_empty(outer) && bounds_distance(outer, inner.low) == 0 &&
           bounds_distance(outer, inner.high) == 0;
}

static void search_cell(Search *search, Bounds cell, size_t condition, int levels) {
    if (holds(search->found, cell) ||
        (search->own.part && condition_glance_at_box(&cell, &search->own) != SIDES_UNKNOWN))
        return;
    const size_t narrowed = search->terms.count;
    const Sides sides =
        condition_narrow(&search->terms, condition, &cell, condition_glance_at_box, &cell);
    if (sides != SIDES_NEITHER && levels == 0)
        search->found = bounds_join(search->found, cell);
    const Vec3 center = bounds_center(cell);
    for (int i = 0; i < 8 && sides != SIDES_NEITHER && levels > 0; i++)
        search_cell(search, bounds_with((Bounds){center, center}, bounds_corner(cell, i)),
                    sides == SIDES_UNKNOWN ? narrowed : condition, levels - 1);
    search->terms.count = narrowed;
}

static Bounds confine_leaf(const Part *leaf) {
    const Shape *shape = part_shape(leaf);
    const Bounds own = shape->type->bounds(shape, &leaf->from_shape);
    if (!bounds_is_endless(own))
        return own;
    const Bounds start = bounds_around(vec3_all(0), vec3_all(FARTHEST));
    Search search = {{TERM_FIELD, .part = shape->type->is_distance ? leaf : NULL,
                      .half = leaf->half_count ? leaf->halves : NULL},
                     .found = start};
    condition_gather(&search.terms, leaf, (Hosts){0}, start);
    for (int pass = 0; pass < MOST_PASSES && !bounds_is_empty(search.found); pass++) {
        const Bounds box = search.found;
        search.found = bounds_empty();
        search_cell(&search, box, 0, LEVELS);
        if (bounds_diagonal(search.found) > 0.9 * bounds_diagonal(box))
            break;
    }
    free(search.terms.items);
    const bool ends =
        bounds_is_empty(search.found) || holds(bounds_padded(start, -1), search.found);
    return ends ? search.found : EVERYWHERE;
}

Reach confine(const Node *node) {
    Parts parts;
    parts_build(&parts, node, EVERYWHERE);
    Bounds box = bounds_empty();
    for (size_t i = 0; i < parts.leaves.count && !bounds_is_endless(box); i++)
        box = bounds_join(box, confine_leaf(parts.leaves.items[i]));
    parts_free(&parts);
    Node unmoved = *node;
    unmoved.transform = NULL;
    const Vec3 beyond = bounds_is_empty(box) ? vec3_all(0) : vec3_add(box.high, bounds_size(box));
    return (Reach){box, node_inside(&unmoved, beyond)};
}
