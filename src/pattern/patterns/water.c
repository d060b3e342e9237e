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
    double heights[RUN];
    Vec3s pushes;
} Swell;

static void find_swell(const Pattern *pattern, const PatternPlaces *places, bool is_waves,
                       Swell *swell) {
    const int count = pattern->settings->number_of_waves;
    EACH_PLACE(places->count) {
        swell->heights[i] = 0;
        vec3s_set(&swell->pushes, i, vec3_all(0));
    }
    for (int source = 0; source < count; source++) {
        const Vec3 center = sources[source].center;
        const double own = is_waves ? sources[source].frequency : 1, weight = 1 / (own * count);
        const double frequency = pattern->frequency * own, phase = pattern->phase;
        EACH_PLACE(places->count) {
            const Vec3 outward = vec3_sub(vec3s_get(places->points, i), center);
            const double length = vec3_length(outward), distance = length > 0 ? length : 1;
            const double height = weight * sine_of_turns(distance * frequency + phase);
            swell->heights[i] += height;
            vec3s_add_scaled(&swell->pushes, i, outward, height / distance);
        }
    }
}

static void swell_values(const Pattern *pattern, const PatternPlaces *places, bool is_waves,
                         double *values) {
    Swell swell;
    find_swell(pattern, places, is_waves, &swell);
    EACH_PLACE(places->count) {
        values[i] = 0.5 + (is_waves ? 0.2 : 0.5) * swell.heights[i];
    }
}

static void swell_bend(const Pattern *pattern, const PatternPlaces *places, bool is_waves,
                       double amount, Vec3s *normals) {
    Swell swell;
    find_swell(pattern, places, is_waves, &swell);
    EACH_PLACE(places->count) {
        vec3s_add_scaled(normals, i, vec3s_get(&swell.pushes, i), amount);
    }
}

PATTERN_VALUES(ripples_values) {
    swell_values(pattern, places, false, values);
}

PATTERN_VALUES(waves_values) {
    swell_values(pattern, places, true, values);
}

PATTERN_BEND(ripples_bend) {
    swell_bend(pattern, places, false, amount, normals);
}

PATTERN_BEND(waves_bend) {
    swell_bend(pattern, places, true, amount, normals);
}

const PatternType TYPE_RIPPLES = {"ripples", .values = ripples_values, .bend = ripples_bend};
const PatternType TYPE_WAVES = {"waves", .values = waves_values, .bend = waves_bend};
