// Runs programs. The logic is written once, and compiled both for one point and for a block of
// them.
#include "pattern/compiler/program.h"

enum {
    BLOCK = 32,           // points
    FEW_REGISTERS = 128,  // that may go on the stack
    BLOCK_ALIGNMENT = 64, // a cache line
};

// A bit for each point of a block.
typedef uint32_t Points;

// Its body sees the point's lane as `i`. With one lane, no instruction runs unless its point is in.
#define FOR_EACH_POINT(points)                       \
    for (Points left = lanes == 1 ? 1 : (points), i; \
         left && (i = (Points)__builtin_ctz(left), true); left &= left - 1)

#define INLINE __attribute__((always_inline)) static inline

// The numbers in the instruction's nth register.
#define ROW(n) (frame + (size_t)instruction->registers[n] * lanes)

#if defined(__x86_64__) && defined(__GLIBC__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

static void call_for_block(const Instruction *instruction, double *frame, Points points);

INLINE void apply(Operation operation, double *restrict out, const double *a, const double *b,
                  const double *c, size_t lanes) {
#pragma GCC unroll 8
    for (size_t i = 0; i < lanes; i++)
        out[i] = operation_apply(operation, a[i], b[i], c[i]);
}

INLINE void apply_math(const Instruction *instruction, double *frame, Points points, size_t lanes) {
    const MathFunction *math = instruction->subject.math;
    double *out = ROW(0);
    const double *a = ROW(1), *b = ROW(instruction->inputs);
    FOR_EACH_POINT(points) {
        out[i] = math->unary ? math->unary(a[i]) : math->binary(a[i], b[i]);
    }
}

INLINE void call(const Instruction *instruction, double *frame, Points points, size_t lanes) {
    FOR_EACH_POINT(points) {
        double arguments[FUNCTION_MAX_PARAMETERS], result[MAX_TERMS];
        for (int n = 0; n < instruction->inputs; n++)
            arguments[n] = ROW(instruction->outputs + n)[i];
        function_evaluate(instruction->subject.callee, arguments, result);
        for (int n = 0; n < instruction->outputs; n++)
            ROW(n)[i] = result[n];
    }
}

static void call_for_run(const Instruction *instruction, double *frame, Points points) {
    _Static_assert((int)BLOCK <= RUN, "a block is one run");
    const size_t lanes = BLOCK, first = instruction->outputs;
    Vec3s run;
    size_t count = 0;
    FOR_EACH_POINT(points) {
        vec3s_set(&run, count++, (Vec3){ROW(first)[i], ROW(first + 1)[i], ROW(first + 2)[i]});
    }
    if (count == 0)
        return;
    double results[BLOCK][MAX_TERMS];
    function_evaluate_run(instruction->subject.callee, &run, count, results);
    count = 0;
    FOR_EACH_POINT(points) {
        for (int n = 0; n < instruction->outputs; n++)
            ROW(n)[i] = results[count][n];
        count++;
    }
}

// These three give the points that go on.

INLINE Points narrow(const Instruction *instruction, double *frame, Points points, size_t lanes) {
    const double *condition = ROW(1);
    Points holds = 0;
    for (size_t i = 0; i < lanes; i++)
        holds |= (Points)(condition[i] != 0) << i;
    *ROW(0) = points;
    return points & (instruction->operation == DO_WHEN ? holds : ~holds);
}

INLINE Points start_series(const Instruction *instruction, double *frame, Points points,
                           size_t lanes) {
    double *counter = ROW(1), *total = ROW(2);
    const double *first = ROW(3), *last = ROW(4), *neutral = ROW(5);
    Points going = 0;
    FOR_EACH_POINT(points) {
        const bool has_terms = first[i] <= last[i], ends = series_ends(first[i], last[i]);
        counter[i] = first[i];
        total[i] = has_terms && !ends ? NAN : neutral[i];
        going |= (Points)(has_terms && ends) << i;
    }
    *ROW(0) = points;
    return going;
}

INLINE Points take_term(const Instruction *instruction, double *frame, Points points,
                        size_t lanes) {
    double *counter = ROW(0), *total = ROW(1);
    const double *term = ROW(2), *last = ROW(3);
    Points going = 0;
    FOR_EACH_POINT(points) {
        total[i] = instruction->operation == DO_SUM ? total[i] + term[i] : total[i] * term[i];
        going |= (Points)(++counter[i] <= last[i]) << i;
    }
    return going;
}

INLINE void run(const Program *program, double *frame, Points points, size_t lanes) {
    const Instruction *code = program->instructions, *end = code + program->length;
    for (const Instruction *next = code; next < end;) {
        const Instruction *instruction = next++;
        switch (instruction->operation) {
#define CASE(name, inputs, value)                                                 \
    case name:                                                                    \
        apply(name, ROW(0), ROW(1), ROW(1 + ((inputs) > 1)), ROW(inputs), lanes); \
        break;
            VECTOR_OPERATIONS(CASE)
#undef CASE
        case DO_MATH:
            apply_math(instruction, frame, points, lanes);
            break;
        case DO_CALL:
            if (lanes > 1 && instruction->subject.callee->kind == FUNCTION_STEPS)
                call_for_block(instruction, frame, points);
            else if (lanes > 1 && function_is_textural(instruction->subject.callee))
                call_for_run(instruction, frame, points);
            else
                call(instruction, frame, points, lanes);
            break;
        case DO_WHEN:
        case DO_UNLESS:
            points = narrow(instruction, frame, points, lanes);
            next = points ? next : code + instruction->subject.index;
            break;
        case DO_SERIES:
            points = start_series(instruction, frame, points, lanes);
            next = points ? next : code + instruction->subject.index;
            break;
        case DO_SUM:
        case DO_PRODUCT:
            points = take_term(instruction, frame, points, lanes);
            next = points ? code + instruction->subject.index : next;
            break;
        case DO_RESUME:
            points = (Points)*ROW(0);
            break;
        default:
            __builtin_unreachable();
        }
    }
}

INLINE void load_constants(const Program *program, double *frame, size_t lanes) {
    for (size_t n = 0; n < program->constant_count; n++)
        for (size_t i = 0; i < lanes; i++)
            frame[(program->parameters + n) * lanes + i] = program->constants[n];
}

double program_value(const Program *program, const double *arguments) {
    double few[FEW_REGISTERS];
    double *frame = program->register_count <= FEW_REGISTERS
                        ? few
                        : memory_new(program->register_count, sizeof *frame);
    for (size_t n = 0; n < program->parameters; n++)
        frame[n] = arguments[n];
    load_constants(program, frame, 1);
    run(program, frame, 1, 1);
    const double value = frame[program->result];
    if (frame != few)
        free(frame);
    return value;
}

// Gives the values. They last until the frame is used again.
FOR_EACH_PROCESSOR static const double *run_block(const Program *program, double *frame,
                                                  Points points) {
    run(program, frame, points, BLOCK);
    return frame + (size_t)program->result * BLOCK;
}

// Zeroed, since idle lanes could otherwise hold subnormal numbers, which are slow.
static double *block_frame(const Program *program) {
    const size_t size = program->register_count * BLOCK * sizeof(double);
    double *frame = aligned_alloc(BLOCK_ALIGNMENT, size);
    if (!frame)
        memory_exhausted();
    load_constants(program, memset(frame, 0, size), BLOCK);
    return frame;
}

static void call_for_block(const Instruction *instruction, double *frame, Points points) {
    const size_t lanes = BLOCK, size = sizeof(double[BLOCK]);
    const Program *callee = instruction->subject.callee->program;
    double *inner = block_frame(callee);
    for (size_t n = 0; n < callee->parameters; n++)
        memcpy(inner + n * BLOCK, ROW(1 + n), size);
    memcpy(ROW(0), run_block(callee, inner, points), size);
    free(inner);
}

void program_values(const Program *program, const Vec3 *points, size_t count, double *values) {
    double *frame = block_frame(program);
    for (size_t done = 0; done < count; done += BLOCK) {
        const size_t size = count - done < BLOCK ? count - done : BLOCK;
        for (size_t i = 0; i < size; i++) {
            const Vec3 point = points[done + i];
            frame[i] = point.x;
            if (program->parameters > 1)
                frame[BLOCK + i] = point.y;
            if (program->parameters > 2)
                frame[2 * BLOCK + i] = point.z;
        }
        memcpy(values + done, run_block(program, frame, UINT32_MAX >> (BLOCK - size)),
               size * sizeof *values);
    }
    free(frame);
}
