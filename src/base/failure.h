// The one way to report an error: fill in a Failure and return false (or null).
#pragma once

#include <stdbool.h>

// These are the program's exit codes too.
typedef enum {
    STATUS_OK = 0,
    STATUS_DIFFERENT = 1, // pictures differ
    STATUS_USAGE = 2,
    STATUS_SCENE = 3,
    STATUS_FILE = 4,
    STATUS_OPENGL = 5,
} Status;

typedef struct {
    Status status;
    bool located; // the message is whole lines, and begins with its own "...: error:"
    char message[8192];
} Failure;

// Always false, so that a caller can `return fail(...)`.
bool fail(Failure *failure, Status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
