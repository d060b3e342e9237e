#include "pattern/function.h"

#include <string.h>

static double run_steps(const Function *function, const double *arguments) {
    double stack[FUNCTION_MAX_STACK];
    memcpy(stack, arguments, function->parameters * sizeof *stack);
    double *top = stack + function->parameters; // the first free slot
    for (size_t next = 0; next < function->step_count;) {
        const Step *step = &function->steps[next++];
        switch (step->kind) {
        case STEP_CONSTANT:
            *top++ = step->constant;
            break;
        case STEP_VARIABLE:
            *top++ = stack[step->index];
            break;
        case STEP_OPERATOR:
            top--;
            top[-1] = operator_apply(step->index, top[-1], top[0], 0);
            break;
        case STEP_MATH:
            top -= step->index;
            *top = math_function_apply(step->math, top, step->index);
            top++;
            break;
        case STEP_CALL: {
            double result[MAX_TERMS];
            top -= step->callee->parameters;
            function_evaluate(step->callee, top, result);
            *top++ = terms_select(result, step->index);
            break;
        }
        case STEP_LOOP:
            if (!(top[-3] <= top[-2])) {
                top[-3] = top[-1];
                top -= 2;
                next = step->index;
            }
            break;
        case STEP_SUM:
        case STEP_PRODUCT:
            top--;
            top[-1] = step->kind == STEP_SUM ? top[-1] + top[0] : top[-1] * top[0];
            top[-3] += 1;
            next = step->index;
            break;
        }
    }
    return top[-1];
}

static Vec3 point_of(const double *arguments) {
    return (Vec3){arguments[0], arguments[1], arguments[2]};
}

void function_evaluate(const Function *function, const double *arguments,
                       double result[MAX_TERMS]) {
    Color value = {0};
    switch (function->kind) {
    case FUNCTION_STEPS:
        value.rgb.x = run_steps(function, arguments);
        break;
    case FUNCTION_PATTERN:
        value.rgb.x = pattern_value(function->pattern,
                                    pattern_warp(function->pattern, point_of(arguments)), NULL);
        break;
    case FUNCTION_PIGMENT:
        value = pigment_color(function->pigment, point_of(arguments), NULL);
        break;
    case FUNCTION_TRANSFORM:
        value.rgb = affine_point(function->transform, point_of(arguments));
        break;
    case FUNCTION_SPLINE:
        spline_evaluate(function->spline, function->spline->kind, arguments[0], result);
        return;
    case FUNCTION_INTERNAL:
        break;
    }
    _Static_assert(sizeof value == MAX_TERMS * sizeof *result, "a colour is five terms");
    memcpy(result, &value, sizeof value);
}

Digest function_digest(const Function *function) {
    Digest digest = digest_join(digest_join(0, function->kind), function->parameters);
    switch (function->kind) {
    case FUNCTION_STEPS:
        for (const Step *step = function->steps; step < function->steps + function->step_count;
             step++) {
            digest = digest_join(digest_join(digest, step->kind), step->index);
            if (step->kind == STEP_CALL)
                digest = digest_join(digest, function_digest(step->callee));
            else if (step->kind == STEP_MATH)
                digest = digest_text(digest, step->math->name);
            else if (step->kind == STEP_CONSTANT)
                digest = digest_number(digest, step->constant);
        }
        return digest;
    case FUNCTION_PATTERN:
        return pattern_digest(digest, function->pattern);
    case FUNCTION_PIGMENT:
        return pigment_digest(digest, function->pigment);
    case FUNCTION_TRANSFORM:
        return DIGEST_ADD(digest, *function->transform);
    case FUNCTION_SPLINE:
        return digest_add(digest, function->spline, spline_size(function->spline->count));
    default: // it cannot be called
        return digest;
    }
}

double function_value(const Function *function, Vec3 point) {
    double result[MAX_TERMS];
    function_evaluate(function, (const double[]){point.x, point.y, point.z}, result);
    return result[0];
}

void function_values(const Function *function, const Vec3 *points, size_t count, double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = function_value(function, points[i]);
}
