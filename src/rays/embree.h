// Embree 3 and Embree 4, which differ in little that is used here.
#pragma once

#if __has_include(<embree4/rtcore.h>)

#include <embree4/rtcore.h>

static inline void embree_intersect(RTCScene scene, struct RTCRayHit *query) {
    rtcIntersect1(scene, query, NULL);
}

#else

#include <embree3/rtcore.h>

static inline void embree_intersect(RTCScene scene, struct RTCRayHit *query) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, query);
}

#endif
