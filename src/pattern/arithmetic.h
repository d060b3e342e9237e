// The operators and float functions that a scene's expressions and its user functions share.
#pragma once

#include <math.h>
#include <stddef.h>

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_AND,
    OPERATOR_OR,
} Operator;

// Numbers within `epsilon` of each other are equal, and those within it of zero are false.
static inline double operator_apply(Operator operation, double a, double b, double epsilon) {
    switch (operation) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
        return a / b;
    case OPERATOR_LESS:
        return a < b;
    case OPERATOR_LESS_OR_EQUAL:
        return a <= b + epsilon;
    case OPERATOR_EQUAL:
        return a == b || fabs(a - b) <= epsilon;
    case OPERATOR_NOT_EQUAL:
        return a != b && !(fabs(a - b) <= epsilon);
    case OPERATOR_GREATER_OR_EQUAL:
        return a >= b - epsilon;
    case OPERATOR_GREATER:
        return a > b;
    case OPERATOR_AND:
        return fabs(a) > epsilon && fabs(b) > epsilon;
    case OPERATOR_OR:
        return fabs(a) > epsilon || fabs(b) > epsilon;
    }
    return NAN;
}

enum { MATH_MAX_ARGUMENTS = 256 };

typedef struct {
    const char *name;
    size_t least, most; // arguments
    double (*unary)(double);
    double (*binary)(double, double); // folded over the arguments
} MathFunction;

// Null if there is none of that name.
const MathFunction *math_function_named(const char *name);
double math_function_apply(const MathFunction *function, const double *arguments, size_t count);
