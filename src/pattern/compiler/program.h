// A function as instructions on registers, each of which holds a number for one point or for many.
#pragma once

#include "pattern/compiler/graph.h"

typedef struct {
    Operation operation;
    uint16_t outputs, inputs;
    uint32_t *registers; // the outputs, then the inputs; none is both
    Subject subject;     // for a jump, the index of the instruction that it goes to
} Instruction;

// The first registers are the parameters, and the next the constants. No instruction writes them.
typedef struct Program {
    const Instruction *instructions;
    const double *constants;
    size_t length, parameters, constant_count, register_count;
    uint32_t result;
} Program;

const Program *program_assemble(Arena *arena, const Graph *graph);

double program_value(const Program *program, const double *arguments);
// Parameters after the third are zero.
void program_values(const Program *program, const Vec3 *points, size_t count, double *values);
