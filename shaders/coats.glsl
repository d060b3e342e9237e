// Coats, as src/render/coats.h has them, from the paint that src/render/paint.c lays out.
//
// A pixel's index is 0 if it has no paint, and else a place in the paint, above two bits:
// PAINT_WHOLE for the pixel's coats, or PAINT_SPLIT for a texel of offsets to each sample's.
//
//   x, y, z: the colour's upper 20 bits, above the normal's code (x, y) and the gloss (z)
//   w:       the material that has its finish; above it, whether another coat follows, and then 8
//            bits of openness
//
// Where that is too little, a second texel has the gloss and the tint in 16 bits each, and in w the
// film above 10 bits of grain.

#include "hit_format.glsl"

struct Coat {
    vec3 color, gloss, tint;
    vec3 normal;
    uint finish;
    float film, grain;
    float openness;
};

Coat plain_coat(vec3 pigment, float share, vec3 normal, uint material) {
    return Coat(share * pigment, vec3(share), share * pigment, normal, material, 0.0, 0.0, 1.0);
}

layout(binding = UNIT_PAINT) uniform usamplerBuffer paint;
layout(binding = UNIT_PAINT_INDICES) uniform usamplerBuffer paint_indices;

uniform uint band_top, band_width; // the width is 0 if the band has no paint

uint paint_index(ivec2 pixel) {
    return band_width == 0u
               ? 0u
               : texelFetch(paint_indices, (pixel.y - int(band_top)) * int(band_width) + pixel.x).x;
}

// `count` is how many the sample is now known to have.
Coat painted_coat(int start, int index, out int count) {
    int place = start + index * (1 + HAS_RICH_PAINT);
    uvec4 first = texelFetch(paint, place), low = first & 0xFFFu;
    vec3 color = uintBitsToFloat(first.xyz - low.xyz);
    count = index + 1 + int(first.w >> MATERIAL_BITS & 1u);
    Coat coat = Coat(color, vec3(float(int(low.z)) / 4095.0), color,
                     normal_decode(vec2(ivec2(low.xy)), FINE), first.w & MATERIAL_MASK, 0.0, 0.0,
                     float(int(first.w >> 24)) / 255.0);
#if HAS_RICH_PAINT
    uvec4 second = texelFetch(paint, place + 1);
    coat.gloss = uintBitsToFloat(second.xyz & 0xFFFF0000u);
    coat.tint = uintBitsToFloat(second.xyz << 16);
    coat.film = uintBitsToFloat(second.w & ~0x3FFu);
    coat.grain = float(int(second.w & 0x3FFu)) / 1023.0;
#endif
    return coat;
}
