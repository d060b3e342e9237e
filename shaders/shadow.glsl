// Looks a point up in the shadow maps that src/render/shadow_plan.c lays out.

layout(binding = UNIT_SHADOW_ATLAS) uniform sampler2D shadow_atlas;
layout(binding = UNIT_SHADOW_TABLE) uniform samplerBuffer shadow_table;

struct ShadowMap {
    mat4 projection; // all zero if the light has no map
    vec4 eye;
    vec4 layout_; // its root in the table; whether it is a cube; the clip units in a unit of length
};

// Both in texels. A caster must stand this far above the receiver's plane, which hides the folds of
// a mesh; and this far towards the light from the receiver, which keeps a lit corner lit.
const float CLEARANCE = 0.35, LEAD = 1.0;
const float LONGEST_STRIP = 2.25 * (PAGE_MARGIN - 1); // in texels: taps must stay on their page
const float STEEPEST = 0.03; // the least cosine between the light and a receiver's plane

// (offset, scale) from the view to the atlas.
vec3 find_page(int node, vec2 place) {
    vec2 within = clamp(0.5 * place + 0.5, 0.0, 0.99999994);
    vec4 entry;
    do {
        within *= float(TABLE_SIDE);
        ivec2 cell = ivec2(within);
        within -= vec2(cell);
        entry = texelFetch(shadow_table, (node * TABLE_SIDE + cell.y) * TABLE_SIDE + cell.x);
        node = int(entry.w);
    } while (node != 0);
    return entry.xyz;
}

// Turns clip coordinates to those of a cube's face.
vec4 on_face(vec4 clip, int axis, float side) {
    vec3 turned = axis == 0 ? clip.ywx : axis == 1 ? clip.wxy : clip.xyw;
    return vec4(turned.xy, clip.z, side * turned.z);
}

// The share of the light that reaches a sample on a plane with the normal `face`. `span` is the
// longer side of the patch that the sample stands for.
//
// Each texel is compared, not with the point, but with where the texel's own ray meets that plane
// (Isidoro, "Shadow mapping: GPU-based tips and techniques", GDC 2006). So a surface cannot shadow
// itself at any angle, and the small biases above are in texels, not in scene units.
float shadow(ShadowMap map, vec3 position, vec3 face, vec3 span) {
    vec3 to_light = normalize(map.eye.xyz - position * map.eye.w);
    float cosine = dot(face, to_light);
    vec3 aside = cross(face, to_light + vec3(1e-4, 2e-4, -3e-4));
    vec4 clip = map.projection * vec4(position, 1.0);
    // Two directions in the plane, the direction of the light, and the span.
    mat4 steps = mat3x4(map.projection) * mat4x3(aside, cross(face, aside), to_light, span);
    int root = int(map.layout_.x);
#if HAS_CUBE_MAPS
    vec3 size = abs(clip.xyw);
    int axis = map.layout_.y == 0.0 || size.z >= max(size.x, size.y) ? 2 : size.x >= size.y ? 0 : 1;
    bool behind = map.layout_.y != 0.0 && on_face(clip, axis, 1.0).w < 0.0;
    root += map.layout_.y == 0.0 ? 0 : 2 * axis + int(behind);
    clip = on_face(clip, axis, behind ? -1.0 : 1.0);
    for (int i = 0; i < 4; i++)
        steps[i] = on_face(steps[i], axis, behind ? -1.0 : 1.0);
#endif
    vec3 place = clip.xyz / clip.w;
    bool within = clip.w > 0.0 && max(abs(place.x), abs(place.y)) <= 1.0001;
    vec3 page = find_page(root, within ? place.xy : vec2(0.0));

    // The depth that the plane gains from one texel to the next, and that a step of one texel's
    // width towards the light gains.
    vec3 plane = cross(normalize(steps[0].xyz - place * steps[0].w),
                       normalize(steps[1].xyz - place * steps[1].w));
    float texel = 1.0 / max(page.z, 1e-6);
    float rise = (steps[2].z - place.z * steps[2].w) * texel / map.layout_.z;
    float steepness = 1.0 / max(abs(cosine), STEEPEST);
    vec2 slope = abs(cosine) > STEEPEST ? -plane.xy / plane.z * texel : vec2(0.0);
    float rounding = 1e-6 * abs(place.z);
    float above =
        place.z + rounding + (abs(cosine) > STEEPEST ? CLEARANCE : 2.0) * rise * steepness;
    // Beyond the casters the depth is negative, and must not fall below that of an empty texel.
    float ahead = max(place.z + rounding + LEAD * rise, 0.0);

    // Nine taps. Where a pixel covers about a texel they are a quadratic B-spline, which hides the
    // texels' corners. Where it covers a strip of them, as on a floor, they spread along the strip.
    vec2 strip = (steps[3].xy - place.xy * steps[3].w) / clip.w * page.z;
    float excess = clamp(length(strip) - 1.5, 0.0, LONGEST_STRIP);
    strip = within && excess > 0.0 ? excess * normalize(strip) : vec2(0.0);
    vec2 spot = within ? clamp(place.xy, -1.0, 1.0) * page.z + page.xy : vec2(PAGE_MARGIN);
    vec2 offset = mix(fract(spot) - 0.5, vec2(0.0), min(excess, 1.0));
    vec2 weights[3] = {0.5 * (0.5 - offset) * (0.5 - offset), 0.75 - offset * offset,
                       0.5 * (0.5 + offset) * (0.5 + offset)};
    vec2 scale = 1.0 / vec2(textureSize(shadow_atlas, 0)); // on llvmpipe, texelFetch is slower
    float even = min(0.5 * excess, 1.0), blocked = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 tap =
                floor(spot + (1.0 - 0.6 * even) * vec2(x, y) + strip * float(3 * y - x) / 9.0) +
                0.5;
            if (textureLod(shadow_atlas, tap * scale, 0.0).x >
                max(above + dot(slope, tap - spot), ahead))
                blocked += mix(weights[x + 1].x * weights[y + 1].y, 1.0 / 9.0, even);
        }
    }
    return 1.0 - blocked;
}
