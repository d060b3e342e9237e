layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec2 weights; // negative if each corner has just its own texture
layout(location = 4) in uint vertex_material;
layout(location = 5) in uint instance_material;
layout(location = 6) in mat3x4 instance_rows;

uniform mat4 projection;
uniform vec4 eye;         // as in impostor.vert
uniform uint outside;     // whether it is a solid, seen from without
uniform float handedness; // of the view

#if !DEPTH_ONLY
out vec3 offset; // from the mesh's origin: small numbers give better derivatives
#if !FACETED
centroid out vec3 smooth_normal;
#endif
flat out uint material;
flat out float turn; // the handedness, since llvmpipe reads a uniform for each fragment
#if WEIGHTS
centroid out vec2 corner_weights;
#endif
#if UVS
centroid out vec2 smooth_uv;
#endif
#endif

void main() {
    vec3 placed = vec4(position, 1.0) * instance_rows;
    gl_Position = projection * vec4(placed, 1.0);
#if !DEPTH_ONLY
    mat3 linear = transpose(mat3(instance_rows));
    turn = handedness;
    offset = linear * position;
#if !FACETED
    mat3 cofactors =
        mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    smooth_normal = cofactors * normal * (length(linear[0]) / dot(linear[0], cofactors[0]));
    // Along its outline, a facet shows corners whose normals point away from the eye. Shading would
    // take them for the inside.
    vec3 to_eye = normalize(eye.xyz - placed * eye.w);
    float lack = 0.004 * length(smooth_normal) - dot(smooth_normal, to_eye);
    smooth_normal += float(outside) * max(lack, 0.0) * to_eye;
#endif
    material =
        vertex_material != 0u ? vertex_material & ((1u << MATERIAL_BITS) - 1u) : instance_material;
#if WEIGHTS
    corner_weights = weights.x >= 0.0
                         ? weights
                         : vec2(equal(uvec2(vertex_material >> MATERIAL_BITS), uvec2(0u, 1u)));
#endif
#if UVS
    smooth_uv = uv;
#endif
#endif
}
