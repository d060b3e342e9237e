// How much each part of a relief matters to the eye. What is hidden or out of view, which in a low
// flight is nearly all, shows its triangles only by their shadows.
#pragma once

#include "base/simd.h"
#include "shapes/relief.h"

// Places around the eye are binned by bearing, and by distance in rings that grow in proportion.
enum { LEEWAY_BEARINGS = 256, LEEWAY_RING_BITS = 4, LEEWAY_RINGS = 2 * GROUND_RUN };

typedef struct {
    float nearest;                                    // the first ring's radius
    float lengths[LEEWAY_BEARINGS + 1][LEEWAY_RINGS]; // the last bearing repeats the first
} Leeways;

// The eye must be above the relief. The caller frees the result.
Leeways *leeways_new(const Shape *shape, const Unevenness *unevenness, const ReliefView *view,
                     double nearest);

// The length that counts as one pixel of error there, or less. The place is so far from the eye
// along x and z, in the scene's lengths.
static inline float leeways_at(const Leeways *leeways, float x, float z) {
    // Bearings are even around a diamond, and rings follow a float's bits, to spare atan2 and log.
    const float turn = x / (fabsf(x) + fabsf(z) + 1e-30F);
    const float bearing = (z < 0 ? 3 + turn : 1 - turn) * (LEEWAY_BEARINGS / 4.001F);
    const float ratio = float_greater(sqrtf(x * x + z * z) / leeways->nearest, 1);
    uint32_t bits;
    memcpy(&bits, &ratio, sizeof bits);
    const float ring =
        float_lesser((float)(int32_t)(bits - 0x3F800000) * 0x1p-23F * (1 << LEEWAY_RING_BITS),
                     LEEWAY_RINGS - 1.001F);
    const int b = (int)bearing, r = (int)ring;
    const float *first = &leeways->lengths[b][r], *second = &leeways->lengths[b + 1][r];
    return float_lerp(float_lerp(first[0], first[1], ring - (float)r),
                      float_lerp(second[0], second[1], ring - (float)r), bearing - (float)b);
}
