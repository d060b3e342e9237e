#include "cli/outcome.h"

#include "golden/report.h"

void outcome_begin(Outcome *outcome, const Options *options, size_t frames) {
    const bool compares = options->command != COMMAND_RENDER || options->golden.file;
    *outcome = (Outcome){
        .options = options,
        .results =
            output_is_stdout(&options->output) || options->stats == STATS_JSON ? stderr : stdout,
        .start = stats_now(),
        .progress = progress_start(frames, !options->quiet, !options->quiet && !compares)};
}

void outcome_log(Outcome *outcome, Bytes log) {
    if (log.size == 0)
        return;
    progress_hide(&outcome->progress);
    fwrite(log.data, 1, log.size, stderr);
}

void failure_print(const Failure *failure) {
    fputs(failure->located ? "" : "rmrender: error: ", stderr);
    text_print_plain(stderr, failure->message, strlen(failure->message));
    fputs(failure->located ? "" : "\n", stderr);
}

static void raise_status(Outcome *outcome, Status status) {
    outcome->status = status > outcome->status ? status : outcome->status;
}

void outcome_fail(Outcome *outcome, const Failure *failure) {
    progress_hide(&outcome->progress);
    failure_print(failure);
    raise_status(outcome, failure->status);
}

void outcome_check(Outcome *outcome, Check *check, Failure *failure) {
    if (failure->status == STATUS_OK)
        check_settle(check, outcome->options->golden.update, failure);
    if (failure->status != STATUS_OK)
        check_set_error(check, failure->status, failure->message);
    raise_status(outcome, check->status);
    if (check_failed(check) || !outcome->options->quiet) {
        progress_hide(&outcome->progress);
        check_print(check, check->outcome == CHECK_ERROR ? stderr : outcome->results);
        fflush(outcome->results);
    }
    LIST_PUSH(outcome->checks, *check);
    *check = (Check){0};
}

static void end_checks(Outcome *outcome) {
    const Options *options = outcome->options;
    size_t failed = 0;
    for (size_t i = 0; i < outcome->checks.count; i++)
        failed += check_failed(&outcome->checks.items[i]);
    Failure failure;
    if (options->golden.report && !report_write(options->golden.report, outcome->checks.items,
                                                outcome->checks.count, &failure))
        outcome_fail(outcome, &failure);
    if ((options->command == COMMAND_TEST || outcome->checks.count > 1) &&
        (failed || !options->quiet))
        fprintf(outcome->results, "%zu passed, %zu failed\n", outcome->checks.count - failed,
                failed);
    for (size_t i = 0; i < outcome->checks.count; i++)
        check_free(&outcome->checks.items[i]);
    free(outcome->checks.items);
}

Status outcome_end(Outcome *outcome, const char *device) {
    const Options *options = outcome->options;
    progress_hide(&outcome->progress);
    end_checks(outcome);
    const double seconds = stats_now() - outcome->start;
    if (options->stats == STATS_TEXT)
        stats_print(&outcome->stats, seconds, device, stderr);
    else if (options->stats == STATS_JSON)
        stats_print_json(&outcome->stats, seconds, device,
                         output_is_stdout(&options->output) ? stderr : stdout);
    fflush(stdout);
    return outcome->status;
}
