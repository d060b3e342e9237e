// Under a light that is projected through an object, only what lies beyond that casts a shadow.

#if PEELS
layout(binding = UNIT_PEEL) uniform sampler2D peel;
#endif

bool is_peeled(float depth) {
#if PEELS
    return depth >= 0.9999 * texelFetch(peel, ivec2(gl_FragCoord.xy), 0).x;
#else
    return false;
#endif
}
