#include "cli/setters.h"

#include <ctype.h>
#include <strings.h>

#include "base/path.h"

enum { MAX_FRAME = 100 * 1000 * 1000 };

static bool read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

// Two numbers with one of `separators` between them.
static bool read_pair(const char *text, const char *separators, double *first, double *second) {
    if (!isdigit((unsigned char)text[strspn(text, "+-.")]) || strncasecmp(text, "0x", 2) == 0)
        return false;
    char *end;
    *first = strtod(text, &end);
    return isfinite(*first) && *end && strchr(separators, *end) && read_number(end + 1, second);
}

// A fraction is dropped, since exporters write sizes such as 480.77.
static bool to_integer(double number, int least, int most, int *integer) {
    if (number < least || number >= most + 1.0)
        return false;
    *integer = (int)number;
    return true;
}

static bool read_integer(const char *text, int least, int most, int *integer) {
    double number;
    return read_number(text, &number) && to_integer(number, least, most, integer);
}

static const char *set_number(double *number, const char *value) {
    return read_number(value, number) ? NULL : "a number";
}

static const char *set_amount(double *number, const char *value) {
    return read_number(value, number) && *number >= 0 ? NULL : "a number that is not negative";
}

bool setters_read_flag(const char *text, bool *flag) {
    static const char *const WORDS[] = {"off", "on", "false", "true", "no", "yes"};
    double number;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcasecmp(text, WORDS[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    *flag = read_number(text, &number) && number != 0;
    return read_number(text, &number);
}

static const char *set_flag(bool *flag, const char *value) {
    return setters_read_flag(value, flag) ? NULL : "on or off";
}

const char *require_off(Options *options, const char *value) {
    (void)options;
    bool on;
    return setters_read_flag(value, &on) && !on ? NULL
                                                : "off, since rmrender does not support this";
}

// The scene.

const char *set_input(Options *options, const char *value) {
    if (options->command != COMMAND_RENDER) // a test's .ini may name the scene that it lies beside
        return NULL;
    options->operands.count = 0;
    options->operand_yields = true;
    LIST_PUSH(options->operands, value);
    return *value ? NULL : "a file name";
}

const char *set_header(Options *options, const char *value) {
    options->lang.header = *value ? value : NULL;
    return NULL;
}

const char *add_include_folder(Options *options, const char *value) {
    LIST_PUSH(options->lang.include_folders, value);
    return *value ? NULL : "a folder";
}

const char *add_writable_folder(Options *options, const char *value) {
    LIST_PUSH(options->lang.writable_folders, value);
    return path_is_folder(value) ? NULL : "a folder that exists";
}

const char *add_declaration(Options *options, const char *value) {
    LIST_PUSH(options->lang.declarations, value);
    const char *sign = strchr(value, '=');
    return sign && sign > value && sign[1] ? NULL : "NAME=VALUE";
}

const char *set_version(Options *options, const char *value) {
    return set_amount(&options->lang.version, value);
}

const char *set_quality(Options *options, const char *value) {
    return read_integer(value, 0, 11, &options->lang.quality) ? NULL : "a number from 0 to 11";
}

// The picture.

static const char *set_side(Options *options, int *side, const char *value) {
    options->has_size = true;
    return read_integer(value, 1, IMAGE_MAX_SIDE, side) ? NULL
                                                        : "a number of pixels from 1 to 32768";
}

const char *set_width(Options *options, const char *value) {
    return set_side(options, &options->render.width, value);
}

const char *set_height(Options *options, const char *value) {
    return set_side(options, &options->render.height, value);
}

const char *set_size(Options *options, const char *value) {
    double width, height;
    options->has_size = true;
    return read_pair(value, "xX", &width, &height) &&
                   to_integer(width, 1, IMAGE_MAX_SIDE, &options->render.width) &&
                   to_integer(height, 1, IMAGE_MAX_SIDE, &options->render.height)
               ? NULL
               : "WIDTHxHEIGHT, each from 1 to 32768";
}

const char *set_alpha(Options *options, const char *value) {
    options->has_alpha = true;
    return set_flag(&options->render.alpha, value);
}

const char *set_depth(Options *options, const char *value) {
    int bits;
    if (!read_integer(value, 1, 16, &bits))
        return "8 or 16";
    options->has_depth = true;
    options->render.depth = bits > 8 ? 16 : 8; // the smallest that holds so many
    return NULL;
}

const char *set_file_gamma(Options *options, const char *value) {
    double *gamma = &options->render.gamma;
    *gamma = GAMMA_SRGB;
    return strcasecmp(value, "srgb") == 0 ||
                   (read_number(value, gamma) && *gamma >= 0.01 && *gamma <= 100)
               ? NULL
               : "sRGB, or a number from 0.01 to 100";
}

const char *set_contrast(Options *options, const char *value) {
    return set_amount(&options->render.contrast, value);
}

const char *set_antialias(Options *options, const char *value) {
    return set_flag(&options->render.antialias, value);
}

const char *set_start_column(Options *options, const char *value) {
    return set_amount(&options->region[0], value);
}

const char *set_start_row(Options *options, const char *value) {
    return set_amount(&options->region[1], value);
}

const char *set_end_column(Options *options, const char *value) {
    return set_amount(&options->region[2], value);
}

const char *set_end_row(Options *options, const char *value) {
    return set_amount(&options->region[3], value);
}

// Its file.

const char *set_output(Options *options, const char *value) {
    options->output.name = value;
    options->output.enabled = true;
    options->output.from_povray = false;
    return *value ? NULL : "a file name";
}

const char *set_povray_output(Options *options, const char *value) {
    options->output.name = *value ? value : NULL;
    options->output.from_povray = true;
    return NULL;
}

const char *set_output_enabled(Options *options, const char *value) {
    return set_flag(&options->output.enabled, value);
}

// A letter, and perhaps a depth. C is compressed TGA, and S the system's own format.
const char *set_output_type(Options *options, const char *value) {
    static const char LETTERS[] = "NSPTC";
    static const ImageType TYPES[] = {IMAGE_PNG, IMAGE_PNG, IMAGE_PPM, IMAGE_TGA, IMAGE_TGA};
    const char *letter = *value ? strchr(LETTERS, toupper((unsigned char)*value)) : NULL;
    if (!letter || (value[1] && set_depth(options, value + 1)))
        return "N for PNG, P for PPM or T for TGA, and perhaps a depth";
    options->output.has_type = true;
    options->output.type = TYPES[letter - LETTERS];
    return NULL;
}

// Frames.

const char *set_clock(Options *options, const char *value) {
    Animation *animation = &options->animation;
    animation->has_clock_range =
        read_pair(value, ":", &animation->initial_clock, &animation->final_clock);
    animation->has_clock = !animation->has_clock_range;
    return animation->has_clock_range || read_number(value, &animation->clock)
               ? NULL
               : "a number, or FIRST:LAST";
}

const char *set_frames(Options *options, const char *value) {
    options->animation.initial_frame = 1;
    return read_integer(value, 1, MAX_FRAME, &options->animation.final_frame)
               ? NULL
               : "a number of frames from 1 to 100000000";
}

const char *set_only(Options *options, const char *value) {
    Animation *animation = &options->animation;
    double *first = &animation->subset_start, *last = &animation->subset_end;
    if (read_number(value, first))
        *last = *first;
    else if (!read_pair(value, "-", first, last))
        return "FRAME or FIRST-LAST";
    return *first >= 0 && *first <= *last && *first == trunc(*first) && *last == trunc(*last)
               ? NULL
               : "FRAME or FIRST-LAST, in order";
}

const char *set_shard(Options *options, const char *value) {
    Animation *animation = &options->animation;
    double shard, shards;
    return read_pair(value, "/", &shard, &shards) &&
                   to_integer(shards, 1, MAX_FRAME, &animation->shards) &&
                   to_integer(shard, 1, animation->shards, &animation->shard)
               ? NULL
               : "K/N, with K from 1 to N";
}

const char *set_cyclic(Options *options, const char *value) {
    return set_flag(&options->animation.cyclic, value);
}

const char *set_initial_frame(Options *options, const char *value) {
    return read_integer(value, 0, MAX_FRAME, &options->animation.initial_frame) ? NULL
                                                                                : "a frame number";
}

const char *set_final_frame(Options *options, const char *value) {
    return read_integer(value, -1, MAX_FRAME, &options->animation.final_frame) ? NULL
                                                                               : "a frame number";
}

const char *set_initial_clock(Options *options, const char *value) {
    return set_number(&options->animation.initial_clock, value);
}

const char *set_final_clock(Options *options, const char *value) {
    return set_number(&options->animation.final_clock, value);
}

const char *set_subset_start(Options *options, const char *value) {
    return set_amount(&options->animation.subset_start, value);
}

const char *set_subset_end(Options *options, const char *value) {
    return set_amount(&options->animation.subset_end, value);
}

const char *set_frame_step(Options *options, const char *value) {
    return read_integer(value, 1, MAX_FRAME, &options->animation.step) ? NULL
                                                                       : "a number of frames";
}

// The run.

const char *set_tolerance(Options *options, const char *value) {
    return set_amount(&options->golden.tolerance, value);
}

const char *set_stats(Options *options, const char *value) {
    options->stats = strcmp(value, "json") == 0 ? STATS_JSON : STATS_TEXT;
    return options->stats == STATS_JSON || strcmp(value, "on") == 0 || strcmp(value, "text") == 0
               ? NULL
               : "json or text";
}

const char *set_resume(Options *options, const char *value) {
    return set_flag(&options->resume, value);
}
