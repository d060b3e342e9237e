// Points along a smooth curve: enough of them that its chords, and the normals that are
// interpolated along those, pass for the curve itself.
#pragma once

#include "shapes/curve.h"

typedef struct {
    double t;
    Ball point, heading; // the heading is unit, or zero where there is none
} Sample;

typedef LIST(Sample) Samples;

// For t from 0 to 1.
typedef Sample Sampler(const void *context, double t);

typedef struct {
    double tolerance;
    bool is_mapped;   // t will be interpolated too, as a texture coordinate
    bool is_revolved; // about the y axis, so that a band which tapers needs several rings
} Fineness;

// In tolerances: along a chord that is shorter, no change of shade can be seen.
static const double VISIBLE_LENGTH = 12;

// Appends samples, from the first end to the last.
void samples_add(Samples *samples, Sampler *sampler, const void *context, Fineness fineness);

// A Sampler for a Curve.
Sample curve_sample(const void *curve, double t);
