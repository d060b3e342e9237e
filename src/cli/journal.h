// Remembers which pictures are finished, for --resume.
//
// Each output folder has a hidden file with one digest a line. A digest covers a picture's name,
// all that it was made from, and its bytes. So a line is never wrong, only out of date, and any
// number of processes may append to the file: a line that is lost costs one picture rendered again.
#pragma once

#include "base/file.h"
#include "base/table.h"

// One folder's lines, read when they are first needed. A zeroed Journal is an empty one.
typedef struct {
    const char *folder;
    Table lines;
    Arena arena;
} Journal;

// Whether the file at `path` is the one that was made from `fingerprint`.
bool journal_has(Journal *journal, const char *path, Digest fingerprint);
void journal_free(Journal *journal);

bool journal_add(const char *path, Digest fingerprint, Bytes picture, Failure *failure);
