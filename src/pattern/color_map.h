// Colours along a line.
#pragma once

#include "base/color.h"
#include "base/digest.h"

typedef struct {
    double position;
    Color color;
} ColorStop;

// At least one stop, in order of position.
typedef struct {
    size_t count;
    const ColorStop *stops;
} ColorMap;

static inline Color color_map_at(ColorMap map, double value) {
    const ColorStop *stop = map.stops, *last = stop + map.count - 1;
    if (!(value < last->position))
        return last->color;
    while (value > stop->position)
        stop++;
    if (stop == map.stops)
        return stop->color;
    return color_lerp(stop[-1].color, stop->color,
                      (value - stop[-1].position) / (stop->position - stop[-1].position));
}

static inline Digest color_map_digest(Digest digest, ColorMap map) {
    return digest_add(digest, map.stops, map.count * sizeof *map.stops);
}
