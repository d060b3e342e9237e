// What the test programs share.
#pragma once

#include "base/file.h"
#include "lang/lang.h"

// cmocka.h needs these first. It comes after the project's headers, as it makes `fail` a macro.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Moves to a new, empty folder, which tests/run removes.
void enter_scratch_folder(void);
void save_text(const char *path, const char *text);

// Reads a scene as the program would, on a thread with a deep stack. The caller frees the log.
bool read_scene(Library *library, LangOptions options, Scene *scene, Bytes *log, Failure *failure);

#define assert_near(found, expected, tolerance)                                \
    do {                                                                       \
        const double found_ = (found), expected_ = (expected);                 \
        if (!(fabs(found_ - expected_) <= (tolerance)))                        \
            fail_msg("%s is %g, and should be %g", #found, found_, expected_); \
    } while (0)
