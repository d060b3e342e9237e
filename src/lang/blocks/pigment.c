// Pigments, with their patterns and colour maps.
#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

typedef struct {
    Pigment pigment;
    Pattern pattern;
    bool has_pattern; // or any of a pattern's modifiers
    bool has_quick_color;
    Color quick_color; // stands in for the whole pigment in a preview
} PigmentDraft;

static const Pattern NO_PATTERN = {
    .frequency = 1, .exponent = 1, .placement = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

static const Property MODIFIERS[] = {
    {KW_frequency, PROPERTY_FLOAT, offsetof(Pattern, frequency)},
    {KW_phase, PROPERTY_FLOAT, offsetof(Pattern, phase)},
    // These belong to turbulence, or to patterns that are marked as unbuilt.
    {KW_agate_turb, PROPERTY_INERT, 0},
    {KW_brick_size, PROPERTY_INERT, 0},
    {KW_control0, PROPERTY_INERT, 0},
    {KW_control1, PROPERTY_INERT, 0},
    {KW_exponent, PROPERTY_INERT, 0},
    {KW_exterior, PROPERTY_INERT, 0},
    {KW_form, PROPERTY_INERT, 0},
    {KW_interior, PROPERTY_INERT, 0},
    {KW_interpolate, PROPERTY_INERT, 0},
    {KW_lambda, PROPERTY_INERT, 0},
    {KW_metric, PROPERTY_INERT, 0},
    {KW_mortar, PROPERTY_INERT, 0},
    {KW_noise_generator, PROPERTY_INERT, 0},
    {KW_number_of_sides, PROPERTY_INERT, 0},
    {KW_number_of_tiles, PROPERTY_INERT, 0},
    {KW_octaves, PROPERTY_INERT, 0},
    {KW_offset, PROPERTY_INERT, 0},
    {KW_omega, PROPERTY_INERT, 0},
    {KW_pattern, PROPERTY_INERT, 0},
    {KW_solid, PROPERTY_INERT, 0},
    {KW_df3, PROPERTY_INERT, 0},

    {0},
};

int pattern_argument_count(Keyword keyword) {
    static const Keyword BY_COUNT[][40] = {
        {KW_agate,           KW_aoi,     KW_average,    KW_boxed,   KW_bozo,    KW_brick,
         KW_bumps,           KW_cells,   KW_checker,    KW_crackle, KW_cubic,   KW_cylindrical,
         KW_density_file,    KW_dents,   KW_facets,     KW_granite, KW_hexagon, KW_image_map,
         KW_image_pattern,   KW_leopard, KW_marble,     KW_object,  KW_onion,   KW_pavement,
         KW_pigment_pattern, KW_planar,  KW_quilted,    KW_radial,  KW_ripples, KW_spherical,
         KW_spotted,         KW_square,  KW_triangular, KW_waves,   KW_wood,    KW_wrinkles},
        {KW_gradient, KW_magnet, KW_mandel, KW_slope, KW_spiral1, KW_spiral2, KW_tiling},
        {KW_julia},
    };
    for (int count = 0; count < (int)COUNT_OF(BY_COUNT); count++)
        if (keyword_among(keyword, BY_COUNT[count]))
            return count;
    return -1;
}

static const ColorMap *two_colors(Interpreter *in, Color first, Color second) {
    const struct {
        size_t count;
        ColorStop stops[2];
    } map = {2, {{0, first}, {1, second}}};
    return SHARE(in, map);
}

// [position colour], or [from, to colour colour].
static void read_entry(Items *entry, ColorMap *map) {
    const size_t stops = entry->end - entry->next == 4 ? 2 : 1;
    ColorStop *first = &map->stops[map->count];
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
    ColorMap *map = (ColorMap *)in->scratch.items;
    map->count = 0;
    for (Items entry; items_block(items, KW_ENTRY, &entry);)
        read_entry(&entry, map);
    items_finish(items);
    if (map->count == 0)
        report_error(in, items->block->where,
                     "a colour map needs at least one [position colour] entry");
    return table_intern(&in->parts, map, sizeof *map + map->count * sizeof(ColorStop));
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
            if (pigment_kind(pigment) != PATTERN_PLAIN || pigment_unbuilt(pigment).feature)
                draft->pigment.unbuilt_map = (Unbuilt){"a checker of patterns", inner.block->where};
        }
    }
    draft->pigment.map = two_colors(items->in, colors[0], colors[1]);
}

static Range read_range(Items *items) {
    if (!items_at(items, VALUE_FLOAT))
        return (Range){0, 1};
    const double low = items_float(items);
    return (Range){low, items_float(items)};
}

static void read_slope(Items *items, Pattern *pattern) {
    if (items_keyword(items) == KW_point_at) {
        pattern->unbuilt_kind = (Unbuilt){"a slope with point_at", items_where(items)};
        return;
    }
    pattern->direction = items_vector(items);
    pattern->slopes = read_range(items);
    if (items_accept(items, KW_altitude)) {
        pattern->altitude = items_vector(items);
        pattern->altitudes = read_range(items);
    }
    items_finish(items);
}

static void set_kind(PigmentDraft *draft, PatternKind kind) {
    if (draft->pattern.kind == PATTERN_CHECKER) { // its colours were no map
        draft->pigment.map = NULL;
        draft->pigment.unbuilt_map = (Unbuilt){0};
    }
    draft->pattern.kind = kind;
    draft->pattern.unbuilt_kind = (Unbuilt){0};
    draft->pattern.altitude = vec3_all(0);
    draft->pattern.slopes = draft->pattern.altitudes = (Range){0, 1};
}

static bool read_pattern(Items *items, PigmentDraft *draft) {
    Items inner;
    const bool is_function = !items_done(items) && value_is(items->next, KW_function);
    if (items_accept(items, KW_checker)) {
        set_kind(draft, PATTERN_CHECKER);
        read_checker(items, draft);
    } else if (items_accept(items, KW_gradient)) {
        set_kind(draft, PATTERN_GRADIENT);
        draft->pattern.direction = items_vector(items);
    } else if (items_accept(items, KW_slope)) {
        set_kind(draft, PATTERN_SLOPE);
        draft->pattern.direction = items_vector(items);
    } else if (items_block(items, KW_slope, &inner)) {
        set_kind(draft, PATTERN_SLOPE);
        read_slope(&inner, &draft->pattern);
    } else if (is_function || pattern_argument_count(items_keyword(items)) >= 0) {
        set_kind(draft, PATTERN_PLAIN);
        draft->pattern.unbuilt_kind = items_unbuilt(items);
        items_skip(items);
        while (items_keyword(items) == KW_pigment) // the colours of a brick or a hexagon
            items_skip(items);
    } else {
        return false;
    }
    return true;
}

static bool read_wave(Items *items, Pattern *pattern) {
    static const Keyword FORMS[] = {
        [WAVE_RAMP] = KW_ramp_wave,   [WAVE_TRIANGLE] = KW_triangle_wave,
        [WAVE_SINE] = KW_sine_wave,   [WAVE_SCALLOP] = KW_scallop_wave,
        [WAVE_CUBIC] = KW_cubic_wave, [WAVE_POLY] = KW_poly_wave};
    for (WaveForm form = 0; form < COUNT_OF(FORMS); form++)
        if (items_accept(items, FORMS[form])) {
            pattern->wave = form;
            if (form == WAVE_POLY)
                pattern->exponent = items_float_or(items, pattern->exponent);
            return true;
        }
    return false;
}

static bool read_warp(Items *items, Pattern *pattern) {
    Affine transform;
    const Keyword keyword = items_keyword(items);
    if (items_transform(items, &transform)) {
        pattern->placement = affine_then(&pattern->placement, &transform);
    } else if (keyword == KW_turbulence) {
        const Unbuilt mark = items_unbuilt(items);
        items_take(items, "turbulence");
        if (!vec3_is_zero(items_vector(items)))
            pattern->unbuilt_warp = unbuilt_first(pattern->unbuilt_warp, mark);
        else if (pattern->unbuilt_warp.feature == mark.feature)
            pattern->unbuilt_warp = (Unbuilt){0};
    } else if (keyword == KW_warp || keyword == KW_uv_mapping) {
        pattern->unbuilt_warp = items_unbuilt(items);
        items_take(items, "a warp");
    } else {
        return false;
    }
    return true;
}

static void adopt(PigmentDraft *draft, const Pigment *pigment) {
    *draft = (PigmentDraft){*pigment, pigment->pattern ? *pigment->pattern : NO_PATTERN,
                            .has_pattern = pigment->pattern != NULL};
}

static void read_item(Items *items, PigmentDraft *draft) {
    Items inner;
    const Pigment *declared = items_declared(items, KW_pigment);
    if (declared) {
        adopt(draft, declared);
    } else if (items_at_number(items)) {
        set_kind(draft, PATTERN_PLAIN);
        draft->pigment.color = items_color(items);
    } else if (items_block(items, KW_color_map, &inner) ||
               items_block(items, KW_colour_map, &inner)) {
        draft->pigment.map = color_map_read(&inner);
        draft->pigment.unbuilt_map = (Unbuilt){0};
    } else if (items_accept(items, KW_quick_color) || items_accept(items, KW_quick_colour)) {
        draft->has_quick_color = true;
        draft->quick_color = items_color(items);
    } else if (items_block(items, KW_pigment_map, &inner)) {
        draft->pigment.unbuilt_map = (Unbuilt){"pigment_map", inner.block->where};
    } else if (read_pattern(items, draft) || read_warp(items, &draft->pattern) ||
               read_wave(items, &draft->pattern) ||
               items_property(items, MODIFIERS, &draft->pattern)) {
        draft->has_pattern = true;
    } else {
        items_reject(items);
    }
}

static bool is_opaque(const Pigment *pigment) {
    if (pigment_kind(pigment) == PATTERN_PLAIN)
        return color_is_opaque(pigment->color);
    for (size_t i = 0; i < pigment->map->count; i++)
        if (!color_is_opaque(pigment->map->stops[i].color))
            return false;
    return true;
}

const Pigment *pigment_read(Items *items, const Pigment *base) {
    Interpreter *in = items->in;
    PigmentDraft draft;
    adopt(&draft, base);
    while (!items_done(items))
        read_item(items, &draft);
    if (draft.has_quick_color && in->options->quality < 6)
        adopt(&draft, &(Pigment){.color = draft.quick_color});
    Pigment *pigment = &draft.pigment;
    pigment->pattern = draft.has_pattern ? SHARE(in, draft.pattern) : NULL;
    if (pigment_kind(pigment) != PATTERN_PLAIN && !pigment->map)
        pigment->map = two_colors(in, (Color){0}, (Color){.rgb = {1, 1, 1}});
    pigment->transparency =
        is_opaque(pigment) ? (Unbuilt){0}
                           : (Unbuilt){"transparency (filter or transmit)", items->block->where};
    return SHARE(in, *pigment);
}

const Pigment *pigment_transform(Interpreter *in, const Pigment *pigment, const Affine *transform) {
    if (pigment_kind(pigment) == PATTERN_PLAIN)
        return pigment;
    Pattern pattern = *pigment->pattern;
    pattern.placement = affine_then(&pattern.placement, transform);
    Pigment moved = *pigment;
    moved.pattern = SHARE(in, pattern);
    return SHARE(in, moved);
}
