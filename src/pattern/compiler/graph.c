#include "pattern/compiler/graph.h"

enum {
    MAX_INLINED = 1024, // the size of a callee
    MAX_GROWTH = 8192,  // steps that inlining and unrolling may add to one function
    MAX_MULTIPLIED_POWER = 16,
};

typedef struct {
    Graph *graph;
    Table known;
    LIST(uint32_t) stack;
    size_t growth, open_series;
} Builder;

static const Vertex *vertex_at(const Builder *builder, uint32_t value) {
    return &builder->graph->vertices.items[value];
}

static bool is_constant(const Builder *builder, uint32_t value, double *constant) {
    const Vertex *vertex = vertex_at(builder, value);
    *constant = vertex->subject.constant;
    return vertex->operation == DO_CONSTANT;
}

static uint32_t share(Builder *builder, Operation operation, Subject subject,
                      const uint32_t *inputs, uint32_t count) {
    typedef struct {
        Subject subject;
        uint32_t operation, inputs[FUNCTION_MAX_PARAMETERS];
    } Key;
    Key key;
    key.subject = subject;
    key.operation = operation;
    bool counts = operation == DO_COUNTER;
    for (uint32_t i = 0; i < count; i++) {
        key.inputs[i] = inputs[i];
        counts |= vertex_at(builder, inputs[i])->counts;
    }
    const size_t before = builder->known.count;
    uint32_t *value = table_record(&builder->known, &key,
                                   offsetof(Key, inputs) + count * sizeof *inputs, sizeof *value);
    if (builder->known.count > before) {
        Graph *graph = builder->graph;
        *value = (uint32_t)graph->vertices.count;
        const uint32_t *kept = arena_copy(&graph->arena, inputs, count * sizeof *inputs);
        LIST_PUSH(graph->vertices, (Vertex){operation, count, kept, subject, counts});
    }
    return *value;
}

static uint32_t constant(Builder *builder, double number) {
    return share(builder, DO_CONSTANT, (Subject){.constant = number}, NULL, 0);
}

// `math` is for DO_MATH.
static uint32_t fold(Builder *builder, Operation operation, const MathFunction *math,
                     const uint32_t *inputs, uint32_t count) {
    double numbers[2] = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!is_constant(builder, inputs[i], &numbers[i]))
            return share(builder, operation, (Subject){.math = math}, inputs, count);
    return constant(builder, math ? math_function_apply(math, numbers, count)
                                  : operation_apply(operation, numbers[0], numbers[1], 0));
}

static uint32_t unary(Builder *builder, Operation operation, uint32_t a) {
    return fold(builder, operation, NULL, &a, 1);
}

static uint32_t binary(Builder *builder, Operation operation, uint32_t a, uint32_t b) {
    const bool swaps = (operation == DO_ADD || operation == DO_MULTIPLY) && a > b;
    return fold(builder, operation, NULL, (const uint32_t[]){swaps ? b : a, swaps ? a : b}, 2);
}

static uint32_t is_zero(Builder *builder, uint32_t a) {
    return binary(builder, DO_EQUAL, a, constant(builder, 0));
}

static uint32_t choose(Builder *builder, uint32_t condition, uint32_t yes, uint32_t no) {
    double known;
    if (is_constant(builder, condition, &known))
        return known != 0 ? yes : no;
    return share(builder, DO_CHOOSE, (Subject){0}, (const uint32_t[]){condition, yes, no}, 3);
}

static uint32_t build_operator(Builder *builder, Operator operation, uint32_t a, uint32_t b) {
    // Logic is the opposite of the same done to the inputs' opposites.
    static const struct {
        Operation operation;
        bool opposite;
    } MEANINGS[] = {
        [OPERATOR_ADD] = {DO_ADD, false},
        [OPERATOR_SUBTRACT] = {DO_SUBTRACT, false},
        [OPERATOR_MULTIPLY] = {DO_MULTIPLY, false},
        [OPERATOR_DIVIDE] = {DO_DIVIDE, false},
        [OPERATOR_LESS] = {DO_LESS, false},
        [OPERATOR_LESS_OR_EQUAL] = {DO_LESS_OR_EQUAL, false},
        [OPERATOR_EQUAL] = {DO_EQUAL, false},
        [OPERATOR_NOT_EQUAL] = {DO_EQUAL, true},
        [OPERATOR_GREATER_OR_EQUAL] = {DO_LESS, true},
        [OPERATOR_GREATER] = {DO_LESS_OR_EQUAL, true},
        [OPERATOR_AND] = {DO_MAX, true},
        [OPERATOR_OR] = {DO_MIN, true},
    };
    if (operation == OPERATOR_AND || operation == OPERATOR_OR) {
        a = is_zero(builder, a);
        b = is_zero(builder, b);
    }
    const uint32_t value = binary(builder, MEANINGS[operation].operation, a, b);
    return MEANINGS[operation].opposite ? is_zero(builder, value) : value;
}

static uint32_t whole_power(Builder *builder, uint32_t base, int exponent) {
    if (exponent < 0)
        return binary(builder, DO_DIVIDE, whole_power(builder, base, 0),
                      whole_power(builder, base, -exponent));
    if (exponent <= 1)
        return exponent ? base : constant(builder, 1);
    const uint32_t root = whole_power(builder, base, exponent / 2);
    const uint32_t even = binary(builder, DO_MULTIPLY, root, root);
    return exponent % 2 ? binary(builder, DO_MULTIPLY, even, base) : even;
}

static uint32_t build_select(Builder *builder, const uint32_t *arguments, uint32_t count) {
    uint32_t otherwise = arguments[2];
    if (count == 4)
        otherwise = choose(builder, is_zero(builder, arguments[0]), arguments[2], arguments[3]);
    return choose(builder, binary(builder, DO_LESS, arguments[0], constant(builder, 0)),
                  arguments[1], otherwise);
}

static Operation operation_for(const MathFunction *math) {
    static const struct {
        const char *name;
        Operation operation;
    } OWN[] = {{"abs", DO_ABS}, {"floor", DO_FLOOR},   {"max", DO_MAX},
               {"min", DO_MIN}, {"select", DO_CHOOSE}, {"sqrt", DO_SQRT}};
    for (size_t i = 0; i < COUNT_OF(OWN); i++)
        if (strcmp(OWN[i].name, math->name) == 0)
            return OWN[i].operation;
    return DO_MATH;
}

static uint32_t build_math(Builder *builder, const MathFunction *math, const uint32_t *arguments,
                           uint32_t count) {
    const Operation operation = operation_for(math);
    if (operation == DO_CHOOSE)
        return build_select(builder, arguments, count);
    double exponent, base;
    if (math->binary == pow && is_constant(builder, arguments[1], &exponent) &&
        !is_constant(builder, arguments[0], &base)) {
        if (exponent == 0.5)
            return unary(builder, DO_SQRT, arguments[0]);
        if (exponent == trunc(exponent) && fabs(exponent) <= MAX_MULTIPLIED_POWER)
            return whole_power(builder, arguments[0], (int)exponent);
    }
    const MathFunction *called = operation == DO_MATH ? math : NULL;
    if (math->unary)
        return fold(builder, operation, called, arguments, 1);
    uint32_t value = arguments[0];
    for (uint32_t i = 1; i < count; i++)
        value = fold(builder, operation, called, (const uint32_t[]){value, arguments[i]}, 2);
    return value;
}

static bool may_grow(Builder *builder, double steps) {
    if (!(steps <= (double)(MAX_GROWTH - builder->growth)))
        return false;
    builder->growth += (size_t)steps;
    return true;
}

static uint32_t build_steps(Builder *builder, const Step *steps, size_t begin, size_t end,
                            size_t frame);

// A call is never folded, since global_settings may yet change what it gives.
static uint32_t build_call(Builder *builder, const Function *callee, unsigned term) {
    const size_t frame = builder->stack.count - callee->parameters;
    if (callee->kind == FUNCTION_STEPS && callee->size <= MAX_INLINED &&
        may_grow(builder, (double)callee->step_count))
        return build_steps(builder, callee->steps, 0, callee->step_count, frame);
    const uint32_t call = share(builder, DO_CALL, (Subject){.callee = callee},
                                builder->stack.items + frame, (uint32_t)callee->parameters);
    for (int i = 0; i < callee->terms; i++)
        share(builder, DO_TERM, (Subject){.index = i}, &call, 1);
    if (term != TERM_GRAY && term != TERM_HEIGHT)
        return call + 1 + term;
    uint32_t blend = constant(builder, 0);
    for (uint32_t i = 0; i < 3; i++) {
        double unit[MAX_TERMS] = {0};
        unit[i] = 1;
        const uint32_t weight = constant(builder, terms_select(unit, term));
        blend = binary(builder, DO_ADD, blend, binary(builder, DO_MULTIPLY, call + 1 + i, weight));
    }
    return blend;
}

// The steps of its term lie from `begin` to `end`, which is its STEP_SUM or STEP_PRODUCT.
static uint32_t build_series(Builder *builder, const Step *steps, size_t begin, size_t end,
                             size_t frame) {
    const bool is_sum = steps[end].kind == STEP_SUM;
    const size_t slot = builder->stack.count - 2;
    uint32_t inputs[SERIES_INPUTS] = {builder->stack.items[slot], builder->stack.items[slot + 1],
                                      constant(builder, is_sum ? 0 : 1)};
    double counter, last;
    if (is_constant(builder, inputs[SERIES_FIRST], &counter) &&
        is_constant(builder, inputs[SERIES_LAST], &last) && counter <= last &&
        series_ends(counter, last) &&
        may_grow(builder, (last - counter + 1) * (double)(end - begin))) {
        uint32_t total = inputs[SERIES_NEUTRAL];
        while (counter <= last) {
            builder->stack.items[slot] = constant(builder, counter++);
            total = binary(builder, is_sum ? DO_ADD : DO_MULTIPLY, total,
                           build_steps(builder, steps, begin, end, frame));
        }
        return total;
    }
    builder->stack.items[slot] = inputs[SERIES_COUNTER] =
        share(builder, DO_COUNTER, (Subject){.index = builder->known.count}, NULL, 0);
    builder->open_series++;
    inputs[SERIES_TERM] = build_steps(builder, steps, begin, end, frame);
    builder->open_series--;
    const uint32_t series =
        share(builder, is_sum ? DO_SUM : DO_PRODUCT, (Subject){0}, inputs, SERIES_INPUTS);
    builder->graph->vertices.items[series].counts = builder->open_series > 0;
    return series;
}

// Runs steps that give one value on a stack of vertices, whose variables start at `frame`. It
// leaves the stack as it was.
static uint32_t build_steps(Builder *builder, const Step *steps, size_t begin, size_t end,
                            size_t frame) {
    for (size_t next = begin; next < end;) {
        const Step *step = &steps[next++];
        const uint32_t *top = builder->stack.items + builder->stack.count;
        uint32_t value;
        size_t taken = 0;
        switch (step->kind) {
        case STEP_CONSTANT:
            value = constant(builder, step->constant);
            break;
        case STEP_VARIABLE:
            value = builder->stack.items[frame + step->index];
            break;
        case STEP_OPERATOR:
            taken = 2;
            value = build_operator(builder, step->index, top[-2], top[-1]);
            break;
        case STEP_MATH:
            taken = step->index;
            value = build_math(builder, step->math, top - taken, step->index);
            break;
        case STEP_CALL:
            taken = step->callee->parameters;
            value = build_call(builder, step->callee, step->index);
            break;
        default: // STEP_SERIES, which takes the step that closes it too
            taken = 2;
            value = build_series(builder, steps, next, step->index, frame);
            next = step->index + 1;
        }
        builder->stack.count -= taken;
        LIST_PUSH(builder->stack, value);
    }
    return builder->stack.items[--builder->stack.count];
}

void graph_build(Graph *graph, const Function *function) {
    *graph = (Graph){0};
    Builder builder = {graph, .known.arena = &graph->arena};
    LIST_RESERVE(builder.stack, FUNCTION_MAX_PARAMETERS);
    for (size_t i = 0; i < function->parameters; i++)
        LIST_PUSH(builder.stack, share(&builder, DO_PARAMETER, (Subject){.index = i}, NULL, 0));
    graph->result = build_steps(&builder, function->steps, 0, function->step_count, 0);
    graph->size = function->step_count + builder.growth;
    table_free(&builder.known);
    free(builder.stack.items);
}

void graph_free(Graph *graph) {
    free(graph->vertices.items);
    arena_free(&graph->arena);
}
