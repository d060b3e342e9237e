#include "hit_format.glsl"
#include "peel.glsl"

uniform mat4 projection;

#if SAMPLES > 1 && !DEPTH_ONLY
#define PER_SAMPLE sample
#else
#define PER_SAMPLE
#endif

PER_SAMPLE in vec3 origin;
PER_SAMPLE in vec3 direction;
flat in vec4 base;
#if CONE
flat in vec4 axis;
flat in vec2 taper_open;
#elif ELLIPSOID
flat in mat3 to_sphere;
#endif
#if !DEPTH_ONLY
flat in uint material;
layout(location = 0) out uvec2 hit;
layout(location = 2) out vec2 uv;
#endif

const float MISS = 1e30;

// Each intersect() gives the first t after `least` at which origin + t * ray is on the surface.
// They move the origin to the ray's closest approach first, which keeps the quadratic precise:
// Haines and others, "Precision improvements for ray/sphere intersection", Ray Tracing Gems, 2019.

#if CONE

float intersect(vec3 ray, float least, out vec3 normal) {
    float taper = taper_open.x, climb = dot(ray, axis.xyz), start_height = dot(origin, axis.xyz);
    vec3 drift = ray - climb * axis.xyz, start = origin - start_height * axis.xyz;
    float reach = abs(start_height) + axis.w + length(start);
    float closest = clamp(-dot(start, drift) / max(dot(drift, drift), 1e-20), -reach, reach);
    vec3 side = start + closest * drift;
    float height = start_height + closest * climb, radius = base.w + taper * height;

    float a = dot(drift, drift) - taper * taper * climb * climb;
    float b = dot(side, drift) - taper * climb * radius, c = dot(side, side) - radius * radius;
    float discriminant = b * b - a * c;
    float q = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 0.0));
    vec2 walls = vec2(q / a, c / q), heights = height + walls * climb;
    walls += closest;
    float wall = MISS;
    for (int i = 0; i < 2; i++)
        if (discriminant >= 0.0 && heights[i] >= 0.0 && heights[i] <= axis.w && walls[i] > least)
            wall = min(wall, walls[i]);

    // The caps overlap the wall by a hair, so that no ray slips between.
    vec2 caps = (vec2(0.0, axis.w) - start_height) / climb;
    vec2 radii = 1.0001 * (base.w + taper * vec2(0.0, axis.w));
    float cap = MISS;
    for (int i = 0; i < 2; i++) {
        vec3 point = start + caps[i] * drift;
        if (taper_open.y == 0.0 && dot(point, point) < radii[i] * radii[i] && caps[i] > least)
            cap = min(cap, caps[i]);
    }
    normal = cap < wall ? (cap == caps.x ? -axis.xyz : axis.xyz)
                        : normalize(start + wall * drift) - taper * axis.xyz;
    return min(wall, cap);
}

#else

float intersect(vec3 ray, float least, out vec3 normal) {
#if ELLIPSOID
    vec3 start = to_sphere * origin, pace = to_sphere * ray;
    float radius = 1.0, slowness = 1.0 / dot(pace, pace);
#else
    vec3 start = origin, pace = ray;
    float radius = base.w, slowness = 1.0;
#endif
    // As a caster it shrinks by its own rounding error, or a planet would shadow its own ground.
    radius *= DEPTH_ONLY == 1 ? 0.999999 : 1.0;
    float closest = -dot(start, pace) * slowness;
    vec3 middle = start + closest * pace;
    float square = radius * radius - dot(middle, middle),
          half_chord = sqrt(max(square, 0.0) * slowness);
    float beyond = closest - half_chord > least ? -half_chord : half_chord;
    normal = middle + beyond * pace;
#if ELLIPSOID
    normal = normal * to_sphere;
#endif
    return square >= 0.0 && closest + beyond > least ? closest + beyond : MISS;
}

#endif

void main() {
    vec3 ray = normalize(direction), normal;
    vec2 start = (projection * vec4(base.xyz + origin, 1.0)).zw,
         rate = (projection * vec4(ray, 0.0)).zw;
    float at_near_plane = (start.y - start.x) / (rate.x - rate.y);
    float t = intersect(ray, at_near_plane, normal);
    vec2 clip = start + t * rate;
    if (t == MISS || is_peeled(clip.x / clip.y))
        discard;
    gl_FragDepth = clip.x / clip.y;
#if !DEPTH_ONLY
    hit = hit_encode_exact(normal, material, false);
    uv = vec2(NO_UV);
#endif
}
