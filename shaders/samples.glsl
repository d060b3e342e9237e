// A pixel's samples, and whether one can stand for them all.

#include "hits.glsl"

// How far samples may differ: in their normals' codes, and in pixels from the first one's plane. A
// relief's triangles meet at any angle, but its shading does not show them.
const vec2 SMOOTH = vec2(48.0, 0.5), RUGGED = vec2(4096.0, 2.0);
const float UV_SPREAD = 1.0 / 64.0; // any more may be a seam

struct Sample {
    vec2 pixel;
    float depth;
    uvec2 hit;
    vec2 normal_code;
    vec2 weights, uv;
};

Sample fetch(ivec2 pixel, int index) {
    uvec2 hit = texelFetch(hits, pixel, index).xy;
    Sample seen = Sample(vec2(pixel) + sample_positions[index], texelFetch(depths, pixel, index).x,
                         hit, hit_normal_code(hit.x), vec2(0.0), vec2(NO_UV));
#if WEIGHTS
    seen.weights = texelFetch(weights, pixel, index).xy;
#endif
#if UVS && SURVEYS
    seen.uv = texelFetch(uvs, pixel, index).xy;
#endif
    return seen;
}

// Whether the second sample continues the first one's surface, whose plane is given.
bool continues(Sample first, Sample second, vec4 plane, vec2 spread) {
    if (first.depth == 0.0 || second.depth == 0.0)
        return first.depth == second.depth;
    vec2 turn = abs(first.normal_code - second.normal_code), slip = abs(first.uv - second.uv);
    return ((first.hit.y ^ second.hit.y) & MATERIAL_MASK) == 0u && max(turn.x, turn.y) < spread.x &&
           max(slip.x, slip.y) < UV_SPREAD &&
           abs(dot(plane, vec4(hit_position(second.pixel, second.depth), 1.0))) < spread.y;
}

// Whether they all lie on one surface.
bool are_whole_within(vec2 spread, Sample a, Sample b, Sample c, Sample d) {
    vec3 position = hit_position(a.pixel, a.depth), normal = normal_decode(a.normal_code, FINE);
    vec4 plane = vec4(normal, -dot(normal, position));
    spread.y *= pixel_size.x + pixel_size.y * distance(position, ray_origin(a.pixel));
    return continues(a, b, plane, spread) && continues(a, c, plane, spread) &&
           continues(a, d, plane, spread);
}

bool are_whole(Sample a, Sample b, Sample c, Sample d) {
    return are_whole_within(SMOOTH, a, b, c, d);
}

Sample mean_of(Sample a, Sample b, Sample c, Sample d) {
#define MEAN(member) 0.25 * (a.member + b.member + c.member + d.member)
    return Sample(MEAN(pixel), MEAN(depth), a.hit, MEAN(normal_code), MEAN(weights), MEAN(uv));
}

uniform uint sky_material; // 0 if there is only the background

uint material_of(Sample seen) {
    return seen.depth == 0.0 ? sky_material : seen.hit.y & MATERIAL_MASK;
}
