// Puts a graph's values in order, and gives them registers.
#include "pattern/compiler/program.h"

// A stretch of the program that may be skipped or repeated: all of it, an arm of a choice, or the
// term of a series. They nest.
typedef struct Region {
    struct Region *outer;
    size_t depth;
    bool repeats;
    const struct Place *first;
} Region;

// Of a vertex.
typedef struct Place {
    Region *region; // null if nothing needs it
    const struct Place *next;
    Region *inner; // those of its own: two for a choice, one for a series
} Place;

// Until they are allocated, registers are numbered as the vertices are, and then onwards.
typedef struct {
    const Graph *graph;
    Arena *arena, scratch;
    Place *places;
    LIST(Instruction) instructions;
    uint32_t names;
} Assembler;

// The innermost region that holds both. `a` may be null, for none.
static Region *enclosing(Region *a, Region *b) {
    while (a && b && a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return b;
}

static Region *new_regions(Assembler *assembler, Region *outer, size_t count, bool repeats) {
    Region *regions = ARENA_NEW(&assembler->scratch, Region, count);
    for (size_t i = 0; i < count; i++)
        regions[i] = (Region){outer, outer->depth + 1, repeats, NULL};
    return regions;
}

// Each value goes in the innermost region that holds all its uses, so that an arm which is not
// taken costs nothing. But it leaves a series that it is the same throughout.
static void place_vertices(Assembler *assembler, Region *whole) {
    const Graph *graph = assembler->graph;
    assembler->places[graph->result].region = whole;
    for (size_t value = graph->result + 1; value-- > 0;) {
        const Vertex *vertex = &graph->vertices.items[value];
        Place *place = &assembler->places[value];
        if (!place->region)
            continue;
        while (place->region->repeats && !vertex->counts)
            place->region = place->region->outer;
        if (vertex->operation < DO_CONSTANT) {
            place->next = place->region->first;
            place->region->first = place;
        }
        const bool is_series = vertex->operation == DO_SUM || vertex->operation == DO_PRODUCT;
        const uint32_t inner = vertex->operation == DO_CHOOSE ? 2 : is_series; // the last inputs
        const uint32_t plain = vertex->count - inner;
        if (inner)
            place->inner = new_regions(assembler, place->region, inner, is_series);
        for (uint32_t i = 0; i < vertex->count; i++) {
            Place *input = &assembler->places[vertex->inputs[i]];
            input->region =
                enclosing(input->region, i < plain ? place->region : &place->inner[i - plain]);
        }
    }
}

// Gives the index of the instruction.
static size_t emit(Assembler *assembler, Operation operation, Subject subject,
                   const uint32_t *outputs, size_t output_count, const uint32_t *inputs,
                   size_t input_count) {
    uint32_t *registers = ARENA_NEW(assembler->arena, uint32_t, output_count + input_count);
    for (size_t i = 0; i < output_count + input_count; i++)
        registers[i] = i < output_count ? outputs[i] : inputs[i - output_count];
    LIST_PUSH(assembler->instructions, (Instruction){operation, (uint16_t)output_count,
                                                     (uint16_t)input_count, registers, subject});
    return assembler->instructions.count - 1;
}

// Ends what the instruction at `opening` began.
static void emit_resume(Assembler *assembler, size_t opening, uint32_t points) {
    const size_t resume = emit(assembler, DO_RESUME, (Subject){0}, NULL, 0, &points, 1);
    assembler->instructions.items[opening].subject.index = resume;
}

static void emit_region(Assembler *assembler, const Region *region);

static void emit_arm(Assembler *assembler, Operation test, uint32_t condition, const Region *arm) {
    if (!arm->first)
        return;
    const uint32_t points = assembler->names++;
    const size_t opening = emit(assembler, test, (Subject){0}, &points, 1, &condition, 1);
    emit_region(assembler, arm);
    emit_resume(assembler, opening, points);
}

static void emit_series(Assembler *assembler, uint32_t total, const Region *term) {
    const Vertex *series = &assembler->graph->vertices.items[total];
    const uint32_t state[] = {assembler->names++, series->inputs[SERIES_COUNTER], total};
    const size_t opening = emit(assembler, DO_SERIES, (Subject){0}, state, 3, series->inputs, 3);
    emit_region(assembler, term);
    emit(assembler, series->operation, (Subject){.index = opening + 1}, state + 1, 2,
         (const uint32_t[]){series->inputs[SERIES_TERM], series->inputs[SERIES_LAST]}, 2);
    emit_resume(assembler, opening, state[0]);
}

static void emit_region(Assembler *assembler, const Region *region) {
    for (const Place *place = region->first; place; place = place->next) {
        const uint32_t value = (uint32_t)(place - assembler->places);
        const Vertex *vertex = &assembler->graph->vertices.items[value];
        uint32_t outputs[MAX_TERMS] = {value};
        size_t count = 1;
        if (vertex->operation == DO_CHOOSE) {
            emit_arm(assembler, DO_WHEN, vertex->inputs[0], &place->inner[0]);
            emit_arm(assembler, DO_UNLESS, vertex->inputs[0], &place->inner[1]);
        } else if (vertex->operation == DO_CALL) {
            count = vertex->subject.callee->terms;
            for (uint32_t i = 0; i < count; i++)
                outputs[i] = value + 1 + i;
        } else if (place->inner) {
            emit_series(assembler, value, place->inner);
            continue;
        }
        emit(assembler, vertex->operation, vertex->subject, outputs, count, vertex->inputs,
             vertex->count);
    }
}

// Of one name.
typedef struct Life {
    bool begun, fixed;
    uint32_t home;
    size_t first, last; // instructions
    const struct Life *ends_too;
} Life;

// What a series reads from before it must last until its every turn is done.
static void measure_lives(const Assembler *assembler, Life *lives) {
    const Instruction *instructions = assembler->instructions.items;
    for (size_t now = 0; now < assembler->instructions.count; now++) {
        const Operation operation = instructions[now].operation;
        const size_t start =
            operation == DO_SUM || operation == DO_PRODUCT ? instructions[now].subject.index : now;
        for (size_t at = start; at <= now; at++) {
            for (int i = 0; i < instructions[at].outputs + instructions[at].inputs; i++) {
                Life *life = &lives[instructions[at].registers[i]];
                if (!life->begun)
                    life->first = at;
                life->begun = true;
                if (at == now || life->first < start)
                    life->last = now;
            }
        }
    }
}

static void fix_constants(Assembler *assembler, Life *lives, Program *program) {
    const Graph *graph = assembler->graph;
    double *constants = ARENA_NEW(&assembler->scratch, double, graph->vertices.count);
    for (size_t value = 0; value < graph->vertices.count; value++) {
        const Vertex *vertex = &graph->vertices.items[value];
        if (vertex->operation == DO_PARAMETER)
            program->parameters++;
        else if (vertex->operation == DO_CONSTANT && assembler->places[value].region)
            constants[program->constant_count++] = vertex->subject.constant;
        else
            continue;
        lives[value].fixed = true;
        lives[value].home = (uint32_t)program->register_count++;
    }
    program->constants =
        arena_copy(assembler->arena, constants, program->constant_count * sizeof *constants);
}

// A register is used again once its value is done with, which keeps them all in the nearest cache.
static void allocate_registers(Assembler *assembler, Program *program) {
    Life *lives = ARENA_NEW(&assembler->scratch, Life, assembler->names);
    const Life **ending = ARENA_NEW(&assembler->scratch, const Life *, program->length + 1);
    uint32_t *spare = ARENA_NEW(&assembler->scratch, uint32_t, assembler->names);
    size_t spares = 0;
    measure_lives(assembler, lives);
    fix_constants(assembler, lives, program);
    lives[assembler->graph->result].last = program->length;
    for (size_t now = 0; now < program->length; now++) {
        const Instruction *instruction = &assembler->instructions.items[now];
        for (int i = 0; i < instruction->outputs + instruction->inputs; i++) {
            Life *life = &lives[instruction->registers[i]];
            if (!life->fixed) {
                life->fixed = true;
                life->home = spares ? spare[--spares] : (uint32_t)program->register_count++;
                life->ends_too = ending[life->last];
                ending[life->last] = life;
            }
            instruction->registers[i] = life->home;
        }
        for (const Life *life = ending[now]; life; life = life->ends_too)
            spare[spares++] = life->home;
    }
    program->result = lives[assembler->graph->result].home;
}

const Program *program_assemble(Arena *arena, const Graph *graph) {
    Assembler assembler = {graph, arena, .names = (uint32_t)graph->vertices.count};
    assembler.places = ARENA_NEW(&assembler.scratch, Place, graph->vertices.count);
    Region whole = {0};
    place_vertices(&assembler, &whole);
    emit_region(&assembler, &whole);
    Program program = {.length = assembler.instructions.count};
    allocate_registers(&assembler, &program);
    program.instructions =
        arena_copy(arena, assembler.instructions.items, program.length * sizeof(Instruction));
    free(assembler.instructions.items);
    arena_free(&assembler.scratch);
    return ARENA_COPY(arena, program);
}
