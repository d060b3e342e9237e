#include "cli/takes.h"

#include <unistd.h>

#include "base/path.h"
#include "base/table.h"
#include "golden/check.h"

static const char *const EXTENSIONS[] = {
    [IMAGE_PNG] = ".png", [IMAGE_PPM] = ".ppm", [IMAGE_TGA] = ".tga"};

const char *take_name(const Take *take, Naming naming, int frame, Arena *arena) {
    if (naming.rule == NAMING_PATTERN)
        return animation_name(&take->animation, arena, naming.name, frame);
    if (naming.rule == NAMING_POVRAY)
        return animation_number(&take->animation, arena, naming.name, frame);
    if (naming.rule == NAMING_TEST && !animation_is_still(&take->animation))
        return arena_format(arena, "%s_%04d.png", path_stem(arena, naming.name), frame);
    return naming.name;
}

static void follow_golden(Take *take, Arena *arena) {
    const char *path = take_name(take, take->golden, take->frames.first, arena);
    Image golden;
    Failure unreadable; // the comparison will say so
    if (!path || !check_read_picture(&golden, path, true, &unreadable))
        return;
    RenderOptions *render = &take->render;
    if (!take->options->has_size && golden.width <= IMAGE_MAX_SIDE &&
        golden.height <= IMAGE_MAX_SIDE) {
        render->width = golden.width;
        render->height = golden.height;
    }
    render->alpha = take->options->has_alpha ? render->alpha : golden.channels % 2 == 0;
    render->depth = take->options->has_depth ? render->depth : golden.depth;
}

// A start below 1, or an end of 1 or less, is a fraction of the picture. Pixels count from 1.
static int region_edge(double given, int side, bool is_end) {
    return (int)lesser(given < 1 || (is_end && given == 1) ? given * side : given - !is_end, side);
}

bool take_settle(Take *take, Arena *arena, Failure *failure) {
    const Options *options = take->options;
    if (!animation_frames(&take->animation, &take->frames, failure))
        return false;
    RenderOptions *render = &take->render;
    *render = options->render;
    follow_golden(take, arena);
    render->region = (Region){region_edge(options->region[0], render->width, false),
                              region_edge(options->region[1], render->height, false),
                              region_edge(options->region[2], render->width, true),
                              region_edge(options->region[3], render->height, true)};
    if (render->region.left >= render->region.right || render->region.top >= render->region.bottom)
        return fail(failure, STATUS_USAGE,
                    "the region between the start and end columns and rows is empty");
    render->alpha &= take->format.type != IMAGE_PPM;
    render->timed = options->stats != STATS_NONE;
    take->format.alpha = render->alpha;
    take->format.gamma = render->gamma;

    const char *path = take->lang.path;
    take->lang = options->lang;
    take->lang.path = path;
    take->lang.width = render->width;
    take->lang.height = render->height;
    return true;
}

// As POV-Ray does, this supplies a missing extension and looks along the library path. It also
// looks beside the .ini files, one of which probably named the scene.
static const char *find_scene(const Options *options, const char *name, Arena *arena) {
    static const char *const ENDINGS[] = {"", ".pov", ".rms"};
    const Names *inis = &options->ini_files, *folders = &options->lang.include_folders;
    for (size_t place = 0; place <= inis->count + folders->count; place++) {
        const char *folder = place == 0             ? "."
                             : place <= inis->count ? path_folder(arena, inis->items[place - 1])
                                                    : folders->items[place - 1 - inis->count];
        for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
            const char *path =
                arena_format(arena, "%s%s", path_join(arena, folder, name), ENDINGS[i]);
            if (file_stamp(path))
                return path;
        }
    }
    return name;
}

static bool names_folder(const char *name) {
    return !*path_name(name) || path_is_folder(name);
}

static bool choose_output(Take *take, Arena *arena, Failure *failure) {
    const Options *options = take->options;
    const OutputChoice *choice = &options->output;
    const char *name = choice->name ? choice->name : ".", *extension = path_extension(name);
    bool fits = false;
    take->format.type = choice->type;
    for (ImageType type = 0; type < COUNT_OF(EXTENSIONS); type++)
        if (strcasecmp(extension, EXTENSIONS[type]) == 0 &&
            (!choice->has_type || !choice->from_povray || type == choice->type)) {
            take->format.type = type;
            fits = true;
        }
    const char *own = EXTENSIONS[take->format.type];
    if (!choice->enabled || options->lang.check_only || (options->golden.file && !choice->name))
        take->output = (Naming){NAMING_NONE, NULL};
    else if (names_folder(name))
        take->output =
            (Naming){NAMING_POVRAY,
                     path_join(arena, name,
                               arena_format(arena, "%s%s",
                                            path_stem(arena, path_name(take->lang.path)), own))};
    else if (output_is_stdout(choice) || path_is_special(name))
        take->output = (Naming){NAMING_FIXED, name};
    else if (fits || choice->from_povray || !*extension)
        take->output =
            (Naming){NAMING_PATTERN, fits ? name : arena_format(arena, "%s%s", name, own)};
    else
        return fail(failure, STATUS_USAGE, "rmrender writes .png, .ppm and .tga files, not '%s'",
                    extension);

    if (take_streams(take) && isatty(STDOUT_FILENO))
        return fail(failure, STATUS_USAGE,
                    "standard output is a terminal; send it to a file or a pipe");
    if (take->output.rule == NAMING_FIXED && options->resume)
        return fail(failure, STATUS_USAGE, "--resume needs files to write to, not a stream");
    return true;
}

static bool choose_heightmap(Take *take, Failure *failure) {
    const char *name = take->options->heightmap;
    if (!name)
        return true;
    take->heightmap = (Naming){path_is_special(name) ? NAMING_FIXED : NAMING_PATTERN, name};
    return take->heightmap.rule == NAMING_FIXED ||
           strcasecmp(path_extension(name), EXTENSIONS[IMAGE_PNG]) == 0 ||
           fail(failure, STATUS_USAGE, "--export-heightmap writes a .png file, not '%s'", name);
}

static bool plan_scene(Takes *takes, const Options *options, const char *name, Table *outputs,
                       Failure *failure) {
    Arena *arena = &takes->arena;
    Take take = {.options = options,
                 .animation = options->animation,
                 .lang.path = find_scene(options, name, arena)};
    if (options->golden.file)
        take.golden = (Naming){NAMING_PATTERN, options->golden.file};
    if (!choose_output(&take, arena, failure) || !choose_heightmap(&take, failure) ||
        !take_settle(&take, arena, failure))
        return false;
    if (take.output.rule > NAMING_FIXED &&
        !table_is_new(outputs, take.output.name, strlen(take.output.name)))
        return fail(
            failure, STATUS_USAGE, "two scenes would both be written to '%s'%s", take.output.name,
            take.output.rule == NAMING_PATTERN ? "; for several scenes, give -o a folder" : "");
    LIST_PUSH(takes->list, take);
    return true;
}

bool takes_plan(Takes *takes, const Options *options, Failure *failure) {
    *takes = (Takes){0};
    Table outputs = {.arena = &takes->arena};
    bool planned = true;
    for (size_t i = 0; i < options->operands.count && planned; i++) {
        const char *operand = options->operands.items[i];
        planned = options->command == COMMAND_TEST
                      ? suite_plan(takes, options, operand, failure)
                      : plan_scene(takes, options, operand, &outputs, failure);
    }
    table_free(&outputs);
    for (size_t i = 0; i < takes->list.count; i++)
        takes->frame_count += (size_t)takes->list.items[i].frames.count;

    return planned;
}

void takes_free(Takes *takes) {
    for (size_t i = 0; i < takes->own_options.count; i++)
        options_free(takes->own_options.items[i]);
    free(takes->own_options.items);
    free(takes->list.items);

    arena_free(&takes->arena);
}
