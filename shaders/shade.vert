// The rectangle of cover.vert, with the uniforms that relay.glsl lists.

#undef RELAYS // here they are uniforms
#include "atmosphere.glsl"
#include "hits.glsl"
#include "lighting.glsl"
#include "relay.glsl"

// clang-format off
out Relay { RELAY(RELAY_MEMBER) } relay;
// clang-format on

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
#define PASS_ON(type, name, value) relay.name = value;
    RELAY(PASS_ON)
}
