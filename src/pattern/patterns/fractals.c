// mandel, julia and magnet: the fate of a point of the x-y plane under a complex map.
#include "pattern/patterns/formulas.h"

// C's own complex numbers check each product for infinities, which takes most of the time.
typedef struct {
    double re, im;
} Complex;

static Complex plus(Complex a, Complex b) {
    return (Complex){a.re + b.re, a.im + b.im};
}

static Complex times(Complex a, Complex b) {
    return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// factor * z + constant
static Complex linear(double factor, Complex z, double constant) {
    return (Complex){factor * z.re + constant, factor * z.im};
}

static double norm(Complex z) {
    return z.re * z.re + z.im * z.im;
}

static Complex squared_ratio(Complex above, Complex below) {
    const Complex ratio = linear(1 / norm(below), times(above, (Complex){below.re, -below.im}), 0);
    return times(ratio, ratio);
}

static Complex step(const Fractal *fractal, Complex z, Complex c) {
    Complex power = times(z, z);
    if (!fractal->magnet) {
        for (int i = 2; i < fractal->exponent; i++)
            power = times(power, z);
        return plus(power, c);
    }
    const Complex c1 = linear(1, c, -1), c2 = linear(1, c, -2);
    if (fractal->magnet == 1)
        return squared_ratio(plus(power, c1), plus(linear(2, z, 0), c2));
    const Complex both = times(c1, c2);
    return squared_ratio(plus(times(plus(power, linear(3, c1, 0)), z), both),
                         plus(linear(3, plus(power, times(c2, z)), 1), both));
}

// A magnet's orbit also ends where it settles at 1.
static bool has_escaped(const Fractal *fractal, Complex z) {
    return fractal->magnet ? norm(z) > 10000 || norm(linear(1, z, -1)) < 0.0001 : norm(z) > 4;
}

// The colourings that the inside and the outside share. `first` is the value for type 1.
static double color_of(Coloring coloring, Complex z, double first) {
    const double values[] = {1, first, z.re, z.im, z.re * z.re, z.im * z.im, sqrt(norm(z))};
    return coloring.factor * values[coloring.type];
}

static double exterior_color(const Fractal *fractal, Complex z, int steps) {
    const Coloring coloring = fractal->exterior;
    if (coloring.type == 1)
        return (double)steps / fractal->iterations;
    if (coloring.type < 7)
        return color_of(coloring, z, 0);
    const double period = trunc(coloring.factor);
    return period < 1 ? 0 : fmod(steps, period + (coloring.type == 8)) / coloring.factor;
}

PATTERN_VALUE(fractal_value) {
    const Fractal *fractal = &pattern->details->fractal;
    const Complex place = {point.x, point.y};
    const Complex c = fractal->is_julia ? (Complex){fractal->seed[0], fractal->seed[1]} : place;
    const bool starts_at_zero = fractal->magnet && !fractal->is_julia;
    Complex z = starts_at_zero ? (Complex){0, 0} : place;
    double least = starts_at_zero ? 10000 : norm(z);
    for (int i = 0; i < fractal->iterations; i++) {
        z = step(fractal, z, c);
        least = lesser(norm(z), least);
        if (has_escaped(fractal, z))
            return exterior_color(fractal, z, i);
    }
    if (fractal->interior.type == 6) // not the absolute value that the manual speaks of
        return z.re * z.re + fractal->interior.factor * z.im * z.im;
    return color_of(fractal->interior, z, sqrt(least));
}

static const ColorStop MANDEL[] = {{0.001, {.rgb = {0, 0, 0}}},
                                   {0.001, {.rgb = {0, 1, 1}}},
                                   {0.012, {.rgb = {1, 1, 0}}},
                                   {0.015, {.rgb = {1, 0, 1}}},
                                   {0.1, {.rgb = {0, 1, 1}}}};

// Only the plain Mandelbrot set has colours of its own.
const PatternType TYPE_MANDEL = {"mandel", .colors = COLOR_MAP(MANDEL), .value = fractal_value};
const PatternType TYPE_FRACTAL = {"fractal", .value = fractal_value};
