// What a ray meets before a surface, and beyond all of them.

#include "material.glsl"

#if !defined RELAYS || HAS_DAYLIGHT
uniform vec4 background; // its colour, times its opacity; and its transparency
uniform vec4 sky_emission;
#endif

float gray(vec3 color) {
    return dot(color, vec3(0.297, 0.589, 0.114));
}

#if HAS_TURBULENT_FOG
layout(binding = UNIT_NOISE) uniform samplerBuffer noise_tables;
uniform vec4 scene_origin;

#define NOISE_ENTRY(index) texelFetch(noise_tables, index).x
#define PERMUTED(index) int(NOISE_ENTRY(index))
#define COEFFICIENT(index) NOISE_ENTRY(NOISE_PERIOD + index)
#define COEFFICIENTS(i) \
    vec4(COEFFICIENT(i), COEFFICIENT(i + 1), COEFFICIENT(i + 2), COEFFICIENT(i + 3))
#include "lattice.glsl"

// `octaves` is lambda, omega, their number, and the noise generator.
float turbulence(vec3 point, vec4 octaves) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < int(octaves.z); i++, point *= octaves.x, weight *= octaves.y) {
        ivec3 cell = ivec3(mod(floor(point), NOISE_PERIOD));
        float value =
            lattice_total(lattice_terms(cell.x, cell.y, cell.z, vec4(0.0, fract(point)), 0));
        sum +=
            weight * turbulence_term(noise_from_lattice(value, int(octaves.w)), i, int(octaves.w));
    }
    return sum;
}
#endif

#if FOGS > 0
struct Fog {
    vec4 color;               // w: 1 / distance
    vec4 clarity;             // filter and transmit
    vec4 height;              // a form: the fog is even below 0, and thins above
    vec4 turbulence, octaves; // turbulence.w: its depth
};

uniform Fog fogs[FOGS];

// The mean of 1 / (1 + h^2) above 0, and of 1 below, between two heights.
float mean_density(float from, float to) {
    float low = max(min(from, to), 0.0), high = max(max(from, to), 0.0);
    float span = abs(to - from), below = span - (high - low);
    if (high <= 0.0 || span < 1e-4)
        return 1.0 / (1.0 + high * high);
    return (below + atan((high - low) / (1.0 + low * high))) / span;
}
#endif

// Along a ray, fog adds `glow` and lets `passed` through.
void fog_between(vec3 from, vec3 to, out vec3 glow, out vec3 passed) {
    glow = vec3(0.0);
    passed = vec3(1.0);
#if FOGS > 0
    for (int i = 0; i < FOGS; i++) {
        Fog fog = fogs[i];
#if defined RELAYS && !HAS_DAYLIGHT
        fog.color = i == 0 ? fog_color : fog.color;
        fog.clarity = i == 0 ? fog_clarity : fog.clarity;
#endif
        float thickness = distance(from, to) * fog.color.w;
#if HAS_TURBULENT_FOG
        vec3 middle = (0.5 * (from + to) + scene_origin.xyz) * fog.turbulence.xyz;
        thickness *=
            1.0 - exp(-thickness) * min(turbulence(middle, fog.octaves) * fog.turbulence.w, 1.0);
#endif
#if HAS_GROUND_FOG
        thickness *= mean_density(dot(fog.height, vec4(from, 1.0)), dot(fog.height, vec4(to, 1.0)));
#endif
        float clear = max(exp(-thickness), fog.clarity.y);
        glow += (1.0 - clear) * fog.color.rgb;
        passed *= clear * mix(vec3(1.0), fog.color.rgb, fog.clarity.x);
    }
#endif
}
