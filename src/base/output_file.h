// A file that appears under its name whole or not at all.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/failure.h"

typedef struct {
    FILE *stream;
    const char *path;
    char target[PATH_MAX];    // `path`, with links followed
    char temporary[PATH_MAX]; // empty for a device or a pipe, which is written in place
} OutputFile;

bool output_file_open(OutputFile *file, const char *path, Failure *failure);
// Closes the stream and gives the file its name. On failure, an older file there is untouched.
bool output_file_commit(OutputFile *file, Failure *failure);
void output_file_discard(OutputFile *file);
