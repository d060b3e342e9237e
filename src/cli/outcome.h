// What a run has come to so far, and all that it says about it.
#pragma once

#include "cli/options.h"
#include "cli/progress.h"
#include "golden/check.h"

typedef struct {
    const Options *options;
    FILE *results; // standard output, unless pictures or JSON go there
    Status status; // the gravest so far
    double start;
    Progress progress;
    Stats stats;
    LIST(Check) checks;
} Outcome;

void outcome_begin(Outcome *outcome, const Options *options, size_t frames);
void outcome_log(Outcome *outcome, Bytes log);
void outcome_fail(Outcome *outcome, const Failure *failure);
// Settles a check that has been judged, or that `failure` has prevented, and takes it over.
void outcome_check(Outcome *outcome, Check *check, Failure *failure);
// Prints the summary and the stats, writes the report, and frees the outcome. `device` may be null.
Status outcome_end(Outcome *outcome, const char *device);

void failure_print(const Failure *failure);
