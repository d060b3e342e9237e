// A take is one scene with all its options settled: what to render, and where each frame goes.
#pragma once

#include "cli/options.h"

typedef enum {
    NAMING_NONE,    // there is no such file
    NAMING_FIXED,   // all frames go to one stream or device
    NAMING_PATTERN, // the user's, as animation_name takes it
    NAMING_POVRAY,  // the scene's name, which is never a pattern, numbered as POV-Ray would
    NAMING_TEST,    // the scene's name, and _0001 and so on
} NamingRule;

typedef struct {
    NamingRule rule;
    const char *name;
} Naming;

typedef struct {
    const Options *options;
    LangOptions lang;
    RenderOptions render;
    ImageFormat format;
    Animation animation;
    FrameRange frames;
    Naming output, golden, heightmap;
    const Failure *failure; // set if a test's own .ini is bad; then only lang.path is valid
} Take;

typedef struct {
    LIST(Take) list;
    size_t frame_count;
    LIST(Options *) own_options; // of tests that have an .ini

    Arena arena;
} Takes;

// Call takes_free afterwards, whatever the result.
bool takes_plan(Takes *takes, const Options *options, Failure *failure);
void takes_free(Takes *takes);

// Null for NAMING_NONE.
const char *take_name(const Take *take, Naming naming, int frame, Arena *arena);

static inline bool take_streams(const Take *take) {
    return take->output.rule == NAMING_FIXED && output_is_stdout(&take->options->output);
}

// Between takes.c and suite.c.

// Sets all but the take's namings from its options. Its golden, if it has one, fills in the size,
// alpha and depth that they leave open.
bool take_settle(Take *take, Arena *arena, Failure *failure);
// Adds a take for each scene in or under `path`.
bool suite_plan(Takes *takes, const Options *options, const char *path, Failure *failure);
