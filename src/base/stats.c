#include "base/stats.h"

#include <sys/resource.h>
#include <time.h>

static const char *const NAMES[STAGE_COUNT] = {
    [STAGE_PARSE] = "parse",           [STAGE_CONTEXT] = "context", [STAGE_GEOMETRY] = "geometry",
    [STAGE_VISIBILITY] = "visibility", [STAGE_SHADOWS] = "shadows", [STAGE_SHADING] = "shading",
    [STAGE_WRITE] = "write",
};

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

double stats_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double stats_charge(Stats *stats, Stage stage, double start) {
    const double now = stats_now();
    stats->seconds[stage] += now - start;
    stats->peak_megabytes[stage] = peak_megabytes();
    return now;
}

static void print_row(FILE *stream, const char *name, double seconds, double megabytes) {
    fprintf(stream, "%-10s %9.1f %9.0f\n", name, 1000 * seconds, megabytes);
}

void stats_print(const Stats *stats, double start, FILE *stream) {
    fprintf(stream, "%-10s %9s %9s\n", "stage", "ms", "peak MB");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stats->seconds[stage] > 0)
            print_row(stream, NAMES[stage], stats->seconds[stage], stats->peak_megabytes[stage]);
    print_row(stream, "total", stats_now() - start, peak_megabytes());
}
