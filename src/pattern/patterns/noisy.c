// Patterns that are noise, or sums of its octaves.
#include "pattern/patterns/formulas.h"

enum { GRANITE_OCTAVES = 6, WRINKLES_OCTAVES = 10 };

PATTERN_VALUE(noise_value) {
    return noise_scalar(point, generator_of(pattern));
}

static Vec3 bumps_bend(const Pattern *pattern, Vec3 point, Vec3 normal, double amount) {
    (void)pattern;
    return vec3_add_scaled(normal, noise_vector(point), amount);
}

PATTERN_VALUE(dents_value) {
    const double noise = noise_value(pattern, point, site);
    return noise * noise * noise;
}

static Vec3 dents_bend(const Pattern *pattern, Vec3 point, Vec3 normal, double amount) {
    return bumps_bend(pattern, point, normal, amount * dents_value(pattern, point, NULL));
}

PATTERN_VALUE(granite_value) {
    const int generator = generator_of(pattern);
    float noise[GRANITE_OCTAVES];
    noise_octaves(vec3_scale(point, 4), 2, GRANITE_OCTAVES, generator, noise);
    double sum = 0;
    for (int i = GRANITE_OCTAVES; i-- > 0;)
        sum = sum / 2 + lesser(fabs(0.5 - noise[i]) * (generator == 1 ? 1 : 2), 0.5);
    return sum;
}

PATTERN_VALUE(wrinkles_value) {
    const int generator = generator_of(pattern);
    float noise[WRINKLES_OCTAVES];
    noise_octaves(point, 2, WRINKLES_OCTAVES, generator, noise);
    double sum = 0;
    for (int i = WRINKLES_OCTAVES; i-- > 0;)
        sum = sum / 2 + (generator == 1 ? noise[i] : clamp(2 * noise[i] - 0.5, 0, 1));
    return sum / 2;
}

static Vec3 wrinkles_bend(const Pattern *pattern, Vec3 point, Vec3 normal, double amount) {
    (void)pattern;
    for (int i = 0; i < WRINKLES_OCTAVES; i++) {
        const Vec3 noise = noise_vector(vec3_scale(point, 1 << i));
        normal = vec3_add_scaled(normal, vec3_abs(noise), amount / (1 << i));
    }
    return normal;
}

static const ColorStop BOZO[] = {{0.4, {.rgb = {1, 1, 1}}}, {0.4, {.rgb = {0, 1, 0}}},
                                 {0.6, {.rgb = {0, 1, 0}}}, {0.6, {.rgb = {0, 0, 1}}},
                                 {0.8, {.rgb = {0, 0, 1}}}, {0.8, {.rgb = {1, 0, 0}}}};

const PatternType TYPE_BOZO = {"bozo", .colors = COLOR_MAP(BOZO), .value = noise_value};
const PatternType TYPE_SPOTTED = {"spotted", .value = noise_value};
const PatternType TYPE_BUMPS = {"bumps", .value = noise_value, .bend = bumps_bend};
const PatternType TYPE_DENTS = {"dents", .value = dents_value, .bend = dents_bend};
const PatternType TYPE_GRANITE = {"granite", .value = granite_value};
const PatternType TYPE_WRINKLES = {"wrinkles", .value = wrinkles_value, .bend = wrinkles_bend};
