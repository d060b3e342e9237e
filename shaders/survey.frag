// Writes hits out for src/render/painter.c: one for each pixel of a band, or, if LISTED, one for
// each sample of the pixels in a list.

#define SURVEYS 1
#include "samples.glsl"

layout(binding = UNIT_MATERIALS) uniform samplerBuffer materials;
layout(binding = UNIT_PAINT_INDICES) uniform usamplerBuffer list;

uniform uint top, width;

layout(location = 0) out uvec4 hit;
layout(location = 1) out vec4 extras;

float kind_of(Sample seen) {
    return texelFetch(materials, MATERIAL_TEXELS * int(material_of(seen))).w;
}

bool is_painted(Sample seen) {
    return kind_of(seen) <= float(MATERIAL_PAINTED);
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    bool split = false;
#if LISTED
    int index = place.y * int(width) + place.x;
    uint pixel = texelFetch(list, index / SAMPLES).x;
    Sample seen = fetch(ivec2(pixel & 0xFFFFu, pixel >> 16), index % SAMPLES);
    bool painted = is_painted(seen);
#else
    place.y += int(top);
    Sample seen = fetch(place, 0);
    bool painted = is_painted(seen);
#if SAMPLES > 1
    Sample b = fetch(place, 1), c = fetch(place, 2), d = fetch(place, 3);
    if (are_whole_within(kind_of(seen) == float(MATERIAL_RELIEF) ? RUGGED : SMOOTH, seen, b, c, d))
        seen = mean_of(seen, b, c, d);
    else
        split = painted || is_painted(b) || is_painted(c) || is_painted(d);
#endif
#endif
    vec3 normal = normal_decode(seen.normal_code, FINE);
    hit = uvec4(floatBitsToUint(seen.depth), packSnorm2x16(normal.xy),
                packSnorm2x16(vec2(normal.z, split)), painted ? material_of(seen) : 0u);
    extras = vec4(seen.uv, seen.weights);
}
