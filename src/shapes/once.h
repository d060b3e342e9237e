// Guards work that is put off until something needs it, on whichever thread that is.
#pragma once

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

// A zeroed one has yet to run.
typedef struct {
    _Atomic int state;
} Once;

enum { ONCE_WAITING, ONCE_RUNNING, ONCE_DONE };

// True for the one caller who must do the work and then call once_end. Others wait for that.
static inline bool once_begin(Once *once) {
    int waiting = ONCE_WAITING;
    if (once->state == ONCE_WAITING &&
        atomic_compare_exchange_strong(&once->state, &waiting, ONCE_RUNNING))
        return true;
    while (once->state != ONCE_DONE)
        sched_yield();
    return false;
}

static inline void once_end(Once *once) {
    once->state = ONCE_DONE;
}
