// A rectangle over the whole viewport, as a strip of four vertices with no attributes.

uniform vec4 depth; // its depth is dot(depth.xyz, vec3(x, y, 1))

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = vec4(corner, dot(depth.xyz, vec3(corner, 1.0)), 1.0);
}
