// Surfaces of polynomials in x, y and z, under their four keywords.
#include "shapes/implicit.h"

enum {
    MAX_ORDER = 35,
    MAX_SHIFTED_ORDER = 8, // the price of moving a polynomial's origin is its order to the fourth
    MAX_SHIFTED_TERMS =
        (MAX_SHIFTED_ORDER + 1) * (MAX_SHIFTED_ORDER + 2) * (MAX_SHIFTED_ORDER + 3) / 6,
    LANES = 8, // points that are evaluated side by side
};

typedef struct {
    double coefficient;
    int x, y, z; // powers
} Monomial;

typedef struct {
    int order;
    const Monomial *terms; // those that are not zero, which in a high order are few
    size_t count;
    double coefficients[]; // all, with powers of x falling slowest and powers of z fastest
} Poly;

static int term_count(int order) {
    return (order + 1) * (order + 2) * (order + 3) / 6;
}

static int term_index(int order, int x, int y, int z) {
    const int left = order - x - y; // for z
    return term_count(order - x - 1) + left * (left + 1) / 2 + left - z;
}

static Poly *poly_new(ShapeReader *reader, Shape *shape, int order) {
    Poly *poly =
        arena_new(reader_arena(reader), 1, sizeof *poly + term_count(order) * sizeof(double));
    poly->order = order;
    shape->parameters = poly;
    return poly;
}

static void list_terms(ShapeReader *reader, Poly *poly) {
    Monomial *terms = ARENA_NEW(reader_arena(reader), Monomial, term_count(poly->order));
    const double *coefficient = poly->coefficients;
    for (int x = poly->order; x >= 0; x--)
        for (int y = poly->order - x; y >= 0; y--)
            for (int z = poly->order - x - y; z >= 0; z--, coefficient++)
                if (*coefficient != 0)
                    terms[poly->count++] = (Monomial){*coefficient, x, y, z};
    poly->terms = terms;
}

static void read_in_order(ShapeReader *reader, Shape *shape, int order) {
    Poly *poly = poly_new(reader, shape, order);
    reader_terms(reader, poly->coefficients, term_count(order));
    list_terms(reader, poly);
}

static void cubic_read(ShapeReader *reader, Shape *shape) {
    read_in_order(reader, shape, 3);
}

static void quartic_read(ShapeReader *reader, Shape *shape) {
    read_in_order(reader, shape, 4);
}

static void poly_read(ShapeReader *reader, Shape *shape) {
    read_in_order(reader, shape, reader_integer(reader, 2, MAX_ORDER));
}

static void polynomial_read(ShapeReader *reader, Shape *shape) {
    const int order = reader_integer(reader, 2, MAX_ORDER);
    Poly *poly = poly_new(reader, shape, order);
    while (reader_enter(reader, "xyz")) {
        const int x = reader_integer(reader, 0, order), y = reader_integer(reader, 0, order - x),
                  z = reader_integer(reader, 0, order - x - y);
        reader_leave(reader);
        poly->coefficients[term_index(order, x, y, z)] = reader_number(reader);
    }
    list_terms(reader, poly);
}

// With a constant `lanes`, the innermost loops become vector instructions.
static inline __attribute__((always_inline)) void evaluate(const Poly *poly, const Vec3 *points,
                                                           int lanes, double *values) {
    double x[MAX_ORDER + 1][LANES], y[MAX_ORDER + 1][LANES], z[MAX_ORDER + 1][LANES];
    for (int i = 0; i < lanes; i++)
        x[0][i] = y[0][i] = z[0][i] = 1;
    for (int power = 1; power <= poly->order; power++)
        for (int i = 0; i < lanes; i++) {
            x[power][i] = x[power - 1][i] * points[i].x;
            y[power][i] = y[power - 1][i] * points[i].y;
            z[power][i] = z[power - 1][i] * points[i].z;
        }
    double sum[LANES] = {0};
    for (const Monomial *term = poly->terms; term < poly->terms + poly->count; term++)
        for (int i = 0; i < lanes; i++)
            sum[i] += term->coefficient * x[term->x][i] * y[term->y][i] * z[term->z][i];
    memcpy(values, sum, lanes * sizeof *values);
}

static void poly_values(const void *poly, const Vec3 *points, size_t count, double *values) {
    size_t done = 0;
    for (; done + LANES <= count; done += LANES)
        evaluate(poly, points + done, LANES, values + done);
    for (; done < count; done++)
        evaluate(poly, points + done, 1, values + done);
}

static double poly_field(const Shape *shape, Vec3 point) {
    double value;
    poly_values(shape->parameters, &point, 1, &value);
    return value;
}

// Puts `center + reach t` in place of one coordinate.
static void substitute(double *coefficients, int order, int axis, double center, double reach) {
    for (int a = 0; a <= order; a++)
        for (int b = 0; a + b < order; b++) {
            const int degree = order - a - b;
            double *line[MAX_SHIFTED_ORDER + 1]; // by rising powers
            for (int n = 0; n <= degree; n++)
                line[n] = &coefficients[axis == 0   ? term_index(order, n, a, b)
                                        : axis == 1 ? term_index(order, a, n, b)
                                                    : term_index(order, a, b, n)];
            double scale = 1;
            for (int done = 0; done <= degree; done++) {
                for (int n = degree - 1; n >= done; n--)
                    *line[n] += center * *line[n + 1];
                *line[done] *= scale;
                scale *= reach;
            }
        }
}

// In coordinates that run from -1 to 1 across the box, no term exceeds its coefficient.
static Survey survey_closely(const Poly *poly, Bounds box) {
    const Vec3 center = bounds_center(box), reach = vec3_scale(bounds_size(box), 0.5);
    double local[MAX_SHIFTED_TERMS];
    memcpy(local, poly->coefficients, term_count(poly->order) * sizeof *local);
    substitute(local, poly->order, 0, center.x, reach.x);
    substitute(local, poly->order, 1, center.y, reach.y);
    substitute(local, poly->order, 2, center.z, reach.z);
    double sizes[4] = {0}; // of the terms of each degree, with all from the third on together
    const double *coefficient = local;
    for (int x = poly->order; x >= 0; x--)
        for (int y = poly->order - x; y >= 0; y--)
            for (int z = poly->order - x - y; z >= 0; z--)
                sizes[x + y + z < 3 ? x + y + z : 3] += fabs(*coefficient++);
    return sizes[0] >= sizes[1] + sizes[2] + sizes[3] ? SURVEY_CLEAR
           : sizes[3] > sizes[1] + sizes[2]           ? SURVEY_SUSPECT
                                                      : SURVEY_PLAIN;
}

static Range range_times_power(Range range, double low, double high, int power) {
    const double at_low = __builtin_powi(low, power), at_high = __builtin_powi(high, power);
    const bool has_turn = power > 0 && power % 2 == 0 && low < 0 && high > 0;
    const double a = has_turn ? 0 : at_low, b = has_turn ? greater(at_low, at_high) : at_high;
    return (Range){
        lesser(lesser(range.low * a, range.low * b), lesser(range.high * a, range.high * b)),
        greater(greater(range.low * a, range.low * b), greater(range.high * a, range.high * b))};
}

// Term by term, which is sharp far from the origin, and loose where terms cancel.
static Range range_in(const Poly *poly, Bounds box) {
    Range sum = {0, 0};
    for (const Monomial *term = poly->terms; term < poly->terms + poly->count; term++) {
        Range range = {term->coefficient, term->coefficient};
        range = range_times_power(range, box.low.x, box.high.x, term->x);
        range = range_times_power(range, box.low.y, box.high.y, term->y);
        range = range_times_power(range, box.low.z, box.high.z, term->z);
        sum = (Range){sum.low + range.low, sum.high + range.high};
    }
    return sum;
}

static Survey poly_survey(const void *shape, Bounds box) {
    const Poly *poly = shape;
    const Range range = range_in(poly, box);
    if (range.low >= 0 || range.high < 0)
        return SURVEY_CLEAR;
    if (poly->order <= MAX_SHIFTED_ORDER)
        return survey_closely(poly, box);
    // Samples can be trusted once no power changes many times over across the box.
    return poly->order * bounds_diagonal(box) > 4 * greater(bounds_distance(box, vec3_all(0)), 1)
               ? SURVEY_SUSPECT
               : SURVEY_PLAIN;
}

static Bounds poly_bounds(const Shape *shape, const Affine *transform) {
    (void)shape;
    (void)transform;
    return EVERYWHERE;
}

static const Mesh *poly_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Implicit implicit = {shape->parameters, poly_values, poly_survey,
                               .container = implicit_room(detail)};
    return implicit_mesh(&implicit, detail, arena);
}

#define POLY_TYPE(keyword)                                                              \
    {                                                                                   \
        .name = #keyword, .read = keyword##_read, .is_curved = true, .is_graded = true, \
        .bounds = poly_bounds, .mesh = poly_mesh, .field = poly_field,                  \
    }

const ShapeType SHAPE_CUBIC = POLY_TYPE(cubic);
const ShapeType SHAPE_QUARTIC = POLY_TYPE(quartic);
const ShapeType SHAPE_POLY = POLY_TYPE(poly);
const ShapeType SHAPE_POLYNOMIAL = POLY_TYPE(polynomial);
