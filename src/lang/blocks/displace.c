// displace, which is written as a normal is, but moves the surface.
#include "lang/blocks/blocks.h"
#include "lang/report.h"
#include "shapes/displaced.h"

enum { MAX_DISPLACED_LEAVES = 100000 }; // each gets a mesh of its own

// `given.to_given` maps the node's parent's space.
static void displace_node(const Items *items, Node *node, Displaced given) {
    Arena *arena = items->in->scene->arena;
    if (node->shape.type == &SHAPE_TERRAIN)
        report_error(items->in, items->block->where,
                     "a terrain cannot be displaced; give it a layer");
    if (node->transform)
        given.to_given = affine_then(node->transform, &given.to_given);
    if (node->flags & NODE_INVERSE)
        given.amount = -given.amount;
    if (node->shape.type) {
        given.base = node->shape;
        node->shape = displaced_shape(ARENA_COPY(arena, given));
    }
    const Node **children = ARENA_NEW(arena, const Node *, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        Node *child = ARENA_COPY(arena, *node->children[i]);
        displace_node(items, child, given);
        children[i] = child;
    }
    node->children = node->child_count ? children : node->children;
}

static void displace_read(Items *items, Node *node) {
    Interpreter *in = items->in;
    const Position where = items->block->where;
    const Normal *normal = normal_read(items, NULL);
    const bool in_uv = normal->design && normal->design->kind == DESIGN_UV;
    if (in_uv)
        normal = normal->design->map->entries->part;
    const Design *design = normal->design;
    if (!design || design->map || normal->slopes.count ||
        (design->kind != DESIGN_PATTERN && design->kind != DESIGN_PICTURE))
        report_error(in, where,
                     "displace takes one pattern or bump_map, with no map of normals or slopes");
    if (design->pattern.type && design->pattern.type->needs_site)
        report_error(in, where, "displace cannot use %s, which needs a finished surface",
                     design->pattern.type->name);
    if (node->leaves > MAX_DISPLACED_LEAVES)
        report_error(in, where, "an object of more than %d shapes cannot be displaced",
                     MAX_DISPLACED_LEAVES);
    node->unbuilt_shape = unbuilt_first(node->unbuilt_shape, design->pattern.unbuilt);
    if (normal->amount != 0)
        displace_node(items, node,
                      (Displaced){.design = design, in_uv, normal->amount, AFFINE_IDENTITY});
}

bool displace_modifier(Items *items, Node *node) {
    Items inner;
    if (!items_block(items, KW_displace, &inner))
        return false;
    displace_read(&inner, node);
    return true;
}
