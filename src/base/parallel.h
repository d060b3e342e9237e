// Spreads independent pieces of work over the cores.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef void ParallelTask(void *context, size_t index);

// Runs the task for each index below `count`, in no set order, and returns when all are done. The
// results must not depend on that order. Called from within a task, it uses just the one thread.
void parallel_for(size_t count, ParallelTask *task, void *context);

// Work that goes on beside its caller's. A zeroed one is finished.
typedef struct {
    void (*run)(void *context);
    void *context;
    pthread_t thread;
    bool is_out;
} Errand;

void errand_start(Errand *errand, void (*run)(void *context), void *context);
void errand_wait(Errand *errand);
