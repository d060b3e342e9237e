// A layer of cumulus, from the map that src/render/cloud_map.c makes. Each cloud has a flat base, and
// rises as high as the map stands above a threshold.
//
// In the layer's space, x and z are in tiles of the map, and y runs from 0 to 1 through the layer.

layout(binding = UNIT_CLOUDS) uniform sampler2D cloud_map;

uniform vec4 cloud_scale; // to the layer's space; w: a cloud's width
uniform vec4 cloud_shift; // w: the threshold
uniform vec4 cloud_light; // w: the coverage
uniform vec4 cloud_ambient;

const float CLOUD_RANGE = 4.0;
const float CLOUD_STEPS = 10.0;
const float CLOUD_HORIZON = 50.0; // in widths: they have faded out by there

vec4 cloud_texel(vec2 place) {
    return CLOUD_RANGE * textureLod(cloud_map, place, 0.0);
}

// The threshold rises and falls over several tiles, so that no two of them look alike.
float cloud_threshold(vec2 place) {
    vec2 waves = abs(fract(mat2(13.0, -8.0, 6.0, 11.0) / 35.0 * place) - 0.5);
    return cloud_shift.w + 0.9 * (waves.x + waves.y - 0.5);
}

// How far above the threshold the map must be for a cloud to reach that height.
float cloud_profile(float height) {
    float under = max(1.0 - 7.0 * height, 0.0);
    return 2.2 * height * height + 1.2 * under * under - 0.15;
}

// The share of the light that the clouds let through to a point.
float cloud_shadow(vec3 position, vec3 to_light) {
    vec3 place = position * cloud_scale.xyz + cloud_shift.xyz;
    vec3 towards = to_light * cloud_scale.xyz;
    float height = clamp(place.y, 0.2, 1.0);
    vec2 met = place.xz + towards.xz * ((height - min(place.y, 1.0)) / towards.y);
    float inside = cloud_texel(met).x - cloud_threshold(met) - cloud_profile(height);
    // A low sun's shadows would race over the land, and it shines in under the clouds.
    float shade = mix(0.6 * cloud_light.w * cloud_light.w, smoothstep(-0.15, 0.7, inside),
                      smoothstep(0.03, 0.2, to_light.y));
    return 1.0 - 0.9 * shade * clamp(4.0 - 4.0 * place.y, 0.0, 1.0);
}

struct Cloud {
    vec3 light; // times its opacity
    float opacity, range;
};

// What a ray meets within `range`. `spread` is the angle that it stands for.
Cloud cloud_along(vec3 from, vec3 ray, float range, float spread, vec3 to_light) {
    float width = cloud_scale.w, horizon = CLOUD_HORIZON * width;
    vec3 start = from * cloud_scale.xyz + cloud_shift.xyz, along = ray * cloud_scale.xyz;
    float climb = abs(along.y) < 1e-12 ? 1e-12 : along.y;
    vec2 bounds = (vec2(0.0, 1.0) - start.y) / climb;
    float near = clamp(min(bounds.x, bounds.y), 0.0, horizon);
    float far = min(max(bounds.x, bounds.y), min(range, horizon));
    float even_step = max((far - near) / CLOUD_STEPS, 0.06 * width);

    // Small lumps are found once, part of the way in, and serve for the whole ray.
    float middle = mix(near, min(far, near + 2.0 * width), 0.3);
    vec2 place = start.xz + middle * along.xz;
    float blur = middle * spread / width;
    vec4 lumps = cloud_texel(mat2(5.0, 4.0, -4.0, 5.0) * place) / (1.0 + 150.0 * blur);
    float threshold = cloud_threshold(place) - 0.2 * lumps.x;
    float smoothed = min(30.0 * blur, 1.0);
    float lumps_lit = dot(lumps.zw, to_light.xz);

    float clear = 1.0, before = 0.0, lit_before = 0.0, stride = 0.0;
    vec3 sums = vec3(0.0); // of sunlight, skylight and range
    for (float t = near; t < far + stride && clear > 0.01; t += stride) {
        float length = stride - max(t - far, 0.0);
        vec3 at = start + min(t, far) * along;
        vec4 texel = cloud_texel(at.xz);
        float excess = mix(texel.x, texel.y, smoothed) - threshold;
        float inside = excess - cloud_profile(at.y);
        // The mean of what is above 0, on the line between this step's value and the last one's.
        float above = max(inside, 0.0) + max(before, 0.0);
        float depth = above * above / (abs(inside) + abs(before) + 1e-6) * length * (6.0 / width);
        float taken = clear * (1.0 - 1.0 / (1.0 + depth + 0.5 * depth * depth));
        float buried = max(excess + 0.8 * dot(texel.zw, to_light.xz) + 0.25 * lumps_lit -
                               2.2 * (at.y + 0.45 * to_light.y) * (at.y + 0.45 * to_light.y) + 0.35, 0.0);
        float lit = 1.0 / (1.0 + 1.6 * buried + 1.2 * buried * buried);
        sums += taken * vec3(lit, 0.7 + at.y, t);
        clear -= taken;
        before = inside;
        stride = min(even_step, 0.06 * width + 0.1 * t);
    }
    float opacity = 1.0 - clear, mean_range = sums.z / max(opacity, 1e-6);
    float fade = clamp(2.0 - 2.0 * near / horizon, 0.0, 1.0);
    float cosine = dot(ray, to_light), phase = 0.42 + 0.06 / (1.06 - cosine);
    return Cloud(fade * (cloud_light.rgb * (phase * sums.x + 0.04 * opacity) + 1.3 * cloud_ambient.rgb * sums.y),
                 fade * min(opacity / 0.99, 1.0), mean_range);
}
