// The one kind of curve that every spline and every glyph is turned into: a cubic Bezier curve that
// carries a radius. Outlines lie in the plane z = 0, and their radius is zero.
#pragma once

#include "base/list.h"
#include "shapes/reader.h"

static inline double chord_distance(Vec3 from, Vec3 chord, Vec3 point) {
    const Vec3 offset = vec3_sub(point, from);
    const double along = clamp(vec3_dot(offset, chord) / vec3_dot(chord, chord), 0, 1);
    return vec3_length(vec3_add_scaled(offset, chord, -along));
}

typedef struct {
    Vec3 center;
    double radius;
} Ball;

static inline Ball ball_scale(Ball ball, double factor) {
    return (Ball){vec3_scale(ball.center, factor), ball.radius * factor};
}

static inline Ball ball_add_scaled(Ball a, Ball b, double factor) {
    return (Ball){vec3_add_scaled(a.center, b.center, factor), a.radius + b.radius * factor};
}

static inline Ball ball_sub(Ball a, Ball b) {
    return (Ball){vec3_sub(a.center, b.center), a.radius - b.radius};
}

static inline Ball ball_lerp(Ball a, Ball b, double t) {
    return ball_add_scaled(a, ball_sub(b, a), t);
}

static inline double ball_dot(Ball a, Ball b) {
    return vec3_dot(a.center, b.center) + a.radius * b.radius;
}

static inline double ball_length(Ball ball) {
    return sqrt(ball_dot(ball, ball));
}

// Zero stays zero.
static inline Ball ball_unit(Ball ball) {
    const double length = ball_length(ball);
    return length > 0 ? ball_scale(ball, 1 / length) : ball;
}

static inline bool ball_equals(Ball a, Ball b) {
    return vec3_is_zero(vec3_sub(a.center, b.center)) && a.radius == b.radius;
}

// If POV-Ray would take the two for one point, makes them equal and returns true.
static inline bool ball_snap(Ball *ball, Ball target) {
    const bool near = ball_length(ball_sub(*ball, target)) < 1e-10;
    if (near)
        *ball = target;
    return near;
}

typedef struct {
    Ball controls[4];
} Curve;

// Exact at both ends, so that curves which share a control meet.
static inline Ball curve_at(const Curve *curve, double t) {
    const Ball *c = curve->controls;
    const double s = 1 - t;
    return ball_add_scaled(ball_add_scaled(ball_scale(c[0], s * s * s), c[1], 3 * s * s * t),
                           ball_add_scaled(ball_scale(c[2], 3 * s), c[3], t), t * t);
}

// A third of the derivative.
static inline Ball curve_velocity(const Curve *curve, double t) {
    const Ball *c = curve->controls;
    const double s = 1 - t;
    return ball_add_scaled(
        ball_add_scaled(ball_scale(ball_sub(c[1], c[0]), s * s), ball_sub(c[2], c[1]), 2 * s * t),
        ball_sub(c[3], c[2]), t * t);
}

// The velocity, or at an end where that is zero, something in the direction of its limit.
Ball curve_heading(const Curve *curve, double t);
Curve curve_line(Ball from, Ball to);
// Returns the part before `t`, and leaves the rest.
Curve curve_split(Curve *curve, double t);

// A way to make curves from a list of points.
typedef struct {
    const char *keyword;
    int points, step;     // that a curve depends on, and from one curve's first to the next one's
    double weights[4][4]; // of those points, in each control
} Basis;

extern const Basis BASIS_LINEAR, BASIS_QUADRATIC, BASIS_CUBIC, BASIS_BEZIER, BASIS_B_SPLINE;

// Takes the keyword of one of a null-terminated list, if it is next. Otherwise null.
const Basis *basis_read(ShapeReader *reader, const Basis *const *choices);
// The same, for those that prisms and lathes have.
const Basis *basis_read_planar(ShapeReader *reader);
Curve basis_curve(const Basis *basis, const Ball *points);

typedef struct {
    Ball *items;
    size_t count;
} Points;

typedef struct {
    Curve *items;
    size_t count;
} Curves;

enum { MAX_POINTS = 200000 };

// No coordinate may be larger, so that products of several stay finite, even as floats.
static const double MAX_COORDINATE = 1e15;

// Takes a count, and makes room for so many.
Points points_begin(ShapeReader *reader, int least);
// An error if any is beyond MAX_COORDINATE.
void points_check(ShapeReader *reader, Points points);
// A count, and so many vectors of two terms, for a spline of that basis.
Points points_read_planar(ShapeReader *reader, const Basis *basis, int least);
Bounds points_bounds(Points points);
// All the curves of one spline, which must have enough points for one.
Curves basis_curves(Arena *arena, const Basis *basis, Points points);
