// The scene language: from a file to a scene graph. This is all that the rest of rmrender sees.
#pragma once

#include <stdio.h>

#include "base/failure.h"
#include "scene/scene.h"

typedef LIST(const char *) Names;

typedef struct {
    const char *path;
    Names include_folders;  // searched in order, before POV-Ray's stock includes
    Names writable_folders; // where #fopen may write, besides the working folder
    Names declarations;     // each NAME=VALUE
    int width, height;
    double clock;
    bool check_only; // nothing will be drawn, so what cannot be drawn is only a warning
    FILE *log;       // for warnings and #debug
} LangOptions;

// The stack that lang_read needs for macros nested as deeply as it allows.
enum { LANG_STACK_SIZE = 256 * 1024 * 1024 };

// Runs the scene file. Call scene_free afterwards, whatever the result.
bool lang_read(const LangOptions *options, Scene *scene, Failure *failure);
