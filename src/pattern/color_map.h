// Colours along a line.
#pragma once

#include "base/color.h"
#include "base/digest.h"

typedef struct {
    double position;
    Color color;
} ColorStop;

// At least one stop. One that is out of order is hidden by those before it.
typedef struct {
    size_t count;
    const ColorStop *stops;
} ColorMap;

static inline Digest color_map_digest(Digest digest, ColorMap map) {
    return digest_add(digest, map.stops, map.count * sizeof *map.stops);
}
