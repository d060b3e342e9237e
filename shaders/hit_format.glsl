// A hit is 64 bits, beside its depth:
//
//   x: the shading normal (12 + 12), and half of the face's normal (8)
//   y: the other half (8), whether it has no face (1), and the material (MATERIAL_BITS)
//
// The face's normal is that of the triangle really drawn, which shadows are tested against.

// Cigolle and others, "A survey of efficient representations for independent unit vectors", 2014.
vec2 octahedron_fold(vec2 point) {
    return (1.0 - abs(point.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(point, vec2(0.0)));
}

// `half_range` is a whole number, so that the axes are exact.
uvec2 normal_encode(vec3 normal, float half_range) {
    vec2 point = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    point = normal.z < 0.0 ? octahedron_fold(point) : point;
    return uvec2(ivec2(point * half_range + (half_range + 0.5)));
}

vec3 normal_decode(vec2 code, float half_range) {
    vec2 point = (code - half_range) / half_range;
    float z = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3(z < 0.0 ? octahedron_fold(point) : point, z));
}

const float FINE = 2047.0, COARSE = 127.0;
const uint MATERIAL_MASK = (1u << MATERIAL_BITS) - 1u;
const uint FACELESS = 1u << MATERIAL_BITS;
const uint PRECISE = FACELESS | 1u << 24; // in the bits that a face would have had

// For a facet, or a surface drawn from its equation, whose one normal serves as both. It is
// `precise_depth` unless it was found through vertices that were snapped to the pixel grid.
uvec2 hit_encode_exact(vec3 normal, uint material, bool precise_depth) {
    uvec2 fine = normal_encode(normal, FINE);
    return uvec2(fine.x | fine.y << 12, (precise_depth ? PRECISE : FACELESS) | material);
}

bool hit_is_precise(uvec2 hit) {
    return (hit.y & PRECISE) == PRECISE;
}

uvec2 hit_encode(vec3 normal, vec3 face, uint material) {
    uvec2 fine = normal_encode(normal, FINE), coarse = normal_encode(face, COARSE);
    return uvec2(fine.x | fine.y << 12 | coarse.x << 24, coarse.y << 24 | material);
}

vec2 hit_normal_code(uint x) {
    return vec2(ivec2(x & 0xFFFu, x >> 12 & 0xFFFu));
}

// Where the two agree, as on anything flat, the normal has more digits.
vec3 hit_face(uvec2 hit, vec3 normal) {
    vec3 face = normal_decode(vec2(ivec2(hit >> 24)), COARSE);
    return (hit.y & FACELESS) != 0u || dot(face, normal) > 0.9999 ? normal : face;
}
