// Tells standard error how far a run of several frames has come: a bar on a terminal, and elsewhere
// a line for each frame.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t total, done, skipped;
    bool has_bar, has_lines;
    double start, last_shown;
    bool is_showing;
} Progress;

Progress progress_start(size_t total, bool wants_bar, bool wants_lines);
void progress_step(Progress *progress, const char *name, bool skipped);
// Call before printing anything else, and at the end.
void progress_hide(Progress *progress);
