// What an object says of its looks.
#include "lang/blocks/blocks.h"

bool look_modifier(Items *items, Node *node) {
    Material material = {node->texture, node->unbuilt_look};
    if (texture_modifier(items, &node->texture))
        return true;
    if (items_keyword(items) == KW_uv_mapping) {
        node->unbuilt_look = items_unbuilt(items);
        items_skip(items);
        return true;
    }
    if (!material_modifier(items, &material))
        return false;
    node->texture = material.texture;
    node->unbuilt_look = material.unbuilt;
    return true;
}

void look_transform(Interpreter *in, Node *node, const Affine *transform) {
    if (node->texture)
        node->texture = texture_transform(in, node->texture, transform);
}

Unbuilt look_unbuilt(const Node *node) {
    if (node->unbuilt_look.feature || !node->needs_texture || !node->texture)
        return node->unbuilt_look;
    return texture_unbuilt(node->texture);
}
