// From the light that a pixel has gathered to what the file stores.

uniform float gamma; // of the space in which the light was summed
uniform float file_gamma;
uniform float exposure, dither; // only for an atmosphere

vec3 stored_color(vec3 linear) {
    // The sRGB curve is a power of a shifted value, with a straight piece near black.
    bool is_srgb = file_gamma == float(GAMMA_SRGB);
    vec3 stored = pow(max(linear, 1e-20), vec3(1.0 / (is_srgb ? 2.4 : file_gamma)));
    return is_srgb ? mix(1.055 * stored - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)))
                   : stored;
}

vec3 linear_color(vec3 color) {
    bool is_srgb = gamma == float(GAMMA_SRGB);
    vec3 linear =
        pow(max(is_srgb ? (color + 0.055) / 1.055 : color, 1e-20), vec3(is_srgb ? 2.4 : gamma));
    return is_srgb ? mix(linear, color / 12.92, lessThan(color, vec3(0.04045))) : linear;
}

// As film does, it leaves the darker tones alone, and bends the rest towards 1.
vec4 shoulder(vec4 light) {
    const float KNEE = 0.5, ROOM = 1.0 - KNEE;
    vec4 over = max(light - KNEE, 0.0);
    return min(light, KNEE) + ROOM * over * inversesqrt(over * over + ROOM * over + ROOM * ROOM);
}

// Bending each primary alone would turn a sunset yellow, so bright colours keep some of their hue.
// What is far too bright in one primary spills into the others.
vec3 developed(vec3 light) {
    float most = max(max(light.r, light.g), max(light.b, 1e-6));
    vec4 bent = shoulder(vec4(light + 0.03 * max(most - 1.5, 0.0), most));
    return mix(bent.rgb, light * (bent.w / most), 0.7 / (1.0 + 0.08 * most * most));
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
    vec3 stored = stored_color(developed(min(exposure * light.rgb, 1e6)));
    return vec4(stored + dither * dither_offset(), 1.0);
#else
    float alpha = clamp(1.0 - light.w, 0.0, 1.0);
    vec3 color = clamp(alpha > 0.0 ? light.rgb / alpha : light.rgb, 0.0, 1.0);
    bool stays = gamma == float(GAMMA_NONE) || gamma == file_gamma;
    return vec4(stays ? color : stored_color(linear_color(color)), alpha);
#endif
}
