#include "pattern/pattern.h"

#include "pattern/patterns/formulas.h"

static bool is_stirred(const Pattern *pattern) {
    return pattern->turbulence && !vec3_is_zero(pattern->turbulence->amount);
}

void pattern_warps(const Pattern *pattern, const Vec3s *points, size_t count, Vec3s *warped) {
    vec3s_map_points(&pattern->to_pattern, points, count, warped);
    for (const Warp *warp = pattern->warps; warp; warp = warp->next) {
        warp->move(warp, warped, count);
        vec3s_map_points(&warp->onward, warped, count, warped);
    }
    if (is_stirred(pattern) && !(pattern->type && pattern->type->stirs_itself))
        turbulence_move(pattern->turbulence, warped, count);
}

Affine pattern_transforms(const Pattern *pattern) {
    Affine product = pattern->to_pattern;
    for (const Warp *warp = pattern->warps; warp; warp = warp->next)
        product = affine_then(&product, &warp->onward);
    return product;
}

static void wave_all(const Pattern *pattern, WaveForm form, double *values, size_t count) {
    const double frequency = pattern->frequency, phase = pattern->phase,
                 exponent = pattern->exponent;
    EACH_PLACE(count) {
        values[i] = wave(values[i], frequency, phase, (int)form, exponent);
    }
}

// Each form has a loop of its own, without the branches to the others.
OVER_RUNS static void apply_wave(const Pattern *pattern, double *values, size_t count) {
    switch ((WaveForm)pattern->wave) {
#define CASE(form)                              \
    case form:                                  \
        wave_all(pattern, form, values, count); \
        break;
        WAVE_FORMS(CASE)
#undef CASE
    }
}

void pattern_values(const Pattern *pattern, const PatternPlaces *places, double *values) {
    const PatternType *type = pattern->type;
    if (type->needs_site && !places->sites)
        memset(values, 0, places->count * sizeof *values);
    else if (type->values)
        type->values(pattern, places, values);
    else
        for (size_t i = 0; i < places->count; i++)
            values[i] = type->value(pattern, vec3s_get(places->points, i));
    apply_wave(pattern, values, places->count);
}

Vec3 pattern_warp(const Pattern *pattern, Vec3 point) {
    Vec3s points;
    vec3s_set(&points, 0, point);
    pattern_warps(pattern, &points, 1, &points);
    return vec3s_get(&points, 0);
}

double pattern_value(const Pattern *pattern, Vec3 warped, const Site *site) {
    Vec3s points;
    Sites sites;
    vec3s_set(&points, 0, warped);
    if (site)
        sites_set(&sites, 0, site);
    double value;
    pattern_values(pattern, &(PatternPlaces){1, &points, site ? &sites : NULL}, &value);
    return value;
}

bool pattern_has_warps(const Pattern *pattern) {
    return pattern->warps || is_stirred(pattern);
}

PatternKind pattern_kind(const Pattern *pattern) {
    const PatternType *type = pattern_has_warps(pattern) ? NULL : pattern->type;
    if (type == &TYPE_CHECKER && pattern->frequency == 0 && pattern->wave == WAVE_RAMP)
        return PATTERN_CHECKER;
    return type == &TYPE_GRADIENT ? PATTERN_GRADIENT
           : type == &TYPE_SLOPE  ? PATTERN_SLOPE
                                  : PATTERN_OTHER;
}

Digest pattern_digest(Digest digest, const Pattern *pattern) {
    for (const Warp *warp = pattern->warps; warp; warp = warp->next)
        digest = digest_add(digest, warp, offsetof(Warp, next));
    if (pattern->turbulence)
        digest = DIGEST_ADD(digest, *pattern->turbulence);
    if (pattern->details)
        digest = digest_add(digest, pattern->details, offsetof(PatternDetails, source));
    Pattern plain = *pattern;
    plain.settings = NULL;
    plain.details = NULL;
    plain.warps = NULL;
    plain.turbulence = NULL;
    return DIGEST_ADD(DIGEST_ADD(digest, plain), *pattern->settings);
}
