// The scene language: from a file to a scene graph. This is all that the rest of rmrender sees.
#pragma once

#include <stdio.h>

#include "base/failure.h"
#include "base/stats.h"
#include "scene/scene.h"

typedef LIST(const char *) Names;

// What the scene sees of time, under the language's own names. In a still, all may be zero.
typedef struct {
    double clock, clock_on, clock_delta, initial_clock, final_clock;
    double frame_number, initial_frame, final_frame;
} FrameTime;

typedef struct {
    const char *path;
    const char *header;        // a file to include first; may be null
    Names include_folders;     // searched in order, before POV-Ray's stock includes
    const char *output_folder; // may be null
    Names writable_folders;    // where #fopen may write, besides that and the working folder
    Names declarations;        // each NAME=VALUE
    int width, height;
    FrameTime time;
    double version;  // of the language, until the scene sets it; 0 for the default
    int quality;     // POV-Ray's, from 0 to 11
    bool check_only; // nothing will be drawn, so what cannot be drawn is only a warning
    FILE *log;       // for warnings and #debug
    // If set, called before a file is looked for: an earlier frame may still be on its way there.
    void (*await_file)(void *context, const char *name);
    void *context;
} LangOptions;

// What one run keeps for the next: tokens, heights and meshes. It checks for itself that files have
// not changed, and never alters what a scene means. One thread may use it at a time.
typedef struct Library Library;

// Without `keeps_meshes`, no time is spent on finding out what a mesh depends on.
Library *library_new(bool keeps_meshes);
void library_free(Library *library);

// The stack that lang_read needs for macros nested as deeply as it allows.
enum { LANG_STACK_SIZE = 256 * 1024 * 1024 };

// Runs the scene file. Call scene_free afterwards, whatever the result. The scene does not depend
// on the library, and may go to another thread.
bool lang_read(Library *library, const LangOptions *options, Scene *scene, Stats *stats,
               Failure *failure);
