#include "shapes/curve.h"

Ball curve_heading(const Curve *curve, double t) {
    const Ball *c = curve->controls;
    Ball heading = curve_velocity(curve, t);
    for (int reach = 2; reach <= 3 && ball_dot(heading, heading) == 0; reach++)
        heading = t < 0.5 ? ball_sub(c[reach], c[0]) : ball_sub(c[3], c[3 - reach]);
    return heading;
}

Curve curve_line(Ball from, Ball to) {
    return (Curve){{from, ball_lerp(from, to, 1.0 / 3), ball_lerp(from, to, 2.0 / 3), to}};
}

// De Casteljau's construction.
Curve curve_split(Curve *curve, double t) {
    Curve before;
    Ball *c = curve->controls;
    for (int level = 0; level < 4; level++) {
        before.controls[level] = c[0];
        for (int i = 0; i < 3 - level; i++)
            c[i] = ball_lerp(c[i], c[i + 1], t);
    }
    return before;
}

#define SIXTHS(a, b, c, d) \
    { (a) / 6.0, (b) / 6.0, (c) / 6.0, (d) / 6.0 }

const Basis BASIS_LINEAR = {
    "linear_spline", 2, 1, {{1}, SIXTHS(4, 2, 0, 0), SIXTHS(2, 4, 0, 0), {0, 1}}};
// The parabola through three points, between the last two.
const Basis BASIS_QUADRATIC = {
    "quadratic_spline", 3, 1, {{0, 1}, SIXTHS(-1, 6, 1, 0), SIXTHS(-1, 4, 3, 0), {0, 0, 1}}};
// Catmull and Rom's.
const Basis BASIS_CUBIC = {
    "cubic_spline", 4, 1, {{0, 1}, SIXTHS(-1, 6, 1, 0), SIXTHS(0, 1, 6, -1), {0, 0, 1}}};
const Basis BASIS_BEZIER = {"bezier_spline", 4, 4, {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
const Basis BASIS_B_SPLINE = {
    "b_spline",
    4,
    1,
    {SIXTHS(1, 4, 1, 0), SIXTHS(0, 4, 2, 0), SIXTHS(0, 2, 4, 0), SIXTHS(0, 1, 4, 1)}};

const Basis *basis_read(ShapeReader *reader, const Basis *const *choices) {
    while (*choices && !reader_word(reader, (*choices)->keyword))
        choices++;
    return *choices;
}

const Basis *basis_read_planar(ShapeReader *reader) {
    static const Basis *const CHOICES[] = {&BASIS_LINEAR, &BASIS_QUADRATIC, &BASIS_CUBIC,
                                           &BASIS_BEZIER, NULL};
    return basis_read(reader, CHOICES);
}

// Each control is measured from the point that weighs most in it. A coordinate that the points
// share then comes out exactly, and so does a control that is one of them.
Curve basis_curve(const Basis *basis, const Ball *points) {
    Curve curve;
    for (int i = 0; i < 4; i++) {
        const double *weights = basis->weights[i];
        int heaviest = 0;
        for (int k = 1; k < basis->points; k++)
            heaviest = weights[k] > weights[heaviest] ? k : heaviest;
        Ball offset = {0};
        for (int k = 0; k < basis->points; k++)
            offset = ball_add_scaled(offset, ball_sub(points[k], points[heaviest]), weights[k]);
        curve.controls[i] = ball_add_scaled(points[heaviest], offset, 1);
    }
    return curve;
}

Curves basis_curves(Arena *arena, const Basis *basis, Points points) {
    const size_t count = (points.count - basis->points) / basis->step + 1;
    Curve *curves = ARENA_NEW(arena, Curve, count);
    for (size_t i = 0; i < count; i++)
        curves[i] = basis_curve(basis, points.items + i * basis->step);
    return (Curves){curves, count};
}

void points_check(ShapeReader *reader, Points points) {
    for (size_t i = 0; i < points.count; i++)
        if (ball_length(points.items[i]) > MAX_COORDINATE)
            reader_fail(reader, "point %zu reaches more than %g units from the origin", i + 1,
                        MAX_COORDINATE);
}

Points points_begin(ShapeReader *reader, int least) {
    const size_t count = (size_t)reader_count(reader, least);
    if (count > MAX_POINTS)
        reader_fail(reader, "a shape can be made from at most %d points", MAX_POINTS);
    return (Points){ARENA_NEW(reader_arena(reader), Ball, count), count};
}

Points points_read_planar(ShapeReader *reader, const Basis *basis, int least) {
    const Points points = points_begin(reader, least);
    if (points.count % basis->step)
        reader_fail(reader, "a %s takes %d points for each segment", basis->keyword, basis->step);
    for (size_t i = 0; i < points.count; i++) {
        double terms[2];
        reader_terms(reader, terms, 2);
        points.items[i].center = (Vec3){terms[0], terms[1], 0};
    }
    points_check(reader, points);
    return points;
}

Bounds points_bounds(Points points) {
    Bounds bounds = bounds_empty();
    for (const Ball *point = points.items; point < points.items + points.count; point++)
        bounds = bounds_join(bounds, bounds_around(point->center, vec3_all(fabs(point->radius))));
    return bounds;
}
