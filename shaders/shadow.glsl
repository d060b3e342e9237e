// Looks a point up in the shadow maps that src/render/shadow_plan.c lays out.
//
// Each texel is compared, not with the point, but with where the texel's own ray meets the plane
// that the point lies on (Isidoro, "Shadow mapping: GPU-based tips and techniques", GDC 2006). So a
// surface cannot shadow itself at any angle, and the small biases here are in texels, not in the
// scene's units.

layout(binding = UNIT_SHADOW_ATLAS) uniform sampler2D shadow_atlas;
layout(binding = UNIT_SHADOW_TABLE) uniform isamplerBuffer shadow_table;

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

// A receiver, as the atlas has it.
struct Footing {
    vec2 spot;          // in texels
    vec2 slope;         // the depth that its plane gains from one texel to the next
    float least_gain;   // where the slope is in doubt, it may only help
    float above, ahead; // a caster is nearer to the light than both of these
    vec2 strip;         // the span, in texels
};

// Reads the node's cell that holds a place, and makes the place relative to that cell.
int descend(int node, inout vec2 within) {
    within *= float(TABLE_SIDE);
    ivec2 cell = ivec2(within);
    within -= vec2(cell);
    return texelFetch(shadow_table, (node * TABLE_SIDE + cell.y) * TABLE_SIDE + cell.x).x;
}

// The place in the atlas, and the texels there to a unit of the view. An entry of the table is a
// finer node, negated; or from its lowest bits, a page's x, y and side in eights, and its level.
vec3 find_texel(int root, vec2 place) {
    vec2 whole = clamp(0.5 * place + 0.5, 0.0, 0.99999994), within = whole;
    int entry = descend(root, within);
#if HAS_FINER_NODES
    // Not do-while: llvmpipe 22 would let a neighbour's extra turn overwrite this pixel's entry.
    while (entry < 0)
        entry = descend(-entry, within);
#endif
    vec3 page = 8.0 * vec3(entry & 0x3FF, entry >> 10 & 0x7FF, entry >> 21 & 0x3F);
    float pages = float(1 << (entry >> 27));
    return vec3(page.xy + float(PAGE_MARGIN) + page.z * fract(whole * pages), 0.5 * page.z * pages);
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
    vec3 page = find_texel(root, within ? place.xy : vec2(0.0));

    // The depth that is gained by going one texel's width towards the light.
    float rise = (steps[1].z - place.z * steps[1].w) * map.facts.z / max(page.z, 1e-6);
    float cosine = dot(face, to_light), depth = place.z + 1e-6 * abs(place.z);
    // Light that grazes is let through rather than risk acne. But the texels of an area light are
    // so large that it would pass through whole objects, and its other maps hide the acne of one.
    bool grazes = abs(cosine) < STEEPEST && IS_AREA == 0;
    float climb = rise / (cosine < 0.0 ? min(cosine, -STEEPEST) : max(cosine, STEEPEST));
    Footing footing;
    footing.spot = within ? page.xy : vec2(PAGE_MARGIN);
    footing.slope =
        -(grazes ? rise / (cosine < 0.0 ? min(cosine, -FLATTEST) : max(cosine, FLATTEST)) : climb) *
        map.facts.z * steps[0].xy;
    footing.least_gain = grazes ? 0.0 : -1.0;
    footing.above = depth + (grazes ? 2.0 : CLEARANCE) * abs(climb);
    // Beyond the casters the depth is negative, and must not fall below that of an empty texel.
    footing.ahead = within ? max(depth + LEAD * rise, 0.0) : 1.0;
    footing.strip = within ? (steps[2].xy - place.xy * steps[2].w) / clip.w * page.z : vec2(0.0);
    return footing;
}

// Whether the texel at that offset from the footing holds a caster.
bool is_blocked(Footing footing, vec2 offset) {
    vec2 tap = floor(footing.spot + offset) + 0.5;
    // On llvmpipe, texelFetch is slower.
    float depth = textureLod(shadow_atlas, tap / vec2(textureSize(shadow_atlas, 0)), 0.0).x;
    return depth >
           max(footing.above + max(dot(footing.slope, tap - footing.spot), footing.least_gain),
               footing.ahead);
}

// The share of the light that gets through, from nine taps. Where a pixel covers about a texel they
// are a quadratic B-spline, which hides the texels' corners. Where it covers a strip of them, as on
// a floor, they spread along the strip.
float filtered_shadow(Footing footing) {
    float excess = clamp(length(footing.strip) - 1.5, 0.0, LONGEST_STRIP);
    vec2 strip = excess > 0.0 ? excess * normalize(footing.strip) : vec2(0.0);
    vec2 off = mix(fract(footing.spot) - 0.5, vec2(0.0), min(excess, 1.0));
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
