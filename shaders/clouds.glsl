// A layer of cumulus, from the maps that src/render/air/cloud_map.c makes. Each cloud has a flat
// base, and rises as high as the square map stands above a threshold. The cube's lumps then bulge
// and eat into it, after Schneider and Vos, "The real-time volumetric cloudscapes of Horizon Zero
// Dawn", 2015.

#include "daylight_facts.glsl"

layout(binding = UNIT_CLOUDS) uniform sampler2D cloud_square;
layout(binding = UNIT_CLOUD_LUMPS) uniform sampler3D cloud_cube;

// Lengths are in the widths of a cloud, and values in the maps' standard deviations.
const float CLOUD_HORIZON = 60.0;               // they have faded out by there
const float CUBES_ACROSS = 19.0;                // a tile of the square
const float LUMPINESS = 0.26, LUMP_REACH = 0.5; // how far they bulge, as a rule and at most
const float LEAST_CLEAR = 0.03;                 // a ray that has less left has ended
const float CLOUD_DENSITY = 34.0; // the optical depth of a unit of length, a unit inside
const float TOWERING = 2.2;       // how far above the threshold a cloud fills the layer

// How far the map stands above the threshold, and in xy its slopes. The threshold rises and falls
// over several tiles, so that no two of them look alike.
vec3 cloud_excess(vec2 place) {
    vec2 waves = abs(fract(mat2(13.0, -8.0, 6.0, 11.0) / 35.0 * place) - 0.5);
    vec3 texel = CLOUD_RANGE * textureLod(cloud_square, place, 0.0).xyw;
    return vec3(texel.xy, texel.z - daylight.clouds.threshold - 0.9 * (waves.x + waves.y - 0.5));
}

// How far inside a cloud a place is, but for lumps and the layer's bounds.
float cloud_hull(vec3 excess, float height) {
    return excess.z - TOWERING * height * height;
}

// The share of the light that the clouds let through to a patch that is `span` long.
float cloud_shadow(vec3 position, float span) {
    vec3 place = position * daylight.clouds.scale.xyx + daylight.clouds.shift;
    vec3 towards = daylight.to_light * daylight.clouds.scale.xyx;
    float height = max(place.y, 0.2);
    float inside =
        cloud_hull(cloud_excess(place.xz + towards.xz * ((height - place.y) / towards.y)), height);
    // Shadows fade to their mean where they would alias, or race over the land from a low sun.
    float blur = 3.0 * CLOUDS_ACROSS * daylight.clouds.scale.x * span;
    float shade = mix(daylight.clouds.mean_shade, smoothstep(-0.3, 0.5, inside),
                      clamp(6.0 * daylight.to_light.y - 0.2, 0.0, 1.0) / (1.0 + blur * blur));
    return 1.0 - 0.9 * shade * clamp(4.0 - 4.0 * place.y, 0.0, 1.0);
}

struct Vapor {
    float inside; // negative outside
    vec2 lit;     // by the sun and by the sky
};

// `detail` is the share of the lumps that can be made out.
Vapor vapor_at(vec3 place, vec3 excess, float detail) {
    float aspect = daylight.clouds.scale.x / daylight.clouds.scale.y;
    vec3 in_cube = CUBES_ACROSS * vec3(place.x, aspect * place.y, place.z);
    vec4 lumps = detail * CLOUD_RANGE * textureLod(cloud_cube, in_cube, 0.0);
    float under = max(1.0 - 6.0 * place.y, 0.0), over = max(6.0 * place.y - 5.0, 0.0);
    float bulk = max(excess.z, 0.0);
    float inside = cloud_hull(excess, place.y) + min(LUMPINESS * lumps.w, LUMP_REACH) -
                   (bulk + 0.7) * (under * under + over * over);
    // How deep in the cloud the way to the light is, by the slopes here. Bases are in shade.
    vec3 to_light = daylight.to_light;
    float buried = cloud_hull(excess, place.y + 0.3 * to_light.y) + 0.55 +
                   1.8 * dot(excess.xy, to_light.xz) + 0.6 * dot(lumps.xyz, to_light) +
                   2.0 * under * bulk * to_light.y;
    buried = max(buried, 0.0);
    return Vapor(inside, vec2(1.0 / (1.0 + buried * (1.0 + 2.4 * buried)),
                              0.5 + 0.5 * place.y + 0.6 / (1.0 + bulk) - 0.1 * lumps.y));
}

// Steps are long in clear air and far off, and grow once there have been many. `climb` is the
// height that the ray gains in a unit of its length.
float stride_from(float t, float steps, float hull, float height, float climb, float spread) {
    float haste = max(1.0, 0.0005 * steps * steps);
    float approach = max(9.0 - 2.0 * TOWERING * height * climb, 6.0);
    return haste * (0.014 + t * (0.0015 + spread)) + max(-hull - 0.35, 0.0) / approach;
}

// The mean of what is above 0, on the line between two values.
float mean_above(float from, float to) {
    float above = max(from, 0.0) + max(to, 0.0);
    return 0.5 * above * above / (abs(from) + abs(to) + 1e-6);
}

// Thin edges shine when the light is behind them.
vec3 cloud_light(vec3 ray, vec2 lit) {
    float off = 1.0 - dot(ray, daylight.to_light);
    float phase = 0.48 + 0.06 / (0.06 + off) + 0.006 / (0.001 + off);
    float soaked = 0.01 + 0.07 * daylight.to_light.y; // what gets all the way through
    return daylight.clouds.light * (phase * lit.x + soaked) + daylight.clouds.ambient * lit.y;
}

struct Cloud {
    vec3 light; // times its opacity
    float opacity, range;
};

// What a ray meets within `range`. `spread` is the angle that it stands for.
Cloud cloud_along(vec3 from, vec3 ray, float range, float spread) {
    float width = 1.0 / (CLOUDS_ACROSS * daylight.clouds.scale.x);
    vec3 start = from * daylight.clouds.scale.xyx + daylight.clouds.shift;
    vec3 along = width * ray * daylight.clouds.scale.xyx;
    vec2 bounds = (vec2(0.0, 1.0) - start.y) / (abs(along.y) < 1e-9 ? 1e-9 : along.y);
    float near = clamp(min(bounds.x, bounds.y), 0.0, CLOUD_HORIZON);
    float far = clamp(max(bounds.x, bounds.y), 0.0, min(range / width, CLOUD_HORIZON));

    float t = near, stride = 0.0, steps = 0.0, clear = 1.0;
    Vapor before = Vapor(0.0, vec2(1.0));
    vec3 sums = vec3(0.0); // of `lit` and of t
    bool goes_on = near < far;
    do { // llvmpipe 22 may give a pixel its neighbours' extra turns, so those must take nothing
        vec3 place = start + t * along, excess = cloud_excess(place.xz);
        float blur = t * (0.025 + 25.0 * spread);
        Vapor vapor = vapor_at(place, excess, 1.0 / (1.0 + blur * blur));
        float depth =
            CLOUD_DENSITY * stride * mean_above(before.inside, vapor.inside) / (1.0 + blur);
        float taken = goes_on ? clear - clear / (1.0 + depth * (1.0 + 0.5 * depth)) : 0.0;
        // Light is taken from about where the ray went in.
        float entry =
            clamp((0.25 - before.inside) / max(vapor.inside - before.inside, 0.25), 0.0, 1.0);
        sums += taken * vec3(mix(before.lit, vapor.lit, entry), t);
        clear -= taken;
        goes_on = goes_on && t < far && clear > LEAST_CLEAR;
        before = vapor;
        stride = min(stride_from(t, steps++, cloud_hull(excess, place.y), place.y, along.y, spread),
                     far - t);
        t += stride;
    } while (goes_on);

    vec3 means = sums / max(1.0 - clear, 1e-6);
    float opacity = min((1.0 - clear) / (1.0 - LEAST_CLEAR), 1.0) *
                    clamp(2.0 - 2.0 / CLOUD_HORIZON * means.z, 0.0, 1.0);
    return Cloud(opacity * cloud_light(ray, means.xy), opacity, width * means.z);
}
