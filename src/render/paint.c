#include "render/paint.h"

static uint32_t color_pair(double high, double low) {
    return paint_packed((float)high, 16, paint_packed((float)low, 16, 0) >> 16);
}

uint32_t paint_finish(const Table *finishes, const Finish *finish) {
    return *(const uint32_t *)table_find(finishes, &finish, sizeof(const Finish *),
                                         sizeof(uint64_t));
}

uint32_t paint_add(Paint *paint, const Coats *coats, float openness, const PaintTexel *last,
                   FinishNumbers *finishes, bool is_rich) {
    const uint32_t start = (uint32_t)paint->count;
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        if (coat->finish != finishes->latest)
            *finishes = (FinishNumbers){finishes->table, coat->finish,
                                        paint_finish(finishes->table, coat->finish)};
        // The shader cannot tell emission from ambient light, and only the second is shaded.
        const bool emits = !vec3_is_zero(coat->finish->emission);
        PaintTexel texel =
            paint_texel(float3_from(coat->color), float3_from(coat->normal), (float)coat->gloss.x,
                        emits ? 1 : openness, finishes->number);
        texel.w |= (uint32_t)(last || coat + 1 < coats->items + coats->count) << MATERIAL_BITS;
        LIST_PUSH(*paint, texel);
        if (is_rich)
            LIST_PUSH(*paint, (PaintTexel){color_pair(coat->gloss.x, coat->tint.x),
                                           color_pair(coat->gloss.y, coat->tint.y),
                                           color_pair(coat->gloss.z, coat->tint.z),
                                           paint_packed((float)coat->film, 10,
                                                        paint_code((float)coat->grain, 1023))});
    }
    if (last || coats->count == 0)
        paint_add_texel(paint, last ? *last : (PaintTexel){0}, is_rich);
    return start;
}
