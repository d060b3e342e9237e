// Slices of four-dimensional Julia sets. A point is inside if the first `max_iteration` values of
// its orbit all stay within a radius.
#include <complex.h>

#include "shapes/implicit.h"

enum { MAX_ITERATION = 10000, MAX_DIVISIONS = 200 };

typedef double complex Complex;

// A hypercomplex number is a pair of complex ones, on each of which a function acts separately.
typedef struct {
    Complex first, second;
} Duplex;

typedef struct {
    Vec3 xyz;
    double w;
} Vec4;

typedef struct {
    const char *keyword;
    int degree;                // of a polynomial, which quaternions too can have
    Complex (*apply)(Complex); // for the rest
} Formula;

typedef struct {
    Vec4 constant, slice; // the slice's normal is unit
    double slice_distance;
    const Formula *formula; // null for a power
    Complex power;
    bool is_hypercomplex;
    int iterations;
    double radius;
    int degree;            // of the formula, or 0 if it is not a polynomial
    double last_potential; // at the radius, after the last step
} Julia;

// glibc hides CMPLX from some versions of clang.
static Complex complex_of(double real, double imaginary) {
    return __builtin_complex(real, imaginary);
}

static Complex square(Complex z) {
    return complex_of(creal(z) * creal(z) - cimag(z) * cimag(z), 2 * creal(z) * cimag(z));
}

static double norm(Complex z) {
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static Complex reciprocal(Complex z) {
    return conj(z) / norm(z);
}

// These two have POV-Ray's branches, which are not C's.
static Complex area_cosine(Complex z) {
    return clog(z + csqrt(square(z) - 1));
}

static Complex arc_cosine(Complex z) {
    return -I * area_cosine(z);
}

static const Formula FORMULAS[] = {
    {"sqr", 2, NULL},
    {"cube", 3, NULL},
    {"exp", 0, cexp},
    {"ln", 0, clog},
    {"sin", 0, csin},
    {"cos", 0, ccos},
    {"tan", 0, ctan},
    {"sinh", 0, csinh},
    {"cosh", 0, ccosh},
    {"tanh", 0, ctanh},
    {"asin", 0, casin},
    {"atan", 0, catan},
    {"asinh", 0, casinh},
    {"atanh", 0, catanh},
    {"acos", 0, arc_cosine},
    {"acosh", 0, area_cosine},
    {"reciprocal", 0, reciprocal},
};

static double vec4_norm(Vec4 v) {
    return vec3_dot(v.xyz, v.xyz) + v.w * v.w;
}

static Vec4 read_vec4(ShapeReader *reader) {
    double terms[4];
    reader_terms(reader, terms, 4);
    return (Vec4){{terms[0], terms[1], terms[2]}, terms[3]};
}

static void read_slice(ShapeReader *reader, Julia *julia) {
    const Vec4 normal = read_vec4(reader);
    const double length = sqrt(vec4_norm(normal));
    if (!(fabs(normal.w) > 1e-10 * length))
        reader_fail(reader, "the fourth term of a slice's normal must not be zero");
    julia->slice = (Vec4){vec3_scale(normal.xyz, 1 / length), normal.w / length};
    julia->slice_distance = reader_number(reader);
}

static bool read_formula(ShapeReader *reader, Julia *julia) {
    for (size_t i = 0; i < COUNT_OF(FORMULAS); i++)
        if (reader_word(reader, FORMULAS[i].keyword)) {
            julia->formula = &FORMULAS[i];
            return true;
        }
    if (!reader_enter(reader, "pwr"))
        return false;
    const double real = reader_number(reader);
    julia->power = complex_of(real, reader_number(reader));
    julia->formula = NULL;
    reader_leave(reader);
    return true;
}

static bool read_item(ShapeReader *reader, Julia *julia) {
    if (reader_word(reader, "quaternion"))
        julia->is_hypercomplex = false;
    else if (reader_word(reader, "hypercomplex"))
        julia->is_hypercomplex = true;
    else if (reader_word(reader, "max_iteration"))
        julia->iterations = (int)greater(reader_integer(reader, INT32_MIN, MAX_ITERATION), 1);
    else if (reader_word(reader, "slice"))
        read_slice(reader, julia);
    else if (reader_word(reader, "precision")) // the length of a ray tracer's steps
        reader_number(reader);
    else
        return read_formula(reader, julia) || reader_modifier(reader);
    return true;
}

// Each step of a polynomial multiplies the logarithm of a large value by its degree. Divided by as
// much, it is much the same whenever the orbit is cut short, and so makes a smooth field.
static double potential(const Julia *julia, double size, int steps) {
    return log(1 + size) /
           __builtin_powi(julia->degree, steps < MAX_DIVISIONS ? steps : MAX_DIVISIONS);
}

static void julia_read(ShapeReader *reader, Shape *shape) {
    Julia *julia = ARENA_NEW(reader_arena(reader), Julia, 1);
    *julia = (Julia){read_vec4(reader), .slice.w = 1, .formula = FORMULAS, .iterations = 20};
    shape->parameters = julia;
    while (read_item(reader, julia))
        continue;
    const int degree = julia->formula ? julia->formula->degree : 0;
    if (!julia->is_hypercomplex && !degree)
        reader_fail(reader, "only 'sqr' and 'cube' work with quaternions: add 'hypercomplex'");
    julia->radius = julia->is_hypercomplex ? 4 : lesser(1 + sqrt(vec4_norm(julia->constant)), 2);
    // POV-Ray draws a hypercomplex cube as a square.
    julia->degree = degree && julia->is_hypercomplex ? 2 : degree;
    if (degree)
        julia->last_potential =
            potential(julia, julia->radius * julia->radius, julia->iterations - 1);
}

// An orbit is followed well past the radius, where its growth is regular.
static const double FAR_OUT = 1e8;

// The sign is that of the orbit's greatest size, even if it has come back since.
static double polynomial_field(const Julia *julia, double size, double greatest, int steps) {
    const double limit = julia->radius * julia->radius;
    return potential(julia, size <= limit && greatest > limit ? greatest : size, steps) -
           julia->last_potential;
}

static double quaternion_field(const Julia *julia, Vec4 h) {
    const int degree = julia->degree;
    const Vec4 c = julia->constant;
    double size = vec4_norm(h), greatest = size;
    int step = 0;
    for (; step < julia->iterations - 1 && size < FAR_OUT; step++) {
        const double real = h.xyz.x, reals = real * real, others = size - reals;
        const double factor = degree == 2 ? 2 * real : 3 * reals - others;
        h = (Vec4){vec3_add_scaled(c.xyz, h.xyz, factor), c.w + h.w * factor};
        h.xyz.x = c.xyz.x + (degree == 2 ? reals - others : real * (reals - 3 * others));
        size = vec4_norm(h);
        greatest = greater(greatest, size);
    }
    return polynomial_field(julia, size, greatest, step);
}

static Duplex duplex_of(Vec4 h) {
    return (Duplex){complex_of(h.xyz.x - h.w, h.xyz.y + h.xyz.z),
                    complex_of(h.xyz.x + h.w, h.xyz.y - h.xyz.z)};
}

static Complex advance(const Julia *julia, Complex z) {
    return julia->formula ? julia->formula->apply(z) : z == 0 ? 0 : cpow(z, julia->power);
}

static double hypercomplex_field(const Julia *julia, Vec4 start) {
    const bool is_polynomial = julia->degree;
    const double limit = julia->radius * julia->radius;
    const Duplex c = duplex_of(julia->constant);
    Duplex h = duplex_of(start);
    double size = vec4_norm(start), greatest = size;
    int step = 0;
    for (; step < julia->iterations - 1 && size <= (is_polynomial ? FAR_OUT : limit); step++) {
        h = is_polynomial
                ? (Duplex){square(h.first) + c.first, square(h.second) + c.second}
                : (Duplex){advance(julia, h.first) + c.first, advance(julia, h.second) + c.second};
        size = lesser((norm(h.first) + norm(h.second)) / 2, 1e100);
        greatest = greater(greatest, size);
    }
    return is_polynomial ? polynomial_field(julia, size, greatest, step)
                         : (greatest - limit) / (greatest + limit);
}

static double value_at(const Julia *julia, Vec3 point) {
    const Vec4 h = {point,
                    (julia->slice_distance - vec3_dot(julia->slice.xyz, point)) / julia->slice.w};
    return julia->is_hypercomplex ? hypercomplex_field(julia, h) : quaternion_field(julia, h);
}

static double julia_field(const Shape *shape, Vec3 point) {
    return value_at(shape->parameters, point);
}

static void julia_values(const void *julia, const Vec3 *points, size_t count, double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = value_at(julia, points[i]);
}

static Bounds extent(const Julia *julia) {
    return bounds_around(vec3_all(0), vec3_all(julia->radius));
}

static Bounds julia_bounds(const Shape *shape, const Affine *transform) {
    return affine_bounds(transform, extent(shape->parameters));
}

static Survey julia_survey(const void *shape, Bounds box) {
    const Julia *julia = shape;
    return bounds_distance(box, vec3_all(0)) > julia->radius
               ? SURVEY_CLEAR
               : implicit_survey_blindly(box, extent(julia));
}

static const Mesh *julia_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Julia *julia = shape->parameters;
    // POV-Ray's normals are those of one step more, which shows as finer ridges.
    Julia further = *julia;
    further.iterations++;
    const Implicit implicit = {
        julia,         julia_values,     julia_survey,
        extent(julia), .is_whole = true, .shading = julia->degree ? &further : NULL};
    return implicit_mesh(&implicit, detail, arena);
}

const ShapeType SHAPE_JULIA_FRACTAL = {
    .name = "julia_fractal",
    .read = julia_read,
    .is_curved = true,
    .is_graded = true,
    .bounds = julia_bounds,
    .mesh = julia_mesh,
    .field = julia_field,
};
