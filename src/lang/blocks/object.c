// Objects: the simple shapes, their combinations, copies, and the modifiers that all of them take.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/shape_reader.h"
#include "lang/library.h"
#include "lang/report.h"
#include "shapes/extent.h"
#include "shapes/inside.h"

Unbuilt object_unbuilt(const Node *node) {
    return unbuilt_first(node->unbuilt_shape, look_unbuilt(node));
}

const Node *object_take(Items *items) {
    const Value *item = items_take(items, "an object");
    if (value_is(item, KW_object))
        return item->part;
    if (item->kind != VALUE_BLOCK || !blocks_is_object(items->in, item->keyword))
        items_mismatch(items->in, item, "an object");
    Items inner = items_of(items->in, item);
    return object_read(&inner);
}

void object_transform(Interpreter *in, Node *node, const Affine *transform) {
    const Affine whole = node->transform ? affine_then(node->transform, transform) : *transform;
    node->spread = node_spread_after(node, transform, in->scene->arena);
    node->transform = ARENA_COPY(in->scene->arena, whole);
    look_transform(in, node, transform);
}

// Counts a child, a clip or a bound towards the node's limits.
static void count_in(const Items *items, Node *node, const Node *part) {
    node->unbuilt_shape = unbuilt_first(node->unbuilt_shape, part->unbuilt_shape);
    node->depth = part->depth < node->depth ? node->depth : part->depth + 1;
    node->flags |= part->flags & NODE_HOLDS_SCATTER;
    node->leaves += part->leaves;
    if (node->leaves > SCENE_MAX_LEAVES)
        report_error(items->in, items->block->where, "this object has more than %d shapes",
                     SCENE_MAX_LEAVES);
    if (node->depth > SCENE_MAX_DEPTH)
        report_error(items->in, items->block->where, "objects are nested more than %d deep",
                     SCENE_MAX_DEPTH);
}

void object_count_child(const Items *items, Node *node, const Node *child) {
    node->needs_texture |= child->needs_texture && !child->texture;
    node->unbuilt_look = unbuilt_first(node->unbuilt_look, look_unbuilt(child));
    count_in(items, node, child);
}

void object_adopt(const Items *items, Node *node, const Node *const *children, size_t count) {
    node->children = children;
    node->child_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        object_count_child(items, node, children[i]);
    node->index = node_index_reserve(items->in->scene->arena, node);
}

// Within clipped_by and bounded_by, objects are still blocks.
bool object_is_next(const Items *items) {
    return !items_done(items) &&
           (value_is(items->next, KW_object) ||
            (items_at(items, VALUE_BLOCK) && blocks_is_object(items->in, items->next->keyword)));
}

static size_t objects_ahead(Items items) {
    size_t count = 0;
    while (object_is_next(&items)) {
        items_take(&items, "an object");
        count++;
    }
    return count;
}

static void forbid_cut_scatter(const Items *items, const Node *node) {
    if (node->flags & NODE_HOLDS_SCATTER &&
        (node->combination != COMBINE_UNION || node->clip || node->flags & NODE_INVERSE))
        report_error(items->in, items->block->where,
                     "a scatter cannot be cut, merged or inverted, nor cut anything else");
}

static void combine(Items *items, Node *node, Combination combination, bool subtracts) {
    Arena *arena = items->in->scene->arena;
    const size_t count = objects_ahead(*items);
    const Node **children = ARENA_NEW(arena, const Node *, count);
    for (size_t i = 0; i < count; i++) {
        children[i] = object_take(items);
        if (subtracts && i > 0) {
            Node *inverse = ARENA_COPY(arena, *children[i]);
            inverse->flags ^= NODE_INVERSE;
            children[i] = inverse;
        }
    }
    // Copies of nothing count towards the limit too.
    *node =
        (Node){.leaves = count == 0, .combination = (uint8_t)(count ? combination : COMBINE_UNION)};
    object_adopt(items, node, children, count);
    forbid_cut_scatter(items, node);
}

void union_read(Items *items, Node *node) {
    combine(items, node, COMBINE_UNION, false);
}

static void merge_read(Items *items, Node *node) {
    combine(items, node, COMBINE_MERGE, false);
}

static void intersection_read(Items *items, Node *node) {
    combine(items, node, COMBINE_INTERSECTION, items->block->keyword == KW_difference);
}

static void copy_read(Items *items, Node *node) {
    *node = *object_take(items);
}

static bool read_flag(Items *items, Node *node) {
    static const struct {
        Keyword keyword;
        uint16_t flag;
    } FLAGS[] = {{KW_no_shadow, NODE_NO_SHADOW},
                 {KW_no_image, NODE_NO_IMAGE},
                 {KW_double_illuminate, NODE_DOUBLE_ILLUMINATE},
                 {KW_hollow, NODE_HOLLOW}};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (items_accept(items, FLAGS[i].keyword)) {
            node->flags = items_flag(items) ? node->flags | FLAGS[i].flag
                                            : node->flags & (uint16_t)~FLAGS[i].flag;
            return true;
        }
    if (items_accept(items, KW_inverse)) {
        node->flags ^= NODE_INVERSE;
        return true;
    }
    if (node->shape.type && node->shape.type->can_open && items_accept(items, KW_open)) {
        node->shape.open = true;
        return true;
    }
    return false;
}

// The solid that a clipped_by or a bounded_by describes, in the node's own space.
static const Node *read_limit(Items *items, const Node *node) {
    const bool clips = items->block->keyword == KW_clipped_by;
    const Keyword other = clips ? KW_bounded_by : KW_clipped_by;
    if (items_accept(items, other)) {
        items_finish(items);
        const Node *same = clips ? node->bound : node->clip;
        if (!same)
            report_error(items->in, items->block->where, "this object has no '%s' yet",
                         keyword_name(other));
        return same;
    }
    Arena *arena = items->in->scene->arena;
    Node *limit = ARENA_NEW(arena, Node, 1);
    if (objects_ahead(*items) == 0)
        object_take(items); // which reports what is there instead
    combine(items, limit, COMBINE_INTERSECTION, false);
    items_finish(items);
    if (node->transform) {
        const Affine back = affine_inverse(node->transform);
        limit->transform = ARENA_COPY(arena, back);
    }
    return limit;
}

static void add_limit(Items *items, Node *node, const Node **slot) {
    Arena *arena = items->in->scene->arena;
    const Node *limit = read_limit(items, node);
    count_in(items, node, limit);
    if (*slot) {
        Node *both = ARENA_COPY(arena, ((Node){.combination = COMBINE_INTERSECTION}));
        object_adopt(items, both, ARENA_COPY(arena, ((const Node *[]){*slot, limit})), 2);
        limit = both;
    }
    *slot = limit;
}

static bool read_solid_modifier(Items *items, Node *node) {
    Items inner;
    if (items_block(items, KW_clipped_by, &inner)) {
        add_limit(&inner, node, &node->clip);
    } else if (items_block(items, KW_bounded_by, &inner)) {
        add_limit(&inner, node, &node->bound);
    } else if (items_accept(items, KW_cutaway_textures)) {
        node->flags |= NODE_CUTAWAY;
    } else if (items_accept(items, KW_inside_vector)) {
        const Vec3 direction = items_vector(items);
        if (shape_is_given_mesh(&node->shape) && !vec3_is_zero(vec3_unit(direction)))
            shape_make_mesh_solid(&node->shape, direction, items->in->scene->arena);
    } else {
        return false;
    }
    return true;
}

bool object_modifier(Items *items, Node *node) {
    // Hints for a ray tracer, and what concerns only rays that are refused elsewhere.
    static const Property INERT[] = {
        {KW_hierarchy, PROPERTY_INERT, 0},     {KW_no_radiosity, PROPERTY_INERT, 0},
        {KW_no_reflection, PROPERTY_INERT, 0}, {KW_photons, PROPERTY_INERT, 0},
        {KW_radiosity, PROPERTY_INERT, 0},     {KW_split_union, PROPERTY_INERT, 0},
        {KW_sturm, PROPERTY_INERT, 0},         {0},
    };
    Affine transform;
    if (look_modifier(items, node))
        return true;
    if (items_transform(items, &transform)) {
        object_transform(items->in, node, &transform);
        return true;
    }
    if (!read_solid_modifier(items, node) && !read_flag(items, node))
        return items_property(items, INERT, NULL);
    forbid_cut_scatter(items, node);
    return true;
}

const Node *object_read(Items *items) {
    static ObjectReader *const READERS[KW_COUNT] = {
        [KW_composite] = union_read,
        [KW_difference] = intersection_read,
        [KW_height_field] = height_field_read,
        [KW_intersection] = intersection_read,
        [KW_merge] = merge_read,
        [KW_light_source] = light_read,
        [KW_mesh] = mesh_read,
        [KW_mesh2] = mesh2_read,
        [KW_object] = copy_read,
        [KW_scatter] = scatter_read,
        [KW_terrain] = terrain_read,
        [KW_union] = union_read,
        [KW_light_group] = light_group_read,
    };
    const Keyword keyword = items->block->keyword;
    Node *node = ARENA_NEW(items->in->scene->arena, Node, 1);
    *node = (Node){.leaves = 1, .needs_texture = true};
    (READERS[keyword] ? READERS[keyword] : shape_read)(items, node);
    const bool scatters = node->flags & NODE_HOLDS_SCATTER;
    while (!items_done(items))
        if (!object_modifier(items, node) && !mesh_triangle_modifier(items, node) &&
            (scatters || !displace_modifier(items, node)))
            items_reject(items);
    if (node->texture) // then its cut faces have that
        node->flags &= (uint16_t)~NODE_CUTAWAY;
    return node;
}
