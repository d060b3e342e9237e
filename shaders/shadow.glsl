// Looks a point up in the shadow maps that src/render/shadow_plan.c lays out.
//
// Each texel is compared, not with the point, but with where the texel's own ray meets the plane
// that the point lies on (Isidoro, "Shadow mapping: GPU-based tips and techniques", GDC 2006). So a
// surface cannot shadow itself at any angle, and the small biases here are in texels, not in the
// scene's units.

#include "hits.glsl"

layout(binding = UNIT_SHADOW_ATLAS) uniform sampler2D shadow_atlas;
layout(binding = UNIT_SHADOW_TABLE) uniform isamplerBuffer shadow_table;

layout(binding = 0, std140) uniform Softness {
    vec3 land_up;
    float least_penumbra; // in pixels
    float sun_size;       // in radians
};

struct ShadowMap {
    mat4 projection; // all zero if the light has no map
    vec4 eye;
    // Its root in the table; whether it is a cube; the length of a unit of clip x or y; and its
    // share of an area light.
    vec4 facts;
    vec4 move; // from the first map's eye
};

// Both in texels. A caster must stand this far above the receiver's plane, which hides the folds of
// a mesh; and this far towards the light from the receiver, which keeps a lit corner lit.
const float CLEARANCE = 0.35, LEAD = 1.0;
// Cosines between the light and a receiver's plane: the least that is trusted, and the least of
// all.
const float STEEPEST = 0.03, FLATTEST = 0.002;
const float LONGEST_STRIP = 2.25 * (PAGE_MARGIN - 1); // in texels: taps must stay on their page

const int NODE_LEVELS = 5, LEVELS = 25; // of the quadtree

// A place in a view, as the atlas has it.
struct Texel {
    vec2 spot;
    float scale;  // texels to a unit of the view
    float offset; // that its page adds to depths
    vec4 room;    // how far taps may go from the spot, down and up, and stay on its page
};

// A receiver, as the atlas has it.
struct Footing {
    Texel texel;
    vec2 slope;         // the depth that its plane gains from one texel to the next
    float least_gain;   // where the slope is in doubt, it may only help
    float above, ahead; // a caster is nearer to the light than both of these
    vec2 strip;         // the span, in texels
#if HAS_SOFT_SHADOWS
    vec2 up;      // the step to a pixel's width above it, in texels
    float spread; // how many such steps a penumbra widens by, for each unit of depth
#endif
};

// The entry of a node's cell. `cell` is among the quadtree's finest squares, of which the node's
// are 2 ^ `shift` wide.
int descend(int node, ivec2 cell, int shift) {
    cell = cell >> shift & TABLE_SIDE - 1;
    return texelFetch(shadow_table, (node * TABLE_SIDE + cell.y) * TABLE_SIDE + cell.x).x;
}

// An entry of the table is a finer node, negated; or from its lowest bits, a page's x, y and side
// in eights, its range and its level. Nothing is added to `place`, whose digits are precious near
// 0.
Texel find_texel(int root, vec2 place) {
    place = clamp(place, -0.9999999, 0.9999999);
    ivec2 cell = ivec2(floor(place * float(1 << LEVELS - 1))) + (1 << LEVELS - 1);
    int entry = -root, shift = LEVELS;
    bool is_node = true;
    do {
        shift -= NODE_LEVELS;
        // llvmpipe 22 would let a neighbour's extra turn overwrite this pixel's entry.
        int found = descend(max(-entry, 0), cell, shift);
        entry = is_node ? found : entry;
        is_node = entry < 0;
    } while (HAS_FINER_NODES == 1 && is_node);
    vec3 page = 8.0 * vec3(entry & 0x1FF, entry >> 9 & 0x3FF, entry >> 19 & 0x1F);
    int range = entry >> 24 & 3;
    float pages = 0.5 * float(1 << (entry >> 26)); // to a unit of the view
    vec2 within = float(PAGE_MARGIN) + page.z * fract(place * pages + fract(pages));
    return Texel(page.xy + within, page.z * pages,
                 range == 0 ? 0.0 : intBitsToFloat(131 - 5 * range << 23),
                 vec4(1.0 - within, page.z + float(2 * PAGE_MARGIN - 1) - within));
}

// Turns clip coordinates to those of a cube's face.
vec4 on_face(vec4 clip, int axis, float side) {
    vec3 turned = axis == 0 ? clip.ywx : axis == 1 ? clip.wxy : clip.xyw;
    return vec4(turned.xy, clip.z, side * turned.z);
}

// `face` is the normal of the receiver's plane, and `span` the longer side of the patch that it
// stands for.
Footing find_footing(ShadowMap map, int root, vec3 position, vec3 face, vec3 span) {
    vec3 to_light = normalize(map.eye.xyz - position * map.eye.w);
    vec4 clip = map.projection * vec4(position, 1.0);
    mat3x4 steps = mat3x4(map.projection) * mat3(face, to_light, span);

#if HAS_CUBE_MAPS
    vec3 size = abs(clip.xyw);
    int axis = map.facts.y == 0.0 || size.z >= max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
    bool behind = map.facts.y != 0.0 && on_face(clip, axis, 1.0).w < 0.0;
    root += map.facts.y == 0.0 ? 0 : 2 * axis + int(behind);
    clip = on_face(clip, axis, behind ? -1.0 : 1.0);
    for (int i = 0; i < 3; i++)
        steps[i] = on_face(steps[i], axis, behind ? -1.0 : 1.0);
#endif
    vec3 place = clip.xyz / clip.w;
    bool within = clip.w > 0.0 && max(abs(place.x), abs(place.y)) <= 1.0001;
    Texel texel = find_texel(root, within ? place.xy : vec2(0.0));

    // The depth that is gained by going one texel's width towards the light.
    float rise = (steps[1].z - place.z * steps[1].w) * map.facts.z / max(texel.scale, 1e-6);
    float cosine = dot(face, to_light), depth = place.z + texel.offset;
    depth += 1e-6 * abs(depth);
    // Light that grazes is let through rather than risk acne. But the texels of an area light are
    // so large that it would pass through whole objects, and its other maps hide the acne of one.
    bool grazes = abs(cosine) < STEEPEST && IS_AREA == 0 && HAS_SOFT_SHADOWS == 0;
    float climb = rise / (cosine < 0.0 ? min(cosine, -STEEPEST) : max(cosine, STEEPEST));
    Footing footing;
    footing.texel = texel;
    footing.slope =
        -(grazes ? rise / (cosine < 0.0 ? min(cosine, -FLATTEST) : max(cosine, FLATTEST)) : climb) *
        map.facts.z * steps[0].xy;
    footing.least_gain = grazes ? 0.0 : -1.0;
    footing.above = depth + (grazes ? 2.0 : CLEARANCE) * abs(climb);
    // Beyond the casters the depth is negative, and must not fall below that of an empty texel.
    footing.ahead = within ? max(depth + LEAD * rise, 0.0) : 1.0;
    footing.strip =
        within ? (steps[2].xy - place.xy * steps[2].w) / clip.w * texel.scale : vec2(0.0);
#if HAS_SOFT_SHADOWS && !IS_AREA && !IS_PROJECTED
    vec3 to_eye = ORTHOGRAPHIC == 1 ? -ray_directions[2] : ray_origins[2] - position;
    float range = length(to_eye), pixel = pixel_size.x + pixel_size.y * range;
    // A face at the very edge of sight may have been rounded past it.
    bool is_lee = (dot(face, to_eye) < -0.05 * range ? -cosine : cosine) < 0.0;
    // Nothing is to be learnt from the plane of a face that is turned away, and it would show.
    footing.above = is_lee ? -1.0 : footing.above;
    footing.slope = is_lee ? vec2(0.0) : footing.slope;
    vec4 up = map.projection * vec4(land_up, 0.0);
#if HAS_CUBE_MAPS
    up = on_face(up, axis, behind ? -1.0 : 1.0);
#endif
    footing.up = within ? (up.xy - place.xy * up.w) / clip.w * pixel * texel.scale : vec2(0.0);
    float upright = max(length(cross(land_up, to_light)), 0.3); // a high sun foreshortens the step
    footing.spread = map.eye.w == 0.0 ? sun_size / (steps[1].z * pixel * upright) : 0.0;
#endif
    return footing;
}

// Whether the texel at that offset from the footing holds a caster.
bool is_blocked(Footing footing, vec2 offset) {
    vec2 tap = floor(footing.texel.spot + offset) + 0.5;
    // On llvmpipe, texelFetch is slower.
    float depth = textureLod(shadow_atlas, tap / vec2(textureSize(shadow_atlas, 0)), 0.0).x;
    return depth > max(footing.above +
                           max(dot(footing.slope, tap - footing.texel.spot), footing.least_gain),
                       footing.ahead);
}

#if HAS_SOFT_SHADOWS && !IS_AREA && !IS_PROJECTED

// In pixels. A map knows only the first caster, so a wider one would wipe out the shadows within
// it.
const float WIDEST_PENUMBRA = 12.0;
const float MOST_RUNGS = 6.0;

// The share of the four texels around a spot that hold casters, and in y the nearest to the light.
// The spot is so many texels from the footing.
vec2 blocked_at(Footing footing, vec2 offset) {
    offset = clamp(offset, footing.texel.room.xy, footing.texel.room.zw);
    vec2 spot = footing.texel.spot + offset + 0.5, corner = floor(spot), share = spot - corner;
    vec4 depths = textureGather(shadow_atlas, corner / vec2(textureSize(shadow_atlas, 0)));
    vec2 slope = footing.slope;
    vec4 gains = dot(slope, offset - share) + vec4(slope.y, slope.x + slope.y, slope.x, 0.0);
    vec4 limits = max(footing.above + max(gains, footing.least_gain), footing.ahead);
    vec4 blocked = vec4(greaterThan(depths, limits));
    vec2 columns = mix(blocked.wz, blocked.xy, share.y), nearest = max(depths.xy, depths.zw);
    return vec2(mix(columns.x, columns.y, share.x), max(nearest.x, nearest.y));
}

// The share of the light that gets through. A shadow deepens with the depth below its top, which is
// found by a ladder of taps. Unlike a face's slope, that depth has no steps, so facets do not show;
// and it is what decides how much of the sun has set behind a ridge. The penumbra's width follows
// Fernando, "Percentage-closer soft shadows", 2005.
//
// The foot is the loop's first turn, so that on llvmpipe land in the light takes no other.
float filtered_shadow(Footing footing) {
    // A second foot smooths an object's shadow where a pixel covers a long strip of texels. The
    // ladder stands on the darker.
    float strip = max(length(footing.strip), 2.0);
    vec2 stride = OUTLINED == 1
                      ? vec2(0.0)
                      : footing.strip / strip * min((strip - 2.0) / 3.0, PAGE_MARGIN - 1.0);
    vec2 other = OUTLINED == 1 ? vec2(0.0) : blocked_at(footing, -stride);

    vec2 base = stride, ladder = vec2(0.0);
    float rungs = 1.0, rung = 2.0, foot = 0.0, deepest = 0.0, sum = 0.0;
    bool is_foot = true, is_done = false;
    do { // after the foot, from the top, which in an umbra is all that need be seen
        vec2 tap = blocked_at(footing, base + ladder * rung / rungs);
        if (is_foot) {
            vec2 darker = max(tap, other);
            foot = OUTLINED == 1 ? tap.x : 0.5 * (tap.x + other.x);
            deepest = max(darker.x, 1e-3);
            base = stride * (tap.x - other.x) / deepest;
            float width = least_penumbra + footing.spread * max(darker.y - footing.ahead, 0.0);
            ladder = min(width, WIDEST_PENUMBRA) * footing.up;
            rungs = clamp(ceil(length(ladder) / 1.5), 1.0, MOST_RUNGS);
        }
        bool is_umbra = !is_foot && rung == rungs && tap.x == 1.0;
        sum = is_done || is_foot ? sum : is_umbra ? rungs : sum + tap.x;
        rung = is_foot ? rungs : rung - 1.0;
        is_done = is_done || is_umbra || foot == 0.0 || rung == 0.0;
        is_foot = false;
    } while (!is_done);
    return 1.0 - foot * smoothstep(0.0, 1.0, sum / (rungs * deepest));
}

#else

// The share of the light that gets through, from nine taps. Where a pixel covers about a texel they
// are a quadratic B-spline, which hides the texels' corners. Where it covers a strip of them, as on
// a floor, they spread along the strip.
float filtered_shadow(Footing footing) {
    float excess = clamp(length(footing.strip) - 1.5, 0.0, LONGEST_STRIP);
    vec2 strip = excess > 0.0 ? excess * normalize(footing.strip) : vec2(0.0);
    vec2 off = mix(fract(footing.texel.spot) - 0.5, vec2(0.0), min(excess, 1.0));
    vec2 weights[3] = {0.5 * (0.5 - off) * (0.5 - off), 0.75 - off * off,
                       0.5 * (0.5 + off) * (0.5 + off)};
    float even = min(0.5 * excess, 1.0), blocked = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++)
            if (is_blocked(footing,
                           (1.0 - 0.6 * even) * vec2(x, y) + strip * float(3 * y - x) / 9.0))
                blocked += mix(weights[x + 1].x * weights[y + 1].y, 1.0 / 9.0, even);
    }
    return 1.0 - blocked;
}

#endif
