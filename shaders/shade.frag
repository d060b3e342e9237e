// Shades one pixel: once if its samples all lie on one smooth surface, and else once for each.

#include "atmosphere.glsl"
#include "encode.glsl"
#include "hits.glsl"
#include "lighting.glsl"

#if EMITTERS > 0
uniform Emitter emitters[EMITTERS];
uniform ShadowMap maps[MAPS]; // one for each emitter; or all for the one, if it is an area light
#endif
uniform float unlit_share; // 1 in the pass that adds ambient light, fog and the sky

layout(location = 0) out vec4 result;

// FOR_EMITTERS and FOR_MAPS write their loops out, because a uniform at a constant index is far
// cheaper on llvmpipe.

const float SKY_DISTANCE = 1e7;   // as far as fog is concerned
const float NORMAL_SPREAD = 48.0; // of a normal's code: about two degrees

struct Sample {
    vec2 pixel;
    float depth;
    uvec2 hit;
    vec2 normal_code;
    vec2 weights;
};

// Carries a step of the ray on to the plane that the ray met: Igehy, "Tracing ray differentials".
vec3 onto_plane(vec3 offset, vec3 ray, vec3 normal) {
    float approach = dot(ray, normal);
    return offset - ray * dot(offset, normal) / (abs(approach) > 1e-4 ? approach : 1e-4);
}

// `width` is the sample's, in pixels. The result's w is its transparency.
vec4 shade(Sample seen, float width) {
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

    mat3 spread = width * steps * ray_directions;
#if ORTHOGRAPHIC
    spread = is_sky ? mat3(0.0) : width * ray_origins;
#endif
    vec3 across = onto_plane(spread[0], ray, normal), down = onto_plane(spread[1], ray, normal);
    // At an edge a patch would reach beyond its object, into cells of the pattern that are not
    // there.
    float filtered = float(width == 1.0);
    Patch area = Patch(is_sky ? ray : position, filtered * across, filtered * down,
                       faceforward(normal, ray, normal), is_sky ? 0.0 : doubt);
    Point point = Point(position, -ray, area.normal, hit_face(seen.hit, normal),
                        dot(across, across) > dot(down, down) ? across : down, doubt);

#define ILLUMINATE(i) \
    vec3 arriving##i; \
    vec3 to_light##i = illuminate(emitters[i], point, arriving##i);
    FOR_EMITTERS(ILLUMINATE)
#define FOOTING(i) find_footing(maps[i], position, point.face, point.span)
#if HAS_SHADOWS && MAPS > EMITTERS
    // One tap a map is enough: their edges differ, and blur each other.
    float unblocked = 0.0;
#define ADD_SHARE(i) unblocked += is_blocked(FOOTING(i), vec2(0.0)) ? 0.0 : maps[i].facts.w;
    FOR_MAPS(ADD_SHARE)
    arriving0 *= unblocked;
#elif HAS_SHADOWS
#define SHADOW(i) arriving##i *= filtered_shadow(FOOTING(i));
    FOR_EMITTERS(SHADOW)
#endif

    uint material =
        is_sky ? first_sky_material + uint(max(SKY_LAYERS, 1) - 1) : seen.hit.y & MATERIAL_MASK;
    material = is_sky && SKY_LAYERS == 0 ? 0u : material;
    vec4 record = texelFetch(materials, 4 * int(material));
    vec3 light = vec3(0.0), shares = vec3(1.0, 0.0, 0.0);
    Color pigment;
#if HAS_BLENDS
    // Between three textures, a triangle's colour is the blend of what each would give.
    bool blends = record.w < 0.0;
    vec3 corners = blends ? record.xyz : vec3(material);
    shares = blends ? vec3(seen.weights, 1.0 - seen.weights.x - seen.weights.y) : shares;
    for (int corner = 0; corner < (blends ? 3 : 1);
         corner++, corners = corners.yzx, shares = shares.yzx)
#endif
    {
#if HAS_BLENDS
        material = uint(corners.x);
        record = texelFetch(materials, 4 * int(material));
#endif
        pigment = Color(record.rgb, vec2(0.0));
#if SKY_LAYERS > 0
        pigment.clarity = sky_clarity[SKY_LAYERS - 1].xy;
#endif
        pigment = pigment_of(int(record.w), pigment, area);
        Finish finish = finish_of(material);
        light += shares.x * unlit_share * finish.glow * pigment.rgb;
#define REFLECT(i) \
    light +=       \
        shares.x * arriving##i * reflected(emitters[i], point, to_light##i, pigment.rgb, finish);
        FOR_EMITTERS(REFLECT)
    }

#if SKY_LAYERS > 0
    vec4 beyond = sky(pigment, area);
#else
    vec4 beyond = background;
#endif
    vec4 color = is_sky ? unlit_share * beyond : vec4(light, 0.0);
    vec3 glow, passed;
    fog_between(origin, is_sky ? origin + SKY_DISTANCE * ray : position, glow, passed);
    return vec4(unlit_share * glow + passed * color.rgb, gray(passed) * color.w);
}

Sample fetch(int index) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 hit = texelFetch(hits, pixel, index).xy;
    Sample seen = Sample(vec2(pixel) + sample_positions[index], texelFetch(depths, pixel, index).x,
                         hit, hit_normal_code(hit.x), vec2(0.0));
#if HAS_BLENDS
    seen.weights = texelFetch(weights, pixel, index).xy;
#endif
    return seen;
}

#if SAMPLES > 1

// Whether the second sample continues the first one's surface, whose plane is given.
bool continues(Sample first, Sample second, vec4 plane, float tolerance) {
    if (first.depth == 0.0 || second.depth == 0.0)
        return first.depth == second.depth;
    vec2 turn = abs(first.normal_code - second.normal_code);
    return ((first.hit.y ^ second.hit.y) & MATERIAL_MASK) == 0u &&
           max(turn.x, turn.y) < NORMAL_SPREAD &&
           abs(dot(plane, vec4(hit_position(second.pixel, second.depth), 1.0))) < tolerance;
}

vec4 shade_pixel() {
    Sample a = fetch(0), b = fetch(1), c = fetch(2), d = fetch(3);
    vec3 position = hit_position(a.pixel, a.depth), normal = normal_decode(a.normal_code, FINE);
    vec4 plane = vec4(normal, -dot(normal, position));
    float tolerance = 0.5 * (pixel_size.x + pixel_size.y * distance(position, ray_origin(a.pixel)));
    bool whole = continues(a, b, plane, tolerance) && continues(a, c, plane, tolerance) &&
                 continues(a, d, plane, tolerance);
    if (whole) {
        a.pixel = 0.25 * (a.pixel + b.pixel + c.pixel + d.pixel);
        a.depth = 0.25 * (a.depth + b.depth + c.depth + d.depth);
        a.normal_code = 0.25 * (a.normal_code + b.normal_code + c.normal_code + d.normal_code);
        a.weights = 0.25 * (a.weights + b.weights + c.weights + d.weights);
    }
    vec4 sum = vec4(0.0);
    int left = whole ? 1 : SAMPLES;
    do {
        sum += shade(a, whole ? 1.0 : 0.5);
        a = b;
        b = c;
        c = d;
    } while (--left > 0);
    return whole ? sum : sum / float(SAMPLES);
}

#else

vec4 shade_pixel() {
    return shade(fetch(0), 0.0);
}

#endif

void main() {
    result = shade_pixel();
#if ENCODES
    result = encode(result);
#endif
}
