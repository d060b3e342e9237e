// From the light that a pixel has gathered to what the file stores.

uniform float gamma; // of the space in which the light was summed
uniform float file_gamma;

// `light` is weighted by its opacity, and its w is its transparency.
vec4 encode(vec4 light) {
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
