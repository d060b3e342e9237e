#include "cli/progress.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/stats.h"
#include "base/text.h"
#include "base/vector.h"

Progress progress_start(size_t total, bool wants_bar, bool wants_lines) {
    const bool terminal = isatty(STDERR_FILENO);
    return (Progress){.total = total,
                      .has_bar = total > 1 && wants_bar && terminal,
                      .has_lines = total > 1 && wants_lines && !terminal,
                      .start = stats_now()};
}

// Skipped frames take no time, so they say nothing of the pace.
static void show_bar(Progress *progress, double now) {
    const size_t rendered = progress->done - progress->skipped;
    const long left = rendered ? lround((now - progress->start) / (double)rendered *
                                        (double)(progress->total - progress->done))
                               : 0;
    char words[80];
    const int length =
        snprintf(words, sizeof words, " %zu/%zu, %ld:%02ld:%02ld left", progress->done,
                 progress->total, left / 3600, left / 60 % 60, left % 60);
    struct winsize window = {0};
    const int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    enum { WIDEST = 40 };
    char bar[WIDEST + 1] = {0};
    const size_t width = (size_t)clamp(columns - length - 3, 0, WIDEST);
    memset(bar, '-', width);
    memset(bar, '#', width * progress->done / progress->total);
    fprintf(stderr, "\r[%s]%s\033[K", bar, words);
    progress->is_showing = true;
    progress->last_shown = now;
}

void progress_step(Progress *progress, const char *name, bool skipped) {
    progress->done++;
    progress->skipped += skipped;
    const double now = stats_now();
    if (progress->has_bar && (!progress->is_showing || now - progress->last_shown > 0.1))
        show_bar(progress, now);
    if (progress->has_lines) {
        fprintf(stderr, "%zu/%zu ", progress->done, progress->total);
        text_print_plain(stderr, name, strlen(name));
        fputs(skipped ? " (up to date)\n" : "\n", stderr);
    }
}

void progress_hide(Progress *progress) {
    if (progress->is_showing)
        fputs("\r\033[K", stderr);
    progress->is_showing = false;
}
