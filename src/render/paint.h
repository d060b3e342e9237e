// Coats, packed as shaders/coats.glsl reads them.
#pragma once

#include "base/simd.h"
#include "base/table.h"
#include "mesh/surface.h"
#include "render/coats.h"

typedef struct {
    uint32_t x, y, z, w;
} PaintTexel;

typedef LIST(PaintTexel) Paint;

// The low bits of a pixel's index.
enum { PAINT_WHOLE = 1, PAINT_SPLIT = 2, PAINT_KIND_BITS = 2 };

// A float's upper bits, rounded, above so many bits of something else.
INLINED uint32_t paint_packed(float value, int low_bits, uint32_t low) {
    value = float_clamp(value, -1e30F, 1e30F);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits + (1U << (low_bits - 1))) >> low_bits << low_bits | low;
}

// From 0 to 1, as a whole number up to `most`.
INLINED uint32_t paint_code(float value, float most) {
    return (uint32_t)(int32_t)(float_clamp(value, 0, 1) * most + 0.5F);
}

// Normals are coded as shaders/hit_format.glsl has them.
INLINED Float3 paint_fold(Float3 n) {
    return (Float3){n.z < 0 ? copysignf(1 - fabsf(n.y), n.x) : n.x,
                    n.z < 0 ? copysignf(1 - fabsf(n.x), n.y) : n.y, n.z};
}

INLINED Float3 paint_normal(uint32_t bits) {
    const float x = (float)(bits & 0xFFF) / 2047 - 1, y = (float)(bits >> 12 & 0xFFF) / 2047 - 1;
    const Float3 normal = paint_fold((Float3){x, y, 1 - fabsf(x) - fabsf(y)});
    return float3_scale(normal, 1 / float3_length(normal));
}

// The last of a sample's coats. `finish` is the number of a material that has its finish.
INLINED PaintTexel paint_texel(Float3 color, Float3 normal, float gloss, float openness,
                               uint32_t finish) {
    const Float3 code =
        paint_fold(float3_scale(normal, 1 / (fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z))));
    return (PaintTexel){paint_packed(color.x, 12, paint_code(0.5F + 0.5F * code.x, 4094)),
                        paint_packed(color.y, 12, paint_code(0.5F + 0.5F * code.y, 4094)),
                        paint_packed(color.z, 12, paint_code(gloss, 4095)),
                        finish | paint_code(openness, 255) << 24};
}

// `finishes` has such a number for each Finish pointer.
uint32_t paint_finish(const Table *finishes, const Finish *finish);

// The same, with the latest answer, which is nearly always the next one too.
typedef struct {
    const Table *table;
    const Finish *latest;
    uint32_t number;
} FinishNumbers;

// Appends the coats, and then `last` if it is not null, and returns where they begin. If `is_rich`,
// each coat has a second texel.
uint32_t paint_add(Paint *paint, const Coats *coats, float openness, const PaintTexel *last,
                   FinishNumbers *finishes, bool is_rich);

// The same, for just one texel.
static inline uint32_t paint_add_texel(Paint *paint, PaintTexel texel, bool is_rich) {
    const uint32_t start = (uint32_t)paint->count;
    LIST_PUSH(*paint, texel);
    if (is_rich) {
        const uint32_t gloss = paint_packed((float)(texel.z & 0xFFF) / 4095, 16, 0);
        LIST_PUSH(*paint, (PaintTexel){gloss | texel.x >> 16, gloss | texel.y >> 16,
                                       gloss | texel.z >> 16, 0});
    }
    return start;
}
