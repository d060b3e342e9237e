// In a fragment shader, llvmpipe reads a uniform lane by lane, at the cost of some twenty
// instructions for each number. A flat input costs one. So there, shade.vert passes on the uniforms
// that every pixel reads, as far as the 128 numbers that it may write will go.

#include "daylight_facts.glsl"

// Each entry is a type, a name, and its value in the vertex shader.
#define RELAY_LIGHT(DO, i)                       \
    DO(vec4, position_##i, emitters[i].position) \
    DO(vec4, color_##i, emitters[i].color)       \
    DO(vec4, axis_##i, emitters[i].axis)         \
    DO(mat4, projection_##i, maps[i].projection) \
    DO(vec4, eye_##i, maps[i].eye) DO(vec4, facts_##i, maps[i].facts)

#if EMITTERS > 1 && !HAS_DAYLIGHT
#define RELAY_LIGHTS(DO, WITH) DO(WITH, 0) DO(WITH, 1)
#elif EMITTERS > 0
#define RELAY_LIGHTS(DO, WITH) DO(WITH, 0)
#else
#define RELAY_LIGHTS(DO, WITH)
#endif

#if HAS_DAYLIGHT
#define RELAY_AIR(DO) DO(Daylight, daylight, daylight)
#elif FOGS > 0
#define RELAY_AIR(DO)                    \
    DO(vec4, background, background)     \
    DO(vec4, sky_emission, sky_emission) \
    DO(vec4, fog_color, fogs[0].color) DO(vec4, fog_clarity, fogs[0].clarity)
#else
#define RELAY_AIR(DO) DO(vec4, background, background) DO(vec4, sky_emission, sky_emission)
#endif

// clang-format off
#define RELAY_RAYS(DO) \
    DO(mat3, ray_origins, ray_origins) DO(mat3, ray_directions, ray_directions) \
    DO(float, near, near) DO(vec4, pixel_size, pixel_size) \
    DO(vec2[SAMPLES], sample_positions, sample_positions)
// clang-format on

#define RELAY(DO) RELAY_LIGHTS(RELAY_LIGHT, DO) RELAY_AIR(DO) RELAY_RAYS(DO)

#define RELAY_MEMBER(type, name, value) flat type name;

#ifdef RELAYS
// clang-format off
in Relay { RELAY(RELAY_MEMBER) };
// clang-format on
#endif
