// A scene's own functions. A formula is written down as steps for a stack, and compiled from those.
#pragma once

#include "base/memory.h"
#include "pattern/arithmetic.h"
#include "pattern/internals/internals.h"
#include "pattern/pigment.h"
#include "pattern/spline.h"

enum { FUNCTION_MAX_PARAMETERS = 56, FUNCTION_MAX_STACK = 320, FUNCTION_MAX_NESTING = 1024 };

typedef struct Function Function;

// The arguments lie at the bottom of the stack. A sum or product keeps two slots on it: the
// counter, and the counter's last value.
typedef enum {
    STEP_CONSTANT,
    STEP_VARIABLE, // `index` is its slot
    STEP_OPERATOR, // `index` is an Operator
    STEP_MATH,     // `index` counts the arguments
    STEP_CALL,     // `index` picks a term of the result
    STEP_SERIES,   // the steps of a term follow; `index` is that of the step after them,
    STEP_SUM,      // which is one of these two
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
    Unbuilt unbuilt; // if set, the function must not be evaluated
    int nesting;     // of the calls and patterns within it; function_finish counts a formula's
    size_t step_count;
    union {
        const Step *steps;
        const Pattern *pattern;
        const Pigment *pigment;
        const Affine *transform;
        const Spline *spline;
        const Internal *internal;
    };
    const PatternSettings *settings; // null if its values do not depend on them

    // The rest is set by function_finish.
    double work; // the steps of one call, with those of its callees, and each series taken once
    size_t size; // its steps, with those that were inlined or unrolled
    const struct Program *program;
    Digest digest;
};

// Blends of red, green and blue, with indices beside those of the five terms. In .hf, red and green
// are the two bytes of a height.
enum { TERM_GRAY = MAX_TERMS, TERM_HEIGHT };

static inline double terms_select(const double terms[MAX_TERMS], unsigned index) {
    if (index == TERM_HEIGHT)
        return (255 * terms[0] + terms[1]) / 256;
    return index == TERM_GRAY ? color_gray((Vec3){terms[0], terms[1], terms[2]}) : terms[index];
}

// Call once, before any of the following, which are then safe on any thread.
void function_finish(Function *function, Arena *arena);

// Terms beyond the function's own are zero.
void function_evaluate(const Function *function, const double *arguments, double result[MAX_TERMS]);
// For a function that gives a float. Any parameters after the third are zero.
double function_value(const Function *function, Vec3 point);
// The same bits for many points, at a far lower price for each if there are a few dozen or more.
void function_values(const Function *function, const Vec3 *points, size_t count, double *values);

// Whether it is a pattern or a pigment, which are far quicker in runs.
static inline bool function_is_textural(const Function *function) {
    return function->kind == FUNCTION_PATTERN || function->kind == FUNCTION_PIGMENT;
}

// For such a one: the bits that function_evaluate gives, but only for the function's own terms.
void function_evaluate_run(const Function *function, const Vec3s *points, size_t count,
                           double (*results)[MAX_TERMS]);

// Equal for functions that are written alike, wherever they lie in memory. It takes constant time.
Digest function_digest(const Function *function);
