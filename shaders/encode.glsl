// From the light that a pixel has gathered to what the file stores.

uniform float gamma; // of the space in which the light was summed

// `light` is weighted by its opacity, and its w is its transparency.
vec4 encode(vec4 light) {
    float alpha = clamp(1.0 - light.w, 0.0, 1.0);
    vec3 color = clamp(alpha > 0.0 ? light.rgb / alpha : light.rgb, 0.0, 1.0);
    if (gamma == float(GAMMA_NONE) || gamma == float(GAMMA_SRGB))
        return vec4(color, alpha);
    vec3 logarithm = gamma * log2(max(color, 1e-20)), linear = exp2(logarithm);
    return vec4(mix(1.055 * exp2(logarithm / 2.4) - 0.055, 12.92 * linear,
                    lessThan(linear, vec3(0.0031308))),
                alpha);
}
