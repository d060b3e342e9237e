// Patterns of flat, round or twisted bands.
#include "pattern/patterns/formulas.h"

static double scalar_turbulence(const Pattern *pattern, Vec3 point, double amount) {
    if (amount == 0)
        return 0;
    const Octaves octaves = pattern->turbulence ? pattern->turbulence->octaves : DEFAULT_OCTAVES;
    return amount * noise_turbulence(point, octaves, generator_of(pattern));
}

// How far plain turbulence shifts the bands.
static double shift(const Pattern *pattern, Vec3 point) {
    return pattern->turbulence ? scalar_turbulence(pattern, point, pattern->turbulence->amount.x)
                               : 0;
}

static double distance_from_z(Vec3 point) {
    return sqrt(point.x * point.x + point.y * point.y);
}

PATTERN_VALUE(gradient_value) {
    return gradient(vec3_dot(point, pattern->direction));
}

PATTERN_VALUE(marble_value) {
    return point.x + shift(pattern, point);
}

PATTERN_VALUE(agate_value) {
    const double stir = scalar_turbulence(pattern, point, pattern->details->agate_turbulence);
    return pow(greater(0.5 + 0.5 * sine_of_turns(1.3 * stir + 1.1 * point.z), 0), 0.77);
}

PATTERN_VALUE(wood_value) {
    const Turbulence *turbulence = pattern->turbulence;
    if (turbulence) {
        const Vec3 turns =
            vec3_mul(turbulence->amount,
                     vec3_add(point, noise_vector_turbulence(point, turbulence->octaves)));
        point = vec3_add(point, (Vec3){sine_of_turns(turns.x), sine_of_turns(turns.y), 0});
    }
    return distance_from_z(point);
}

PATTERN_VALUE(spiral1_value) {
    const double distance = distance_from_z(point);
    const double angle = distance == 0 ? 0 : atan2(point.x + 0.0, -point.y);
    const double turns = angle / (2 * M_PI) + (angle < 0);
    return point.z + distance + pattern->details->arms * turns + shift(pattern, point);
}

PATTERN_VALUE(spiral2_value) {
    return triangle(distance_from_z(point)) + triangle(spiral1_value(pattern, point, site));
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

const PatternType TYPE_GRADIENT = {"gradient", .value = gradient_value};
const PatternType TYPE_MARBLE = {"marble", .colors = COLOR_MAP(MARBLE), .has_triangle_wave = true,
                                 .stirs_itself = true, .value = marble_value};
const PatternType TYPE_AGATE = {"agate", .colors = COLOR_MAP(AGATE), .value = agate_value};
const PatternType TYPE_WOOD = {"wood", .colors = COLOR_MAP(WOOD), .has_triangle_wave = true,
                               .stirs_itself = true, .value = wood_value};
const PatternType TYPE_SPIRAL1 = {"spiral1", .has_triangle_wave = true, .value = spiral1_value};
const PatternType TYPE_SPIRAL2 = {"spiral2", .has_triangle_wave = true, .value = spiral2_value};
const PatternType TYPE_ONION = {"onion", .value = onion_value};
const PatternType TYPE_RADIAL = {"radial", .colors = COLOR_MAP(RADIAL), .value = radial_value};
