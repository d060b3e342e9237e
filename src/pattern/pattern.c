#include "pattern/pattern.h"

#include "pattern/patterns/formulas.h"

static bool is_stirred(const Pattern *pattern) {
    return pattern->turbulence && !vec3_is_zero(pattern->turbulence->amount);
}

Vec3 pattern_warp(const Pattern *pattern, Vec3 point) {
    point = affine_point(&pattern->to_pattern, point);
    for (const Warp *warp = pattern->warps; warp; warp = warp->next)
        point = affine_point(&warp->onward, warp->move(warp, point));
    if (is_stirred(pattern) && !(pattern->type && pattern->type->stirs_itself))
        return turbulence_move(pattern->turbulence, point);
    return point;
}

Affine pattern_transforms(const Pattern *pattern) {
    Affine product = pattern->to_pattern;
    for (const Warp *warp = pattern->warps; warp; warp = warp->next)
        product = affine_then(&product, &warp->onward);
    return product;
}

double pattern_value(const Pattern *pattern, Vec3 warped, const Site *site) {
    const double value = pattern->type->value(pattern, warped, site);
    return wave(value, pattern->frequency, pattern->phase, pattern->wave, pattern->exponent);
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
