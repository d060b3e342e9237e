// Double-precision vectors and boxes. Scenes span too many magnitudes for floats, which are used
// only once positions have been made relative to the camera.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline double radians(double degrees) {
    return degrees * M_PI / 180;
}

static inline double lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

// Unlike fmin and fmax, these compile to one instruction.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

// Goes smoothly from 0 to 1 as the value goes from one edge to the other, in either direction.
static inline double ease(double from, double to, double value) {
    const double t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// The greatest power of two that is not above it.
static inline double power_below(double value) {
    return exp2(floor(log2(value)));
}

static inline Vec3 vec3_all(double value) {
    return (Vec3){value, value, value};
}

static inline Vec3 vec3_from_floats(const float v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec3_to_floats(Vec3 v, float out[3]) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_abs(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline Vec3 vec3_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 v) {
    return sqrt(vec3_dot(v, v));
}

static inline bool vec3_is_zero(Vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

// Zero stays zero.
static inline Vec3 vec3_unit(Vec3 v) {
    const double length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : v;
}

// Some unit vector at right angles to `unit`.
static inline Vec3 vec3_perpendicular(Vec3 unit) {
    return vec3_unit(vec3_cross(fabs(unit.y) < 0.9 ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}, unit));
}

typedef struct {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_empty(void) {
    return (Bounds){vec3_all(INFINITY), vec3_all(-INFINITY)};
}

static inline bool bounds_is_empty(Bounds bounds) {
    return bounds.low.x > bounds.high.x;
}

static inline Bounds bounds_around(Vec3 center, Vec3 reach) {
    return (Bounds){vec3_sub(center, reach), vec3_add(center, reach)};
}

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){
        {lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
        {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Bounds bounds_with(Bounds bounds, Vec3 point) {
    return bounds_join(bounds, (Bounds){point, point});
}

static inline Vec3 bounds_center(Bounds bounds) {
    return vec3_scale(vec3_add(bounds.low, bounds.high), 0.5);
}

static inline Vec3 bounds_size(Bounds bounds) {
    return vec3_sub(bounds.high, bounds.low);
}

static inline double bounds_diagonal(Bounds bounds) {
    return vec3_length(bounds_size(bounds));
}

// Bits 0, 1 and 2 of `index` choose the high side in x, y and z.
static inline Vec3 bounds_corner(Bounds bounds, int index) {
    return (Vec3){index & 1 ? bounds.high.x : bounds.low.x,
                  index & 2 ? bounds.high.y : bounds.low.y,
                  index & 4 ? bounds.high.z : bounds.low.z};
}

// Zero for a point inside.
static inline double bounds_distance(Bounds bounds, Vec3 point) {
    const Vec3 nearest = {clamp(point.x, bounds.low.x, bounds.high.x),
                          clamp(point.y, bounds.low.y, bounds.high.y),
                          clamp(point.z, bounds.low.z, bounds.high.z)};
    return vec3_length(vec3_sub(point, nearest));
}
