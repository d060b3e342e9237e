// Time and memory by stage, and what was kept between frames, for --stats.
#pragma once

#include <stdio.h>

// clang-format off
#define STAGES(X) \
    X(parse) X(terrain) X(context) X(geometry) X(visibility) X(painting) X(shadows) X(shading) X(encode) X(compare) X(write)
#define COUNTERS(X) \
    X(frames_rendered) X(frames_skipped) X(files_scanned) X(shapes_read) X(shapes_recalled) \
    X(meshes_prepared) X(shadow_pages_drawn) X(shadow_pages_kept)
// clang-format on

#define STAGE(name) STAGE_##name,
typedef enum { STAGES(STAGE) STAGE_COUNT } Stage;
#undef STAGE
#define COUNTER(name) COUNTER_##name,
typedef enum { COUNTERS(COUNTER) COUNTER_COUNT } Counter;
#undef COUNTER

typedef struct {
    double seconds[STAGE_COUNT];
    double peak_megabytes[STAGE_COUNT]; // of the process, by the end of the stage
    size_t counts[COUNTER_COUNT];
} Stats;

// Seconds since some fixed moment.
double stats_now(void);
// Charges the time since `start` to `stage`, and returns the present time.
double stats_charge(Stats *stats, Stage stage, double start);
void stats_add(Stats *total, const Stats *part);

// `seconds` is the whole run's, which is less than the sum when stages overlap. `device` may be
// null.
void stats_print(const Stats *stats, double seconds, const char *device, FILE *stream);
void stats_print_json(const Stats *stats, double seconds, const char *device, FILE *stream);
