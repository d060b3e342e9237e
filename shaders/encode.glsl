// From the light that a pixel has gathered to what the file stores.

uniform float gamma; // of the space in which the light was summed
uniform float file_gamma;

vec4 encode_plainly(vec4 light) {
    float alpha = clamp(1.0 - light.w, 0.0, 1.0);
    vec3 color = clamp(alpha > 0.0 ? light.rgb / alpha : light.rgb, 0.0, 1.0);
    if (gamma == float(GAMMA_NONE) || gamma == file_gamma)
        return vec4(color, alpha);
    // Each sRGB curve is a power of a shifted value, with a straight piece near black.
    bool from_srgb = gamma == float(GAMMA_SRGB), to_srgb = file_gamma == float(GAMMA_SRGB);
    vec3 linear =
        pow(max(from_srgb ? (color + 0.055) / 1.055 : color, 1e-20), vec3(from_srgb ? 2.4 : gamma));
    linear = from_srgb ? mix(linear, color / 12.92, lessThan(color, vec3(0.04045))) : linear;
    vec3 stored = pow(max(linear, 1e-20), vec3(1.0 / (to_srgb ? 2.4 : file_gamma)));
    return vec4(to_srgb
                    ? mix(1.055 * stored - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)))
                    : stored,
                alpha);
}

uniform float exposure, dither;

// As film does, it leaves the darker tones alone, and bends the rest towards white.
vec3 shoulder(vec3 color) {
    const float KNEE = 0.5, ROOM = 1.0 - KNEE;
    // What is far too bright in one primary spills into the others.
    color += 0.03 * max(max(color.r, max(color.g, color.b)) - 1.5, 0.0);
    vec3 over = max(color - KNEE, 0.0);
    return min(color, KNEE) + ROOM * over * inversesqrt(over * over + ROOM * over + ROOM * ROOM);
}

// Bayer's matrix of four by four, from -0.5 to 0.5. Unlike noise, it costs a PNG little.
float dither_offset() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | mixed & 2 | (pixel.y & 2) >> 1;
    return (float(rank) - 7.5) / 16.0;
}

// `light` is weighted by its opacity, and its w is its transparency.
vec4 encode(vec4 light) {
#if HAS_DAYLIGHT
    vec3 stored = encode_plainly(vec4(shoulder(min(exposure * light.rgb, 1e6)), 0.0)).rgb;
    return vec4(stored + dither * dither_offset(), 1.0);
#else
    return encode_plainly(light);
#endif
}
