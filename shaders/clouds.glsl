// A layer of cumulus, from the maps that src/render/cloud_map.c makes. Each cloud has a flat base,
// and rises as high as the square map stands above a threshold. The cube's lumps then bulge and eat
// into it, after Schneider and Vos, "The real-time volumetric cloudscapes of Horizon Zero Dawn",
// 2015.

#include "daylight_facts.glsl"

layout(binding = UNIT_CLOUDS) uniform sampler2D cloud_square;
layout(binding = UNIT_CLOUD_LUMPS) uniform sampler3D cloud_cube;

// Lengths are in the widths of a cloud, and values in the maps' standard deviations.
const float CLOUD_RANGE = 4.0, CLOUDS_ACROSS = 16.0;
const float CLOUD_HORIZON = 60.0; // they have faded out by there
const float CUBES_ACROSS = 19.0;  // a tile of the square
const float LUMPINESS = 0.26, LUMP_REACH = 0.5;
const float LEAST_CLEAR = 0.03;   // a ray that has less left has ended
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

// The share of the light that the clouds let through to a point.
float cloud_shadow(vec3 position) {
    vec3 place = position * daylight.clouds.scale.xyx + daylight.clouds.shift;
    vec3 towards = daylight.to_light * daylight.clouds.scale.xyx;
    float height = max(place.y, 0.2);
    float inside =
        cloud_hull(cloud_excess(place.xz + towards.xz * ((height - place.y) / towards.y)), height);
    // A low sun's shadows would race over the land, and it shines in under the clouds.
    float shade = mix(daylight.clouds.mean_shade, smoothstep(-0.3, 0.5, inside),
                      clamp(6.0 * daylight.to_light.y - 0.2, 0.0, 1.0));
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

// A ray on its way through the layer.
struct March {
    vec3 start, along;
    float far, spread;
    float t, stride, steps;
    Vapor before; // at the last step
    bool goes_on;
};

// Steps are long where the clouds are far off, and grow once there have been many.
void march_on(inout March march, float hull, Vapor vapor) {
    float haste = max(1.0, 0.0016 * march.steps * march.steps);
    float leap = max(-hull - 0.35, 0.0) / (5.0 + 1.5 * abs(march.along.y));
    march.stride =
        min(haste * (0.014 + march.t * (0.003 + march.spread)) + leap, march.far - march.t);
    march.goes_on = march.goes_on && march.t < march.far;
    march.t += march.stride;
    march.steps += 1.0;
    march.before = vapor;
}

// Crosses clear air by the square alone, and returns cloud_excess where it stops.
vec3 march_to_cloud(inout March march) {
    vec3 excess;
    bool is_clear;
    do { // llvmpipe 22 may give a pixel its neighbours' extra turns, so those must change nothing
        vec3 place = march.start + march.t * march.along;
        excess = cloud_excess(place.xz);
        float hull = cloud_hull(excess, place.y);
        is_clear = march.goes_on && march.t < march.far && hull < -LUMP_REACH;
        if (is_clear)
            march_on(march, hull, Vapor(hull, vec2(1.0)));
    } while (is_clear);
    return excess;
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
    March march =
        March(start, along, far, spread, near, 0.0, 0.0, Vapor(0.0, vec2(1.0)), near < far);

    float clear = 1.0;
    vec3 sums = vec3(0.0); // of sunlight, skylight and range
    do {
        vec3 excess = march_to_cloud(march), place = start + march.t * along;
        float blur = march.t * (0.025 + 25.0 * spread), before = march.before.inside;
        Vapor vapor = vapor_at(place, excess, 1.0 / (1.0 + blur * blur));
        // The mean of what is above 0, on the line from the last step's value to this one's.
        float above = max(vapor.inside, 0.0) + max(before, 0.0);
        float depth = CLOUD_DENSITY / 2.0 * march.stride * above * above /
                      ((abs(vapor.inside) + abs(before) + 1e-6) * (1.0 + blur));
        float taken = march.goes_on ? clear - clear / (1.0 + depth * (1.0 + 0.5 * depth)) : 0.0;
        // Light is taken from about where the ray went in.
        float entry = clamp((0.25 - before) / max(vapor.inside - before, 0.25), 0.0, 1.0);
        sums += taken * vec3(mix(march.before.lit, vapor.lit, entry), march.t);
        clear -= taken;
        march.goes_on = march.goes_on && clear > LEAST_CLEAR;
        march_on(march, cloud_hull(excess, place.y), vapor);
    } while (march.goes_on);

    vec3 means = sums / max(1.0 - clear, 1e-6);
    float opacity = min((1.0 - clear) / (1.0 - LEAST_CLEAR), 1.0) *
                    clamp(2.0 - 2.0 / CLOUD_HORIZON * means.z, 0.0, 1.0);
    // Thin edges shine when the light is behind them.
    float off = 1.0 - dot(ray, daylight.to_light),
          phase = 0.48 + 0.06 / (0.06 + off) + 0.006 / (0.001 + off);
    vec3 light = daylight.clouds.light * (phase * means.x + 0.01 + 0.07 * daylight.to_light.y) +
                 daylight.clouds.ambient * means.y;
    return Cloud(opacity * light, opacity, width * means.z);
}
