// Textures, and the blocks around and beside them: material, interior, normal and #default.
#include "lang/blocks/blocks.h"

const Texture *texture_initial(Interpreter *in) {
    const Pigment black = {0};
    const Texture texture = {.pigment = SHARE(in, black), .finish = finish_initial(in)};
    return SHARE(in, texture);
}

const Texture *texture_transform(Interpreter *in, const Texture *texture, const Affine *transform) {
    Texture moved = *texture;
    moved.pigment = pigment_transform(in, texture->pigment, transform);
    return moved.pigment == texture->pigment ? texture : SHARE(in, moved);
}

// Normals are not built, so all that matters is whether this one would bend anything.
Unbuilt normal_read(Items *items, Unbuilt base) {
    const Unbuilt *declared = items_declared(items, KW_normal);
    const Unbuilt present = {"normal", items->block->where};
    Unbuilt mark = declared ? *declared : base;
    while (!items_done(items)) {
        Affine transform;
        const int arguments =
            items_at(items, VALUE_KEYWORD) ? pattern_argument_count(items_keyword(items)) : -1;
        if (arguments >= 0 || items_keyword(items) == KW_bump_size) {
            for (int i = 0; i == 0 || i <= arguments; i++)
                items_take(items, "a value");
            mark = items_float_or(items, 1) != 0 ? present : (Unbuilt){0};
        } else if (!items_transform(items, &transform)) {
            if (!items_at(items, VALUE_KEYWORD) && items_keyword(items) != KW_warp &&
                items_keyword(items) != KW_slope_map)
                mark = present;
            items_skip(items);
        }
    }
    return mark;
}

bool texture_modifier(Items *items, const Texture **texture) {
    const Keyword keyword = items_keyword(items);
    Items inner;
    if ((keyword != KW_pigment && keyword != KW_finish && keyword != KW_normal) ||
        !items_block(items, keyword, &inner))
        return false;
    Texture changed = *(*texture ? *texture : items->in->settings.default_texture);
    if (keyword == KW_pigment)
        changed.pigment = pigment_read(&inner, changed.pigment);
    else if (keyword == KW_finish)
        changed.finish = finish_read(&inner, changed.finish);
    else
        changed.normal = normal_read(&inner, changed.normal);
    *texture = SHARE(items->in, changed);
    return true;
}

// A declared texture, or a declared part of one.
static bool read_declared(Items *items, const Texture **texture) {
    const Value *item = items->next;
    Texture changed = **texture;
    if (items_declared(items, KW_texture))
        changed = *(const Texture *)item->part;
    else if (items_declared(items, KW_pigment))
        changed.pigment = item->part;
    else if (items_declared(items, KW_finish))
        changed.finish = item->part;
    else if (items_declared(items, KW_normal))
        changed.normal = *(const Unbuilt *)item->part;
    else
        return false;
    *texture = SHARE(items->in, changed);
    return true;
}

static bool is_patterned(const Items *items) {
    static const Keyword STARTERS[] = {KW_material_map, KW_texture_map, KW_tiles, KW_NONE};
    const Keyword keyword = items_keyword(items);
    return pattern_argument_count(keyword) >= 0 || keyword_among(keyword, STARTERS) ||
           value_is(items->next, KW_function);
}

const Texture *texture_read(Items *items) {
    Interpreter *in = items->in;
    const Texture *texture = in->settings.default_texture;
    Unbuilt mark = {0}, uv_mapping = {0};
    while (!items_done(items)) {
        Affine transform;
        if (texture_modifier(items, &texture) || read_declared(items, &texture))
            continue;
        if (items_transform(items, &transform)) {
            texture = texture_transform(in, texture, &transform);
        } else if (items_keyword(items) == KW_uv_mapping) {
            uv_mapping = items_unbuilt(items);
            items_skip(items);
        } else if (texture->unbuilt.feature || is_patterned(items)) {
            mark = unbuilt_first(texture->unbuilt,
                                 (Unbuilt){"a texture made of other textures", items_where(items)});
            items->next = items->end;
        } else {
            items_reject(items);
        }
    }
    if (!pigment_is_plain(texture->pigment))
        mark = unbuilt_first(mark, uv_mapping);
    if (!mark.feature)
        return texture;
    Texture marked = *texture;
    marked.unbuilt = mark;
    return SHARE(in, marked);
}

const Texture *texture_take(Items *items) {
    Items inner;
    if (items_block(items, KW_texture, &inner))
        return texture_read(&inner);
    const Texture *declared = items_declared(items, KW_texture);
    if (!declared)
        items_mismatch(items->in, items_take(items, "a texture"), "a texture");
    return declared;
}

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

bool material_modifier(Items *items, Material *material) {
    Items inner;
    if (items_block(items, KW_texture, &inner)) {
        // It is a layer over any earlier one, and only opaque layers can be drawn.
        material->texture = texture_read(&inner);
    } else if (items_block(items, KW_material, &inner)) {
        const Material given = material_read(&inner);
        material->texture = given.texture ? given.texture : material->texture;
        material->unbuilt = unbuilt_first(given.unbuilt, material->unbuilt);
    } else if (items_block(items, KW_interior, &inner)) {
        material->unbuilt = unbuilt_first(material->unbuilt, interior_read(&inner));
    } else if (items_block(items, KW_interior_texture, &inner)) {
        material->unbuilt = (Unbuilt){"interior_texture", inner.block->where};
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
        if (items_transform(items, &transform))
            material.texture = material.texture
                                   ? texture_transform(items->in, material.texture, &transform)
                                   : NULL;
        else if (!material_modifier(items, &material))
            items_reject(items);
    }
    return material;
}

void defaults_read(Items *items) {
    Settings *settings = &items->in->settings;
    while (!items_done(items)) {
        Items inner;
        if (items_block(items, KW_texture, &inner))
            settings->default_texture = texture_read(&inner);
        else if (items_block(items, KW_camera, &inner))
            settings->default_camera = camera_read(&inner);
        else if (!items_block(items, KW_radiosity, &inner) &&
                 !texture_modifier(items, &settings->default_texture))
            items_reject(items);
    }
}
