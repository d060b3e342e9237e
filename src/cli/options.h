// The command line.
#pragma once

#include "lang/lang.h"
#include "render/render.h"

typedef struct {
    LangOptions lang;
    RenderOptions render;
    const char *output;
    bool stats, help, version;
    Arena arena;
} Options;

// Call options_free afterwards, whatever the result.
bool options_read(Options *options, int count, char **arguments, Failure *failure);
void options_free(Options *options);
void options_print_help(FILE *stream);
