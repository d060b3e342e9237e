// What a compiled function is made of.
#pragma once

#include "pattern/function.h"

// Those that a processor does for several numbers at once, with their values from the inputs a, b
// and c. The comparisons, and the order of the extremes' inputs, treat NaN as POV-Ray does.
// clang-format off
#define VECTOR_OPERATIONS(X)                   \
    X(DO_ADD, 2, a + b)                        \
    X(DO_SUBTRACT, 2, a - b)                   \
    X(DO_MULTIPLY, 2, a * b)                   \
    X(DO_DIVIDE, 2, a / b)                     \
    X(DO_LESS, 2, a < b ? 1.0 : 0.0)           \
    X(DO_LESS_OR_EQUAL, 2, a <= b ? 1.0 : 0.0) \
    X(DO_EQUAL, 2, a == b ? 1.0 : 0.0)         \
    X(DO_MIN, 2, lesser(a, b))                 \
    X(DO_MAX, 2, greater(b, a))                \
    X(DO_ABS, 1, fabs(a))                      \
    X(DO_SQRT, 1, sqrt(a))                     \
    X(DO_FLOOR, 1, floor(a))                   \
    X(DO_CHOOSE, 3, a != 0 ? b : c)
// clang-format on

#define ENUMERATOR(name, inputs, value) name,
typedef enum {
    VECTOR_OPERATIONS(ENUMERATOR)

    // These two are done a point at a time.
    DO_MATH,
    DO_CALL, // an output for each of the callee's terms

    // These steer a program. Points that they set aside skip what is done a point at a time, and
    // the outputs there mean nothing. Each of the first three saves the set of points from before
    // in its first output.
    DO_WHEN,    // sets aside the points whose input is zero, and jumps if none is left
    DO_UNLESS,  // the same for the other points
    DO_SERIES,  // from a first, last and neutral value, starts a counter and a total, or jumps
    DO_SUM,     // takes a term into the total, counts on, and jumps back while any point is left
    DO_PRODUCT, // the same
    DO_RESUME,  // takes back the points that were set aside

    // In a graph, these stand for values that need no instruction of their own.
    DO_CONSTANT,
    DO_PARAMETER,
    DO_COUNTER,
    DO_TERM,
} Operation;
#undef ENUMERATOR

typedef union {
    double constant;
    size_t index; // of a parameter or a term; it also tells counters apart
    const MathFunction *math;
    const Function *callee;
} Subject;

// For one of the VECTOR_OPERATIONS.
__attribute__((always_inline)) static inline double operation_apply(Operation operation, double a,
                                                                    double b, double c) {
    switch (operation) {
#define CASE(name, inputs, value) \
    case name:                    \
        return value;
        VECTOR_OPERATIONS(CASE)
#undef CASE
    default:
        return NAN;
    }
}

// A series that would run for too long to wait for, or for ever, has the value NaN.
static inline bool series_ends(double first, double last) {
    return first >= -0x1p52 && last <= 0x1p52 && last - first < 1e8;
}
