#include "lang/blocks/designs.h"

#include "lang/blocks/blocks.h"
#include "lang/blocks/patterns.h"
#include "lang/report.h"

const Map *map_of(const Items *items, const MapEntry *entries, size_t count, const PartKind *kind) {
    Interpreter *in = items->in;
    if (count == 0)
        report_error(in, items->block->where, "'%s' needs at least one %s",
                     keyword_name(items->block->keyword), keyword_name(kind->block));
    Map map = {count, .entries = table_intern(&in->parts, entries, count * sizeof *entries)};
    for (const MapEntry *entry = entries; entry < entries + count; entry++) {
        map.traits = traits_join(map.traits, kind->traits(entry->part));
        map.digest =
            digest_join(digest_number(map.digest, entry->position), kind->digest(entry->part));
    }
    if (++map.traits.depth > TEXTURE_MAX_DEPTH)
        report_error(in, items->block->where, "maps and layers are nested more than %d deep",
                     TEXTURE_MAX_DEPTH);
    return SHARE(in, map);
}

const Map *map_read(Items *items, const PartKind *kind) {
    const Map *declared = items_declared(items, kind->map);
    if (declared) {
        items_finish(items);
        return declared;
    }
    size_t count = 0;
    for (Items rest = *items, entry; items_block(&rest, KW_ENTRY, &entry);)
        count++;
    MapEntry *entries = ARENA_NEW(&items->in->arena, MapEntry, count), *next = entries;
    for (Items entry; items_block(items, KW_ENTRY, &entry); next++) {
        next->position = items_float_or(&entry, 1); // an average's weights may be left out
        next->part = kind->read(&entry);
    }
    items_finish(items);
    return map_of(items, entries, count, kind);
}

// [position colour], or [from, to colour colour].
static ColorStop *read_stops(Items *entry, ColorStop *stops) {
    const size_t count = entry->end - entry->next == 4 ? 2 : 1;
    for (size_t i = 0; i < count; i++)
        stops[i].position = items_float(entry);
    for (size_t i = 0; i < count; i++)
        stops[i].color = items_color(entry);
    items_finish(entry);
    return stops + count;
}

const ColorMap *color_map_read(Items *items) {
    const Keyword keyword = items->block->keyword;
    const ColorMap *declared =
        items_declared(items, keyword == KW_slope_map ? keyword : KW_color_map);
    if (declared) {
        items_finish(items);
        return declared;
    }
    // The scratch space lasts until the next block, and every stop takes at least two slots.
    Interpreter *in = items->in;
    in->scratch.count = 0;
    LIST_RESERVE(in->scratch, items->block->block.count * sizeof(ColorStop));
    ColorStop *stops = (ColorStop *)in->scratch.items, *end = stops;
    for (Items entry; items_block(items, KW_ENTRY, &entry);)
        end = read_stops(&entry, end);
    items_finish(items);
    const size_t count = (size_t)(end - stops);
    if (count == 0)
        report_error(in, items->block->where, "'%s' needs at least one [...] entry",
                     keyword_name(keyword));
    const ColorMap map = {count, table_intern(&in->parts, stops, count * sizeof *stops)};
    return SHARE(in, map);
}

// What a choice is if the list ends before it: for pigments, the pattern's own colour.
static const void *default_choice(const Items *items, const PatternType *type, size_t index,
                                  const PartKind *kind) {
    if (kind == &PIGMENTS && index < type->colors.count)
        return pigment_of_color(items, type->colors.stops[index].color);
    Items none = {items->in, items->block, items->end, items->end};
    return kind->read(&none);
}

// Null if the list is empty.
static const Map *read_choices(Items *items, const PatternType *type, const PartKind *kind) {
    MapEntry entries[MAX_CHOICES];
    const Value *start = items->next;
    for (size_t i = 0; i < (size_t)type->choices; i++) {
        Items inner;
        const void *part = items_declared(items, kind->block);
        if (!part && items_block(items, kind->block, &inner))
            part = kind->read(&inner);
        if (!part && kind == &PIGMENTS && items_at_number(items))
            part = pigment_of_color(items, items_color(items));
        entries[i] = (MapEntry){(double)i, part ? part : default_choice(items, type, i, kind)};
    }
    return items->next == start ? NULL : map_of(items, entries, (size_t)type->choices, kind);
}

static void set_kind(DesignDraft *draft, DesignKind kind) {
    draft->design.kind = kind;
    draft->design.picture = NULL;
    draft->is_present = true;
    if (kind != DESIGN_PATTERN) {
        draft->design.pattern.type = NULL;
        draft->design.pattern.unbuilt = (Unbuilt){0};
    }
}

static bool read_pattern(Items *items, DesignDraft *draft, const PartKind *kind) {
    Design *design = &draft->design;
    const Value *first = items->next;
    const bool had_list = design->pattern.type && design->pattern.type->choices;
    if (!pattern_read_type(items, &design->pattern))
        return false;
    const PatternType *type = design->pattern.type;
    if (had_list || design->kind == DESIGN_UV)
        design->map = NULL;
    design->picture = NULL;
    design->kind = type ? DESIGN_PATTERN : DESIGN_NONE;
    if (!type || !type->choices)
        return true;
    if (first->kind == VALUE_BLOCK && first->keyword == KW_object) { // its list is in its block
        Items inner = items_of(items->in, first);
        items_take(&inner, "an object");
        design->map = read_choices(&inner, type, kind);
        items_finish(&inner);
    } else {
        design->map = read_choices(items, type, kind);
    }
    return true;
}

DesignDraft design_begin(const Interpreter *in, const Design *base) {
    return (DesignDraft){base ? *base : (Design){.pattern = pattern_initial(in)}, base != NULL};
}

bool design_item(Items *items, DesignDraft *draft, const PartKind *kind) {
    Items inner;
    if (items_accept(items, KW_average))
        set_kind(draft, DESIGN_AVERAGE);
    else if (items_block(items, kind->map, &inner))
        draft->design.map = map_read(&inner, kind);
    else if (!read_pattern(items, draft, kind) &&
             !pattern_read_modifier(items, &draft->design.pattern))
        return false;
    draft->is_present = true;
    return true;
}

void design_set_picture(DesignDraft *draft, DesignKind kind, const Picture *picture) {
    set_kind(draft, kind);
    draft->design.picture = picture;
    draft->design.map = NULL;
}

const Design *design_finish(const Items *items, const DesignDraft *draft, const PartKind *kind) {
    const Design *design = &draft->design;
    const bool needs_map = design->kind == DESIGN_AVERAGE || design->kind == DESIGN_UV ||
                           (kind == &TEXTURES && design_varies(design));
    if (needs_map && !design->map)
        report_error(items->in, items->block->where, "this %s needs a %s",
                     keyword_name(kind->block), keyword_name(kind->map));
    return draft->is_present ? SHARE(items->in, *design) : NULL;
}

const Design *design_in_uv(const Items *items, const void *part, const PartKind *kind) {
    const Design design = {pattern_initial(items->in), map_of(items, &(MapEntry){1, part}, 1, kind),
                           .kind = DESIGN_UV};
    return SHARE(items->in, design);
}

const Design *design_transform(Interpreter *in, const Design *design, const Affine *transform) {
    if (!design_varies(design) || design->kind == DESIGN_UV)
        return design;
    Design moved = *design;
    pattern_move(&moved.pattern, transform);
    return SHARE(in, moved);
}
