// Time and memory by stage, for --stats.
#pragma once

#include <stdio.h>

typedef enum {
    STAGE_PARSE,
    STAGE_CONTEXT,
    STAGE_GEOMETRY,
    STAGE_VISIBILITY,
    STAGE_SHADOWS,
    STAGE_SHADING,
    STAGE_WRITE,
    STAGE_COUNT
} Stage;

// Threads may share one, so long as they time different stages.
typedef struct {
    double seconds[STAGE_COUNT];
    double peak_megabytes[STAGE_COUNT]; // of the process, by the end of the stage
} Stats;

// Seconds since some fixed moment.
double stats_now(void);
// Charges the time since `start` to `stage`, and returns the present time.
double stats_charge(Stats *stats, Stage stage, double start);
void stats_print(const Stats *stats, double start, FILE *stream);
