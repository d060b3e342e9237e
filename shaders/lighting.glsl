// POV-Ray's lights, and its finish model for the light that comes straight from them.

#include "coats.glsl"
#include "material.glsl"
#include "shadow.glsl"

struct Emitter {
    vec4 position; // w: whether its rays are parallel
    vec4 color;    // w: whether it casts shadows and makes highlights
    vec4 axis;     // w: the kind of beam
    vec4 beam;     // radius, falloff (both as cosines, for a spot) and tightness
    vec4 fade;     // 1 / distance, and power
    vec4
        group; // the first and the last of the light groups that it may shine on; 0 if it is global
};

#if EMITTERS > 0
uniform Emitter emitters[EMITTERS];
// One for each emitter; or all for the one, if IS_AREA or IS_PROJECTED.
uniform ShadowMap maps[MAPS];

// These take what they can from relay.glsl. The index must be a constant.
Emitter emitter_at(int index) {
    Emitter emitter = emitters[index];
#ifdef RELAYS
#define TAKE_EMITTER(unused, i) \
    if (index == i)             \
        emitter =               \
            Emitter(position_##i, color_##i, axis_##i, emitter.beam, emitter.fade, emitter.group);
    RELAY_LIGHTS(TAKE_EMITTER, 0)
#endif
    return emitter;
}

ShadowMap map_at(int index) {
    ShadowMap map = maps[index];
#ifdef RELAYS
#define TAKE_MAP(unused, i) \
    if (index == i)         \
        map = ShadowMap(projection_##i, eye_##i, facts_##i, map.move);
    RELAY_LIGHTS(TAKE_MAP, 0)
#endif
    return map;
}
#endif

#if WALLS > 0
uniform vec4 walls[WALLS]; // the planes that may lie between a light and what is seen
#endif

struct Point {
    vec3 position, to_eye;

    vec3 face, span; // as find_footing takes them
    float doubt;
    vec3 group; // its own light group, the outermost whose lights reach it, and whether global ones
                // do
    bool double_illuminate;
};

// pow, but defined for a base of 0 or less.
float power(float base, float exponent) {
    return base > 0.0 ? pow(base, exponent) : 0.0;
}

// smoothstep, but defined for edges that meet or cross.
float ease(float from, float to, float value) {
    float t = value >= to ? 1.0 : value <= from ? 0.0 : (value - from) / (to - from);
    return t * t * (3.0 - 2.0 * t);
}

float beam_share(Emitter emitter, vec3 from_light, vec3 to_light) {
    float radius = emitter.beam.x, falloff = emitter.beam.y, tightness = emitter.beam.z;
    if (emitter.axis.w == float(BEAM_SPOT)) {
        float cosine = -dot(to_light, emitter.axis.xyz);
        return power(cosine, tightness) * (radius > 0.0 ? ease(falloff, radius, cosine) : 1.0);
    }
    if (emitter.axis.w != float(BEAM_CYLINDER))
        return 1.0;
    float ahead = dot(from_light, emitter.axis.xyz);
    float inside =
        ahead > 0.0 ? 1.0 - length(from_light - ahead * emitter.axis.xyz) / falloff : 0.0;
    return power(inside, tightness) *
           (radius > 0.0 ? ease(0.0, 1.0 - radius / falloff, inside) : 1.0);
}

float arriving_share(Emitter emitter, Point point, vec3 from_light, vec3 to_light) {
    float share = 1.0;
#if HAS_LIGHT_GROUPS
    bool within = point.group.x >= emitter.group.x && point.group.x <= emitter.group.y;
    share =
        emitter.group.x == 0.0 ? point.group.z : float(within && point.group.y <= emitter.group.x);
#endif
#if HAS_BEAMS
    share *= beam_share(emitter, from_light, to_light);
#endif
#if HAS_FADING
    share *= 2.0 / (1.0 + pow(max(abs(dot(from_light, to_light)) * emitter.fade.x, 1e-20),
                              emitter.fade.y));
#endif

#if WALLS > 0 && !IS_PROJECTED
    vec3 source = point.position - dot(from_light, to_light) * to_light;
    for (int i = 0; i < WALLS; i++) {
        float here = dot(walls[i], vec4(point.position, 1.0)),
              there = dot(walls[i], vec4(source, 1.0));
        if (emitter.color.w != 0.0 && here * there < 0.0 && abs(here) > 4.0 * point.doubt &&
            abs(there) > point.doubt)
            share = 0.0;
    }
#endif
    return share;
}

// A metal tints its highlights, less and less towards a grazing angle. The curve is a hyperbola in
// the angle, from 0 head-on to 1 at grazing, with its pole a little beyond that.
vec3 highlight_tint(Coat coat, float metallic, float cosine) {
    const float POLE = 1.12;
    float angle = acos(min(abs(cosine), 1.0)) / 1.5707963;
    vec3 at = 1.0 / ((POLE - vec3(0.0, angle, 1.0)) * (POLE - vec3(0.0, angle, 1.0)));
    return mix(coat.gloss, coat.tint, metallic * (at.z - at.y) / (at.z - at.x));
}

uniform vec4 wavelengths;

// The share of an emitter's light that a coat sends to the eye.
vec3 reflected(Emitter emitter, Point point, vec3 to_light, Coat coat, Finish finish) {
    float cosine = dot(coat.normal, to_light);
    float diffuse = finish.diffuse * max(cosine, 0.0), highlight = 0.0;
    vec3 tint = coat.gloss;
    bool shines = cosine > 0.0;
#if HAS_RARE_FINISH
    shines = shines || point.double_illuminate;
    diffuse = (shines ? finish.diffuse : finish.backlight) * power(abs(cosine), finish.brilliance);
    tint = highlight_tint(coat, finish.metallic, cosine);
#endif
#if HAS_RICH_PAINT
    diffuse -= shines ? coat.grain : 0.0;
#endif
#if HAS_PHONG
    highlight +=
        finish.phong * power(dot(reflect(-point.to_eye, coat.normal), to_light), finish.phong_size);
#endif
#if HAS_SPECULAR
    highlight += finish.specular * power(dot(normalize(to_light + point.to_eye), coat.normal),
                                         finish.specular_exponent);
#endif
    vec3 light = diffuse * coat.color + (shines ? emitter.color.w * highlight : 0.0) * tint;
#if HAS_FILMS
    float path = coat.film * (abs(cosine) + abs(dot(coat.normal, point.to_eye)));
    light *= 1.0 + finish.film * cos(6.2831853 * path / wavelengths.xyz);
#endif
    return light;
}

// Which way the emitter is from the point, and in `arriving`, its light there but for shadow maps.
vec3 illuminate(Emitter emitter, Point point, out vec3 arriving) {
    vec3 from_light = point.position - emitter.position.xyz;
    vec3 to_light = emitter.position.w != 0.0 ? -emitter.axis.xyz : -normalize(from_light);
    arriving = emitter.color.rgb * arriving_share(emitter, point, from_light, to_light);
    return to_light;
}
