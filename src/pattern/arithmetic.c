#include "pattern/arithmetic.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/vector.h"

static double degrees(double angle) {
    return angle * 180 / M_PI;
}

// Adding zero turns -0 into 0, which prints without a sign.
static double whole(double value) {
    return trunc(value) + 0.0;
}

static double quotient(double a, double b) {
    return whole(a / b);
}

static int32_t bits(double value) {
    return (int32_t)clamp(value, INT32_MIN, INT32_MAX);
}

static double bitwise_and(double a, double b) {
    return bits(a) & bits(b);
}

static double bitwise_or(double a, double b) {
    return bits(a) | bits(b);
}

static double bitwise_xor(double a, double b) {
    return bits(a) ^ bits(b);
}

static const MathFunction FUNCTIONS[] = {
    {"abs", 1, 1, .unary = fabs},
    {"acos", 1, 1, .unary = acos},
    {"acosh", 1, 1, .unary = acosh},
    {"asin", 1, 1, .unary = asin},
    {"asinh", 1, 1, .unary = asinh},
    {"atan", 1, 1, .unary = atan},
    {"atan2", 2, 2, .binary = atan2},
    {"atanh", 1, 1, .unary = atanh},
    {"bitwise_and", 1, MATH_MAX_ARGUMENTS, .binary = bitwise_and},
    {"bitwise_or", 1, MATH_MAX_ARGUMENTS, .binary = bitwise_or},
    {"bitwise_xor", 1, MATH_MAX_ARGUMENTS, .binary = bitwise_xor},
    {"ceil", 1, 1, .unary = ceil},
    {"cos", 1, 1, .unary = cos},
    {"cosh", 1, 1, .unary = cosh},
    {"degrees", 1, 1, .unary = degrees},
    {"div", 2, 2, .binary = quotient},
    {"exp", 1, 1, .unary = exp},
    {"floor", 1, 1, .unary = floor},
    {"int", 1, 1, .unary = whole},
    {"ln", 1, 1, .unary = log},
    {"log", 1, 1, .unary = log10},
    {"max", 1, MATH_MAX_ARGUMENTS, .binary = greater},
    {"min", 1, MATH_MAX_ARGUMENTS, .binary = lesser},
    {"mod", 2, 2, .binary = fmod},
    {"pow", 2, 2, .binary = pow},
    {"radians", 1, 1, .unary = radians},
    {"select", 3, 4, .unary = NULL},
    {"sin", 1, 1, .unary = sin},
    {"sinh", 1, 1, .unary = sinh},
    {"sqrt", 1, 1, .unary = sqrt},
    {"tan", 1, 1, .unary = tan},
    {"tanh", 1, 1, .unary = tanh},
};

const MathFunction *math_function_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (strcmp(FUNCTIONS[i].name, name) == 0)
            return &FUNCTIONS[i];
    return NULL;
}

static double select_by_sign(const double *arguments, size_t count) {
    return arguments[arguments[0] < 0 ? 1 : arguments[0] == 0 ? 2 : count - 1];
}

double math_function_apply(const MathFunction *function, const double *arguments, size_t count) {
    if (function->unary)
        return function->unary(arguments[0]);
    if (!function->binary)
        return select_by_sign(arguments, count);
    double result = arguments[0];
    for (size_t i = 1; i < count; i++)
        result = function->binary(result, arguments[i]);
    return result;
}
