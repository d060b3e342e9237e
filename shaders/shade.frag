// Shades one pixel: once if its samples all lie on one smooth surface, and else once for each.

#define SURVEYS 0
// This comes before all that reads it.
#include "relay.glsl"

#include "atmosphere.glsl"
#include "daylight.glsl"
#include "encode.glsl"
#include "lighting.glsl"
#include "samples.glsl"

#if ENCODES
const float unlit_share = 1.0;
#else
uniform float unlit_share; // 1 in the pass that adds ambient light, fog and the sky
#endif
uniform uint water_finish;

layout(location = 0) out vec4 result;

// FOR_EMITTERS and FOR_MAPS write their loops out, because a uniform at a constant index is far
// cheaper on llvmpipe.

const float SKY_DISTANCE = 1e7; // as far as fog is concerned
// Carries a step of the ray on to the plane that the ray met: Igehy, "Tracing ray differentials".
vec3 onto_plane(vec3 offset, vec3 ray, vec3 normal) {
    float approach = dot(ray, normal);
    return offset - ray * dot(offset, normal) / (abs(approach) > 1e-4 ? approach : 1e-4);
}

// `size` is the sample's, in pixels, and `paint_start` where its coats begin, or 0. The result's w
// is its transparency.
vec4 shade(Sample seen, float size, int paint_start) {
    bool is_sky = seen.depth == 0.0;
    vec3 origin = ray_origin(seen.pixel), direction = ray_direction(seen.pixel),
         ray = normalize(direction);
    float steps = is_sky ? 1.0 / length(direction) : ray_steps(seen.depth);
    vec3 position = origin + steps * direction;
    vec3 normal = is_sky ? ray : normal_decode(seen.normal_code, FINE);
    float range = steps * length(direction);
    // Vertices are snapped to a grid of 1/256 of a pixel.
    float doubt = 2e-6 * range + 3e-7 * length(position) +
                  (hit_is_precise(seen.hit) ? 0.0 : 0.02 * (pixel_size.x + pixel_size.y * range));

    mat3 spread = size * steps * ray_directions;
#if ORTHOGRAPHIC
    spread = is_sky ? mat3(0.0) : size * ray_origins;
#endif
    vec3 across = onto_plane(spread[0], ray, normal), down = onto_plane(spread[1], ray, normal);
    // At an edge a patch would reach beyond its object, into cells of the pattern that are not
    // there.
    float filtered = float(size == 1.0);
    Patch area = Patch(is_sky ? ray : position, filtered * across, filtered * down,
                       faceforward(normal, ray, normal), is_sky ? 0.0 : doubt);
    uint material = material_of(seen);
    vec4 facts = vec4(0.0);
#if HAS_LIGHT_GROUPS || HAS_RARE_FINISH
    facts = material_texel(material, 4);
#endif
    Point point = Point(position, -ray, hit_face(seen.hit, normal),
                        dot(across, across) > dot(down, down) ? across : down, doubt, facts.xyz,
                        facts.w != 0.0);

#define ILLUMINATE(i) \
    vec3 arriving##i; \
    vec3 to_light##i = illuminate(emitter_at(i), point, arriving##i);
    FOR_EMITTERS(ILLUMINATE)
#if IS_MOVED // reading a uniform is dear on llvmpipe, and this reads few
#define FOOTING(i)                                                                             \
    find_footing(map_at(0), int(map_at(i).facts.x), position - map_at(i).move.xyz, point.face, \
                 point.span)
#else
#define FOOTING(i) find_footing(map_at(i), int(map_at(i).facts.x), position, point.face, point.span)
#endif
#if IS_PROJECTED
    arriving0 *= filtered_shadow(FOOTING(0)) * (1.0 - filtered_shadow(FOOTING(1)));
#elif HAS_SHADOWS && IS_AREA
    // One tap a map is enough: their edges differ, and blur each other.
    float unblocked = 0.0;
#define ADD_SHARE(i) unblocked += is_blocked(FOOTING(i), vec2(0.0)) ? 0.0 : map_at(i).facts.w;
    FOR_MAPS(ADD_SHARE)
    arriving0 *= unblocked;
#elif HAS_SHADOWS
#define SHADOW(i) arriving##i *= filtered_shadow(FOOTING(i));
    FOR_EMITTERS(SHADOW)
#endif

#if HAS_DAYLIGHT
    float haze = haze_above(position), pixel_span = length(point.span) / max(size, 0.5);
#if EMITTERS > 0 // the first of the first pass is the sun
    arriving0 *= mix(1.0, daylight_share(position, pixel_span, haze), unlit_share);
#endif
    vec4 water = vec4(0.0); // its normal, times the share that it mirrors; and that share
#endif

    // Between three textures, a triangle's colour is the blend of what each would give.
    vec4 record = ALL_PAINTED == 1 ? vec4(0.0) : material_texel(material, 0);
    bool blends = HAS_BLENDS == 1 && record.w == float(MATERIAL_BLEND);
    vec3 corners = blends ? record.xyz : vec3(material), light = vec3(0.0);
    vec3 shares = blends ? vec3(seen.weights, 1.0 - seen.weights.x - seen.weights.y) : vec3(1.0);
    vec4 sky = vec4(0.0);
    int count = blends ? 3 : 1;
#if HAS_BLENDS || HAS_PAINT
    for (int index = 0; index < count; index++, corners = corners.yzx, shares = shares.yzx)
#endif
    {
#if HAS_BLENDS
        record = material_texel(uint(corners.x), 0);
#endif
        Coat coat = plain_coat(pigment_of(max(int(record.w), 0), record.rgb, area), shares.x,
                               area.normal, uint(corners.x));
        sky = vec4(coat.color * sky_emission.rgb, 0.0);
#if HAS_PAINT
        if (ALL_PAINTED == 1 || paint_start != 0) {
            coat = painted_coat(paint_start, index, count);
            sky = vec4(coat.color, coat.gloss.x);
        }
#endif
        Finish finish = finish_of(coat.finish);
#if HAS_DAYLIGHT
        light += unlit_share * coat.color *
                 (finish.glow + finish.diffuse * coat.openness * skylight(coat.normal, haze));
        water += (coat.finish == water_finish ? coat.gloss.x : 0.0) * vec4(coat.normal, 1.0);
#else
        light += unlit_share * coat.openness * finish.glow * coat.color;
#endif
#define REFLECT(i) \
    light += arriving##i * reflected(emitter_at(i), point, to_light##i, coat, finish);
        FOR_EMITTERS(REFLECT)
    }

    vec4 beyond = HAS_SKY == 1 ? sky : background;
    vec4 color = is_sky ? unlit_share * beyond : vec4(light, 0.0);
#if HAS_DAYLIGHT
    Mirror mirror =
        mirror_of(HAS_WATER == 1 && !is_sky ? water : vec4(0.0), position, ray, pixel_span);
#if HAS_WATER && EMITTERS > 0
    color.rgb += unlit_share * arriving0 * glitter(mirror, -ray, to_light0);
#endif
    color.rgb =
        through_daylight(color.rgb, unlit_share, origin, ray, is_sky ? ENDLESS : range, mirror);
#endif
    vec3 glow, passed;
    fog_between(origin, is_sky ? origin + SKY_DISTANCE * ray : position, glow, passed);
    return vec4(unlit_share * glow + passed * color.rgb, gray(passed) * color.w);
}

// Where the coats of each sample begin, or 0.
ivec4 paint_starts(uint painted) {
    ivec4 starts = ivec4(painted >> 2);
#if HAS_PAINT && SAMPLES > 1
    if ((painted & uint(PAINT_SPLIT)) != 0u) {
        ivec4 offsets = ivec4(texelFetch(paint, starts.x));
        starts = (starts + offsets) * sign(offsets);
    }
#endif
    return starts;
}

// A sample that is far too bright for the picture would hide its fellows, and leave an edge jagged.
vec4 tamed(vec4 light) {
#if HAS_DAYLIGHT && ENCODES
    return light / max(exposure * max(light.r, max(light.g, light.b)) / 2.0, 1.0);
#else
    return light;
#endif
}

vec4 shade_pixel(ivec2 pixel) {
    uint painted = HAS_PAINT == 1 ? paint_index(pixel) : 0u;
    ivec4 starts = paint_starts(painted);
#if ONLY_SKY // the compiler then drops all that concerns a surface
    Sample sky = fetch(pixel, 0);
    sky.depth = 0.0;
    return shade(sky, 1.0, 0);
#elif SAMPLES == 1
    return shade(fetch(pixel, 0), float(OUTLINED), starts.x);
#elif ALL_PAINTED
    // The painter has said which pixels are whole, and for those the first sample will do.
    bool whole = (painted & uint(PAINT_SPLIT)) == 0u;
    vec4 sum = vec4(0.0);
    int index = 0;
    do {
        vec4 light = shade(fetch(pixel, index), whole ? 1.0 : 0.5, starts.x);
        sum += whole ? light : tamed(light);
        starts = starts.yzwx;
    } while (++index < SAMPLES && !whole);
    return whole ? sum : sum / float(SAMPLES);
#else
    Sample a = fetch(pixel, 0), b = fetch(pixel, 1), c = fetch(pixel, 2), d = fetch(pixel, 3);
    bool whole = painted != 0u ? (painted & uint(PAINT_WHOLE)) != 0u : are_whole(a, b, c, d);
    if (whole)
        a = mean_of(a, b, c, d);
    vec4 sum = vec4(0.0);
    int left = whole ? 1 : SAMPLES;
    do {
        vec4 light = shade(a, whole ? 1.0 : 0.5, starts.x);
        sum += whole ? light : tamed(light);
        a = b;
        b = c;
        c = d;
        starts = starts.yzwx;
    } while (--left > 0);
    return whole ? sum : sum / float(SAMPLES);
#endif
}

void main() {
    result = shade_pixel(ivec2(gl_FragCoord.xy));
#if ENCODES
    result = encode(result);
#endif
}
