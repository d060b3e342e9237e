// An atmosphere's sky, haze and light, from what src/render/sky.c sets.
//
// The air and the haze are flat layers, each with a colour that depends only on the direction. A
// ray gains as much of that colour as the layer takes out of it. The sky is just the endless ray,
// so far land cannot fail to melt into it.

#include "clouds.glsl"
#include "hits.glsl"

layout(binding = UNIT_SKY) uniform sampler2D air_colors;

const float ENDLESS = 1e10;

// What lies along a ray adds `glow`, and lets `passed` through.
struct Veil {
    vec3 glow, passed;
};

vec3 air_color(vec3 ray) {
    float up = max(ray.y, 0.0);
    float cosine = dot(ray.xz, daylight.heading) * inversesqrt(max(1.0 - up * up, 1e-6));
    vec2 place = sqrt(vec2(max(0.5 - 0.5 * cosine, 0.0), up));
    const vec2 SIZE = vec2(SKY_COLUMNS, SKY_ROWS);
    return textureLod(air_colors, (place * (SIZE - 1.0) + 0.5) / SIZE, 0.0).rgb;
}

vec3 haze_color(vec3 ray, vec3 air) {
    float off = 1.0 - dot(ray, daylight.to_light);
    float halo = 0.007 / (0.05 + off) + 0.0012 / (0.0008 + off);
    return daylight.haze.color *
           (mix(air, daylight.haze.light, daylight.haze.mixed) + halo * daylight.haze.glow);
}

// The lengths of even air and of even haze that a ray is worth.
vec2 layer_lengths(float height, float sine, float range) {
    vec2 from = (height - daylight.level) * daylight.thinning,
         rise = sine * range * daylight.thinning, to = from + rise;
    vec2 first = exp(-max(from, 0.0)), last = exp(-max(to, 0.0));
    vec2 mean = (min(to, 0.0) - min(from, 0.0) + (first - last)) / rise;
    return range * mix(mean, 0.5 * (first + last), lessThan(abs(rise), vec2(0.01)));
}

// Whichever layer is thicker at the eye is taken to lie before the other. `hazy` is what the haze
// alone lets through.
Veil clear_veil(float height, float sine, float range, vec3 air, vec3 haze, out vec3 hazy) {
    vec2 lengths = layer_lengths(height, sine, range);
    vec3 airy = exp(-lengths.x * daylight.extinction.rgb);
    float clear = exp(-lengths.y * daylight.extinction.w);
    // Coloured haze stains what is seen through it.
    hazy = clear * mix(min(daylight.haze.color, 1.0), vec3(1.0), clear);
    return Veil(air * (1.0 - airy) * mix(hazy, vec3(1.0), daylight.air_share) +
                    haze * (1.0 - clear) * mix(vec3(1.0), airy, daylight.air_share),
                airy * hazy);
}

// Each cell of a lattice that turns with the sun may hold a star. It is drawn a few pixels wide
// with a smooth edge, so that its light is the same wherever it falls among them.
vec3 starlight(vec3 ray, float spread) {
    const float CELLS = 36.0, MARGIN = 0.2;
    vec3 pole = vec3(daylight.pole.x, 0.0, daylight.pole.y);
    vec3 place = CELLS * vec3(dot(ray, daylight.to_disc), dot(ray, pole),
                              dot(ray, cross(daylight.to_disc, pole)));
    vec3 cell = floor(place);
    uint bits = uint(int(dot(cell, vec3(1.0, 101.0, 10201.0)))) * 0x9E3779B1u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
    bits ^= bits >> 13;
    vec4 random = vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;
    vec3 star = CELLS * normalize(cell + random.xyz), inset = abs(star - cell - 0.5);
    float radius = min(1.9 * CELLS * spread, MARGIN);
    float near = max(1.0 - dot(place - star, place - star) / (radius * radius), 0.0);
    float light =
        max(inset.x, max(inset.y, inset.z)) < 0.5 - MARGIN ? 0.02 / (random.w + 0.02) : 0.0;
    return daylight.stars * light * near * near * near *
           mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), fract(7.0 * random.x));
}

// The sun or the moon, and the stars.
vec3 heavens(vec3 ray, float spread) {
    float off = distance(ray, daylight.to_disc);
    float disc = clamp((daylight.disc_radius - off) / spread + 0.5, 0.0, 1.0) *
                 min(daylight.disc_radius / spread, 1.0);
    vec3 light = daylight.disc * disc * disc;
#if HAS_STARS
    light += (1.0 - disc) * starlight(ray, spread);
#endif
    return light;
}

// All that lies along a ray as far as `range`, which may be ENDLESS. A mirrored ray is blurred, and
// leaves the sun to `glitter`.
Veil daylight_veil(vec3 from, vec3 ray, float range, bool is_mirrored) {
    vec3 air = air_color(ray), haze = haze_color(ray, air);
    vec3 hazy;
    float spread = max(pixel_size.y, 1e-5);
    Veil veil = clear_veil(from.y, ray.y, range, air, haze, hazy);
    veil.glow +=
        (range == ENDLESS && ray.y > 0.0 && !is_mirrored ? hazy : vec3(0.0)) * heavens(ray, spread);
#if HAS_CLOUDS
    Cloud cloud = cloud_along(from, ray, range, is_mirrored ? 0.01 : spread);
    Veil before = clear_veil(from.y, ray.y, cloud.range, air, haze, hazy);
    veil.glow = mix(veil.glow, before.glow, cloud.opacity) + before.passed * cloud.light;
    veil.passed *= 1.0 - cloud.opacity;
#endif
    return veil;
}

// The optical depth of the haze straight above a point.
float haze_above(vec3 position) {
    float height = (position.y - daylight.level) * daylight.thinning.y;
    return daylight.haze.depth * (exp(-max(height, 0.0)) - min(height, 0.0));
}

// The share of the sun's or the moon's light that gets through haze and clouds. Haze scatters
// mostly forwards, so it takes less than Beer's law would.
float daylight_share(vec3 position, float haze) {
    float share = 1.0 / (1.0 + haze * daylight.haze.slant);
#if HAS_CLOUDS
    share *= cloud_shadow(position);
#endif
    return share;
}

// The light of the sky and the ground on a surface, or under thick haze, the light of that.
vec3 skylight(vec3 normal, float haze) {
    vec3 open = daylight.even + daylight.upward * normal.y +
                daylight.sunward * dot(normal.xz, daylight.heading);
    return mix(daylight.haze.color * daylight.haze.light * (0.6 + 0.4 * normal.y), max(open, 0.0),
               1.0 / (1.0 + haze));
}

// The mean square slope of the waves that are too small for a patch that wide to show.
float water_roughness(float width) {
    return 0.002 + 0.03 * width / (width + 4.0);
}

// Rough water shows the sky from higher up than a mirror would, and never what is below.
vec3 water_mirror(vec3 ray, vec3 normal, float roughness) {
    vec3 mirrored = reflect(ray, normal);
    return normalize(
        vec3(mirrored.x, sqrt(mirrored.y * mirrored.y + 0.25 * roughness), mirrored.z));
}

// The light that those waves' facets send to the eye, but for Fresnel's share: Cox and Munk,
// "Measurement of the roughness of the sea surface from photographs of the sun's glitter", 1954.
float glitter(vec3 to_eye, vec3 to_light, vec3 normal, float roughness) {
    vec3 between = to_eye + to_light;
    float along = max(dot(between, normal), 1e-4);
    float slope_squared = dot(between, between) / (along * along) - 1.0;
    return exp(-slope_squared / roughness) /
           (4.0 * (roughness + 0.01) * (max(dot(to_eye, normal), 0.0) + 0.7));
}
