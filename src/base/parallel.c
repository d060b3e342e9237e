// Not OpenMP, whose idle threads spin on the cores that llvmpipe is about to need.
#include "base/parallel.h"

#include <sched.h>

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

static bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void parallel_for(size_t count, ParallelTask *task, void *context) {
    Work work = {task, context, count, 0};
    const size_t cores = is_working || count < 2 ? 1 : core_count();
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < cores && started + 1 < count && started < MAX_THREADS &&
           start_thread(&threads[started], work_on, &work))
        started++;
    work_on(&work);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

static void *run_errand(void *argument) {
    const Errand *errand = argument;
    errand->run(errand->context);
    return NULL;
}

void errand_start(Errand *errand, void (*run)(void *context), void *context) {
    *errand = (Errand){run, .context = context};
    errand->is_out = start_thread(&errand->thread, run_errand, errand);
    if (!errand->is_out)
        run(context);
}

void errand_wait(Errand *errand) {
    if (errand->is_out)
        pthread_join(errand->thread, NULL);
    errand->is_out = false;
}
