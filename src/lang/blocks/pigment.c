// Pigments, with their patterns and colour maps.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/patterns.h"
#include "lang/report.h"

typedef struct {
    Pigment pigment;
    Pattern pattern;
    bool has_pattern; // or any of a pattern's modifiers
    bool has_quick_color;
    Color quick_color; // stands in for the whole pigment in a preview
} PigmentDraft;

static ColorMap two_colors(Interpreter *in, Color first, Color second) {
    const ColorStop stops[] = {{0, first}, {1, second}};
    return (ColorMap){2, SHARE(in, stops)};
}

// [position colour], or [from, to colour colour].
static void read_entry(Items *entry, ColorMap *map) {
    const size_t stops = entry->end - entry->next == 4 ? 2 : 1;
    ColorStop *first = (ColorStop *)&map->stops[map->count];
    for (size_t i = 0; i < stops; i++, map->count++) {
        // A look-up takes the first stop that is far enough on, so one out of order is hidden.
        const double least = map->count ? map->stops[map->count - 1].position : -INFINITY;
        first[i].position = greater(items_float(entry), least);
    }
    for (size_t i = 0; i < stops; i++)
        first[i].color = items_color(entry);
    items_finish(entry);
}

const ColorMap *color_map_read(Items *items) {
    const ColorMap *declared = items_declared(items, KW_color_map);
    if (declared) {
        items_finish(items);
        return declared;
    }
    // The scratch space lasts until the next block, and every stop takes at least two slots.
    Interpreter *in = items->in;
    in->scratch.count = 0;
    LIST_RESERVE(in->scratch, sizeof(ColorMap) + items->block->block.count * sizeof(ColorStop));
    ColorMap *map = &(ColorMap){0, (ColorStop *)in->scratch.items};
    for (Items entry; items_block(items, KW_ENTRY, &entry);)
        read_entry(&entry, map);
    items_finish(items);
    if (map->count == 0)
        report_error(in, items->block->where,
                     "a colour map needs at least one [position colour] entry");
    map->stops = table_intern(&in->parts, map->stops, map->count * sizeof(ColorStop));
    return SHARE(in, *map);
}

static void read_checker(Items *items, PigmentDraft *draft) {
    Color colors[] = {{.rgb.z = 1}, {.rgb.y = 1}};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        Items inner;
        if (items_at_number(items)) {
            colors[i] = items_color(items);
        } else if (items_block(items, KW_pigment, &inner)) {
            const Pigment *pigment =
                pigment_read(&inner, items->in->settings.default_texture->pigment);
            colors[i] = pigment->color;
            if (!pigment_is_plain(pigment) || pigment_unbuilt(pigment).feature)
                draft->pigment.unbuilt_map = (Unbuilt){"a checker of patterns", inner.block->where};
        }
    }
    draft->pigment.colors = two_colors(items->in, colors[0], colors[1]);
}

static void adopt(const Interpreter *in, PigmentDraft *draft, const Pigment *pigment) {
    *draft = (PigmentDraft){*pigment, pigment->pattern ? *pigment->pattern : pattern_initial(in),
                            .has_pattern = pigment->pattern != NULL};
}

static void read_item(Items *items, PigmentDraft *draft) {
    Items inner;
    const Pigment *declared = items_declared(items, KW_pigment);
    if (declared) {
        adopt(items->in, draft, declared);
    } else if (items_at_number(items)) {
        draft->pattern = pattern_initial(items->in);
        draft->pigment.color = items_color(items);
    } else if (items_block(items, KW_color_map, &inner) ||
               items_block(items, KW_colour_map, &inner)) {
        draft->pigment.colors = *color_map_read(&inner);
        draft->pigment.unbuilt_map = (Unbuilt){0};
    } else if (items_accept(items, KW_quick_color) || items_accept(items, KW_quick_colour)) {
        draft->has_quick_color = true;
        draft->quick_color = items_color(items);
    } else if (items_block(items, KW_pigment_map, &inner)) {
        draft->pigment.unbuilt_map = (Unbuilt){"pigment_map", inner.block->where};
    } else if (pattern_read_type(items, &draft->pattern)) {
        draft->has_pattern = true;
        if (draft->pattern.type == &TYPE_CHECKER)
            read_checker(items, draft);
    } else if (pattern_read_modifier(items, &draft->pattern)) {
        draft->has_pattern = true;
    } else {
        items_reject(items);
    }
}

static bool is_opaque(const Pigment *pigment) {
    if (pigment_is_plain(pigment))
        return color_is_opaque(pigment->color);
    for (size_t i = 0; i < pigment->colors.count; i++)
        if (!color_is_opaque(pigment->colors.stops[i].color))
            return false;
    return true;
}

const Pigment *pigment_read(Items *items, const Pigment *base) {
    Interpreter *in = items->in;
    PigmentDraft draft;
    adopt(in, &draft, base);
    while (!items_done(items))
        read_item(items, &draft);
    if (draft.has_quick_color && in->options->quality < 6)
        adopt(in, &draft, &(Pigment){.color = draft.quick_color});
    Pigment *pigment = &draft.pigment;
    pigment->pattern = draft.has_pattern ? SHARE(in, draft.pattern) : NULL;
    if (!pigment_is_plain(pigment) && !pigment->colors.count)
        pigment->colors = two_colors(in, (Color){0}, (Color){.rgb = {1, 1, 1}});
    pigment->transparency =
        is_opaque(pigment) ? (Unbuilt){0}
                           : (Unbuilt){"transparency (filter or transmit)", items->block->where};
    return SHARE(in, *pigment);
}

const Pigment *pigment_transform(Interpreter *in, const Pigment *pigment, const Affine *transform) {
    if (pigment_is_plain(pigment))
        return pigment;
    Pattern pattern = *pigment->pattern;
    pattern_move(&pattern, transform);
    Pigment moved = *pigment;
    moved.pattern = SHARE(in, pattern);
    return SHARE(in, moved);
}
