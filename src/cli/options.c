#include "cli/options.h"

#include "base/path.h"
#include "cli/povray.h"
#include "cli/setters.h"

// An option has a setter, or else names a member: a string if it takes a value, and a flag if not.
typedef struct {
    const char *name; // null for a heading in --help
    const char *value, *help;
    Setter *set;
    size_t member;
} LongOption;

#define MEMBER(name) .member = offsetof(Options, name)

static const LongOption LONG_OPTIONS[] = {
    {.help = "The picture:"},
    {"--output", "FILE", "where it goes (also -o): a file, a folder, or - for standard output",
     .set = set_output},
    {"--size", "WxH", "in pixels; by default, 800x600", .set = set_size},
    {"--alpha", NULL, "keep the background's transparency", .set = set_alpha},
    {"--depth", "BITS", "8 or 16 bits a channel", .set = set_depth},
    {.help = "The scene:"},
    {"--declare", "NAME=VALUE", "declare a name before the scene is read", .set = add_declaration},
    {"--include-dir", "DIR", "look there for includes and pictures", .set = add_include_folder},
    {"--allow-write", "DIR", "let the scene's #fopen write there", .set = add_writable_folder},
    {"--check", NULL, "read the scene, and draw nothing", MEMBER(lang.check_only)},
    {"--export-heightmap", "FILE", "write its terrain as a 16-bit PNG; with no -o, draw nothing",
     MEMBER(heightmap)},
    {.help = "Frames:"},
    {"--frames", "N", "render frames 1 to N; %04d in the output's name is the number",
     .set = set_frames},
    {"--clock", "T|FIRST:LAST", "a still's clock, or the range of a sequence's (0:1)",
     .set = set_clock},
    {"--cyclic", NULL, "stop one frame short of the last clock, for a loop", .set = set_cyclic},
    {"--only", "FIRST-LAST", "render only these frames", .set = set_only},
    {"--shard", "K/N", "render the Kth of N equal shares of the frames", .set = set_shard},
    {"--resume", NULL, "skip pictures that are finished and up to date", .set = set_resume},
    {.help = "Golden images:"},
    {"--golden", "FILE", "compare the picture with this one", MEMBER(golden.file)},
    {"--goldens", "DIR", "where test finds its goldens; by default, beside the scenes",
     MEMBER(golden.folder)},
    {"--update", NULL, "rewrite the goldens that fail or are missing", MEMBER(golden.update)},
    {"--tolerance", "T", "forgive T times the usual difference", .set = set_tolerance},
    {"--exact", NULL, "forgive nothing", MEMBER(golden.exact)},
    {"--mask", "FILE", "ignore the places where this PNG is white", MEMBER(golden.mask)},
    {"--report", "DIR", "write index.html and junit.xml there", MEMBER(golden.report)},
    {.help = "The run:"},
    {"--watch", NULL, "render again whenever something that was read is saved", MEMBER(watch)},
    {"--quiet", NULL, "print only what goes wrong", MEMBER(quiet)},
    {"--stats", NULL, "print time and memory by stage, and the device; or --stats=json",
     .set = set_stats},
    {"--help", NULL, "print this", MEMBER(help)},
    {"--version", NULL, "print the version", MEMBER(version)},
};

void options_print_help(FILE *stream) {
    fputs("Usage: rmrender SCENE... [-o FILE] [OPTION]...\n"
          "       rmrender test DIR... [OPTION]...\n"
          "       rmrender compare GOLDEN.png NEW.png [OPTION]...\n"
          "Renders scenes in POV-Ray's language (.rms or .pov), and tests pictures against "
          "goldens.\n",
          stream);
    for (const LongOption *option = LONG_OPTIONS; option < LONG_OPTIONS + COUNT_OF(LONG_OPTIONS);
         option++) {
        if (option->name)
            fprintf(stream, "  %s %-*s%s\n", option->name, 23 - (int)strlen(option->name),
                    option->value ? option->value : "", option->help);
        else
            fprintf(stream, "\n%s\n", option->help);
    }
    fputs("\nPOV-Ray's switches (+W640 +H480 +A +KFF24), Key=value settings and .ini files work "
          "too.\n"
          "See rmrender(1) for the command, and rmrender-scene(5) for the language.\n",
          stream);
}

// Steps *index over a separate value.
static bool read_long_option(Options *options, int *index, Failure *failure) {
    const char *argument = options->arguments[*index],
               *name = strcmp(argument, "-o") == 0 ? "--output" : argument;
    const size_t length = strcspn(name, "=");
    const LongOption *option = LONG_OPTIONS, *end = option + COUNT_OF(LONG_OPTIONS);
    while (option < end && !(option->name && strlen(option->name) == length &&
                             strncmp(option->name, name, length) == 0))
        option++;
    if (option == end)
        return fail(failure, STATUS_USAGE, "unknown option '%s'; see rmrender --help", argument);
    const char *value = name[length] ? name + length + 1 : "on";
    if (option->value && !name[length]) {
        if (++*index == options->argument_count)
            return fail(failure, STATUS_USAGE, "%s needs a value: %s", argument, option->value);
        value = options->arguments[*index];
    }
    void *member = (char *)options + option->member;
    const char *expected = NULL;
    if (option->set)
        expected = option->set(options, value);
    else if (option->value)
        expected = *(*(const char **)member = value) ? NULL : "a name";
    else
        expected = setters_read_flag(value, member) ? NULL : "no value";
    return !expected || fail(failure, STATUS_USAGE, "%s: expected %s, found '%s'", option->name,
                             expected, value);
}

static void add_operand(Options *options, const char *name) {
    if (options->operand_yields)
        options->operands.count = 0;
    options->operand_yields = false;
    LIST_PUSH(options->operands, name);
}

static bool read_arguments(Options *options, Failure *failure) {
    bool only_names = false, read = true;
    for (int i = options->command == COMMAND_RENDER ? 1 : 2; i < options->argument_count && read;
         i++) {
        const char *argument = options->arguments[i];
        const bool is_switch = argument[0] == '+' || argument[0] == '-';
        if (only_names || (!is_switch && (options->command == COMMAND_COMPARE ||
                                          !povray_claims(&options->arena, argument))))
            add_operand(options, argument);
        else if (strcmp(argument, "--") == 0)
            only_names = true;
        else if (strcmp(argument, "-o") == 0 || strncmp(argument, "--", 2) == 0)
            read = read_long_option(options, &i, failure);
        else
            read = povray_read(options, argument, failure);
    }
    for (const char *list = getenv("POVINC"); list && *list;) {
        const int length = (int)strcspn(list, ":");
        if (length)
            add_include_folder(options, arena_format(&options->arena, "%.*s", length, list));
        list += length + (list[length] != 0);
    }
    return read;
}

static void set_defaults(Options *options, int count, char **arguments) {
    const char *first = count > 1 ? arguments[1] : "";
    *options = (Options){
        .command = strcmp(first, "test") == 0      ? COMMAND_TEST
                   : strcmp(first, "compare") == 0 ? COMMAND_COMPARE
                                                   : COMMAND_RENDER,
        .argument_count = count,
        .arguments = arguments,
        .lang = {.quality = 9},
        .render = {800, 600, .depth = 8, .gamma = GAMMA_SRGB, .antialias = true, .contrast = 0.3},
        .region = {0, 0, 1, 1},
        .animation = animation_default(),
        .output.enabled = true,
        .golden.tolerance = 1,
    };
}

// What is wrong with the combination, or null.
static const char *conflict(const Options *options) {
    const GoldenChoice *golden = &options->golden;
    const bool renders = options->command == COMMAND_RENDER, compares = !renders || golden->file;
    if (options->operands.count == 0 && options->command != COMMAND_COMPARE)
        return renders ? "no scene was named; see rmrender --help"
                       : "test needs a folder or a scene";
    if (options->command == COMMAND_COMPARE && options->operands.count != 2)
        return "compare needs two PNG files: the golden, and the new picture";
    if (options->command == COMMAND_COMPARE &&
        (golden->update || options->watch || options->output.name))
        return "compare takes neither --update, --watch nor -o";
    if (!compares && (golden->update || golden->exact || golden->mask || golden->report ||
                      golden->tolerance != 1))
        return "--update, --exact, --tolerance, --mask and --report need --golden, test or compare";
    if (golden->file && (!renders || options->operands.count > 1))
        return "--golden is for one scene; for several, use rmrender test";
    if (options->heightmap && (!renders || options->operands.count > 1))
        return "--export-heightmap is for one scene, and not for test or compare";
    if (golden->folder && options->command != COMMAND_TEST)
        return "--goldens is for rmrender test";
    if (compares && (options->lang.check_only || options->resume))
        return "a comparison needs every picture, so it takes neither --check nor --resume";
    if (options->command == COMMAND_TEST && options->output.name && !options->output.from_povray)
        return "test takes no -o: it writes a picture only where one fails";
    return NULL;
}

// Under the name povray, rmrender begins with the user's own defaults for it, as it does.
static bool read_povray_defaults(Options *options, Failure *failure) {
    const char *path = getenv("POVINI") ? getenv("POVINI") : "povray.ini";
    if (options->argument_count == 0 || strcmp(path_name(options->arguments[0]), "povray") != 0 ||
        !file_stamp(path))
        return true;
    return povray_read(options, path, failure);
}

bool options_read(Options *options, int count, char **arguments, Failure *failure) {
    set_defaults(options, count, arguments);
    if (!read_povray_defaults(options, failure) || !read_arguments(options, failure))
        return false;
    options->lang.check_only |=
        options->heightmap && !options->output.name && !options->golden.file;
    const char *problem = options->help || options->version ? NULL : conflict(options);
    return !problem || fail(failure, STATUS_USAGE, "%s", problem);
}

bool options_read_over(Options *options, const char *ini_file, const Options *given,
                       Failure *failure) {
    set_defaults(options, given->argument_count, given->arguments);
    const bool read =
        povray_read(options,
                    arena_format(&options->arena, "%s%s",
                                 *ini_file == '+' || *ini_file == '-' ? "./" : "", ini_file),
                    failure);
    options->is_silent = true;
    return read && read_arguments(options, failure);
}

void options_free(Options *options) {
    free(options->operands.items);
    free(options->ini_files.items);
    free(options->lang.include_folders.items);
    free(options->lang.writable_folders.items);
    free(options->lang.declarations.items);
    arena_free(&options->arena);
}
