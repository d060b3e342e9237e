// Finds the nearest and the farthest hit in a cell of pixels.

#include "hits.glsl"

uniform uint cell;

layout(location = 0) out uvec4 nearest;
layout(location = 1) out uvec4 farthest;

// A Receiver, from a pixel's place and its depth.
uvec4 receiver(vec3 found, bool present) {
    uvec2 hit = texelFetch(hits, ivec2(found.xy), 0).xy;
    vec3 normal = normal_decode(hit_normal_code(hit.x), FINE);
    vec3 position = hit_position(found.xy + sample_positions[0], found.z);
    return uvec4(floatBitsToUint(position), packSnorm4x8(vec4(normal, present)));
}

void main() {
#if SAMPLES > 1
    ivec2 size = textureSize(depths);
#else
    ivec2 size = textureSize(depths, 0);
#endif
    ivec2 first = ivec2(gl_FragCoord.xy) * int(cell), end = min(first + int(cell), size);
    vec3 front = vec3(first, 0.0), back = vec3(first, 2.0);
    const int STEP = OUTLINED == 1 ? 2 : 1; // open country has no wires
    for (int y = first.y; y < end.y; y += STEP) {
        for (int x = first.x + (y & STEP); x < end.x; x += 2 * STEP) {
            vec3 here = vec3(x, y, texelFetch(depths, ivec2(x, y), 0).x);
            front = here.z > front.z ? here : front;
            back = here.z > 0.0 && here.z < back.z ? here : back;
        }
    }
    nearest = receiver(front, front.z > 0.0);
    farthest = receiver(back, front.z > 0.0);
}
