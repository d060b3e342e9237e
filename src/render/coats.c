#include "render/coats.h"

// A layer that gets less light than this cannot change a pixel.
static const double NEGLIGIBLE = 1e-4;

// One that is lit in the same way, or null. When there is no room, one that is nearly will do.
static Coat *coat_like(Coats *coats, const Finish *finish, const Vec3 *normal) {
    const bool is_full = coats->count == MAX_COATS;
    for (Coat *coat = coats->items + coats->count; coat-- > coats->items;)
        if (coat->finish == finish && (is_full || vec3_is_zero(vec3_sub(coat->normal, *normal))))
            return coat;
    return is_full ? &coats->items[MAX_COATS - 1] : NULL;
}

// From 0 to 1, for cells about a pixel wide. They are fixed in space, so grain does not crawl.
static double grain_at(const Spot *spot) {
    const double cell =
        power_below(lesser(vec3_length(spot->patch->across), vec3_length(spot->patch->down)));
    const Vec3 place = vec3_scale(vec3_add(spot->site->position, vec3_all(cell / 3)), 1 / cell);
    const Vec3 corner = {floor(place.x), floor(place.y), floor(place.z)};
    return (double)(DIGEST_ADD(0, corner) >> 11) * 0x1p-53;
}

static double film_at(const Film *film, const Spot *spot, const Scene *scene) {
    if (film->turbulence == 0)
        return film->thickness;
    const double noise = noise_turbulence(spot->site->position, (Octaves){2, 0.5, 5},
                                          scene->patterns->noise_generator);
    return film->thickness * (1 + film->turbulence * (2 * noise - 1));
}

static double opacity_of(Color color, const Scene *scene) {
    const double brightest = greater(color.rgb.x, greater(color.rgb.y, color.rgb.z));
    return 1 - color.filter * (scene->version < 3.7 ? brightest : 1) - color.transmit;
}

// These return what gets through to the layer below.
static Vec3 add_layers(Coats *coats, const Texture *texture, const Spot *spot, Vec3 share,
                       const Scene *scene);

static Vec3 add_plain(Coats *coats, const Texture *texture, const Spot *spot, Vec3 share,
                      const Scene *scene) {
    Site bent;
    Spot on_bumps;
    const Spot *seen = spot;
    if (normal_bends(texture->normal)) {
        bent = *spot->site;
        bent.normal = normal_bend(texture->normal, spot);
        on_bumps = *spot;
        on_bumps.site = &bent;
        seen = &on_bumps;
    }
    const Color color = pigment_at(texture->pigment, seen);
    const Finish *finish = texture->finish;
    const double opacity = opacity_of(color, scene);
    if (opacity == 0 && finish->phong == 0 && finish->specular == 0)
        return vec3_mul(share, color_passed(color));

    const Vec3 tint = vec3_mul(share, color.rgb);
    const double film = finish->film.amount != 0 ? film_at(&finish->film, spot, scene) : 0;
    const double grain = finish->grain > 0 ? finish->grain * grain_at(spot) : 0;
    Coat *coat = coat_like(coats, finish, &seen->site->normal);
    if (coat) {
        coat->color = vec3_add_scaled(coat->color, tint, opacity);
        coat->gloss = vec3_add(coat->gloss, share);
        coat->tint = vec3_add(coat->tint, tint);
        if (grain > 0 && color_gray(coat->gloss) > 0) // a running mean
            coat->grain = lerp(coat->grain, grain, color_gray(share) / color_gray(coat->gloss));
    } else {
        coats->items[coats->count++] =
            (Coat){vec3_scale(tint, opacity), share, tint, seen->site->normal, finish, film, grain};
    }
    return vec3_mul(share, color_passed(color));
}

static Vec3 add_chosen(Coats *coats, const Design *design, const Spot *spot, Vec3 share,
                       const Scene *scene) {
    const Spot inner = design_enter(design, spot);
    const Choice choice = design_choose(design, &inner);
    Vec3 passed = {0};
    for (size_t i = 0; i < choice.count; i++)
        passed = vec3_add(passed, add_layers(coats, choice.first[i].part, &inner,
                                             vec3_scale(share, choice_share(&choice, i)), scene));
    return passed;
}

static Vec3 add_layers(Coats *coats, const Texture *texture, const Spot *spot, Vec3 share,
                       const Scene *scene) {
    for (; texture && vec3_dot(share, share) > NEGLIGIBLE * NEGLIGIBLE; texture = texture->below)
        share = texture->design ? add_chosen(coats, texture->design, spot, share, scene)
                                : add_plain(coats, texture, spot, share, scene);
    return share;
}

void coats_add(Coats *coats, const Texture *texture, const Spot *spot, double share,
               const Scene *scene) {
    add_layers(coats, texture, spot, vec3_all(share), scene);
}

// Before version 3.7, a layer's filter tinted the background, but not the layers below it.
Color coats_of_sky(const Scene *scene, const Spot *spot, Color background) {
    const bool is_early = scene->version < 3.7;
    Vec3 sum = {0}, passed = vec3_all(1), filtered = vec3_all(1);
    double transmitted = 1;
    for (size_t i = scene->sky.count; i-- > 0 && !vec3_is_zero(passed);) {
        const Color layer = pigment_at(scene->sky.layers[i], spot);
        const double clear = layer.filter + layer.transmit;
        sum = vec3_add_scaled(sum, vec3_mul(passed, layer.rgb), 1 - clear);
        passed = vec3_mul(passed, is_early ? vec3_all(clear) : color_passed(layer));
        filtered = vec3_scale(vec3_mul(filtered, layer.rgb), layer.filter);
        transmitted *= layer.transmit;
    }
    if (is_early)
        passed = vec3_add(filtered, vec3_all(transmitted));
    return (Color){vec3_add(vec3_mul(sum, scene->sky.emission), vec3_mul(passed, background.rgb)),
                   .transmit = color_gray(passed) * background.transmit};
}
