#if DEPTH_ONLY

#include "peel.glsl"

void main() {
    if (is_peeled(gl_FragCoord.z))
        discard;
}

#else

#include "hit_format.glsl"

in vec3 offset;
#if !FACETED
centroid in vec3 smooth_normal;
#endif
flat in uint material;
flat in float turn;

layout(location = 0) out uvec2 hit;

#if WEIGHTS
centroid in vec2 corner_weights;
layout(location = 1) out vec2 weights;
#endif

#if UVS
centroid in vec2 smooth_uv;
layout(location = 2) out vec2 uv;
#endif

void main() {
    vec3 face = cross(dFdx(offset), dFdy(offset)) * (gl_FrontFacing ? turn : -turn);
#if UVS
    uv = smooth_uv;
#endif
#if FACETED
    hit = hit_encode_exact(face, material, false);
#else
    hit = hit_encode(smooth_normal == vec3(0.0) ? face : smooth_normal, face, material);
#endif
#if WEIGHTS
    weights = corner_weights;
#endif
}

#endif
