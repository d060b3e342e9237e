// Textures: plain ones, layers of them, and those that choose among others. Also #default.
#include "lang/blocks/blocks.h"
#include "lang/blocks/designs.h"
#include "lang/blocks/pictures.h"
#include "lang/report.h"

const Texture *texture_initial(Interpreter *in) {
    const Pigment black = {.is_unset = true};
    const Texture texture = {.pigment = SHARE(in, black), .finish = finish_initial(in)};
    return SHARE(in, texture);
}

const Texture *texture_transform(Interpreter *in, const Texture *texture, const Affine *transform) {
    if (!texture || texture_is_uniform(texture))
        return texture;
    Texture moved = *texture;
    if (texture->design) {
        moved.design = design_transform(in, texture->design, transform);
    } else {
        moved.pigment = pigment_transform(in, texture->pigment, transform);
        moved.normal = texture->normal ? normal_transform(in, texture->normal, transform) : NULL;
        moved.below = texture_transform(in, texture->below, transform);
    }
    return SHARE(in, moved);
}

static const Texture *lay_over(Interpreter *in, const Texture *top, const Texture *below) {
    Texture layered = *top;
    layered.below = top->below && !top->design ? lay_over(in, top->below, below) : below;
    return SHARE(in, layered);
}

const Texture *texture_layer(Interpreter *in, const Texture *top, const Texture *below,
                             Position where) {
    if (!below || !texture_traits(top).transparency.feature)
        return top;
    const Texture *layered = lay_over(in, top, below);
    if (texture_traits(layered).depth > TEXTURE_MAX_DEPTH)
        report_error(in, where, "maps and layers are nested more than %d deep", TEXTURE_MAX_DEPTH);
    return layered;
}

// What a pigment, a normal or a finish is added to.
static Texture plain_base(const Interpreter *in, const Texture *texture) {
    return *(texture && !texture->design ? texture : in->settings.default_texture);
}

bool texture_modifier(Items *items, const Texture **texture) {
    const Keyword keyword = items_keyword(items);
    Items inner;
    if ((keyword != KW_pigment && keyword != KW_finish && keyword != KW_normal) ||
        !items_block(items, keyword, &inner))
        return false;
    Texture changed = plain_base(items->in, *texture);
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
    Texture changed = plain_base(items->in, *texture);
    if (items_declared(items, KW_texture))
        changed = *(const Texture *)item->part;
    else if (items_declared(items, KW_pigment))
        changed.pigment = item->part;
    else if (items_declared(items, KW_finish))
        changed.finish = item->part;
    else if (items_declared(items, KW_normal))
        changed.normal = item->part;
    else
        return false;
    *texture = SHARE(items->in, changed);
    return true;
}

// Textures to the end of the block, numbered from 0.
static const Map *read_list(Items *items) {
    MapEntry *entries = ARENA_NEW(&items->in->arena, MapEntry, (size_t)(items->end - items->next));
    size_t count = 0;
    for (; !items_done(items); count++) {
        items_accept(items, KW_tile2);
        entries[count] = (MapEntry){(double)count, texture_take(items)};
    }
    return map_of(items, entries, count, &TEXTURES);
}

static bool read_design_item(Items *items, DesignDraft *draft) {
    Items inner;
    if (items_block(items, KW_material_map, &inner)) {
        design_set_picture(draft, DESIGN_PICTURE, picture_read(&inner, PICTURE_DATA, NULL));
    } else if (items_block(items, KW_tiles, &inner)) {
        design_set_picture(draft, DESIGN_PATTERN, NULL);
        draft->design.pattern.type = &TYPE_CHECKER;
    } else {
        return design_item(items, draft, &TEXTURES);
    }
    draft->design.map = read_list(&inner);
    return true;
}

// Reads on for as long as the items belong to a design. False if there are none.
static bool read_design(Items *items, const Texture **texture) {
    const Value *first = items->next;
    DesignDraft draft = design_begin(items->in, *texture ? (*texture)->design : NULL);
    while (!items_done(items) && read_design_item(items, &draft))
        continue;
    if (items->next == first)
        return false;
    if (!design_varies(&draft.design) && !draft.design.pattern.unbuilt.feature)
        items_reject(&(Items){items->in, items->block, first, items->end});
    Texture patterned = *texture_initial(items->in);
    patterned.design = design_finish(items, &draft, &TEXTURES);
    *texture = SHARE(items->in, patterned);
    return true;
}

const Texture *texture_read(Items *items) {
    Interpreter *in = items->in;
    const Texture *texture = in->settings.default_texture;
    bool in_uv = false, has_layer = false;
    while (!items_done(items)) {
        Affine transform;
        Items inner;
        if (items_transform(items, &transform)) {
            texture = texture_transform(in, texture, &transform);
        } else if (items_accept(items, KW_uv_mapping)) {
            in_uv = true;
        } else if (items_block(items, KW_texture, &inner)) { // as in a map's entry
            texture = texture_layer(in, texture_read(&inner), has_layer ? texture : NULL,
                                    inner.block->where);
            has_layer = true;
        } else if (!texture_modifier(items, &texture) && !read_declared(items, &texture) &&
                   !read_design(items, &texture)) {
            items_reject(items);
        }
    }
    if (!in_uv || texture_is_uniform(texture))
        return texture;
    Texture mapped = *texture_initial(in);
    mapped.design = design_in_uv(items, texture, &TEXTURES);
    return SHARE(in, mapped);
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

void defaults_read(Items *items) {
    Settings *settings = &items->in->settings;
    while (!items_done(items)) {
        Items inner;
        if (items_block(items, KW_texture, &inner)) {
            const Texture *texture = texture_read(&inner);
            if (texture->design)
                report_error(items->in, inner.block->where,
                             "the default texture cannot be made of other textures");
            settings->default_texture = texture;
        } else if (items_block(items, KW_camera, &inner)) {
            settings->default_camera = camera_read(&inner);
        } else if (!items_block(items, KW_radiosity, &inner) &&
                   !texture_modifier(items, &settings->default_texture)) {
            items_reject(items);
        }
    }
}

static const void *read_part(Items *items) {
    return texture_read(items);
}

static Traits part_traits(const void *part) {
    return texture_traits(part);
}

static Digest part_digest(const void *part) {
    return texture_digest(0, part);
}

const PartKind TEXTURES = {KW_texture, KW_texture_map, read_part, part_traits, part_digest};
