// A function's steps as a graph of values, with calls inlined, short series unrolled, constants
// folded and equal values shared.
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "pattern/compiler/operations.h"

// The inputs of a DO_SUM or DO_PRODUCT in a graph, where it stands for the whole series.
enum { SERIES_FIRST, SERIES_LAST, SERIES_NEUTRAL, SERIES_COUNTER, SERIES_TERM, SERIES_INPUTS };

// Values are known by their places in the graph, where each comes after its inputs. The parameters
// are first, and a DO_CALL is directly followed by its terms.
typedef struct {
    Operation operation;
    uint32_t count;
    const uint32_t *inputs;
    Subject subject;
    bool counts; // it may depend on the counter of a series
} Vertex;

typedef struct {
    LIST(Vertex) vertices;
    uint32_t result;
    size_t size; // the steps that went into it
    Arena arena;
} Graph;

void graph_build(Graph *graph, const Function *function);
void graph_free(Graph *graph);
