// The command line, and the .ini files that it names.
#pragma once

#include "cli/frames.h"
#include "lang/lang.h"
#include "render/render.h"

#define VERSION "0.1.0"

typedef enum { COMMAND_RENDER, COMMAND_TEST, COMMAND_COMPARE } Command;
typedef enum { STATS_NONE, STATS_TEXT, STATS_JSON } StatsForm;

// Where the picture goes.
typedef struct {
    const char *name; // may be null, a folder, or "-" for standard output
    bool from_povray; // POV-Ray's rule for extensions applies to the name
    bool enabled;
    bool has_type;
    ImageType type;
} OutputChoice;

static inline bool output_is_stdout(const OutputChoice *output) {
    return output->name &&
           (strcmp(output->name, "-") == 0 || strcmp(output->name, "/dev/stdout") == 0);
}

typedef struct {
    const char *file, *folder; // --golden and --goldens
    const char *mask, *report;
    double tolerance;
    bool exact, update;
} GoldenChoice;

typedef struct {
    Command command;
    int argument_count;
    char **arguments;
    Names operands;      // scenes; or what to test; or two pictures
    bool operand_yields; // the one operand came from +I, and gives way to a later one
    Names ini_files;

    LangOptions lang;
    RenderOptions render;
    bool has_size, has_alpha, has_depth;
    double region[4]; // as POV-Ray takes them: left, top, right and bottom
    Animation animation;
    OutputChoice output;
    const char *heightmap; // where it goes; may be null
    GoldenChoice golden;

    StatsForm stats;
    bool resume, watch, quiet, help, version;
    bool is_silent; // about options that are ignored, because an earlier reading has said so
    Arena arena;
} Options;

// Call options_free afterwards, whatever the result.
bool options_read(Options *options, int count, char **arguments, Failure *failure);
// The same options, on top of those of an .ini file.
bool options_read_over(Options *options, const char *ini_file, const Options *given,
                       Failure *failure);
void options_free(Options *options);
void options_print_help(FILE *stream);
