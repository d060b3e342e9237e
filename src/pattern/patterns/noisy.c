// Patterns that are noise, or sums of its octaves.
#include "pattern/lattice.h"
#include "pattern/patterns/formulas.h"

enum { GRANITE_OCTAVES = 6, WRINKLES_OCTAVES = 10 };

PATTERN_VALUES(noise_values) {
    float noise[RUN];
    noises_scalar(places->points, places->count, 1, generator_of(pattern), noise);
    EACH_PLACE(places->count) {
        values[i] = noise[i];
    }
}

PATTERN_BEND(bumps_bend) {
    noises_add_vector_turbulence(places->points, places->count, (Octaves){.count = 1},
                                 vec3_all(amount), normals);
}

PATTERN_VALUES(dents_values) {
    noise_values(pattern, places, values);
    EACH_PLACE(places->count) {
        values[i] *= values[i] * values[i];
    }
}

PATTERN_BEND(dents_bend) {
    double depths[RUN];
    Vec3s noise;
    dents_values(pattern, places, depths);
    noises_vector(places->points, places->count, 1, &noise);
    EACH_PLACE(places->count) {
        vec3s_add_scaled(normals, i, vec3s_get(&noise, i), amount * depths[i]);
    }
}

// The sum of some octaves, each of which is shaped, and half as strong as the one before.
static void sum_octaves(const Pattern *pattern, const PatternPlaces *places, double scale,
                        int octaves, float (*shape)(float noise, int generator), double *values) {
    const int generator = generator_of(pattern);
    memset(values, 0, places->count * sizeof *values);
    for (int octave = 0; octave < octaves; octave++) {
        float noise[RUN];
        const float weight = 1.0F / (float)(1 << octave);
        noises_scalar(places->points, places->count, scale * (1 << octave), generator, noise);
        EACH_PLACE(places->count) {
            values[i] += weight * shape(noise[i], generator);
        }
    }
}

INLINED float granite_octave(float noise, int generator) {
    const float ridge = fabsf(0.5F - noise) * (generator == 1 ? 1.0F : 2.0F);
    return ridge < 0.5F ? ridge : 0.5F;
}

PATTERN_VALUES(granite_values) {
    sum_octaves(pattern, places, 4, GRANITE_OCTAVES, granite_octave, values);
}

INLINED float wrinkles_octave(float noise, int generator) {
    return turbulence_term(noise, 0, generator) / 2;
}

PATTERN_VALUES(wrinkles_values) {
    sum_octaves(pattern, places, 1, WRINKLES_OCTAVES, wrinkles_octave, values);
}

PATTERN_BEND(wrinkles_bend) {
    for (int octave = 0; octave < WRINKLES_OCTAVES; octave++) {
        Vec3s noise;
        noises_vector(places->points, places->count, 1 << octave, &noise);
        EACH_PLACE(places->count) {
            vec3s_add_scaled(normals, i, vec3_abs(vec3s_get(&noise, i)), amount / (1 << octave));
        }
    }
}

static const ColorStop BOZO[] = {{0.4, {.rgb = {1, 1, 1}}}, {0.4, {.rgb = {0, 1, 0}}},
                                 {0.6, {.rgb = {0, 1, 0}}}, {0.6, {.rgb = {0, 0, 1}}},
                                 {0.8, {.rgb = {0, 0, 1}}}, {0.8, {.rgb = {1, 0, 0}}}};

const PatternType TYPE_BOZO = {"bozo", .colors = COLOR_MAP(BOZO), .values = noise_values};
const PatternType TYPE_SPOTTED = {"spotted", .values = noise_values};
const PatternType TYPE_BUMPS = {"bumps", .values = noise_values, .bend = bumps_bend};
const PatternType TYPE_DENTS = {"dents", .values = dents_values, .bend = dents_bend};
const PatternType TYPE_GRANITE = {"granite", .values = granite_values};
const PatternType TYPE_WRINKLES = {"wrinkles", .values = wrinkles_values, .bend = wrinkles_bend};
