#include "base/stats.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>

#define NAME(name) #name,
static const char *const STAGE_NAMES[] = {STAGES(NAME)}, *const COUNTER_NAMES[] = {COUNTERS(NAME)};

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

void stats_add(Stats *total, const Stats *part) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        total->seconds[stage] += part->seconds[stage];
        total->peak_megabytes[stage] =
            fmax(total->peak_megabytes[stage], part->peak_megabytes[stage]);
    }
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        total->counts[counter] += part->counts[counter];
}

static void print_row(FILE *stream, const char *name, double seconds, double megabytes) {
    fprintf(stream, "%-10s %9.1f %9.0f\n", name, 1000 * seconds, megabytes);
}

void stats_print(const Stats *stats, double seconds, const char *device, FILE *stream) {
    fprintf(stream, "%-10s %9s %9s\n", "stage", "ms", "peak MB");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stats->seconds[stage] > 0)
            print_row(stream, STAGE_NAMES[stage], stats->seconds[stage],
                      stats->peak_megabytes[stage]);
    print_row(stream, "total", seconds, peak_megabytes());
    if (device)
        fprintf(stream, "device: %s\n", device);
}

void stats_print_json(const Stats *stats, double seconds, const char *device, FILE *stream) {
    fprintf(stream, "{\"seconds\": %.4f, \"peak_megabytes\": %.0f, \"device\": %s", seconds,
            peak_megabytes(), device ? "\"" : "null");
    for (const char *c = device; c && *c; c++)
        fprintf(stream, *c == '"' || *c == '\\' || *c < ' ' ? "\\u%04x" : "%c", (unsigned char)*c);
    fputs(device ? "\"" : "", stream);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        fprintf(stream, ", \"%s\": %zu", COUNTER_NAMES[counter], stats->counts[counter]);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        fprintf(stream, "%s\"%s\": {\"seconds\": %.4f, \"peak_megabytes\": %.0f}",
                stage ? ", " : ", \"stages\": {", STAGE_NAMES[stage], stats->seconds[stage],
                stats->peak_megabytes[stage]);
    fputs("}}\n", stream);
}
