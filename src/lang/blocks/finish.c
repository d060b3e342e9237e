#include "lang/blocks/blocks.h"

static const Property PROPERTIES[] = {
    {KW_ambient, PROPERTY_RGB, offsetof(Finish, ambient)},
    {KW_emission, PROPERTY_RGB, offsetof(Finish, emission)},
    {KW_crand, PROPERTY_FLOAT, offsetof(Finish, grain)},
    {KW_brilliance, PROPERTY_FLOAT, offsetof(Finish, brilliance)},
    {KW_phong_size, PROPERTY_FLOAT, offsetof(Finish, phong_size)},
    {KW_roughness, PROPERTY_FLOAT, offsetof(Finish, roughness)},
    // These act only through reflection, transparency, or subsurface in global_settings.
    {KW_caustics, PROPERTY_INERT, 0},
    {KW_conserve_energy, PROPERTY_INERT, 0},
    {KW_ior, PROPERTY_INERT, 0},
    {KW_reflection_exponent, PROPERTY_INERT, 0},
    {KW_refraction, PROPERTY_INERT, 0},
    {KW_subsurface, PROPERTY_INERT, 0},
    {0},
};

// Which amounts were given as the share of all light that the term sends back.
typedef struct {
    bool diffuse, phong, specular;
} Albedo;

const Finish *finish_initial(Interpreter *in) {
    const Finish finish = {.ambient = {0.1, 0.1, 0.1},
                           .diffuse = 0.6,
                           .brilliance = 1,
                           .phong_size = 40,
                           .roughness = 0.05};
    return SHARE(in, finish);
}

static bool read_amount(Items *items, Keyword keyword, double *amount, bool *albedo) {
    if (!items_accept(items, keyword))
        return false;
    *albedo = items_accept(items, KW_albedo);
    *amount = items_float(items);
    return true;
}

// Its amounts follow its keyword, or begin its block. With zero amounts it is absent.
static bool read_reflection(Items *items, Unbuilt *mark) {
    if (items_keyword(items) != KW_reflection)
        return false;
    const Unbuilt present = items_unbuilt(items);
    Items block;
    Items *amounts = items_block(items, KW_reflection, &block) ? &block : items;
    if (amounts == items)
        items_accept(items, KW_reflection);
    *mark = (Unbuilt){0};
    do {
        if (!vec3_is_zero(items_color(amounts).rgb))
            *mark = present;
    } while (items_at_number(amounts));
    return true;
}

static bool read_film(Items *items, Film *film) {
    Items inner;
    if (!items_block(items, KW_irid, &inner))
        return false;
    film->amount = items_float(&inner);
    while (!items_done(&inner)) {
        if (items_accept(&inner, KW_thickness))
            film->thickness = items_float(&inner);
        else if (items_accept(&inner, KW_turbulence))
            film->turbulence = items_vector(&inner).x;
        else
            items_reject(&inner);
    }
    return true;
}

// Scales each lobe so that its integral over the hemisphere is the amount that was given.
static void normalize(Finish *finish, Albedo albedo) {
    if (albedo.diffuse) {
        finish->diffuse *= (finish->brilliance + 1) / 2;
        finish->backlight *= (finish->brilliance + 1) / 2;
    }
    if (albedo.phong)
        finish->phong *= (finish->phong_size + 1) / 2;
    if (albedo.specular) {
        const double exponent = finish_specular_exponent(finish);
        finish->specular *= (exponent + 2) / (4 * (2 - exp2(-exponent / 2)));
    }
}

const Finish *finish_read(Items *items, const Finish *base) {
    const Finish *declared = items_declared(items, KW_finish);
    if (declared && items_done(items))
        return declared;
    Finish finish = declared ? *declared : *base;
    Albedo albedo = {0};
    while (!items_done(items)) {
        if (read_amount(items, KW_diffuse, &finish.diffuse, &albedo.diffuse))
            finish.backlight = items_float_or(items, 0);
        else if (items_accept(items, KW_metallic))
            finish.metallic = items_float_or(items, 1);
        else if (!read_amount(items, KW_phong, &finish.phong, &albedo.phong) &&
                 !read_amount(items, KW_specular, &finish.specular, &albedo.specular) &&
                 !items_property(items, PROPERTIES, &finish) &&
                 !read_reflection(items, &finish.reflection) && !read_film(items, &finish.film))
            items_reject(items);
    }
    normalize(&finish, albedo);
    return SHARE(items->in, finish);
}
