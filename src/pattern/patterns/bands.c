// Patterns of flat, round or twisted bands.
#include "pattern/patterns/formulas.h"

static void find_turbulence(const Pattern *pattern, const PatternPlaces *places, double amount,
                            double *values) {
    Octaves octaves = pattern->turbulence ? pattern->turbulence->octaves : DEFAULT_OCTAVES;
    if (amount == 0)
        octaves.count = 0;
    noises_turbulence(places->points, places->count, octaves, generator_of(pattern), values);
    EACH_PLACE(places->count) {
        values[i] *= amount;
    }
}

// How far plain turbulence shifts the bands.
static void find_shifts(const Pattern *pattern, const PatternPlaces *places, double *values) {
    find_turbulence(pattern, places, pattern->turbulence ? pattern->turbulence->amount.x : 0,
                    values);
}

static double distance_from_z(Vec3 point) {
    return sqrt(point.x * point.x + point.y * point.y);
}

PATTERN_VALUES(gradient_values) {
    EACH_PLACE(places->count) {
        values[i] = gradient(vec3_dot(vec3s_get(places->points, i), pattern->direction));
    }
}

PATTERN_VALUES(marble_values) {
    find_shifts(pattern, places, values);
    EACH_PLACE(places->count) {
        values[i] += places->points->x[i];
    }
}

PATTERN_VALUES(agate_values) {
    find_turbulence(pattern, places, pattern->details->agate_turbulence, values);
    EACH_PLACE(places->count) {
        values[i] = 0.5 + 0.5 * sine_of_turns(1.3 * values[i] + 1.1 * places->points->z[i]);
    }
    for (size_t i = 0; i < places->count; i++)
        values[i] = pow(greater(values[i], 0), 0.77);
}

PATTERN_VALUES(wood_values) {
    const Turbulence *turbulence = pattern->turbulence;
    const Vec3 amount =
        turbulence ? (Vec3){turbulence->amount.x, turbulence->amount.y, 0} : vec3_all(0);
    Vec3s turns;
    EACH_PLACE(places->count) {
        vec3s_set(&turns, i, vec3_mul(amount, vec3s_get(places->points, i)));
    }
    if (!vec3_is_zero(amount))
        noises_add_vector_turbulence(places->points, places->count, turbulence->octaves, amount,
                                     &turns);
    EACH_PLACE(places->count) {
        const Vec3 wobble = {sine_of_turns(turns.x[i]), sine_of_turns(turns.y[i]), 0};
        values[i] = distance_from_z(vec3_add(vec3s_get(places->points, i), wobble));
    }
}

PATTERN_VALUES(spiral1_values) {
    find_shifts(pattern, places, values);
    for (size_t i = 0; i < places->count; i++) {
        const Vec3 point = vec3s_get(places->points, i);
        const double distance = distance_from_z(point);
        const double angle = distance == 0 ? 0 : atan2(point.x + 0.0, -point.y);
        const double turns = angle / (2 * M_PI) + (angle < 0);
        values[i] += point.z + distance + pattern->details->arms * turns;
    }
}

PATTERN_VALUES(spiral2_values) {
    spiral1_values(pattern, places, values);
    EACH_PLACE(places->count) {
        values[i] = triangle(distance_from_z(vec3s_get(places->points, i))) + triangle(values[i]);
    }
}

PATTERN_VALUE(onion_value) {
    return fraction(vec3_length(point));
}

PATTERN_VALUE(radial_value) {
    const bool is_on_axis = fabs(point.x) < 0.001 && fabs(point.z) < 0.001;
    return is_on_axis ? 0.25 : 0.75 + atan2(point.x, point.z) / (2 * M_PI);
}

static const ColorStop AGATE[] = {
    {0, {.rgb = {1, 1, 1}}},         {0.5, {.rgb = {0.95, 0.75, 0.5}}},
    {0.5, {.rgb = {0.9, 0.7, 0.5}}}, {0.6, {.rgb = {0.9, 0.7, 0.4}}},
    {0.6, {.rgb = {1, 0.7, 0.4}}},   {1, {.rgb = {0.6, 0.3, 0}}}};
static const ColorStop MARBLE[] = {
    {0, {.rgb = {0.9, 0.8, 0.8}}}, {0.9, {.rgb = {0.9, 0.08, 0.08}}}, {0.9, {.rgb = {0, 0, 0}}}};
static const ColorStop WOOD[] = {{0.6, {.rgb = {0.666, 0.312, 0.2}}},
                                 {0.6, {.rgb = {0.4, 0.1333, 0.066}}}};
static const ColorStop RADIAL[] = {{0, {.rgb = {0, 1, 1}}},
                                   {0.333, {.rgb = {1, 1, 0}}},
                                   {0.666, {.rgb = {1, 0, 1}}},
                                   {1, {.rgb = {0, 1, 1}}}};

const PatternType TYPE_GRADIENT = {"gradient", .values = gradient_values};
const PatternType TYPE_MARBLE = {"marble", .colors = COLOR_MAP(MARBLE), .has_triangle_wave = true,
                                 .stirs_itself = true, .values = marble_values};
const PatternType TYPE_AGATE = {"agate", .colors = COLOR_MAP(AGATE), .values = agate_values};
const PatternType TYPE_WOOD = {"wood", .colors = COLOR_MAP(WOOD), .has_triangle_wave = true,
                               .stirs_itself = true, .values = wood_values};
const PatternType TYPE_SPIRAL1 = {"spiral1", .has_triangle_wave = true, .values = spiral1_values};
const PatternType TYPE_SPIRAL2 = {"spiral2", .has_triangle_wave = true, .values = spiral2_values};
const PatternType TYPE_ONION = {"onion", .value = onion_value};
const PatternType TYPE_RADIAL = {"radial", .colors = COLOR_MAP(RADIAL), .value = radial_value};
