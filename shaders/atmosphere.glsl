// What a ray meets before a surface, and beyond all of them.

#include "material.glsl"

uniform vec4 background;   // its colour, times its opacity; and its transparency
uniform vec4 sky_emission; // w: whether layers combine as they do from version 3.7 on
uniform uint first_sky_material;

float gray(vec3 color) {
    return dot(color, vec3(0.297, 0.589, 0.114));
}

#if SKY_LAYERS > 0
uniform vec4 sky_clarity[SKY_LAYERS]; // of the layers that are plain

// `top` is the top layer's colour. The result's w is its transparency.
vec4 sky(Color top, Patch area) {
#if HAS_CLEAR_SKY
    vec3 sum = vec3(0.0), passed = vec3(1.0);
    vec3 filtered = vec3(1.0);
    float untinted = 1.0, transmitted = 1.0;
    Color layer = top;
    for (int i = SKY_LAYERS - 1; i >= 0; i--) {
        if (i < SKY_LAYERS - 1) {
            vec4 record = texelFetch(materials, 4 * (int(first_sky_material) + i));
            layer = pigment_of(int(record.w), Color(record.rgb, sky_clarity[i].xy), area);
        }
        float clear = layer.clarity.x + layer.clarity.y;
        sum += mix(vec3(untinted), passed, sky_emission.w) * layer.rgb * (1.0 - clear);
        passed *= layer.rgb * layer.clarity.x + layer.clarity.y;
        untinted *= clear;
        filtered *= layer.rgb * layer.clarity.x;
        transmitted *= layer.clarity.y;
    }
    passed = mix(filtered + transmitted, passed, sky_emission.w);
    return vec4(sum * sky_emission.rgb + passed * background.rgb, gray(passed) * background.w);
#else
    return vec4(top.rgb * sky_emission.rgb, 0.0);
#endif
}
#endif

#if FOGS > 0
struct Fog {
    vec4 color;   // w: 1 / distance
    vec4 clarity; // filter and transmit
    vec4 height;  // a form: the fog is even below 0, and thins above
};

uniform Fog fogs[FOGS];

// The mean of 1 / (1 + h^2) above 0, and of 1 below, between two heights.
float mean_density(float from, float to) {
    float low = max(min(from, to), 0.0), high = max(max(from, to), 0.0);
    float span = abs(to - from), below = span - (high - low);
    if (high <= 0.0 || span < 1e-4)
        return 1.0 / (1.0 + high * high);
    return (below + atan((high - low) / (1.0 + low * high))) / span;
}
#endif

// Along a ray, fog adds `glow` and lets `passed` through.
void fog_between(vec3 from, vec3 to, out vec3 glow, out vec3 passed) {
    glow = vec3(0.0);
    passed = vec3(1.0);
#if FOGS > 0
    for (int i = 0; i < FOGS; i++) {
        float thickness = distance(from, to) * fogs[i].color.w;
#if HAS_GROUND_FOG
        thickness *=
            mean_density(dot(fogs[i].height, vec4(from, 1.0)), dot(fogs[i].height, vec4(to, 1.0)));
#endif
        float clear = max(exp(-thickness), fogs[i].clarity.y);
        glow += (1.0 - clear) * fogs[i].color.rgb;
        passed *= clear * mix(vec3(1.0), fogs[i].color.rgb, fogs[i].clarity.x);
    }
#endif
}
