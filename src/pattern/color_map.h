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

// The stops on either side of a value, and how far it is from one to the other. Beyond the map's
// ends they are the same stop.
typedef struct {
    const ColorStop *from, *to;
    double share;
} ColorSpan;

static inline ColorSpan color_map_find(ColorMap map, double value) {
    const ColorStop *stop = map.stops, *last = stop + map.count - 1;
    if (!(value < last->position))
        return (ColorSpan){last, last, 0};
    while (value > stop->position)
        stop++;
    if (stop == map.stops)
        return (ColorSpan){stop, stop, 0};
    return (ColorSpan){stop - 1, stop,
                       (value - stop[-1].position) / (stop->position - stop[-1].position)};
}

static inline Color color_map_at(ColorMap map, double value) {
    const ColorSpan span = color_map_find(map, value);
    return color_lerp(span.from->color, span.to->color, span.share);
}

static inline Digest color_map_digest(Digest digest, ColorMap map) {
    return digest_add(digest, map.stops, map.count * sizeof *map.stops);
}
