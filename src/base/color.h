// Colours, and the curves between stored values and light.
#pragma once

#include "base/vector.h"

typedef struct {
    Vec3 rgb;
    double filter, transmit;
} Color;

static inline Color color_lerp(Color a, Color b, double t) {
    return (Color){vec3_lerp(a.rgb, b.rgb, t), lerp(a.filter, b.filter, t),
                   lerp(a.transmit, b.transmit, t)};
}

static inline Color color_add_scaled(Color a, Color b, double factor) {
    return (Color){vec3_add_scaled(a.rgb, b.rgb, factor), a.filter + b.filter * factor,
                   a.transmit + b.transmit * factor};
}

// The share of each primary that it lets through.
static inline Vec3 color_passed(Color color) {
    return vec3_add_scaled(vec3_all(color.transmit), color.rgb, color.filter);
}

static inline bool color_is_opaque(Color color) {
    return color.filter == 0 && color.transmit == 0;
}

// POV-Ray's weights, which are not those of any standard.
static inline double color_gray(Vec3 rgb) {
    return vec3_dot(rgb, (Vec3){0.297, 0.589, 0.114});
}

// A gamma is an exponent, or one of these.
enum {
    GAMMA_NONE = 0,  // values go to the file as they are
    GAMMA_SRGB = -1, // the curve of IEC 61966-2-1
};

// From a value stored with `gamma` to linear light.
static inline double gamma_decode(double gamma, double value) {
    if (gamma == GAMMA_SRGB)
        return value < 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    return gamma == GAMMA_NONE || gamma == 1 ? value : pow(greater(value, 0), gamma);
}
