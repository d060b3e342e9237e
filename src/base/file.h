// Whole files.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "base/digest.h"
#include "base/failure.h"

typedef struct {
    char *data; // release with free()
    size_t size;
} Bytes;

// A stream that gathers what is written to it. The bytes are there once it has been closed.
FILE *bytes_open(Bytes *bytes);
void bytes_close(FILE *stream);

// So many zero bytes follow what file_read gives.
enum { FILE_PADDING = 2 };

// Reads to the end, so that a pipe works too. On failure there is nothing to free.
bool file_read(const char *path, size_t max_size, Bytes *bytes, Failure *failure);

// Makes any missing folders. The file appears under its name whole or not at all, and an older one
// there is untouched on failure. A device or a pipe is written in place.
bool file_write(const char *path, Bytes bytes, Failure *failure);

// Changes whenever the file does, without reading it. 0 for a folder or no file.
Digest file_stamp(const char *path);

// Holds back, or lets through, the signals that ask a process to stop, for the calling thread and
// those that it starts. file_write holds them while its temporary file exists, so none is ever left
// behind if all other threads hold them too. Returns whether they were held before.
bool file_hold_signals(bool hold);
