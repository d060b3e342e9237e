#include "lang/builtins.h"

#include <float.h>
#include <string.h>
#include <time.h>

#include "base/path.h"
#include "lang/blocks/blocks.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "lang/symbols.h"
#include "rays/trace.h"
#include "shapes/extent.h"
#include "shapes/inside.h"

Value builtins_constant(Interpreter *in, Keyword keyword) {
    switch (keyword) {
    case KW_x:
    case KW_y:
    case KW_z:
        return value_vector((Vec3){keyword == KW_x, keyword == KW_y, keyword == KW_z});
    case KW_u:
    case KW_v:
        return value_from_terms((double[]){keyword == KW_u, keyword == KW_v}, 2);
    case KW_t:
        return value_from_terms((double[]){0, 0, 0, 1}, 4);
    case KW_pi:
        return value_float(M_PI);
    case KW_true:
    case KW_yes:
    case KW_on:
        return value_float(1);
    case KW_clock: // POV-Ray's is in single precision, which a scene that rounds it can tell
        return value_float(in->settings.native
                               ? in->options->time.clock
                               : (float)clamp(in->options->time.clock, -FLT_MAX, FLT_MAX));
    case KW_clock_on:
        return value_float(in->options->time.clock_on);
    case KW_version:
        return value_float(in->settings.version);
    case KW_now: {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        in->scene->fingerprint += (Digest)now.tv_nsec + 1; // such a frame is never up to date
        return value_float(((double)now.tv_sec - EPOCH_SECONDS + 1e-9 * (double)now.tv_nsec) /
                           SECONDS_PER_DAY);
    }
    default: // false, no and off
        return value_float(0);
    }
}

static void predeclare(Interpreter *in, const char *name, Value value) {
    symbols_intern(in, name, strlen(name))->global.own = value;
}

void builtins_predeclare(Interpreter *in) {
    const FrameTime *time = &in->options->time;
    predeclare(in, "clock_delta", value_float(time->clock_delta));
    predeclare(in, "initial_clock", value_float(time->initial_clock));
    predeclare(in, "final_clock", value_float(time->final_clock));
    predeclare(in, "frame_number", value_float(time->frame_number));
    predeclare(in, "initial_frame", value_float(time->initial_frame));
    predeclare(in, "final_frame", value_float(time->final_frame));
    predeclare(in, "image_width", value_float(in->options->width));
    predeclare(in, "image_height", value_float(in->options->height));

    const char *name = path_name(in->options->path);
    predeclare(in, "input_file_name", value_string(name, strlen(name)));
}

void builtins_require_count(Interpreter *in, const char *name, size_t count, size_t least,
                            size_t most, Position where) {
    if (count >= least && count <= most)
        return;
    const size_t limit = count < least ? least : most;
    const char *bound = count < least ? "at least " : "at most ";
    report_error(in, where, "'%s' takes %s%zu argument%s, but is given %zu", name,
                 least == most ? "" : bound, limit, limit == 1 ? "" : "s", count);
}

// Only expressions check this. In a user function, the result is NaN.
static void check_domain(Interpreter *in, const Op *op, double *arguments) {
    const char *name = keyword_name(op->keyword);
    if ((op->keyword == KW_sqrt && arguments[0] < 0) ||
        ((op->keyword == KW_ln || op->keyword == KW_log) && arguments[0] <= 0))
        report_error(in, op->where, "%s(%g) has no value", name, arguments[0]);
    if ((op->keyword == KW_asin || op->keyword == KW_acos) && fabs(arguments[0]) > 1) {
        if (fabs(arguments[0]) > 1 + EPSILON)
            report_warning(in, op->where, "the argument of %s is outside -1 to 1", name);
        arguments[0] = copysign(1, arguments[0]);
    }
}

static void take_floats(Interpreter *in, size_t count, double *floats) {
    const Value *first = stack_top(in) + 1 - count;
    for (size_t i = 0; i < count; i++)
        floats[i] = items_as_float(in, &first[i]);
}

void builtins_math(Interpreter *in, const Op *op) {
    const MathFunction *math = in->library->meanings[op->keyword].math;
    builtins_require_count(in, math->name, op->count, math->least, math->most, op->where);
    double arguments[MATH_MAX_ARGUMENTS];
    arguments[0] = 0;
    take_floats(in, op->count, arguments);
    check_domain(in, op, arguments);
    in->stack.count -= op->count - 1;
    stack_top(in)->terms[0] = math_function_apply(math, arguments, op->count);
    stack_top(in)->where = op->where;
}

void builtins_call_declared(Interpreter *in, const Op *op) {
    const Value *callee = stack_top(in) - op->count;
    const bool is_spline = value_is(callee, KW_spline);
    const Spline *spline = value_contents(callee);
    const Function *function = value_contents(callee);
    if (!is_spline && function->unbuilt.feature)
        report_unbuilt(in, function->unbuilt, op->where);
    const size_t parameters = is_spline ? 1 : function->parameters;
    builtins_require_count(in, keyword_name(callee->keyword), op->count, parameters, parameters,
                           op->where);
    SplineKind kind = is_spline ? spline->kind : SPLINE_LINEAR;
    if (op->keyword != KW_NONE && !(is_spline && spline_kind_named(op->keyword, &kind)))
        report_error(in, op->where, "'%s' cannot be an argument here", keyword_name(op->keyword));

    double arguments[MATH_MAX_ARGUMENTS], result[MAX_TERMS];
    arguments[0] = 0;
    take_floats(in, op->count, arguments);
    if (is_spline)
        spline_evaluate(spline, kind, arguments[0], result);
    else
        function_evaluate(function, arguments, result);
    stack_replace(in, in->stack.count - op->count - 1,
                  value_from_terms(result, is_spline ? spline->terms : function->terms), op->where);
}

static Value builtin_seed(Items *arguments) {
    Interpreter *in = arguments->in;
    const double seed = clamp(items_float(arguments), INT32_MIN, INT32_MAX);
    LIST_PUSH(in->streams, (uint32_t)(int32_t)seed);
    return value_float((double)in->streams.count - 1);
}

static Value builtin_rand(Items *arguments) {
    Interpreter *in = arguments->in;
    const double number = trunc(items_float(arguments));
    if (!(number >= 0 && number < (double)in->streams.count))
        report_error(in, arguments->block->where, "rand needs a stream that seed() has returned");
    uint32_t *state = &in->streams.items[(size_t)number];
    if (in->replaying)
        LIST_PUSH(in->streams_undo, (RandomState){(uint32_t)number, *state});
    *state = random_step(*state);
    return value_float(*state / (double)UINT32_MAX);
}

static const Array *take_array(Items *arguments) {
    const Value *value = items_take(arguments, "an array");
    if (value->kind != VALUE_ARRAY)
        items_mismatch(arguments->in, value, "an array");
    return value->array;
}

static Value builtin_dimensions(Items *arguments) {
    return value_float((double)take_array(arguments)->dimensions);
}

static Value builtin_dimension_size(Items *arguments) {
    const Array *array = take_array(arguments);
    return value_float(
        (double)array->sizes[items_integer(arguments, 1, (int)array->dimensions) - 1]);
}

static Value builtin_file_exists(Items *arguments) {
    return value_float(
        source_find(arguments->in, items_string(arguments)->text, arguments->block->where) != NULL);
}

static const Node *take_object(Items *arguments) {
    const Node *node = object_take(arguments);
    if (node->unbuilt_shape.feature)
        report_unbuilt(arguments->in, node->unbuilt_shape, arguments->block->where);
    return node;
}

static Value builtin_inside(Items *arguments) {
    const Node *node = take_object(arguments);
    return value_float(node_inside(node, items_vector(arguments)));
}

static Value builtin_extent(Items *arguments) {
    const bool is_least = arguments->block->keyword == KW_min_extent;
    const Pigment *pigment = items_declared(arguments, KW_pigment);
    if (pigment) {
        const Picture *picture = pigment_picture(pigment);
        return value_vector(picture && !is_least ? picture_size(picture) : vec3_all(0));
    }
    const Bounds bounds = node_extent(take_object(arguments));
    if (bounds_is_empty(bounds))
        return value_vector(vec3_all(0));
    return value_vector(is_least ? bounds.low : bounds.high);
}

// The variable that a call's last argument names. It must be read anew each time, as a recording
// could not undo an assignment to it.
static Value *take_variable(Items *arguments) {
    Interpreter *in = arguments->in;
    const Value *argument = arguments->next;
    Value *variable = argument->kind == VALUE_REFERENCE ? argument->slot : in->last_read.slot;
    bool is_place = argument->kind == VALUE_REFERENCE ||
                    (argument->kind == VALUE_VECTOR && argument->where == in->last_read.where);
    for (int i = 0; i < MAX_TERMS && is_place && argument->kind == VALUE_VECTOR; i++)
        is_place = !islessgreater(argument->terms[i], variable->terms[i]); // nothing was done to it
    if (!is_place || variable->kind != VALUE_VECTOR)
        report_error(in, argument->where, "this must be the name of a vector, to be given a value");
    machine_spoil(in);
    return variable;
}

static Value builtin_trace(Items *arguments) {
    const Node *node = take_object(arguments);
    const Vec3 origin = items_vector(arguments), direction = vec3_unit(items_vector(arguments));
    Value *normal = items_done(arguments) ? NULL : take_variable(arguments);
    const Ray ray = {origin, direction};
    RayHit hit = {0};
    const bool found =
        !vec3_is_zero(direction) && trace_node(&arguments->in->library->tracer, node, ray, &hit);
    if (normal)
        *normal = value_vector(hit.normal);
    return value_vector(found ? ray_point(ray, hit.at) : vec3_all(0));
}

static Value builtin_height_at(Items *arguments) {
    const Node *node = take_object(arguments);
    const double x = items_float(arguments), z = items_float(arguments);
    if (!isfinite(x + z))
        report_error(arguments->in, arguments->block->where, "this place is not finite");
    return value_float(trace_height(&arguments->in->library->tracer, node, x, z));
}

static Value builtin_vlength(Items *arguments) {
    return value_float(vec3_length(items_vector(arguments)));
}

static Value builtin_vnormalize(Items *arguments) {
    const Vec3 vector = items_vector(arguments);
    if (vec3_is_zero(vector))
        report_warning(arguments->in, arguments->block->where,
                       "a vector of no length has no direction");
    return value_vector(vec3_unit(vector));
}

static Value builtin_vdot(Items *arguments) {
    const Vec3 a = items_vector(arguments), b = items_vector(arguments);
    return value_float(vec3_dot(a, b));
}

static Value builtin_vcross(Items *arguments) {
    const Vec3 a = items_vector(arguments), b = items_vector(arguments);
    return value_vector(vec3_cross(a, b));
}

static Value builtin_vrotate(Items *arguments) {
    const Vec3 point = items_vector(arguments);
    const Affine rotation = affine_rotation(items_vector(arguments));
    return value_vector(affine_point(&rotation, point));
}

static Value builtin_vaxis_rotate(Items *arguments) {
    const Vec3 point = items_vector(arguments), axis = items_vector(arguments);
    const Affine rotation = affine_axis_rotation(axis, items_float(arguments));
    return value_vector(affine_point(&rotation, point));
}

static Value builtin_vturbulence(Items *arguments) {
    const double lambda = items_float(arguments), omega = items_float(arguments);
    const Octaves octaves = {lambda, omega, (int)clamp(items_float(arguments), 1, 10)};
    return value_vector(noise_vector_turbulence(items_vector(arguments), octaves));
}

static const struct {
    Builtin *call;
    size_t least, most;
} BUILTINS[KW_COUNT] = {
    [KW_asc] = {builtin_asc, 1, 1},
    [KW_chr] = {builtin_chr, 1, 1},
    [KW_concat] = {builtin_concat, 1, SIZE_MAX},
    [KW_datetime] = {builtin_datetime, 1, 2},
    [KW_dimension_size] = {builtin_dimension_size, 2, 2},
    [KW_dimensions] = {builtin_dimensions, 1, 1},
    [KW_file_exists] = {builtin_file_exists, 1, 1},
    [KW_height_at] = {builtin_height_at, 3, 3},
    [KW_inside] = {builtin_inside, 2, 2},
    [KW_max_extent] = {builtin_extent, 1, 1},
    [KW_min_extent] = {builtin_extent, 1, 1},
    [KW_rand] = {builtin_rand, 1, 1},
    [KW_seed] = {builtin_seed, 1, 1},
    [KW_str] = {builtin_str, 3, 3},
    [KW_strcmp] = {builtin_strcmp, 2, 2},
    [KW_strlen] = {builtin_strlen, 1, 1},
    [KW_strlwr] = {builtin_strlwr, 1, 1},
    [KW_strupr] = {builtin_strupr, 1, 1},
    [KW_substr] = {builtin_substr, 3, 3},
    [KW_trace] = {builtin_trace, 3, 4},
    [KW_val] = {builtin_val, 1, 1},
    [KW_vaxis_rotate] = {builtin_vaxis_rotate, 3, 3},
    [KW_vcross] = {builtin_vcross, 2, 2},
    [KW_vdot] = {builtin_vdot, 2, 2},
    [KW_vlength] = {builtin_vlength, 1, 1},
    [KW_vnormalize] = {builtin_vnormalize, 1, 1},
    [KW_vrotate] = {builtin_vrotate, 2, 2},
    [KW_vstr] = {builtin_vstr, 5, 5},
    [KW_vturbulence] = {builtin_vturbulence, 4, 4},
};

void builtins_call(Interpreter *in, const Op *op) {
    const Value call = {
        .kind = VALUE_KEYWORD, .keyword = (uint16_t)op->keyword, .where = op->where};
    builtins_require_count(in, keyword_name(op->keyword), op->count, BUILTINS[op->keyword].least,
                           BUILTINS[op->keyword].most, op->where);
    Items arguments = items_on_top(in, &call, op->count);
    stack_replace(in, in->stack.count - op->count, BUILTINS[op->keyword].call(&arguments),
                  op->where);
}
