#include "lang/blocks/patterns.h"

#include "lang/blocks/blocks.h"
#include "lang/report.h"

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

static Range read_range(Items *items) {
    if (!items_at(items, VALUE_FLOAT))
        return (Range){0, 1};
    const double low = items_float(items);
    return (Range){low, items_float(items)};
}

static void read_slope(Items *items, Pattern *pattern) {
    if (items_keyword(items) == KW_point_at) {
        pattern->unbuilt = (Unbuilt){"a slope with point_at", items_where(items)};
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
        pattern_move(pattern, &transform);
    } else if (keyword == KW_turbulence) {
        const Unbuilt mark = items_unbuilt(items);
        items_take(items, "turbulence");
        if (!vec3_is_zero(items_vector(items)) && pattern->type)
            pattern->unbuilt = unbuilt_first(pattern->unbuilt, mark);
        else if (pattern->unbuilt.feature == mark.feature)
            pattern->unbuilt = (Unbuilt){0};
    } else if (keyword == KW_warp || keyword == KW_uv_mapping) {
        pattern->unbuilt = items_unbuilt(items);
        items_take(items, "a warp");
    } else {
        return false;
    }
    return true;
}

Pattern pattern_initial(const Interpreter *in) {
    return (Pattern){.settings = in->scene->patterns,
                     .to_pattern = AFFINE_IDENTITY,
                     .frequency = 1,
                     .exponent = 1,
                     .slopes.high = 1,
                     .altitudes.high = 1};
}

bool pattern_read_type(Items *items, Pattern *pattern) {
    Items inner;
    const bool is_function = !items_done(items) && value_is(items->next, KW_function);
    if (items_accept(items, KW_checker)) {
        pattern->type = &TYPE_CHECKER;
    } else if (items_accept(items, KW_gradient)) {
        pattern->type = &TYPE_GRADIENT;
        pattern->direction = items_vector(items);
    } else if (items_accept(items, KW_slope)) {
        pattern->type = &TYPE_SLOPE;
        pattern->direction = items_vector(items);
    } else if (items_block(items, KW_slope, &inner)) {
        pattern->type = &TYPE_SLOPE;
        read_slope(&inner, pattern);
    } else if (is_function || pattern_argument_count(items_keyword(items)) >= 0) {
        pattern->type = NULL;
        pattern->unbuilt = items_unbuilt(items);
        items_skip(items);
        while (items_keyword(items) == KW_pigment) // the colours of a brick or a hexagon
            items_skip(items);
    } else {
        return false;
    }
    return true;
}

bool pattern_read_modifier(Items *items, Pattern *pattern) {
    return read_warp(items, pattern) || read_wave(items, pattern) ||
           items_property(items, MODIFIERS, pattern);
}

const Pattern *pattern_read(Items *items) {
    Pattern pattern = pattern_initial(items->in);
    while (!items_done(items))
        if (!pattern_read_type(items, &pattern) && !pattern_read_modifier(items, &pattern))
            items_reject(items);
    if (!pattern.type && !pattern.unbuilt.feature)
        report_error(items->in, items->block->where,
                     "expected a pattern, such as checker or gradient");
    return SHARE(items->in, pattern);
}
