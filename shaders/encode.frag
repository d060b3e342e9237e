#include "encode.glsl"

layout(binding = UNIT_LIGHT) uniform sampler2D light;

layout(location = 0) out vec4 pixel;

void main() {
    pixel = encode(texelFetch(light, ivec2(gl_FragCoord.xy), 0));
}
