// Coats, packed as shaders/coats.glsl reads them.
#pragma once

#include "base/table.h"
#include "render/coats.h"

typedef struct {
    uint32_t x, y, z, w;
} PaintTexel;

typedef LIST(PaintTexel) Paint;

// The low bits of a pixel's index.
enum { PAINT_WHOLE = 1, PAINT_SPLIT = 2, PAINT_KIND_BITS = 2 };

// Appends the coats, and returns where they begin. `finishes` has, for each Finish pointer, the
// number of a material with that finish. If `is_rich`, each coat has a second texel.
uint32_t paint_add(Paint *paint, const Coats *coats, const Table *finishes, bool is_rich);
