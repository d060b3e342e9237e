// Objects: the simple shapes, unions, copies, and the modifiers that all of them take.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/shape_reader.h"
#include "lang/library.h"
#include "lang/report.h"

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
    node->transform = ARENA_COPY(in->scene->arena, whole);
    look_transform(in, node, transform);
}

void object_adopt(const Items *items, Node *node, const Node *const *children, size_t count) {
    node->children = children;
    node->child_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const Node *child = children[i];
        node->needs_texture |= child->needs_texture && !child->texture;
        node->unbuilt_shape = unbuilt_first(node->unbuilt_shape, child->unbuilt_shape);
        node->unbuilt_look = unbuilt_first(node->unbuilt_look, look_unbuilt(child));
        node->depth = child->depth < node->depth ? node->depth : child->depth + 1;
        node->leaves += child->leaves;
        if (node->leaves > SCENE_MAX_LEAVES)
            report_error(items->in, items->block->where, "this object has more than %d shapes",
                         SCENE_MAX_LEAVES);
    }
    if (node->depth > SCENE_MAX_DEPTH)
        report_error(items->in, items->block->where, "objects are nested more than %d deep",
                     SCENE_MAX_DEPTH);
}

void union_read(Items *items, Node *node) {
    size_t count = 0;
    while (items->next + count < items->end && value_is(items->next + count, KW_object))
        count++;
    const Node **children = ARENA_NEW(items->in->scene->arena, const Node *, count);
    for (size_t i = 0; i < count; i++)
        children[i] = object_take(items);
    *node = (Node){.leaves = count == 0}; // so that copies of nothing count towards the limit
    object_adopt(items, node, children, count);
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

bool object_modifier(Items *items, Node *node) {
    // Hints for a ray tracer, and what concerns only rays and solids that are refused elsewhere.
    static const Property INERT[] = {
        {KW_bounded_by, PROPERTY_INERT, 0},
        {KW_cutaway_textures, PROPERTY_INERT, 0},
        {KW_hierarchy, PROPERTY_INERT, 0},
        {KW_inside_vector, PROPERTY_INERT, 0},
        {KW_no_radiosity, PROPERTY_INERT, 0},
        {KW_no_reflection, PROPERTY_INERT, 0},
        {KW_photons, PROPERTY_INERT, 0},
        {KW_radiosity, PROPERTY_INERT, 0},
        {KW_split_union, PROPERTY_INERT, 0},
        {KW_sturm, PROPERTY_INERT, 0},
        {0},
    };
    Affine transform;
    if (look_modifier(items, node))
        return true;
    if (items_transform(items, &transform)) {
        object_transform(items->in, node, &transform);
    } else if (items_keyword(items) == KW_clipped_by) {
        node->unbuilt_shape = items_unbuilt(items);
        items_skip(items);
    } else {
        return read_flag(items, node) || items_property(items, INERT, NULL);
    }
    return true;
}

const Node *object_read(Items *items) {
    static ObjectReader *const READERS[KW_COUNT] = {
        [KW_composite] = union_read,
        [KW_height_field] = height_field_read,
        [KW_light_source] = light_read,
        [KW_mesh] = mesh_read,
        [KW_mesh2] = mesh2_read,
        [KW_object] = copy_read,
        [KW_terrain] = terrain_read,
        [KW_union] = union_read,
        [KW_light_group] = light_group_read,
    };
    const Keyword keyword = items->block->keyword;
    Node *node = ARENA_NEW(items->in->scene->arena, Node, 1);
    *node = (Node){.leaves = 1, .needs_texture = true};
    if (READERS[keyword]) {
        READERS[keyword](items, node);
    } else if (items->in->library->meanings[keyword].shape) {
        shape_read(items, node);
    } else {
        node->unbuilt_shape = (Unbuilt){keyword_name(keyword), items->block->where};
        return node;
    }
    while (!items_done(items))
        if (!object_modifier(items, node) && !mesh_triangle_modifier(items, node))
            items_reject(items);
    return node;
}
