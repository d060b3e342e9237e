// Patterns, colour maps and pigments, and their values on the CPU.
#pragma once

#include <stdint.h>

#include "base/affine.h"
#include "base/color.h"
#include "base/unbuilt.h"

// These lists make the C enums below and the same constants in GLSL.
#define PATTERN_KINDS(X) X(PATTERN_PLAIN) X(PATTERN_CHECKER) X(PATTERN_GRADIENT) X(PATTERN_SLOPE)
#define WAVE_FORMS(X) \
    X(WAVE_RAMP) X(WAVE_TRIANGLE) X(WAVE_SINE) X(WAVE_SCALLOP) X(WAVE_CUBIC) X(WAVE_POLY)

#define ENUMERATOR(name) name,
typedef enum { PATTERN_KINDS(ENUMERATOR) } PatternKind;
typedef enum { WAVE_FORMS(ENUMERATOR) } WaveForm;
#undef ENUMERATOR

typedef struct {
    double low, high;
} Range;

typedef struct {
    PatternKind kind;
    WaveForm wave;
    double frequency, phase, exponent;
    Affine placement; // from the pattern's own space to that of the object's parent
    Vec3 direction;   // of a gradient or a slope
    Vec3 altitude;    // of a slope; the lengths of the two vectors weigh them
    Range slopes, altitudes;
    Unbuilt unbuilt_kind, unbuilt_warp;
} Pattern;

typedef struct {
    double position;
    Color color;
} ColorStop;

// At least one stop, in order of position.
typedef struct {
    size_t count;
    ColorStop stops[];
} ColorMap;

typedef struct {
    Color color;            // when the pattern is plain
    const Pattern *pattern; // may be null, for plain
    const ColorMap *map;    // a checker's colours are stops at 0 and 1
    Unbuilt unbuilt_map;    // a map of something other than colours
    Unbuilt transparency;   // which skies and functions can use, and objects cannot
} Pigment;

static inline PatternKind pigment_kind(const Pigment *pigment) {
    return pigment->pattern ? pigment->pattern->kind : PATTERN_PLAIN;
}

// What prevents pigment_color from giving the right answer.
Unbuilt pigment_unbuilt(const Pigment *pigment);
// Not for slope, which exists only on a surface.
double pattern_value(const Pattern *pattern, Vec3 point);
Color pigment_color(const Pigment *pigment, Vec3 point);
