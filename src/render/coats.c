#include "render/coats.h"

#include "pattern/choice.h"

// A layer that gets less light than this cannot change a pixel.
static const double NEGLIGIBLE = 1e-4;

// One that is lit in the same way, or null. When there is no room, one that is nearly will do.
static Coat *coat_like(Coats *coats, const Finish *finish, Vec3 normal) {
    const bool is_full = coats->count == MAX_COATS;
    for (Coat *coat = coats->items + coats->count; coat-- > coats->items;)
        if (coat->finish == finish && (is_full || vec3_is_zero(vec3_sub(coat->normal, normal))))
            return coat;
    return is_full ? &coats->items[MAX_COATS - 1] : NULL;
}

// From 0 to 1, for cells about a pixel wide. They are fixed in space, so grain does not crawl.
static double grain_at(const Site *site, const Patch *patch) {
    const double cell = power_below(lesser(vec3_length(patch->across), vec3_length(patch->down)));
    const Vec3 place = vec3_scale(vec3_add(site->position, vec3_all(cell / 3)), 1 / cell);
    const Vec3 corner = {floor(place.x), floor(place.y), floor(place.z)};
    return (double)(DIGEST_ADD(0, corner) >> 11) * 0x1p-53;
}

static void find_films(const Film *film, const Spots *spots, const Scene *scene, double *films) {
    const bool is_stirred = film->amount != 0 && film->turbulence != 0;
    if (is_stirred) {
        Vec3s positions;
        for (size_t i = 0; i < spots->count; i++)
            vec3s_set(&positions, i, spots->sites->each[i]->position);
        noises_turbulence(&positions, spots->count, (Octaves){2, 0.5, 5},
                          scene->patterns->noise_generator, films);
    }
    const double thickness = film->amount != 0 ? film->thickness : 0;
    for (size_t i = 0; i < spots->count; i++)
        films[i] = is_stirred ? thickness * (1 + film->turbulence * (2 * films[i] - 1)) : thickness;
}

static double opacity_of(Color color, const Scene *scene) {
    const double brightest = greater(color.rgb.x, greater(color.rgb.y, color.rgb.z));
    return 1 - color.filter * (scene->version < 3.7 ? brightest : 1) - color.transmit;
}

static bool is_lit(const Stroke *stroke) {
    return vec3_dot(stroke->share, stroke->share) > NEGLIGIBLE * NEGLIGIBLE;
}

static void add_coat(Coats *coats, Coat added) {
    Coat *coat = coat_like(coats, added.finish, added.normal);
    if (!coat) {
        coats->items[coats->count++] = added;
        return;
    }
    coat->color = vec3_add(coat->color, added.color);
    coat->gloss = vec3_add(coat->gloss, added.gloss);
    coat->tint = vec3_add(coat->tint, added.tint);
    if (added.grain > 0 && color_gray(coat->gloss) > 0) // a running mean
        coat->grain =
            lerp(coat->grain, added.grain, color_gray(added.gloss) / color_gray(coat->gloss));
}

OVER_RUNS static void add_colors(const Finish *finish, const Spots *spots, const Color *colors,
                                 Stroke *strokes, const Scene *scene) {
    const Sites *sites = spots->sites;
    const bool has_highlights = finish->phong != 0 || finish->specular != 0;
    double films[RUN];
    find_films(&finish->film, spots, scene, films);
    for (size_t i = 0; i < spots->count; i++) {
        if (!is_lit(&strokes[i]))
            continue;
        const Vec3 share = strokes[i].share, tint = vec3_mul(share, colors[i].rgb);
        const double opacity = opacity_of(colors[i], scene);
        strokes[i].share = vec3_mul(share, color_passed(colors[i]));
        if (opacity == 0 && !has_highlights)
            continue;
        const double grain =
            finish->grain > 0 ? finish->grain * grain_at(sites->each[i], spots->patches[i]) : 0;
        add_coat(strokes[i].coats, (Coat){vec3_scale(tint, opacity), share, tint,
                                          vec3s_get(&sites->normals, i), finish, films[i], grain});
    }
}

static void add_plain(const Texture *texture, const Spots *spots, Stroke *strokes,
                      const Scene *scene) {
    Sites bent;
    Spots seen = *spots;
    if (normal_bends(texture->normal)) {
        normal_bend(texture->normal, spots, &bent.normals);
        memcpy(bent.each, spots->sites->each, spots->count * sizeof *bent.each);
        seen.sites = &bent;
    }
    Color colors[RUN];
    pigment_at(texture->pigment, &seen, colors);
    add_colors(texture->finish, &seen, colors, strokes, scene);
}

static void add_chosen(const Texture *texture, const Spots *spots, Stroke *strokes,
                       const Scene *scene) {
    Vec3 passed[RUN] = {0};
    for (Choice *choice = choice_first(texture->design, spots); choice;
         choice = choice_next(choice)) {
        Stroke own[RUN];
        const size_t *indices = choice->indices;
        for (size_t i = 0; i < choice->spots.count; i++)
            own[i] = (Stroke){strokes[indices[i]].coats,
                              vec3_scale(strokes[indices[i]].share, choice->shares[i])};
        coats_add(choice->part, &choice->spots, own, scene);
        for (size_t i = 0; i < choice->spots.count; i++)
            passed[indices[i]] = vec3_add(passed[indices[i]], own[i].share);
    }
    for (size_t i = 0; i < spots->count; i++)
        strokes[i].share = passed[i];
}

static bool is_any_lit(const Stroke *strokes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_lit(&strokes[i]))
            return true;
    return false;
}

void coats_add(const Texture *texture, const Spots *spots, Stroke *strokes, const Scene *scene) {
    for (; texture && is_any_lit(strokes, spots->count); texture = texture->below)
        (texture->design ? add_chosen : add_plain)(texture, spots, strokes, scene);
}

// The sky's layers so far, from the top down.
typedef struct {
    Vec3 light, passed, filtered;
    double transmitted;
} Veil;

static Veil veil_over(Veil above, Color layer, bool is_early) {
    const double clear = layer.filter + layer.transmit;
    return (Veil){vec3_add_scaled(above.light, vec3_mul(above.passed, layer.rgb), 1 - clear),
                  vec3_mul(above.passed, is_early ? vec3_all(clear) : color_passed(layer)),
                  vec3_scale(vec3_mul(above.filtered, layer.rgb), layer.filter),
                  above.transmitted * layer.transmit};
}

// Before version 3.7, a layer's filter tinted the background, but not the layers below it.
void coats_of_sky(const Scene *scene, const Spots *spots, Color background, Color *colors) {
    const bool is_early = scene->version < 3.7;
    Veil veils[RUN];
    for (size_t i = 0; i < spots->count; i++)
        veils[i] = (Veil){.passed = vec3_all(1), vec3_all(1), 1};
    bool shows = true;
    for (size_t layer = scene->sky.count; shows && layer-- > 0;) {
        pigment_at(scene->sky.layers[layer], spots, colors);
        shows = false;
        for (size_t i = 0; i < spots->count; i++) {
            if (!vec3_is_zero(veils[i].passed))
                veils[i] = veil_over(veils[i], colors[i], is_early);
            shows |= !vec3_is_zero(veils[i].passed);
        }
    }
    for (size_t i = 0; i < spots->count; i++) {
        const Veil *veil = &veils[i];
        const Vec3 passed =
            is_early ? vec3_add(veil->filtered, vec3_all(veil->transmitted)) : veil->passed;
        colors[i] = (Color){
            vec3_add(vec3_mul(veil->light, scene->sky.emission), vec3_mul(passed, background.rgb)),
            .transmit = color_gray(passed) * background.transmit};
    }
}
