#include "pattern/pattern.h"

typedef double real;
#define FORMULA __attribute__((unused)) static
#define abs fabs
#define min lesser
#include "pattern/formulas.glsl"

static double checker_value(const Pattern *pattern, Vec3 point, const Site *site) {
    (void)pattern;
    (void)site;
    point = vec3_add(point, vec3_all(1e-10)); // a face between two cells belongs to the upper
    return checker(point.x, point.y, point.z, 0, 0, 0);
}

static double gradient_value(const Pattern *pattern, Vec3 point, const Site *site) {
    (void)site;
    return gradient(vec3_dot(point, vec3_unit(pattern->direction)));
}

static const ColorStop CHECKER_COLORS[] = {{0, {.rgb.z = 1}}, {1, {.rgb.y = 1}}};

const PatternType TYPE_CHECKER = {"checker", 2, {2, CHECKER_COLORS}, .value = checker_value};
const PatternType TYPE_GRADIENT = {"gradient", .value = gradient_value};
const PatternType TYPE_SLOPE = {"slope", .needs_site = true, .value = gradient_value};

Vec3 pattern_warp(const Pattern *pattern, Vec3 point) {
    return affine_point(&pattern->to_pattern, point);
}

Affine pattern_transforms(const Pattern *pattern) {
    return pattern->to_pattern;
}

double pattern_value(const Pattern *pattern, Vec3 warped, const Site *site) {
    const double value = pattern->type->value(pattern, warped, site);
    return pattern->type->choices ? value
                                  : wave(value, pattern->frequency, pattern->phase,
                                         (int)pattern->wave, pattern->exponent);
}

bool pattern_has_warps(const Pattern *pattern) {
    (void)pattern;
    return false;
}

PatternKind pattern_kind(const Pattern *pattern) {
    return pattern->type == &TYPE_CHECKER    ? PATTERN_CHECKER
           : pattern->type == &TYPE_GRADIENT ? PATTERN_GRADIENT
           : pattern->type == &TYPE_SLOPE    ? PATTERN_SLOPE
                                             : PATTERN_OTHER;
}

Digest pattern_digest(Digest digest, const Pattern *pattern) {
    Pattern plain = *pattern;
    plain.settings = NULL;
    return DIGEST_ADD(DIGEST_ADD(digest, plain), *pattern->settings);
}
