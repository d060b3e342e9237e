#include "pattern/function.h"

#include "pattern/compiler/program.h"

enum { FEW_POINTS = 6 }; // fewer are quicker one by one

static void take_in_callee(Function *function, const Function *callee) {
    function->unbuilt = unbuilt_first(function->unbuilt, callee->unbuilt);
    function->work += callee->work;
    if (function->nesting <= callee->nesting)
        function->nesting = callee->nesting + 1;
    if (callee->settings)
        function->settings = callee->settings;
}

static Digest steps_digest(Digest digest, const Step *steps, size_t count) {
    for (const Step *step = steps; step < steps + count; step++) {
        digest = digest_join(digest, (uint64_t)step->kind << 32 | step->index);
        if (step->kind == STEP_CALL)
            digest = digest_join(digest, step->callee->digest);
        else if (step->kind == STEP_MATH)
            digest = digest_text(digest, step->math->name);
        else if (step->kind == STEP_CONSTANT)
            digest = digest_number(digest, step->constant);
    }
    return digest;
}

static Digest contents_digest(const Function *function) {
    const Digest digest = digest_join(digest_join(0, function->kind), function->parameters);
    switch (function->kind) {
    case FUNCTION_STEPS:
        return steps_digest(digest, function->steps, function->step_count);
    case FUNCTION_PATTERN:
        return pattern_digest(digest, function->pattern);
    case FUNCTION_PIGMENT:
        return pigment_digest(digest, function->pigment);
    case FUNCTION_TRANSFORM:
        return DIGEST_ADD(digest, *function->transform);
    case FUNCTION_SPLINE:
        return digest_add(digest, function->spline, spline_size(function->spline->count));
    case FUNCTION_INTERNAL:
        return digest_join(digest, function->internal->number);
    }
    return digest;
}

void function_finish(Function *function, Arena *arena) {
    function->digest = contents_digest(function);
    if (function->kind != FUNCTION_STEPS)
        return;
    function->work = (double)function->step_count;
    for (size_t i = 0; i < function->step_count; i++)
        if (function->steps[i].kind == STEP_CALL)
            take_in_callee(function, function->steps[i].callee);
    Graph graph;
    graph_build(&graph, function);
    function->size = graph.size;
    function->program = program_assemble(arena, &graph);
    graph_free(&graph);
}

Digest function_digest(const Function *function) {
    return function->settings ? DIGEST_ADD(function->digest, *function->settings)
                              : function->digest;
}

static Vec3 point_of(const double *arguments) {
    return (Vec3){arguments[0], arguments[1], arguments[2]};
}

static void evaluate_pattern(const Function *function, const Vec3s *points, size_t count,
                             double (*results)[MAX_TERMS]) {
    Vec3s warped;
    double values[RUN];
    pattern_warps(function->pattern, points, count, &warped);
    pattern_values(function->pattern, &(PatternPlaces){count, &warped, NULL}, values);
    for (size_t i = 0; i < count; i++)
        results[i][0] = values[i];
}

static void evaluate_pigment(const Function *function, const Vec3s *points, size_t count,
                             double (*results)[MAX_TERMS]) {
    Color colors[RUN];
    _Static_assert(sizeof *colors == sizeof *results, "a colour is five terms");
    pigment_at_places(function->pigment, &(PatternPlaces){count, points, NULL}, colors);
    memcpy(results, colors, count * sizeof *colors);
}

void function_evaluate_run(const Function *function, const Vec3s *points, size_t count,
                           double (*results)[MAX_TERMS]) {
    (function->kind == FUNCTION_PATTERN ? evaluate_pattern : evaluate_pigment)(function, points,
                                                                               count, results);
}

static void evaluate_run_of_one(const Function *function, Vec3 point, double result[MAX_TERMS]) {
    Vec3s points;
    vec3s_set(&points, 0, point);
    function_evaluate_run(function, &points, 1, (double(*)[MAX_TERMS])result);
}

void function_evaluate(const Function *function, const double *arguments,
                       double result[MAX_TERMS]) {
    for (int i = 0; i < MAX_TERMS; i++)
        result[i] = 0;
    switch (function->kind) {
    case FUNCTION_STEPS:
        result[0] = program_value(function->program, arguments);
        break;
    case FUNCTION_PATTERN:
    case FUNCTION_PIGMENT:
        evaluate_run_of_one(function, point_of(arguments), result);
        break;
    case FUNCTION_TRANSFORM: {
        const Vec3 point = affine_point(function->transform, point_of(arguments));
        memcpy(result, &point, sizeof point);
        break;
    }
    case FUNCTION_SPLINE:
        spline_evaluate(function->spline, function->spline->kind, arguments[0], result);
        break;
    case FUNCTION_INTERNAL:
        result[0] = internal_value(function->internal, arguments,
                                   function->settings ? function->settings->noise_generator : 0);
        break;
    }
}

double function_value(const Function *function, Vec3 point) {
    double arguments[FUNCTION_MAX_PARAMETERS], result[MAX_TERMS];
    memcpy(arguments, &point, sizeof point);
    for (size_t i = 3; i < function->parameters; i++)
        arguments[i] = 0;
    function_evaluate(function, arguments, result);
    return result[0];
}

static void values_in_runs(const Function *function, const Vec3 *points, size_t count,
                           double *values) {
    for (size_t done = 0; done < count; done += RUN) {
        const size_t size = count - done < RUN ? count - done : RUN;
        Vec3s run;
        double results[RUN][MAX_TERMS];
        for (size_t i = 0; i < size; i++)
            vec3s_set(&run, i, points[done + i]);
        function_evaluate_run(function, &run, size, results);
        for (size_t i = 0; i < size; i++)
            values[done + i] = results[i][0];
    }
}

void function_values(const Function *function, const Vec3 *points, size_t count, double *values) {
    if (function->kind == FUNCTION_STEPS && count >= FEW_POINTS)
        program_values(function->program, points, count, values);
    else if (function_is_textural(function))
        values_in_runs(function, points, count, values);
    else
        for (size_t i = 0; i < count; i++)
            values[i] = function_value(function, points[i]);
}
