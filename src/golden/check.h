// One picture held against its golden file: the verdict, and the files that it leaves.
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "golden/compare.h"

typedef enum {
    CHECK_PASSED,
    CHECK_UPDATED,
    CHECK_DIFFERS,
    CHECK_MISSING,
    CHECK_ERROR
} CheckOutcome;

// Start from `(Check){.name = ..., .golden = ...}`. The caller owns the strings that it sets.
typedef struct {
    const char *name;
    const char *golden;
    const char *picture;  // where the new picture is, or was left; may be null
    const char *heat_map; // likewise
    CheckOutcome outcome;
    Status status;
    double seconds;
    const char *message; // lines that say what is wrong, and what to do about it
    Bytes heat_map_file;
    Bytes picture_file; // for the caller to set, as a PNG, if the check fails and `picture` is null
    Arena arena;
} Check;

static inline bool check_failed(const Check *check) {
    return check->outcome >= CHECK_DIFFERS;
}

// Reads any PNG that could be a golden. With `header_only` it is quick, and has no samples.
bool check_read_picture(Image *image, const char *path, bool header_only, Failure *failure);

// Decides the outcome. Writes nothing, so several may run at once.
void check_judge(Check *check, const Image *picture, const CompareRules *rules);
void check_set_error(Check *check, Status status, const char *message);

// Acts on the outcome. With `update`, a failing or missing golden is replaced. Otherwise a failure
// leaves NAME.new.png (unless check->picture is set) and NAME.diff.png, and success removes them.
bool check_settle(Check *check, bool update, Failure *failure);

// A line for the outcome, then the message.
void check_print(const Check *check, FILE *stream);
void check_free(Check *check);
