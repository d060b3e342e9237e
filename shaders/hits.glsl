// Reads back what the visibility pass left. A depth of 0 is no hit, and its other bits are stale.

#include "hit_format.glsl"

#if SAMPLES > 1
#define SAMPLER sampler2DMS
#define UNSIGNED_SAMPLER usampler2DMS
#else
#define SAMPLER sampler2D
#define UNSIGNED_SAMPLER usampler2D
#endif

layout(binding = UNIT_HITS) uniform UNSIGNED_SAMPLER hits;
layout(binding = UNIT_DEPTHS) uniform SAMPLER depths;
layout(binding = UNIT_WEIGHTS) uniform SAMPLER weights;

layout(binding = UNIT_UVS) uniform SAMPLER uvs;

#ifndef RELAYS
uniform mat3 ray_origins, ray_directions; // from (x, y, 1), in pixels
uniform float near;
uniform vec4 pixel_size; // x + y * distance
uniform vec2 sample_positions[SAMPLES];
#endif

vec3 ray_origin(vec2 pixel) {
    return ray_origins * vec3(pixel, 1.0);
}

vec3 ray_direction(vec2 pixel) {
    return ray_directions * vec3(pixel, 1.0);
}

// How many lengths of its direction along its ray a hit is.
float ray_steps(float depth) {
#if ORTHOGRAPHIC
    return 1.0 - depth;
#else
    return near / max(depth, 1e-20);
#endif
}

vec3 hit_position(vec2 pixel, float depth) {
    return ray_origin(pixel) + ray_steps(depth) * ray_direction(pixel);
}
