#include "lang/blocks/blocks.h"
#include "lang/blocks/designs.h"
#include "lang/blocks/pictures.h"

typedef struct {
    Pigment pigment;
    DesignDraft design;
    bool in_uv, has_quick_color;
    Color quick_color; // stands in for the whole pigment in a preview
} PigmentDraft;

static bool is_opaque(const Pigment *pigment) {
    if (pigment_is_plain(pigment))
        return color_is_opaque(pigment->color);
    if (pigment_picture(pigment))
        return picture_is_opaque(pigment_picture(pigment));
    const ColorMap colors = pigment->design->map ? (ColorMap){0} : pigment_colors(pigment);
    for (size_t i = 0; i < colors.count; i++)
        if (!color_is_opaque(colors.stops[i].color))
            return false;
    return true;
}

static const Pigment *share(const Items *items, Pigment pigment) {
    pigment.transparency =
        is_opaque(&pigment) ? (Unbuilt){0}
                            : (Unbuilt){"transparency (filter or transmit)", items->block->where};
    return SHARE(items->in, pigment);
}

const Pigment *pigment_of_color(const Items *items, Color color) {
    return share(items, (Pigment){.color = color});
}

static void adopt(const Interpreter *in, PigmentDraft *draft, const Pigment *pigment) {
    draft->pigment = *pigment;
    draft->design = design_begin(in, pigment->design);
}

static void read_item(Items *items, PigmentDraft *draft) {
    Items inner;
    const Pigment *declared = items_declared(items, KW_pigment);
    if (declared) {
        adopt(items->in, draft, declared);
    } else if (items_at_number(items)) {
        design_set_picture(&draft->design, DESIGN_NONE, NULL);
        draft->pigment.color = items_color(items);
        draft->pigment.is_unset = false;
    } else if (items_block(items, KW_color_map, &inner) ||
               items_block(items, KW_colour_map, &inner)) {
        draft->pigment.colors = *color_map_read(&inner);
        draft->design.design.map = NULL;
    } else if (items_block(items, KW_image_map, &inner)) {
        design_set_picture(&draft->design, DESIGN_PICTURE,
                           picture_read(&inner, PICTURE_COLORS, NULL));
        items_finish(&inner);
    } else if (items_accept(items, KW_quick_color) || items_accept(items, KW_quick_colour)) {
        draft->has_quick_color = true;
        draft->quick_color = items_color(items);
    } else if (items_accept(items, KW_uv_mapping)) {
        draft->in_uv = true;
    } else if (items_block(items, KW_pigment, &inner)) { // as after uv_mapping
        adopt(items->in, draft, PIGMENTS.read(&inner));
    } else if (!design_item(items, &draft->design, &PIGMENTS)) {
        items_reject(items);
    }
}

// An average's colours are weighted, as its pigments would be.
static const Map *map_of_colors(const Items *items, ColorMap colors) {
    MapEntry *entries = ARENA_NEW(&items->in->arena, MapEntry, colors.count);
    for (size_t i = 0; i < colors.count; i++)
        entries[i] =
            (MapEntry){colors.stops[i].position, pigment_of_color(items, colors.stops[i].color)};
    return map_of(items, entries, colors.count, &PIGMENTS);
}

const Pigment *pigment_read(Items *items, const Pigment *base) {
    Interpreter *in = items->in;
    if (items->end - items->next == 1 && items_at_number(items)) // by far the commonest
        return pigment_of_color(items, items_color(items));
    PigmentDraft draft = {0};
    adopt(in, &draft, base);
    while (!items_done(items))
        read_item(items, &draft);
    if (draft.has_quick_color && in->options->quality < 6)
        return pigment_of_color(items, draft.quick_color);
    Design *design = &draft.design.design;
    if (design->kind == DESIGN_AVERAGE && !design->map && draft.pigment.colors.count)
        design->map = map_of_colors(items, draft.pigment.colors);
    draft.pigment.design = design_finish(items, &draft.design, &PIGMENTS);
    const Pigment *pigment = share(items, draft.pigment);
    if (!draft.in_uv || pigment_is_plain(pigment))
        return pigment;
    return share(items, (Pigment){.design = design_in_uv(items, pigment, &PIGMENTS)});
}

const Pigment *pigment_transform(Interpreter *in, const Pigment *pigment, const Affine *transform) {
    Pigment moved = *pigment;
    moved.design = design_transform(in, pigment->design, transform);
    return moved.design == pigment->design ? pigment : SHARE(in, moved);
}

static const void *read_part(Items *items) {
    return pigment_read(items, items->in->settings.default_texture->pigment);
}

static Traits part_traits(const void *part) {
    return pigment_traits(part);
}

static Digest part_digest(const void *part) {
    return pigment_digest(0, part);
}

const PartKind PIGMENTS = {KW_pigment, KW_pigment_map, read_part, part_traits, part_digest};
