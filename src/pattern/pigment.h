// Pigments, and their colours.
#pragma once

#include "pattern/pattern.h"

typedef struct Pigment {
    Color color;            // when it is plain
    const Pattern *pattern; // may be null, for plain
    ColorMap colors;        // a checker's are stops at 0 and 1
    Unbuilt unbuilt_map;    // a map of something other than colours
    Unbuilt transparency;   // which skies and functions can use, and objects cannot
} Pigment;

static inline bool pigment_is_plain(const Pigment *pigment) {
    return !pigment->pattern || !pigment->pattern->type;
}

// What prevents pigment_color from giving the right answer.
Unbuilt pigment_unbuilt(const Pigment *pigment);
// `site` is null off any surface.
Color pigment_color(const Pigment *pigment, Vec3 point, const Site *site);
Digest pigment_digest(Digest digest, const Pigment *pigment);
