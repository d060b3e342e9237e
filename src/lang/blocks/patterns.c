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
