// ripples and waves: sums of rings about points on the unit sphere.
#include "pattern/patterns/formulas.h"

// Written before main, and never again.
static struct {
    Vec3 center;
    double frequency; // as a wave; each ripple's is 1
} sources[PATTERN_MAX_WAVES];

__attribute__((constructor)) static void place_sources(void) {
    uint32_t state = 0xDE921401;
    for (int i = 0; i < PATTERN_MAX_WAVES; i++) {
        sources[i].center = vec3_unit(noise_vector((Vec3){i, 0, 0}));
        sources[i].frequency = random_bits(&state) / 32767.0 + 0.01;
    }
}

// The means, over the sources, of the height and of the height times the direction from the source.
typedef struct {
    double height;
    Vec3 push;
} Swell;

static inline Swell swell_at(const Pattern *pattern, Vec3 point, bool is_waves) {
    const int count = pattern->settings->number_of_waves;
    Swell sum = {0};
    for (int i = 0; i < count; i++) {
        const Vec3 outward = vec3_sub(point, sources[i].center);
        const double length = vec3_length(outward), distance = length > 0 ? length : 1;
        const double frequency = is_waves ? sources[i].frequency : 1;
        const double height =
            sine_of_turns(distance * pattern->frequency * frequency + pattern->phase) / frequency;
        sum = (Swell){sum.height + height, vec3_add_scaled(sum.push, outward, height / distance)};
    }
    return (Swell){sum.height / count, vec3_scale(sum.push, 1.0 / count)};
}

PATTERN_VALUE(ripples_value) {
    return 0.5 + 0.5 * swell_at(pattern, point, false).height;
}

PATTERN_VALUE(waves_value) {
    return 0.5 + 0.2 * swell_at(pattern, point, true).height;
}

static Vec3 ripples_bend(const Pattern *pattern, Vec3 point, Vec3 normal, double amount) {
    return vec3_add_scaled(normal, swell_at(pattern, point, false).push, amount);
}

static Vec3 waves_bend(const Pattern *pattern, Vec3 point, Vec3 normal, double amount) {
    return vec3_add_scaled(normal, swell_at(pattern, point, true).push, amount);
}

const PatternType TYPE_RIPPLES = {"ripples", .value = ripples_value, .bend = ripples_bend};
const PatternType TYPE_WAVES = {"waves", .value = waves_value, .bend = waves_bend};
