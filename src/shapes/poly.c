// Surfaces of polynomials in x, y and z, under their four keywords.
#include "shapes/implicit.h"

enum {
    MAX_ORDER = 35,
    MAX_COEFFICIENTS = (MAX_ORDER + 1) * (MAX_ORDER + 2) * (MAX_ORDER + 3) / 6,
    LANES = 8, // points that are evaluated side by side
};

// Powers of x fall slowest and powers of z fastest, which is the order of Horner's rule.
typedef struct {
    int order;
    double coefficients[];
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

static void read_in_order(ShapeReader *reader, Shape *shape, int order) {
    reader_terms(reader, poly_new(reader, shape, order)->coefficients, term_count(order));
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
}

// With a constant `lanes`, the innermost loops become vector instructions.
static inline __attribute__((always_inline)) void evaluate(const Poly *poly, const Vec3 *points,
                                                           int lanes, double *values) {
    double x[LANES], y[LANES], z[LANES], sum[LANES] = {0};
    for (int i = 0; i < lanes; i++) {
        x[i] = points[i].x;
        y[i] = points[i].y;
        z[i] = points[i].z;
    }
    const double *coefficient = poly->coefficients;
    for (int after_x = 0; after_x <= poly->order; after_x++) {
        double plane[LANES] = {0};
        for (int after_y = 0; after_y <= after_x; after_y++) {
            double line[LANES] = {0};
            for (int after_z = 0; after_z <= after_y; after_z++, coefficient++)
#pragma GCC unroll 8
                for (int i = 0; i < lanes; i++)
                    line[i] = line[i] * z[i] + *coefficient;
#pragma GCC unroll 8
            for (int i = 0; i < lanes; i++)
                plane[i] = plane[i] * y[i] + line[i];
        }
        for (int i = 0; i < lanes; i++)
            sum[i] = sum[i] * x[i] + plane[i];
    }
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
            double *line[MAX_ORDER + 1]; // by rising powers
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
static Survey poly_survey(const void *shape, Bounds box) {
    const Poly *poly = shape;
    const Vec3 center = bounds_center(box), reach = vec3_scale(bounds_size(box), 0.5);
    double local[MAX_COEFFICIENTS];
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
    return !(sizes[0] < sizes[1] + sizes[2] + sizes[3]) ? SURVEY_CLEAR
           : sizes[3] > sizes[1] + sizes[2]             ? SURVEY_SUSPECT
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
