#include "cli/povray.h"

#include <ctype.h>
#include <strings.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/setters.h"

enum { MAX_INI_DEPTH = 16, MAX_INI_SIZE = 16 * 1024 * 1024 };

// One option, as a setting or a switch or both. A null setter means that it is accepted and can
// change nothing here: it concerns the display, a ray tracer's inner workings, or its console.
typedef struct {
    const char *key, *letters;
    Setter *set;
    Setter *sign;  // a switch whose + or - means on or off; `set` then takes what follows, if any
    bool has_name; // what follows the switch may begin with a letter
} Setting;

static const char *ignored(Options *options, const char *value);
static const char *never_run(Options *options, const char *value);

static const Setting SETTINGS[] = {
    {"Input_File_Name", "I", set_input, .has_name = true},
    {"Include_Header", "HI", set_header, .has_name = true},
    {"Library_Path", "L", add_include_folder, .has_name = true},
    {"Declare", .set = add_declaration},
    {"Version", "MV", .set = set_version},
    {"Quality", "Q", .set = set_quality},

    {"Width", "W", .set = set_width},
    {"Height", "H", .set = set_height},
    {"Start_Column", "SC", .set = set_start_column},
    {"Start_Row", "SR", .set = set_start_row},
    {"End_Column", "EC", .set = set_end_column},
    {"End_Row", "ER", .set = set_end_row},
    {NULL, "S", .set = set_start_row},
    {NULL, "E", .set = set_end_row},
    {"Antialias", "A", set_contrast, .sign = set_antialias},
    {"Antialias_Threshold", .set = set_contrast},

    {"Output_File_Name", "O", set_povray_output, .has_name = true},
    {"Output_to_File", "F", set_output_type, set_output_enabled, true},
    {"Output_File_Type", .set = set_output_type},
    {"Output_Alpha", "UA", .sign = set_alpha},
    {"Bits_Per_Color", .set = set_depth},
    {"Bits_Per_Colour", .set = set_depth},
    {"File_Gamma", .set = set_file_gamma},
    {"Continue_Trace", "C", .sign = set_resume},

    {"Clock", "K", .set = set_clock},
    {"Initial_Frame", "KFI", .set = set_initial_frame},
    {"Final_Frame", "KFF", .set = set_final_frame},
    {"Initial_Clock", "KI", .set = set_initial_clock},
    {"Final_Clock", "KF", .set = set_final_clock},
    {"Cyclic_Animation", "KC", .sign = set_cyclic},
    {"Subset_Start_Frame", "SF", .set = set_subset_start},
    {"Subset_End_Frame", "EF", .set = set_subset_end},
    {"Frame_Step", "STP", .set = set_frame_step},

    {"Field_Render", "UF", .sign = require_off},
    {"Grayscale_Output", .set = require_off},
    {"Real_Time_Raytracing", "RTR", .sign = require_off},

    {"Pre_Scene_Command", .set = never_run},
    {"Pre_Frame_Command", .set = never_run},
    {"Post_Scene_Command", .set = never_run},
    {"Post_Frame_Command", .set = never_run},
    {"User_Abort_Command", .set = never_run},
    {"Fatal_Error_Command", .set = never_run},

    {"Dither", "TH", .sign = ignored, .has_name = true},
    {"Create_Ini", "GI", ignored, .has_name = true},
    {"All_File", "GA", ignored, .has_name = true},
    {"Debug_File", "GD", ignored, .has_name = true},
    {"Fatal_File", "GF", ignored, .has_name = true},
    {"Render_File", "GR", ignored, .has_name = true},
    {"Statistic_File", "GS", ignored, .has_name = true},
    {"Warning_File", "GW", ignored, .has_name = true},
    {"Radiosity_File_Name", "RF", .has_name = true},
    {"Display", "D", .has_name = true},
};

// Each word of these is accepted, with any value, and can change nothing here.
static const char IDLE_KEYS[] =
    "All_Console Antialias_Depth Antialias_Gamma Append_File Bounding "
    "Bounding_Method Bounding_Threshold BSP_BaseAccessCost BSP_ChildAccessCost BSP_IsectCost "
    "BSP_MaxDepth BSP_MissChance Buffer_Output Buffer_Size Compression Create_Continue_Trace_Log "
    "Debug_Console Display_Gamma Dither_Method Draw_Vistas Fatal_Console Fatal_Error_Return "
    "High_Reproducibility Jitter Jitter_Amount Light_Buffer Max_Image_Buffer_Memory Odd_Field "
    "Palette Pause_When_Done Post_Frame_Return Post_Scene_Return Pre_Frame_Return Pre_Scene_Return "
    "Preview_End_Size Preview_Start_Size Radiosity Radiosity_From_File Radiosity_To_File "
    "Radiosity_Vain_Pretrace Remove_Bounds Render_Block_Size Render_Block_Step Render_Console "
    "Render_Pattern Sampling_Method Split_Unions Statistic_Console Test_Abort Test_Abort_Count "
    "User_Abort_Return Verbose Video_Mode Vista_Buffer Warning_Console Warning_Level Work_Threads";
static const char IDLE_SWITCHES[] =
    "AG AM B BM BS CC EP GP HR J MB MI P QR R RP RS RVP SP SU UD UL UO UR UV V WL WT X";

// These two answer with a warning, where other setters would answer with an error.
static const char IGNORED[] = "is ignored",
                  NEVER_RUN[] = "is ignored: rmrender never runs commands";

static const char *ignored(Options *options, const char *value) {
    return *value && require_off(options, value) ? IGNORED : NULL;
}

static const char *never_run(Options *options, const char *value) {
    (void)options;
    return *value ? NEVER_RUN : NULL;
}

typedef struct {
    Options *options;
    const char *file; // null on the command line
    size_t line, depth;
    Failure *failure;
} Reader;

static const char *place_of(const Reader *reader) {
    return reader->file
               ? arena_format(&reader->options->arena, "%s:%zu: ", reader->file, reader->line)
               : "";
}

// Without the spaces and the quotes around it.
static const char *bare(Arena *arena, const char *text, size_t size) {
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    const bool quoted = size >= 2 && (*text == '"' || *text == '\'') && text[size - 1] == *text;
    return arena_format(arena, "%.*s", (int)size - 2 * quoted, text + quoted);
}

static bool has_word(const char *list, const char *word, size_t size) {
    for (; *list; list += strspn(list, " ")) {
        const size_t length = strcspn(list, " ");
        if (length == size && strncasecmp(list, word, size) == 0)
            return true;
        list += length;
    }
    return false;
}

static bool apply(const Reader *reader, Setter *set, const char *name, const char *value) {
    const char *answer = set ? set(reader->options, value) : NULL;
    if (answer != IGNORED && answer != NEVER_RUN)
        return !answer || fail(reader->failure, STATUS_USAGE, "%s%s: expected %s, found '%s'",
                               place_of(reader), name, answer, value);
    if (!reader->options->is_silent)
        fprintf(stderr, "rmrender: warning: %s%s %s\n", place_of(reader), name, answer);
    return true;
}

static bool unknown(const Reader *reader, const char *name) {
    return fail(reader->failure, STATUS_USAGE, "%sunknown option '%s'; see rmrender(1)",
                place_of(reader), name);
}

static bool read_setting(const Reader *reader, const char *text) {
    Arena *arena = &reader->options->arena;
    const char *sign = strchr(text, '='), *key = bare(arena, text, (size_t)(sign - text));
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++)
        if (setting->key && strcasecmp(key, setting->key) == 0)
            return apply(reader, setting->sign ? setting->sign : setting->set, key,
                         bare(arena, sign + 1, strlen(sign + 1)));
    return has_word(IDLE_KEYS, key, strlen(key)) || unknown(reader, key);
}

static bool is_plain_number(const char *text) {
    return text[strspn(text, "0123456789.+-")] == 0;
}

static bool read_switch(const Reader *reader, const char *text) {
    size_t letters = 0;
    while (isalpha((unsigned char)text[1 + letters]))
        letters++;
    if (has_word(IDLE_SWITCHES, text + 1, letters) && is_plain_number(text + 1 + letters))
        return true;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++) {
        const size_t length = setting->letters ? strlen(setting->letters) : 0;
        if (length == 0 || strncasecmp(text + 1, setting->letters, length) != 0 ||
            (letters > length && !setting->has_name))
            continue;
        const char *value =
            bare(&reader->options->arena, text + 1 + length, strlen(text + 1 + length));
        const bool is_display = !setting->set && !setting->sign && length == 1;
        if ((is_display && strlen(value) > 2) ||
            (!setting->set && !setting->has_name && !is_plain_number(value)))
            break;
        if (setting->sign && !apply(reader, setting->sign, text, *text == '+' ? "on" : "off"))
            return false;
        return (setting->sign && !*value) || apply(reader, setting->set, text, value);
    }
    return unknown(reader, text);
}

// Parts NAME[SECTION]. A name without an extension may lack its ".ini".
static const char *ini_path(Arena *arena, const char *text, const char **section) {
    const char *bracket = strrchr(text, '[');
    const bool has_section = bracket && text[strlen(text) - 1] == ']';
    *section = has_section ? bare(arena, bracket + 1, strlen(bracket) - 2) : NULL;
    const char *path = bare(arena, text, has_section ? (size_t)(bracket - text) : strlen(text));
    const char *completed = arena_format(arena, "%s.ini", path);
    return !*path_extension(path) && (has_section || (!file_stamp(path) && file_stamp(completed)))
               ? completed
               : path;
}

static bool is_ini(Arena *arena, const char *text) {
    const char *section;
    return strcasecmp(path_extension(ini_path(arena, text, &section)), ".ini") == 0;
}

static size_t key_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static bool starts_setting(const char *text) {
    const size_t length = key_length(text);
    return length > 0 && text[length + strspn(text + length, " \t")] == '=';
}

// A file that exists is a file, whatever its name looks like.
static bool is_setting(const char *text) {
    return starts_setting(text) && !file_stamp(text);
}

bool povray_claims(Arena *arena, const char *argument) {
    return is_setting(argument) || is_ini(arena, argument);
}

static bool read_ini(const Reader *outer, const char *text);

static bool read_option(const Reader *reader, const char *text) {
    if (*text == '+' || *text == '-')
        return read_switch(reader, text);
    if (is_setting(text))
        return read_setting(reader, text);
    Arena *arena = &reader->options->arena;
    if (is_ini(arena, text))
        return read_ini(reader, text);
    const char *scene = bare(arena, text, strlen(text));
    return *path_extension(scene) || file_stamp(scene)
               ? apply(reader, set_input, "the scene", scene)
               : unknown(reader, text);
}

static bool is_known_setting(const char *text) {
    const size_t length = key_length(text);
    bool known = has_word(IDLE_KEYS, text, length);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        known |= SETTINGS[i].key && has_word(SETTINGS[i].key, text, length);
    return known && starts_setting(text);
}

// A line may hold several options, and a ';' begins a comment. A switch ends at a space. A
// setting's value may have spaces in it, so it goes on to the next option; a command takes the
// whole line.
static size_t option_length(const char *text) {
    const size_t key = starts_setting(text) ? key_length(text) : 0;
    if (key > 8 && strncasecmp(text + key - 8, "_Command", 8) == 0)
        return strlen(text);
    const size_t value = key ? strcspn(text, "=") + 1 : 0;
    size_t length = value + (key ? strspn(text + value, " \t") : 0);
    for (bool quoted = false; text[length]; length++) {
        const char *next = text + length + 1;
        quoted ^= text[length] == '"' || (!key && (text[length] == '[' || text[length] == ']'));
        const bool option_follows =
            ((*next == '+' || *next == '-') && isalpha((unsigned char)next[1])) ||
            is_known_setting(next);
        if (!quoted && (text[length] == ';' ||
                        (isspace((unsigned char)text[length]) && (!key || option_follows))))
            break;
    }
    return length;
}

static bool read_line(const Reader *reader, const char *text) {
    for (size_t length; *(text += strspn(text, " \t\x1A")) && *text != ';'; text += length) {
        length = (size_t)greater((double)option_length(text), 1);
        if (!read_option(reader, arena_format(&reader->options->arena, "%.*s", (int)length, text)))
            return false;
    }
    return true;
}

// Lines before the first section are always read.
static bool read_lines(Reader *reader, char *text, const char *section) {
    bool reading = true, found = !section;
    for (char *line = text + text_mark_size(text), *next; *line; line = next) {
        next = line + strcspn(line, "\r\n");
        const size_t ending = strncmp(next, "\r\n", 2) == 0 ? 2 : *next != 0;
        *next = 0;
        next += ending;
        reader->line++;
        line += strspn(line, " \t");
        if (*line == '[') {
            reading = section &&
                      strcasecmp(bare(&reader->options->arena, line + 1, strcspn(line + 1, "]")),
                                 section) == 0;
            found |= reading;
        } else if (reading && !read_line(reader, line)) {
            return false;
        }
    }
    return found ||
           fail(reader->failure, STATUS_USAGE, "'%s' has no section [%s]", reader->file, section);
}

static bool read_ini(const Reader *outer, const char *text) {
    Options *options = outer->options;
    const char *section, *path = ini_path(&options->arena, text, &section);
    if (outer->file && !file_stamp(path))
        path = path_join(&options->arena, path_folder(&options->arena, outer->file), path);
    if (outer->depth == MAX_INI_DEPTH)
        return fail(outer->failure, STATUS_USAGE, "%s.ini files are nested more than %d deep",
                    place_of(outer), MAX_INI_DEPTH);
    LIST_PUSH(options->ini_files, path);
    Bytes bytes;
    if (!file_read(path, MAX_INI_SIZE, &bytes, outer->failure))
        return false;
    Reader reader = {options, path, 0, outer->depth + 1, outer->failure};
    const bool read =
        strlen(bytes.data) == bytes.size
            ? read_lines(&reader, bytes.data, section)
            : fail(outer->failure, STATUS_USAGE,
                   "'%s' holds zero bytes; if it is saved as UTF-16, save it as UTF-8", path);
    free(bytes.data);
    return read;
}

bool povray_read(Options *options, const char *argument, Failure *failure) {
    return read_option(&(Reader){.options = options, .failure = failure}, argument);
}
