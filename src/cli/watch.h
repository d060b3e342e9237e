// Waits for files to change. It looks at them ten times a second, which works whatever way an
// editor saves, and on any file system.
#pragma once

#include "base/file.h"
#include "base/list.h"
#include "base/table.h"

// A zeroed Watch is an empty one.
typedef struct {
    LIST(struct Watched) files;
    Table paths;
    Arena arena;
} Watch;

// `stamp` is the file's when it was read. A path that is already there keeps its first.
void watch_add(Watch *watch, const char *path, Digest stamp);
// Returns once a file has changed, and has then stood still for a moment.
void watch_wait(Watch *watch);
void watch_free(Watch *watch);
