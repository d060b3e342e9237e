// An atmosphere's sky, haze and light, from what src/render/air/sky.c sets.
//
// The air and the haze are flat layers, each with a colour that depends only on the direction. A
// ray gains as much of that colour as the layer takes out of it. The sky is just the endless ray,
// so far land cannot fail to melt into it.

#include "clouds.glsl"
#include "hits.glsl"
#include "water.glsl"

layout(binding = UNIT_SKY) uniform sampler2D air_colors;

const float ENDLESS = 1e10;
const float MIRROR_SPREAD = 0.03; // the angle that a mirrored ray stands for

// What lies along a ray adds `glow`, and lets `passed` through.
struct Veil {
    vec3 glow, passed;
};

// Near air has not reddened as the horizon has, so it takes its colour from `lift` higher up.
vec3 air_color(vec3 ray, float lift) {
    float up = max(ray.y, 0.0);
    float cosine = dot(ray.xz, daylight.heading) * inversesqrt(max(1.0 - up * up, 1e-6));
    vec2 place = sqrt(vec2(max(0.5 - 0.5 * cosine, 0.0), min(length(vec2(up, lift)), 1.0)));
    const vec2 SIZE = vec2(SKY_COLUMNS, SKY_ROWS);
    return textureLod(air_colors, (place * (SIZE - 1.0) + 0.5) / SIZE, 0.0).rgb;
}

// `core` is the share of the glow closest to the light.
vec3 haze_color(vec3 ray, vec3 air, float core) {
    float off = 1.0 - dot(ray, daylight.to_light);
    float halo = 0.007 / (0.05 + off) + 0.002 * core / (0.0006 + off);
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

// What each layer lets through. `hazy` is `clear`, stained by the haze's colour.
struct Clarity {
    vec3 airy, hazy;
    float clear;
};

Clarity clarity_along(float height, float sine, float range) {
    vec2 lengths = layer_lengths(height, sine, range);
    float clear = exp(-lengths.y * daylight.extinction.w);
    return Clarity(exp(-lengths.x * daylight.extinction.rgb),
                   clear * mix(min(daylight.haze.color, 1.0), vec3(1.0), clear), clear);
}

// Whichever layer is thicker at the eye is taken to lie before the other.
Veil veil_of(Clarity clarity, vec3 air, vec3 haze) {
    return Veil(air * (1.0 - clarity.airy) * mix(clarity.hazy, vec3(1.0), daylight.air_share) +
                    haze * (1.0 - clarity.clear) * mix(vec3(1.0), clarity.airy, daylight.air_share),
                clarity.airy * clarity.hazy);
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
    float near = daylight.disc_radius / (daylight.disc_radius + 0.6 * off + 1e-6);
    vec3 light = daylight.disc * (disc * disc + 0.12 * near * near * near);
#if HAS_STARS
    light += (1.0 - disc) * starlight(ray, spread);
#endif
    return light;
}

// All that lies along a ray as far as `range`, which may be ENDLESS. A mirrored ray is blurred, and
// leaves the sun to `glitter`.
Veil daylight_veil(vec3 from, vec3 ray, float range, bool is_mirrored) {
    Clarity clarity = clarity_along(from.y, ray.y, range);
    bool is_sky = range == ENDLESS;
    vec3 air = air_color(ray, is_sky ? 0.0 : 0.12 * clarity.airy.g * clarity.clear);
    // The haze before a hill that hides the sun is in its shadow, unless the hill is lost in it.
    float lost = max(1.0 - 12.0 * clarity.clear, 0.0);
    vec3 haze = haze_color(ray, air, is_sky ? 1.0 : lost * lost);
    Veil veil = veil_of(clarity, air, haze);
    float spread = is_mirrored ? MIRROR_SPREAD : max(pixel_size.y, 1e-5);
    veil.glow += float(is_sky && ray.y > 0.0 && !is_mirrored) * clarity.hazy * heavens(ray, spread);
#if HAS_CLOUDS
    Cloud cloud = cloud_along(from, ray, range, spread);
    Veil before = veil_of(clarity_along(from.y, ray.y, cloud.range), air, haze);
    veil.glow = mix(veil.glow, before.glow, cloud.opacity) + before.passed * cloud.light;
    veil.passed *= 1.0 - cloud.opacity;
#endif
    return veil;
}

// What becomes of the light from `range` along a ray. `glow_share` is of all that is added to it.
vec3 through_daylight(vec3 light, float glow_share, vec3 from, vec3 ray, float range,
                      Mirror mirror) {
    // A loop, since that ends early where there is no water, and a branch would not.
    bool is_mirrored = HAS_WATER == 1 && mirror.share > 0.0, is_done = false;
    do {
        Veil veil =
            daylight_veil(is_mirrored ? mirror.position : from, is_mirrored ? mirror.ray : ray,
                          is_mirrored ? ENDLESS : range, is_mirrored);
        light = is_done       ? light
                : is_mirrored ? light + glow_share * mirror.share * veil.glow
                              : veil.passed * light + glow_share * veil.glow;
        is_done = !is_mirrored;
        is_mirrored = false;
    } while (!is_done);
    return light;
}

// The optical depth of the haze straight above a point.
float haze_above(vec3 position) {
    float height = (position.y - daylight.level) * daylight.thinning.y;
    return daylight.haze.depth * (exp(-max(height, 0.0)) - min(height, 0.0));
}

// The share of the sun's or the moon's light that gets through haze and clouds. Haze scatters
// mostly forwards, so it takes less than Beer's law would.
float daylight_share(vec3 position, float span, float haze) {
    float share = 1.0 / (1.0 + haze * daylight.haze.slant);
#if HAS_CLOUDS
    share *= cloud_shadow(position, span);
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
