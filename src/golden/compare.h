// Says whether two pictures differ in a way that a person would care about.
//
// Two OpenGL drivers round differently and place edges a little differently, all over a picture. A
// real change is either strong in one place or the same across many. So there are three measures,
// on stored values as luma, two chromas and alpha, each of which is 1 at its limit:
//
//   spot   what a one-pixel shift cannot explain, summed over the worst 8 x 8 window
//   tint   the mean difference over the worst 16 x 16 window, less what its edges can explain
//   level  the mean difference over the whole picture
#pragma once

#include "image/image.h"

typedef struct {
    bool exact;        // any difference at all fails
    double tolerance;  // a multiple of the limits
    const Image *mask; // may be null; where it is bright and opaque, nothing counts
} CompareRules;

typedef struct {
    bool passed;
    double spot, tint, level;
    size_t pixels;  // that differ at all
    double largest; // difference in any channel, of 255
    int x, y;       // the worst place
} Comparison;

// The pictures and the mask must be of one size. They may differ in depth and channels.
Comparison compare_images(const Image *golden, const Image *picture, const CompareRules *rules);

// The golden, dimmed, with differences that may be forgiven in blue and the rest from yellow to
// red.
Image compare_heat_map(const Image *golden, const Image *picture, const CompareRules *rules,
                       const Comparison *comparison);
