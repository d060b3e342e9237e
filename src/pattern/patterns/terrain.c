// Patterns that a terrain knows of itself. Off any terrain they are 0.
#include "pattern/patterns/formulas.h"

static const TerrainSetting *setting_of(const Site *site) {
    return site ? site->setting : NULL;
}

// Moving the point would change nothing, so turbulence raises and lowers the value instead.
static double ragged(const Pattern *pattern, Vec3 point, double value) {
    const Turbulence *turbulence = pattern->turbulence;
    if (turbulence)
        value += turbulence->amount.y * noise_vector_turbulence(point, turbulence->octaves).y;
    return clamp(value, 0, 1);
}

PATTERN_VALUE(altitude_value) {
    return setting_of(site) ? ragged(pattern, point, site->setting->altitude) : 0;
}

PATTERN_VALUE(flow_value) {
    return setting_of(site) ? ragged(pattern, point, site->setting->flow) : 0;
}

PATTERN_VALUE(sediment_value) {
    return setting_of(site) ? ragged(pattern, point, site->setting->sediment) : 0;
}

const PatternType TYPE_ALTITUDE = {"altitude", .needs_site = true, .stirs_itself = true,
                                   .value = altitude_value};
const PatternType TYPE_FLOW = {"flow", .needs_site = true, .stirs_itself = true,
                               .value = flow_value};
const PatternType TYPE_SEDIMENT = {"sediment", .needs_site = true, .stirs_itself = true,
                                   .value = sediment_value};
