#include "lang/blocks/patterns.h"

#include "lang/blocks/blocks.h"
#include "lang/blocks/pattern_types.h"
#include "lang/blocks/warps.h"
#include "lang/report.h"

static const Property MODIFIERS[] = {
    {KW_frequency, PROPERTY_FLOAT, offsetof(Pattern, frequency)},
    {KW_phase, PROPERTY_FLOAT, offsetof(Pattern, phase)},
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

static bool read_wave(Items *items, Pattern *pattern) {
    static const Keyword FORMS[] = {
        [WAVE_RAMP] = KW_ramp_wave,   [WAVE_TRIANGLE] = KW_triangle_wave,
        [WAVE_SINE] = KW_sine_wave,   [WAVE_SCALLOP] = KW_scallop_wave,
        [WAVE_CUBIC] = KW_cubic_wave, [WAVE_POLY] = KW_poly_wave};
    for (WaveForm form = 0; form < COUNT_OF(FORMS); form++)
        if (items_accept(items, FORMS[form])) {
            pattern->wave = (int32_t)form;
            if (form == WAVE_POLY)
                pattern->exponent = items_float_or(items, pattern->exponent);
            return true;
        }
    return false;
}

Pattern pattern_initial(const Interpreter *in) {
    return (Pattern){.settings = in->scene->patterns,
                     .to_pattern = AFFINE_IDENTITY,
                     .frequency = 1,
                     .exponent = 1,
                     .slopes.high = 1,
                     .altitudes.high = 1};
}

bool pattern_read_modifier(Items *items, Pattern *pattern) {
    Affine transform;
    if (items_transform(items, &transform))
        pattern_move(pattern, &transform);
    else if (items_accept(items, KW_noise_generator))
        pattern->noise_generator = items_integer(items, 0, 3);
    else
        return warp_read_modifier(items, pattern) || read_wave(items, pattern) ||
               items_property(items, MODIFIERS, pattern) || pattern_read_detail(items, pattern);
    return true;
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
