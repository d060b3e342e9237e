// Not OpenMP, whose idle threads spin on the cores that llvmpipe is about to need.
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

enum { MAX_THREADS = 64, STACK_SIZE = 32 * 1024 * 1024 };

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    _Atomic size_t next;
} Work;

static _Thread_local bool is_working;

static void *work_on(void *argument) {
    Work *work = argument;
    const bool was_working = is_working;
    is_working = was_working || work->count > 1;
    for (size_t index = work->next++; index < work->count; index = work->next++)
        work->task(work->context, index);
    is_working = was_working;
    return NULL;
}

static size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

void parallel_for(size_t count, ParallelTask *task, void *context) {
    Work work = {task, context, count, 0};
    const size_t cores = is_working || count < 2 ? 1 : core_count();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < cores && started + 1 < count && started < MAX_THREADS &&
           pthread_create(&threads[started], &attributes, work_on, &work) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work_on(&work);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
