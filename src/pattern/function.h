// A scene's own functions, compiled to steps for a stack of doubles.
#pragma once

#include "pattern/arithmetic.h"
#include "pattern/pigment.h"
#include "pattern/spline.h"

enum { FUNCTION_MAX_STACK = 320, FUNCTION_MAX_NESTING = 1024 };

typedef struct Function Function;

// The arguments lie at the bottom of the stack. A sum or product keeps three slots on it: the
// counter, the counter's last value, and the running result.
typedef enum {
    STEP_CONSTANT,
    STEP_VARIABLE, // `index` is its slot
    STEP_OPERATOR, // `index` is an Operator
    STEP_MATH,     // `index` counts the arguments
    STEP_CALL,     // `index` picks a term of the result
    STEP_LOOP,     // when the counter is spent, leaves the result and jumps to `index`
    STEP_SUM,      // these two take a term, count on, and jump back to `index`
    STEP_PRODUCT,
} StepKind;

typedef struct {
    StepKind kind;
    uint32_t index;
    union {
        double constant;
        const MathFunction *math;
        const Function *callee;
    };
} Step;

typedef enum {
    FUNCTION_STEPS,
    FUNCTION_PATTERN,
    FUNCTION_PIGMENT,
    FUNCTION_TRANSFORM,
    FUNCTION_SPLINE,
    FUNCTION_INTERNAL,
} FunctionKind;

struct Function {
    FunctionKind kind;
    int terms; // of the result
    size_t parameters;
    int nesting;     // of the calls that it makes
    Unbuilt unbuilt; // if set, the function must not be evaluated
    size_t step_count;
    union {
        const Step *steps;
        const Pattern *pattern;
        const Pigment *pigment;
        const Affine *transform;
        const Spline *spline;
    };
};

// The index of .gray, beside those of the five terms.
enum { TERM_GRAY = MAX_TERMS };

static inline double terms_select(const double terms[MAX_TERMS], unsigned index) {
    return index == TERM_GRAY ? color_gray((Vec3){terms[0], terms[1], terms[2]}) : terms[index];
}

// Terms beyond the function's own are zero.
void function_evaluate(const Function *function, const double *arguments, double result[MAX_TERMS]);
// For a function of at most three parameters that gives a float.
double function_value(const Function *function, Vec3 point);
// The same for many points, at a lower price for each.
void function_values(const Function *function, const Vec3 *points, size_t count, double *values);

// Equal for functions that give the same values, wherever they lie in memory.
Digest function_digest(const Function *function);
