#include "hit_format.glsl"

uniform vec4 normal;
uniform uint material;

layout(location = 0) out uvec2 hit;
layout(location = 2) out vec2 uv;

void main() {
    hit = hit_encode_exact(normal.xyz, material, true);
    uv = vec2(NO_UV);
}
