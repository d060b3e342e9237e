// Materials and pigments, from the tables that src/render/materials.c lays out.

#define real float
#define FORMULA
#include "formulas.glsl"

layout(binding = UNIT_MATERIALS) uniform samplerBuffer materials;
layout(binding = UNIT_PATTERNS) uniform samplerBuffer patterns;

struct Finish {
    vec3 glow; // ambient and emission
    float diffuse, backlight, brilliance;
    float phong, phong_size, specular, specular_exponent, metallic;
    float film; // the amount of irid
};

// The piece of a surface that one sample stands for.
struct Patch {
    vec3 center, across, down;
    vec3 normal;
    float doubt; // how far from the true surface the centre may be
};

vec4 material_texel(uint material, int index) {
    return texelFetch(materials, MATERIAL_TEXELS * int(material) + index);
}

Finish finish_of(uint material) {
    vec4 diffuse = material_texel(material, 1);
    vec4 highlights = vec4(0.0), rare = vec4(1.0, 0.0, 0.0, 0.0);
#if HAS_PHONG || HAS_SPECULAR
    highlights = material_texel(material, 2);
#endif
#if HAS_RARE_FINISH
    rare = material_texel(material, 3);
#endif
    return Finish(diffuse.rgb, diffuse.w, rare.z, rare.x, highlights.x, highlights.y, highlights.z,
                  highlights.w, rare.y, rare.w);
}

// The colour at `value`, and the stretch of values around it over which the map is linear.
vec3 map_color(int map, int count, float value, out vec2 linear_range) {
    int low = 0, high = count; // to the first stop at or beyond the value
    while (low < high) {
        int middle = (low + high) >> 1;
        if (texelFetch(patterns, map + middle).w < value)
            low = middle + 1;
        else
            high = middle;
    }
    ivec2 stops = map + clamp(ivec2(low - 1, low), 0, max(count - 1, 0));
    vec4 from = texelFetch(patterns, stops.x), to = texelFetch(patterns, stops.y);
    linear_range = vec2(low == 0 ? -1e30 : from.w, low == count ? 1e30 : to.w);
    float t = to.w > from.w ? (value - from.w) / (to.w - from.w) : 1.0;
    return mix(from.rgb, to.rgb, t);
}

// A form's value at the patch, and its change across it and down it. POV-Ray gives a face that lies
// exactly between two cells to the upper one, so the value is raised by as much as it is in doubt.
vec3 form_on(vec4 form, Patch area) {
    return vec3(dot(form.xyz, area.center) + form.w + area.doubt * length(form.xyz) + 1e-6,
                dot(form.xyz, area.across), dot(form.xyz, area.down));
}

float extent(vec3 form) {
    return length(form.yz);
}

// The pattern's value at four points of the patch.
vec4 pattern_values(int pattern, int kind, Patch area) {
    vec4 second = texelFetch(patterns, pattern + 1), third = texelFetch(patterns, pattern + 2);
    vec3 first = form_on(texelFetch(patterns, pattern), area);
    vec4 values = vec4(0.0);
#if HAS_GRADIENT || HAS_SLOPE
    vec4 shape = texelFetch(patterns, pattern + 4);
    vec4 along = first.x + first.y * vec4(-0.125, 0.375, -0.375, 0.125) +
                 first.z * vec4(-0.375, -0.125, 0.125, 0.375);
#if HAS_SLOPE
    float steepness = slope_angle(dot(area.normal, second.xyz)) * third.x + third.w;
#endif
    for (int i = 0; i < 4; i++) {
        float value = gradient(along[i]);
#if HAS_SLOPE
        value = kind == PATTERN_SLOPE ? slope(steepness, along[i], second.w) : value;
#endif
        values[i] =
            wave(value, shape.x, shape.y, HAS_WAVES == 1 ? int(shape.z) : WAVE_RAMP, shape.w);
    }
#endif
#if HAS_CHECKER
    vec3 y = form_on(second, area), z = form_on(third, area);
    if (kind == PATTERN_CHECKER)
        values = vec4(checker(first.x, y.x, z.x, extent(first), extent(y), extent(z)));
#endif
    return values;
}

// The mean colour of the patch. `plain` is the colour if the material has no pattern.
vec3 pigment_of(int pattern, vec3 plain, Patch area) {
#if HAS_CHECKER || HAS_GRADIENT || HAS_SLOPE
    ivec4 header = ivec4(texelFetch(patterns, pattern + 3)); // kind, map, stops
    vec4 values = pattern_values(pattern, header.x, area);
    float low = min(min(values.x, values.y), min(values.z, values.w));
    float high = max(max(values.x, values.y), max(values.z, values.w));
    vec3 sum = vec3(0.0);
    // Where the map is linear over all four values, which is nearly everywhere, their mean does.
    float value = dot(values, vec4(0.25));
    for (int i = 0; i <= 4; i++) {
        vec2 range;
        vec3 color = map_color(header.y, header.z, value, range);
        bool linear = i == 0 && (pattern == 0 || (low >= range.x && high <= range.y));
        float weight = linear ? 1.0 : i == 0 ? 0.0 : 0.25;
        sum += weight * color;
        if (linear)
            break;
        value = values.x;
        values = values.yzwx;
    }
    return pattern == 0 ? plain : sum;
#else
    return plain;
#endif
}
