// Patterns that a terrain knows of itself. Off any terrain they are 0.
#include "pattern/patterns/formulas.h"

// Moving the point would change nothing, so turbulence raises and lowers the value instead.
static void read_settings(const Pattern *pattern, const PatternPlaces *places, size_t offset,
                          double *values) {
    const Turbulence *turbulence = pattern->turbulence;
    Vec3s rises = {0};
    if (turbulence)
        noises_add_vector_turbulence(places->points, places->count, turbulence->octaves,
                                     (Vec3){.y = turbulence->amount.y}, &rises);
    for (size_t i = 0; i < places->count; i++) {
        const char *setting = (const char *)places->sites->each[i]->setting;
        values[i] = setting ? clamp(*(const double *)(setting + offset) + rises.y[i], 0, 1) : 0;
    }
}

PATTERN_VALUES(altitude_values) {
    read_settings(pattern, places, offsetof(TerrainSetting, altitude), values);
}

PATTERN_VALUES(flow_values) {
    read_settings(pattern, places, offsetof(TerrainSetting, flow), values);
}

PATTERN_VALUES(sediment_values) {
    read_settings(pattern, places, offsetof(TerrainSetting, sediment), values);
}

const PatternType TYPE_ALTITUDE = {"altitude", .needs_site = true, .stirs_itself = true,
                                   .values = altitude_values};
const PatternType TYPE_FLOW = {"flow", .needs_site = true, .stirs_itself = true,
                               .values = flow_values};
const PatternType TYPE_SEDIMENT = {"sediment", .needs_site = true, .stirs_itself = true,
                                   .values = sediment_values};
