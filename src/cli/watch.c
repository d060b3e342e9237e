#include "cli/watch.h"

#include <time.h>

struct Watched {
    const char *path;
    Digest stamp;
};

void watch_add(Watch *watch, const char *path, Digest stamp) {
    watch->paths.arena = &watch->arena;
    if (table_is_new(&watch->paths, path, strlen(path)))
        LIST_PUSH(watch->files,
                  (struct Watched){table_intern(&watch->paths, path, strlen(path)), stamp});
}

static bool pause_and_look(Watch *watch) {
    nanosleep(&(struct timespec){.tv_nsec = 100L * 1000 * 1000}, NULL);
    bool changed = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        const Digest stamp = file_stamp(watch->files.items[i].path);
        changed |= stamp != watch->files.items[i].stamp;
        watch->files.items[i].stamp = stamp;
    }
    return changed;
}

void watch_wait(Watch *watch) {
    while (!pause_and_look(watch))
        continue;
    while (pause_and_look(watch))
        continue;
}

void watch_free(Watch *watch) {
    free(watch->files.items);
    table_free(&watch->paths);
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
