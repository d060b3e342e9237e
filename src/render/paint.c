#include "render/paint.h"

#include "mesh/surface.h"

// A float's upper bits, rounded, above so many bits of something else.
static uint32_t packed(double value, int low_bits, uint32_t low) {
    const union {
        float number;
        uint32_t bits;
    } single = {(float)clamp(value, -1e30, 1e30)};
    return (single.bits + (1U << (low_bits - 1))) >> low_bits << low_bits | low;
}

// From 0 to 1, as a whole number up to `most`.
static uint32_t unit_code(double value, int most) {
    return (uint32_t)(int32_t)((clamp(value, 0, 1) * 2 * most + 1) / 2);
}

static uint32_t color_pair(double high, double low) {
    return packed(high, 16, packed(low, 16, 0) >> 16);
}

// The inverse of normal_decode in shaders/hit_format.glsl.
static void encode_normal(Vec3 normal, uint32_t code[2]) {
    const Vec3 n = vec3_scale(normal, 1 / (fabs(normal.x) + fabs(normal.y) + fabs(normal.z)));
    code[0] = unit_code(0.5 + 0.5 * (n.z < 0 ? copysign(1 - fabs(n.y), n.x) : n.x), 4094);
    code[1] = unit_code(0.5 + 0.5 * (n.z < 0 ? copysign(1 - fabs(n.x), n.y) : n.y), 4094);
}

uint32_t paint_add(Paint *paint, const Coats *coats, const Table *finishes, bool is_rich) {
    const uint32_t start = (uint32_t)paint->count;
    for (int i = 0; i <= is_rich && coats->count == 0; i++)
        LIST_PUSH(*paint, (PaintTexel){0});
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        const uint32_t *finish =
            table_find(finishes, &coat->finish, sizeof(const Finish *), sizeof(uint64_t));
        uint32_t normal[2];
        encode_normal(coat->normal, normal);
        const uint32_t has_more = coat + 1 < coats->items + coats->count;
        LIST_PUSH(*paint, (PaintTexel){packed(coat->color.x, 12, normal[0]),
                                       packed(coat->color.y, 12, normal[1]),
                                       packed(coat->color.z, 12, unit_code(coat->gloss.x, 4095)),
                                       *finish | has_more << MATERIAL_BITS | 255U << 24});
        if (is_rich)
            LIST_PUSH(*paint, (PaintTexel){color_pair(coat->gloss.x, coat->tint.x),
                                           color_pair(coat->gloss.y, coat->tint.y),
                                           color_pair(coat->gloss.z, coat->tint.z),
                                           packed(coat->film, 10, unit_code(coat->grain, 1023))});
    }
    return start;
}
