#include "shapes/inside.h"

#include "shapes/half_spaces.h"
#include "shapes/once.h"
#include "shapes/scatter.h"

typedef struct {
    Once reach_once, tree_once;
    Reach reach;
    BoxTree tree;
} Findings;

struct NodeIndex {
    Findings findings[2]; // as it is, and inside out
};

enum { MOST_UNINDEXED_LEAVES = 8 };

struct NodeIndex *node_index_reserve(Arena *arena, const Node *node) {
    if (node->leaves <= MOST_UNINDEXED_LEAVES)
        return NULL;
    struct NodeIndex *index = ARENA_NEW(arena, struct NodeIndex, 1);
    for (size_t i = 0; i < COUNT_OF(index->findings); i++)
        index->findings[i].tree = box_tree_reserve(arena, node->child_count);
    return index;
}

Combination node_combination(const Node *node, bool is_inverted) {
    if (!is_inverted)
        return node->combination;
    return node->combination == COMBINE_INTERSECTION ? COMBINE_MERGE : COMBINE_INTERSECTION;
}

static Reach shape_reach(const Shape *shape, bool is_inverted, const Affine *space) {
    const bool is_endless = bounds_is_endless(shape->type->bounds(shape, &AFFINE_IDENTITY)) ||
                            shape_holds_more_than_its_bounds(shape);
    return (Reach){is_endless ? EVERYWHERE : shape->type->bounds(shape, space),
                   is_inverted && shape->type->field};
}

// Of the space that is in both, or with `either`, in one or the other.
static Reach reach_combine(Reach a, Reach b, bool either) {
    if (a.beyond != b.beyond)
        return a.beyond == either ? a : b;
    return (Reach){a.beyond == either ? bounds_meet(a.box, b.box) : bounds_join(a.box, b.box),
                   a.beyond};
}

static Reach children_reach(const Node *node, bool is_inverted, const Affine *space) {
    const Combination combination = node_combination(node, is_inverted);
    const bool either = combination != COMBINE_INTERSECTION;
    Reach all = {bounds_empty(), !either};
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->children[i]->light)
            continue;
        const Reach reach = node_reach(node->children[i], is_inverted, space);
        all = combination == COMBINE_UNION
                  ? (Reach){bounds_join(all.box, reach.box), all.beyond || reach.beyond}
                  : reach_combine(all, reach, either);
    }
    if (node->combination != COMBINE_INTERSECTION)
        return all;
    // Inside out, an intersection has the same surface.
    const Bounds hull =
        half_spaces_bounds(node, space, all.beyond == either ? all.box : EVERYWHERE);
    return bounds_is_endless(hull) ? all : reach_combine(all, (Reach){hull, either}, either);
}

static Reach indexed_reach(const Node *node, bool is_inverted, const Affine *space) {
    Findings *findings = &node->index->findings[is_inverted];
    if (once_begin(&findings->reach_once)) {
        findings->reach = children_reach(node, is_inverted, &AFFINE_IDENTITY);
        once_end(&findings->reach_once);
    }
    return (Reach){bounds_moved(space, findings->reach.box), findings->reach.beyond};
}

Reach node_contents_reach(const Node *node, bool is_inverted, const Affine *space) {
    const Reach reach = node->shape.type ? shape_reach(&node->shape, is_inverted, space)
                        : node->index    ? indexed_reach(node, is_inverted, space)
                                         : children_reach(node, is_inverted, space);
    return node->clip ? reach_combine(reach, node_reach(node->clip, false, space), false) : reach;
}

Reach node_reach(const Node *node, bool inverted, const Affine *space) {
    const Affine whole = node->transform ? affine_then(node->transform, space) : *space;
    return node_contents_reach(node, node_is_inverted(node, inverted), &whole);
}

Bounds node_limit_to_bound(const Node *node, Bounds box, const Affine *space) {
    if (!node->bound || !bounds_is_endless(box))
        return box;
    const Reach bound = node_reach(node->bound, false, space);
    return bound.beyond ? box : bounds_meet(box, bound.box);
}

typedef struct {
    const Node *node;
    bool is_inverted, either;
} Family;

static Family family_of(const Node *node, bool is_inverted) {
    return (Family){node, is_inverted, node_combination(node, is_inverted) != COMBINE_INTERSECTION};
}

static Bounds child_box(const void *context, uint32_t item) {
    const Family *family = context;
    const Node *child = family->node->children[item];
    if (child->light)
        return bounds_empty();
    const Reach reach = node_reach(child, family->is_inverted, &AFFINE_IDENTITY);
    if (reach.beyond == family->either)
        return EVERYWHERE;
    // The margin is for points on the surface, which rounding may put on either side.
    return bounds_is_empty(reach.box) ? reach.box
                                      : bounds_padded(reach.box, 1e-6 * bounds_diagonal(reach.box));
}

bool node_search(const Node *node, bool is_inverted, BoxSearch *search) {
    if (!node->index) {
        for (uint32_t i = 0; i < node->child_count; i++)
            if (!node->children[i]->light && search->visit(search, i))
                return true;
        return false;
    }
    Findings *findings = &node->index->findings[is_inverted];
    if (once_begin(&findings->tree_once)) {
        const Family family = family_of(node, is_inverted);
        box_tree_fill(&findings->tree, child_box, &family);
        once_end(&findings->tree_once);
    }
    return box_tree_search(&findings->tree, search);
}

typedef struct {
    BoxSearch search;
    Family family;
} Poll;

static bool child_decides(BoxSearch *search, uint32_t item) {
    const Family *family = &((const Poll *)search)->family;
    return node_holds(family->node->children[item], family->is_inverted, search->box.low) ==
           family->either;
}

static bool copy_holds(BoxSearch *search, const Node *copy) {
    return node_inside(copy, search->box.low);
}

bool node_holds(const Node *node, bool inverted, Vec3 point) {
    if (node->transform) {
        const Affine back = affine_inverse(node->transform);
        point = affine_point(&back, point);
    }
    if (node->clip && !node_inside(node->clip, point))
        return false;
    const bool is_inverted = node_is_inverted(node, inverted);
    const Shape *shape = &node->shape;
    if (shape->type == &SHAPE_SCATTER)
        return scatter_search(shape->parameters, &(BoxSearch){.box = {point, point}}, copy_holds);
    if (shape->type)
        return shape->type->field && shape_holds(shape, point) != is_inverted;
    Poll poll = {{.visit = child_decides, .box = {point, point}}, family_of(node, is_inverted)};
    return node_search(node, is_inverted, &poll.search) == poll.family.either;
}

bool node_inside(const Node *node, Vec3 point) {
    return node_holds(node, false, point);
}

Digest shape_digest(const Shape *shape) {
    const ShapeType *type = shape->type;
    const Digest parameters = type->signature
                                  ? digest_add(0, shape->parameters, shape_parameters_size(type))
                                  : shape->digest;
    return digest_text(parameters + shape->open, type->name);
}

Digest node_contents_digest(const Node *node) {
    if (node->light)
        return 0;
    const uint64_t own[] = {node->shape.type ? shape_digest(&node->shape) : node->combination,
                            node->flags & (NODE_INVERSE | NODE_CUTAWAY),
                            node->clip ? node_digest(node->clip) : 0,
                            node->bound ? node_digest(node->bound) : 0};
    Digest digest = DIGEST_ADD(0, own);
    for (uint32_t i = 0; i < node->child_count; i++)
        digest = digest_join(digest, node_digest(node->children[i]));
    return digest;
}

Digest node_digest(const Node *node) {
    const Digest contents = node_contents_digest(node);
    return node->transform ? DIGEST_ADD(contents, *node->transform) : contents;
}
