// global_settings.
#include "lang/blocks/blocks.h"
#include "lang/report.h"

static const Property PROPERTIES[] = {
    {KW_ambient_light, PROPERTY_RGB, offsetof(Scene, ambient_light)},
    {KW_irid_wavelength, PROPERTY_RGB, offsetof(Scene, wavelengths)},
    // These concern traced rays, or the format of POV-Ray's output.
    {KW_adc_bailout, PROPERTY_INERT, 0},
    {KW_hf_gray_16, PROPERTY_INERT, 0},
    {KW_max_intersections, PROPERTY_INERT, 0},
    {KW_max_trace_level, PROPERTY_INERT, 0},
    {KW_mm_per_unit, PROPERTY_INERT, 0},
    // Photons go only where a surface reflects or refracts, and such a surface is refused.
    {KW_photons, PROPERTY_INERT, 0},
    {0},
};

double settings_gamma(const Interpreter *in) {
    if (in->settings.has_gamma)
        return in->scene->gamma;
    return in->settings.version >= 3.7 ? 1 : GAMMA_NONE;
}

double settings_read_gamma(Items *items) {
    if (items_accept(items, KW_srgb))
        return GAMMA_SRGB;
    const Position where = items_where(items);
    const double gamma = items_float(items);
    if (gamma <= 0)
        report_error(items->in, where, "a gamma must be more than 0");
    return gamma;
}

static void read_assumed_gamma(Items *items) {
    Interpreter *in = items->in;
    const Position where = items_where(items);
    const double gamma = settings_read_gamma(items);
    if (!in->settings.has_gamma)
        in->scene->gamma = gamma;
    else if (gamma != in->scene->gamma)
        report_warning(in, where, "an earlier assumed_gamma stands, and this one is ignored");
    in->settings.has_gamma = true;
}

void settings_read(Items *items) {
    while (!items_done(items)) {
        const Keyword keyword = items_keyword(items);
        if (items_accept(items, KW_assumed_gamma)) {
            read_assumed_gamma(items);
        } else if (items_accept(items, KW_noise_generator)) {
            items->in->scene->patterns->noise_generator = items_integer(items, 0, 3);
            items->in->settings.has_noise_generator = true;
        } else if (items_accept(items, KW_number_of_waves)) {
            items->in->scene->patterns->number_of_waves = items_integer(items, 1, 1000);
        } else if (items_accept(items, KW_charset)) { // strings are always UTF-8
            if (!items_accept(items, KW_utf8) && !items_accept(items, KW_ascii) &&
                !items_accept(items, KW_sys))
                items_mismatch(items->in, items_take(items, "a charset"), "ascii, utf8 or sys");
        } else if (keyword == KW_radiosity || keyword == KW_subsurface) {
            report_if_undrawable(items->in, items_unbuilt(items), 0);
            items_skip(items);
        } else if (!items_property(items, PROPERTIES, items->in->scene)) {
            items_reject(items);
        }
    }
}
