// Pigments, and their colours.
#pragma once

#include "pattern/design.h"

typedef struct Pigment {
    Color color;          // when it is plain
    const Design *design; // may be null, for plain
    ColorMap colors;      // where the design has no map; with no stops, the pattern's own
    Unbuilt transparency; // in its own colours
    int64_t is_unset;     // the scene has given none: it is black, but a terrain shows its cover
} Pigment;

static inline bool pigment_is_plain(const Pigment *pigment) {
    return !design_varies(pigment->design);
}

// Null unless it is an image_map.
static inline const Picture *pigment_picture(const Pigment *pigment) {
    return pigment->design && pigment->design->kind == DESIGN_PICTURE ? pigment->design->picture
                                                                      : NULL;
}

// For a pigment that has a pattern and no map of pigments.
ColorMap pigment_colors(const Pigment *pigment);

void pigment_at(const Pigment *pigment, const Spots *spots, Color *colors);
// At mere points, which need not have been warped.
void pigment_at_places(const Pigment *pigment, const PatternPlaces *places, Color *colors);

Traits pigment_traits(const Pigment *pigment);
// What prevents pigment_at from giving the right answer.
static inline Unbuilt pigment_unbuilt(const Pigment *pigment) {
    return pigment_traits(pigment).unbuilt;
}

Digest pigment_digest(Digest digest, const Pigment *pigment);
