#include "cli/options.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"

// Takes an option's value, and returns null, or what was expected instead.
typedef const char *Setter(Options *options, const char *value);

static bool read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

// A fraction is dropped, since exporters write sizes such as 480.77.
static const char *set_side(int *side, const char *value) {
    double number;
    if (!read_number(value, &number) || number < 1 || number > IMAGE_MAX_SIDE)
        return "a number of pixels from 1 to 32768";
    *side = (int)number;
    return NULL;
}

static const char *set_width(Options *options, const char *value) {
    return set_side(&options->render.width, value);
}

static const char *set_height(Options *options, const char *value) {
    return set_side(&options->render.height, value);
}

static const char *set_size(Options *options, const char *value) {
    const int length = (int)strcspn(value, "xX");
    const bool valid = value[length] &&
                       !set_width(options, arena_format(&options->arena, "%.*s", length, value)) &&
                       !set_height(options, value + length + 1);
    return valid ? NULL : "WIDTHxHEIGHT, each from 1 to 32768";
}

static const char *set_scene(Options *options, const char *value) {
    if (options->lang.path)
        return "only one scene";
    options->lang.path = value;
    return *value ? NULL : "a file name";
}

static const char *set_output(Options *options, const char *value) {
    options->output = value;
    return *value && strcmp(value, "-") != 0 ? NULL : "a file name";
}

static const char *add_include_folder(Options *options, const char *value) {
    LIST_PUSH(options->lang.include_folders, value);
    return *value ? NULL : "a folder";
}

static const char *add_writable_folder(Options *options, const char *value) {
    LIST_PUSH(options->lang.writable_folders, value);
    return path_is_folder(value) ? NULL : "a folder that exists";
}

static const char *add_declaration(Options *options, const char *value) {
    LIST_PUSH(options->lang.declarations, value);
    const char *sign = strchr(value, '=');
    return sign && sign > value && sign[1] ? NULL : "NAME=VALUE";
}

static const char *set_clock(Options *options, const char *value) {
    return read_number(value, &options->lang.clock) ? NULL : "a number";
}

static const char *set_depth(Options *options, const char *value) {
    options->render.depth = strcmp(value, "16") == 0 ? 16 : 8;
    return options->render.depth == 16 || strcmp(value, "8") == 0 ? NULL : "8 or 16";
}

static const char *set_png_depth(Options *options, const char *value) {
    return set_depth(options, *value ? value : "8");
}

// POV-Ray's threshold decides where it adds samples. Here, every edge gets them.
static const char *check_threshold(Options *options, const char *value) {
    (void)options;
    double threshold;
    return !*value || read_number(value, &threshold) ? NULL : "a threshold, or nothing";
}

#define FLAG(member) .flag = offsetof(Options, member)

// An option sets a flag, or takes a value, or both. No flag is at offset 0.
typedef struct {
    const char *name;
    const char *value, *help; // for --help
    Setter *set;
    size_t flag;
} Option;

static const Option LONG_OPTIONS[] = {
    {"--output", "FILE", "write the picture there (also -o); by default, SCENE.png",
     .set = set_output},
    {"--size", "WxH", "the picture's size in pixels; by default, 800x600", .set = set_size},
    {"--alpha", NULL, "make the background transparent", FLAG(render.alpha)},
    {"--depth", "BITS", "8 or 16 bits a channel", .set = set_depth},
    {"--declare", "NAME=VALUE", "declare a name before the scene is read", .set = add_declaration},
    {"--clock", "VALUE", "set the scene's clock", .set = set_clock},
    {"--include-dir", "DIR", "look there for includes and pictures", .set = add_include_folder},
    {"--allow-write", "DIR", "let the scene's #fopen write there", .set = add_writable_folder},
    {"--check", NULL, "read the scene, and draw nothing", FLAG(lang.check_only)},
    {"--stats", NULL, "print time and memory by stage, and the OpenGL device", FLAG(stats)},
    {"--help", NULL, "print this", FLAG(help)},
    {"--version", NULL, "print the version", FLAG(version)},
};

// These follow a '+' or a '-', in any case. For a flag, the sign is its value.
static const Option SWITCHES[] = {
    {"I", "FILE", "the scene", .set = set_scene},
    {"O", "FILE", "the picture", .set = set_output},
    {"W", "N", "its width", .set = set_width},
    {"H", "N", "its height", .set = set_height},
    {"A", "[N]", "anti-aliasing, which is on unless -A is given", check_threshold,
     FLAG(render.antialias)},
    {"UA", NULL, "as --alpha", FLAG(render.alpha)},
    {"FN", "[BITS]", "as --depth", .set = set_png_depth},
    {"L", "DIR", "as --include-dir", .set = add_include_folder},
    {"K", "N", "as --clock", .set = set_clock},
    {"D", NULL, "accepted; there is never a display", .set = NULL},
};

void options_print_help(FILE *stream) {
    fputs("Usage: rmrender SCENE [-o FILE] [OPTION]...\n"
          "Renders a scene in POV-Ray's language (.rms or .pov) to a PNG file.\n\n",
          stream);
    for (const Option *option = LONG_OPTIONS; option < LONG_OPTIONS + COUNT_OF(LONG_OPTIONS);
         option++)
        fprintf(stream, "  %s %-*s%s\n", option->name, 21 - (int)strlen(option->name),
                option->value ? option->value : "", option->help);
    fputs("\nPOV-Ray's switches:\n", stream);
    for (const Option *option = SWITCHES; option < SWITCHES + COUNT_OF(SWITCHES); option++)
        fprintf(stream, "  +%s%-*s%s\n", option->name, 21 - (int)strlen(option->name),
                option->value ? option->value : "", option->help);
    fputs("\nSee rmrender(1) for the command, and rmrender-scene(5) for the language.\n", stream);
}

static bool apply(Options *options, const Option *option, const char *argument, const char *value,
                  bool on, Failure *failure) {
    if (option->flag)
        *(bool *)((char *)options + option->flag) = on;
    const char *expected = option->set ? option->set(options, value) : NULL;
    return !expected ||
           fail(failure, STATUS_USAGE, "%s: expected %s, found '%s'", argument, expected, value);
}

static bool unknown(const char *argument, Failure *failure) {
    return fail(failure, STATUS_USAGE, "unknown option '%s'; see rmrender --help", argument);
}

static bool read_switch(Options *options, const char *argument, Failure *failure) {
    for (const Option *option = SWITCHES; option < SWITCHES + COUNT_OF(SWITCHES); option++) {
        const size_t length = strlen(option->name);
        if (strncasecmp(argument + 1, option->name, length) != 0)
            continue;
        const char *value = argument + 1 + length;
        // A letter where a number belongs means a longer switch, such as +KFF or +AM.
        const bool takes_name =
            option->value && strlen(option->value) > 2 && option->value[0] != '[';
        if (takes_name || !isalpha((unsigned char)*value))
            return apply(options, option, argument, value, argument[0] == '+', failure);
    }
    return unknown(argument, failure);
}

// Steps *index over a separate value.
static bool read_long_option(Options *options, int count, char **arguments, int *index,
                             Failure *failure) {
    const char *argument = arguments[*index],
               *name = strcmp(argument, "-o") == 0 ? "--output" : argument;
    const size_t length = strcspn(name, "=");
    for (const Option *option = LONG_OPTIONS; option < LONG_OPTIONS + COUNT_OF(LONG_OPTIONS);
         option++) {
        if (strlen(option->name) != length || strncmp(option->name, name, length) != 0)
            continue;
        if (!option->value && name[length])
            return fail(failure, STATUS_USAGE, "%s takes no value", option->name);
        if (option->value && !name[length] && ++*index == count)
            return fail(failure, STATUS_USAGE, "%s needs a value: %s", argument, option->value);
        return apply(options, option, option->name,
                     name[length] ? name + length + 1 : arguments[*index], true, failure);
    }
    return unknown(argument, failure);
}

static void add_environment_folders(Options *options) {
    for (const char *list = getenv("POVINC"); list && *list;) {
        const int length = (int)strcspn(list, ":");
        if (length)
            add_include_folder(options, arena_format(&options->arena, "%.*s", length, list));
        list += length + (list[length] != 0);
    }
}

// As POV-Ray names it: after the scene, in the working folder or in a folder that is given.
static bool settle_output(Options *options, Failure *failure) {
    const char *scene = path_name(options->lang.path);
    const char *output = options->output ? options->output : ".";
    if (path_is_folder(output))
        output =
            path_join(&options->arena, output,
                      arena_format(&options->arena, "%.*s.png",
                                   (int)(strlen(scene) - strlen(path_extension(scene))), scene));
    else if (!*path_extension(output) && access(output, F_OK) != 0)
        output = arena_format(&options->arena, "%s.png", output);
    options->output = output;
    LIST_PUSH(options->lang.writable_folders, path_folder(&options->arena, output));
    if (options->lang.check_only)
        return true;
    if (path_same_file(output, options->lang.path))
        return fail(failure, STATUS_USAGE, "the picture '%s' would overwrite the scene", output);
    if (*path_extension(output) && strcasecmp(path_extension(output), ".png") != 0)
        return fail(failure, STATUS_USAGE,
                    "rmrender writes PNG, so the picture's name must end in .png, not '%s'",
                    path_extension(output));
    const char *folder = path_folder(&options->arena, output);
    return path_is_folder(folder) ||
           fail(failure, STATUS_FILE, "cannot write '%s': there is no folder '%s'", output, folder);
}

bool options_read(Options *options, int count, char **arguments, Failure *failure) {
    *options = (Options){.render = {800, 600, 8, .antialias = true}, .lang.log = stderr};
    bool only_names = false;
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        bool read = true;
        if (only_names || (argument[0] != '-' && argument[0] != '+'))
            read = apply(options, &SWITCHES[0], "the scene", argument, true, failure);
        else if (strcmp(argument, "--") == 0)
            only_names = true;
        else if (strcmp(argument, "-o") == 0 || strncmp(argument, "--", 2) == 0)
            read = read_long_option(options, count, arguments, &i, failure);
        else
            read = read_switch(options, argument, failure);
        if (!read)
            return false;
    }
    if (options->help || options->version)
        return true;
    if (!options->lang.path)
        return fail(failure, STATUS_USAGE, "no scene was named; see rmrender --help");
    add_environment_folders(options);
    options->lang.width = options->render.width;
    options->lang.height = options->render.height;
    return settle_output(options, failure);
}

void options_free(Options *options) {
    free(options->lang.include_folders.items);
    free(options->lang.writable_folders.items);
    free(options->lang.declarations.items);
    arena_free(&options->arena);
}
