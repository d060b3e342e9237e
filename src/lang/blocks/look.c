// What an object says of its looks: its textures, and the material and interior blocks.
#include "lang/blocks/blocks.h"
#include "lang/report.h"

// All that an interior holds, but for media, acts on light that passes through the surface.
Unbuilt interior_read(Items *items) {
    static const Keyword INERT[] = {KW_caustics,   KW_dispersion,  KW_dispersion_samples,
                                    KW_fade_color, KW_fade_colour, KW_fade_distance,
                                    KW_fade_power, KW_ior,         KW_refraction,
                                    KW_NONE};
    const Unbuilt *declared = items_declared(items, KW_interior);
    Unbuilt mark = declared ? *declared : (Unbuilt){0};
    for (; !items_done(items); items_skip(items)) {
        if (items_keyword(items) == KW_media)
            mark = items_unbuilt(items);
        else if (!keyword_among(items_keyword(items), INERT))
            items_reject(items);
    }
    return mark;
}

static void add_layer(Items *items, const Texture **texture) {
    *texture = texture_layer(items->in, texture_read(items), *texture, items->block->where);
}

// Takes a texture, material, interior or interior_texture block, if one is next.
static bool material_modifier(Items *items, Material *material) {
    Items inner;
    if (items_block(items, KW_texture, &inner)) {
        add_layer(&inner, &material->texture);
    } else if (items_block(items, KW_interior_texture, &inner)) {
        add_layer(&inner, &material->interior_texture);
    } else if (items_block(items, KW_material, &inner)) {
        const Material given = material_read(&inner);
        if (given.texture)
            material->texture =
                texture_layer(items->in, given.texture, material->texture, inner.block->where);
        if (given.interior_texture)
            material->interior_texture = given.interior_texture;
        material->unbuilt = unbuilt_first(given.unbuilt, material->unbuilt);
    } else if (items_block(items, KW_interior, &inner)) {
        material->unbuilt = unbuilt_first(material->unbuilt, interior_read(&inner));
    } else {
        return false;
    }
    return true;
}

Material material_read(Items *items) {
    const Material *declared = items_declared(items, KW_material);
    Material material = declared ? *declared : (Material){0};
    while (!items_done(items)) {
        Affine transform;
        if (items_transform(items, &transform)) {
            material.texture = texture_transform(items->in, material.texture, &transform);
            material.interior_texture =
                texture_transform(items->in, material.interior_texture, &transform);
        } else if (!material_modifier(items, &material)) {
            items_reject(items);
        }
    }
    return material;
}

bool look_modifier(Items *items, Node *node) {
    if (texture_modifier(items, &node->texture))
        return true;
    if (items_accept(items, KW_uv_mapping)) {
        node->flags |= NODE_UV_MAPPING;
        return true;
    }
    if (items_at(items, VALUE_COLOR)) { // version 1 had it for previews
        report_warning(items->in, items_where(items),
                       "this colour is ignored; put it in a pigment");
        items_color(items);
        return true;
    }

    Material material = {node->texture, node->interior_texture, node->unbuilt_look};
    if (!material_modifier(items, &material))
        return false;
    node->texture = material.texture;
    node->interior_texture = material.interior_texture;
    node->unbuilt_look = material.unbuilt;
    return true;
}

void look_transform(Interpreter *in, Node *node, const Affine *transform) {
    if (node->flags & NODE_UV_MAPPING)
        return;
    node->texture = texture_transform(in, node->texture, transform);
    node->interior_texture = texture_transform(in, node->interior_texture, transform);
}

// A picture that appears `once` is clear beyond its edges, but the object may not reach them.
static bool is_covered_by_picture(const Node *node) {
    const Pigment *pigment = node->texture->pigment;
    const Picture *picture = pigment_picture(pigment);
    if (!picture || pattern_has_warps(&pigment->design->pattern) || node->flags & NODE_UV_MAPPING)
        return false;
    Picture repeated = *picture;
    repeated.once = false;
    const Affine to_picture = pattern_transforms(&pigment->design->pattern);
    const Affine whole = node->transform ? affine_then(node->transform, &to_picture) : to_picture;
    Node moved = *node;
    moved.transform = &whole;
    const Bounds bounds = node_bounds(&moved);
    const bool wraps = picture->map_type != MAPPING_PLANAR;
    return picture_is_opaque(&repeated) && lesser(bounds.low.y, wraps ? 0 : bounds.low.x) > -1e-6 &&
           greater(bounds.high.y, wraps ? 0 : bounds.high.x) < 1 + 1e-6;
}

Unbuilt look_unbuilt(const Node *node) {
    const Unbuilt mark = unbuilt_first(node->unbuilt_look, texture_unbuilt(node->interior_texture));
    if (mark.feature || !node->needs_texture || !node->texture)
        return mark;
    const Traits traits = texture_traits(node->texture);
    const bool is_opaque = !traits.transparency.feature || is_covered_by_picture(node);
    return is_opaque ? traits.unbuilt : unbuilt_first(traits.unbuilt, traits.transparency);
}
