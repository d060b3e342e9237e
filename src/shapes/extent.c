#include "shapes/extent.h"

#include "shapes/bounds.h"
#include "shapes/footing.h"
#include "shapes/half_spaces.h"

// The linear map that takes the size of a box to the size of the box of its image.
static Affine spread_of(const Affine *map) {
    return (Affine){.x = vec3_abs(map->x), .y = vec3_abs(map->y), .z = vec3_abs(map->z)};
}

// Whether each transform makes a box of the last box, rather than of the shape.
static bool is_boxed_anew(const Node *node) {
    return !node->shape.type || shape_is_given_mesh(&node->shape);
}

const Affine *node_spread_after(const Node *node, const Affine *step, Arena *arena) {
    const Affine added = spread_of(step);
    const bool only_moves = vec3_length(vec3_sub(added.x, AFFINE_IDENTITY.x)) +
                                vec3_length(vec3_sub(added.y, AFFINE_IDENTITY.y)) +
                                vec3_length(vec3_sub(added.z, AFFINE_IDENTITY.z)) ==
                            0;
    if (!node->transform || only_moves || !is_boxed_anew(node))
        return node->spread;
    const Affine before = node->spread ? *node->spread : spread_of(node->transform);
    const Affine after = affine_then(&before, &added);
    return ARENA_COPY(arena, after);
}

static double volume_of(Bounds box) {
    const Vec3 size = bounds_size(box);
    return size.x * size.y * size.z;
}

// Only a plane that faces along an axis narrows a box.
static Bounds plane_box(const Node *node) {
    HalfSpace half;
    shape_half_spaces(&node->shape, node->transform ? node->transform : &AFFINE_IDENTITY, &half);
    const double sign = node->flags & NODE_INVERSE ? -1 : 1;
    const double normal[] = {half.normal.x, half.normal.y, half.normal.z};
    Bounds box = EVERYWHERE;
    double *const lows[] = {&box.low.x, &box.low.y, &box.low.z};
    double *const highs[] = {&box.high.x, &box.high.y, &box.high.z};
    for (int i = 0; i < 3; i++)
        if (fabs(normal[i]) > 1 - 1e-10)
            *(sign * normal[i] > 0 ? highs : lows)[i] = half.offset / normal[i];
    return box;
}

static Bounds measure(const Node *node, bool is_loose);

static Bounds measure_children(const Node *node, bool is_loose) {
    const bool meets = node->combination == COMBINE_INTERSECTION;
    Bounds box = meets ? EVERYWHERE : bounds_empty();
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        if (!meets)
            box = bounds_join(box, measure(child, is_loose));
        else if (child->shape.type == &SHAPE_PLANE)
            box = bounds_meet(box, plane_box(child));
        else if (!(child->flags & NODE_INVERSE) &&
                 !(child->shape.type && child->shape.type->relief))
            box = bounds_meet(box, measure(child, is_loose));
    }
    return bounds_is_endless(box) || (meets && bounds_is_empty(box)) ? EVERYWHERE : box;
}

static Bounds place(const Node *node, Bounds box, bool is_loose) {
    if (!is_loose || !node->spread || bounds_is_empty(box) || bounds_is_endless(box))
        return bounds_moved(node->transform, box);
    return bounds_around(affine_point(node->transform, bounds_center(box)),
                         affine_direction(node->spread, vec3_scale(bounds_size(box), 0.5)));
}

// A bound or a clip is not met with the object's box, but replaces it if it is the smaller.
static Bounds limited(const Node *node, const Node *limit, Bounds box, bool is_loose) {
    if (!limit)
        return box;
    // The limit's own transform only undoes those that the node had before it.
    Node placed = *limit;
    Affine whole = limit->transform ? *limit->transform : AFFINE_IDENTITY;
    whole = node->transform ? affine_then(&whole, node->transform) : whole;
    placed.transform = &whole;
    const Bounds other = measure(&placed, is_loose);
    return volume_of(other) < volume_of(box) ? other : box;
}

static Bounds measure(const Node *node, bool is_loose) {
    const Shape *shape = &node->shape;
    Bounds box;
    if (node->light && is_loose)
        box = EVERYWHERE;
    else if (!shape->type)
        box = place(node, measure_children(node, is_loose), is_loose);
    else if (is_boxed_anew(node))
        box = place(node, shape->type->bounds(shape, &AFFINE_IDENTITY), is_loose);
    else
        box = shape->type->bounds(shape, node->transform ? node->transform : &AFFINE_IDENTITY);
    return limited(node, node->clip, limited(node, node->bound, box, is_loose), is_loose);
}

Bounds node_bounds(const Node *node) {
    return measure(node, false);
}

Bounds node_extent(const Node *node) {
    const Bounds box = measure(node, true);
    Footing footing;
    if (node->shape.type && bounds_is_endless(box) && footing_find(node, &footing) &&
        footing_is_upright(&footing)) {
        const Bounds square = affine_bounds(&footing.transform, footing_box(&footing));
        return (Bounds){{EVERYWHERE.low.x, square.low.y, EVERYWHERE.low.z},
                        {EVERYWHERE.high.x, square.high.y, EVERYWHERE.high.z}};
    }
    return node->shape.type && !node->clip && bounds_is_endless(box) ? EVERYWHERE : box;
}
