#include <signal.h>

#include "cli/pipeline.h"

static void compare_files(const Options *options, const CompareRules *rules, Outcome *outcome) {
    const char *golden = options->operands.items[0], *picture = options->operands.items[1];
    Check check = {.name = picture, .golden = golden, .picture = picture};
    Failure failure = {0};
    Image image;
    const double start = stats_now();
    if (check_read_picture(&image, golden, true, &failure) &&
        check_read_picture(&image, picture, false, &failure)) {
        check_judge(&check, &image, rules);
        free(image.samples);
    }
    check.seconds = stats_charge(&outcome->stats, STAGE_compare, start) - start;
    outcome_check(outcome, &check, &failure);
}

static void watch_options(Watch *watch, const Options *options) {
    for (size_t i = 0; i < options->ini_files.count; i++)
        watch_add(watch, options->ini_files.items[i], file_stamp(options->ini_files.items[i]));
}

static Status run(Studio *studio, const Options *options) {
    Failure failure;
    Image mask = {0};
    Takes takes = {0};
    const GoldenChoice *golden = &options->golden;
    const bool ready =
        (!golden->mask || check_read_picture(&mask, golden->mask, false, &failure)) &&
        (options->command == COMMAND_COMPARE || takes_plan(&takes, options, &failure));
    for (size_t i = 0; i < takes.own_options.count; i++)
        watch_options(&studio->watch, takes.own_options.items[i]);
    Status status;
    if (ready) {
        const CompareRules rules = {golden->exact, golden->tolerance, golden->mask ? &mask : NULL};
        Outcome outcome;
        outcome_begin(&outcome, options, takes.frame_count);
        if (options->command == COMMAND_COMPARE)
            compare_files(options, &rules, &outcome);
        else
            pipeline_run(studio, &takes, &rules, &outcome);
        status = outcome_end(&outcome, studio->renderer ? renderer_device(studio->renderer) : NULL);
    } else {
        failure_print(&failure);
        status = failure.status;
    }
    takes_free(&takes);
    free(mask.samples);
    return status;
}

// Under --watch this is called for each round, since an .ini file may have changed too.
static Status read_and_run(Studio *studio, int count, char **arguments, bool *watches) {
    Options options;
    Failure failure;
    Status status = STATUS_OK;
    const bool read = options_read(&options, count, arguments, &failure);
    watch_options(&studio->watch, &options);
    if (!read) {
        failure_print(&failure);
        status = failure.status;
    } else if (options.help) {
        options_print_help(stdout);
    } else if (options.version) {
        puts("rmrender " VERSION);
    } else {
        status = run(studio, &options);
        *watches |= options.watch && status != STATUS_USAGE && status != STATUS_OPENGL;
    }
    if (*watches && !options.quiet)
        fprintf(stderr, "rmrender: %s; watching for changes\n",
                status == STATUS_OK ? "done" : "failed");
    options_free(&options);
    return status;
}

int main(int count, char **arguments) {
    renderer_prepare();
    signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is an error like a full disk
    Studio studio = {0};
    bool watches = false;
    Status status = read_and_run(&studio, count, arguments, &watches);
    while (watches) {
        watch_wait(&studio.watch);
        watch_free(&studio.watch);
        status = read_and_run(&studio, count, arguments, &watches);
    }
    studio_free(&studio);
    return (int)status;
}
