// One run of a scene file, from start to finish.
#include "lang/lang.h"

#include "base/path.h"
#include "lang/blocks/blocks.h"
#include "lang/builtins.h"
#include "lang/directives/directives.h"
#include "lang/draft.h"
#include "lang/expander.h"
#include "lang/library.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "lang/symbols.h"
#include "parser.h"

static void begin(Interpreter *in) {
    const LangOptions *options = in->options;
    Scene *scene = in->scene;
    LIST_PUSH(scene->arenas, shared_arena_new());
    in->parts.arena = scene->arena = &scene->arenas.items[0]->arena;
    in->noted_inputs.arena = in->noted_contents.arena = &in->arena;
    LIST_PUSH(in->stack, (Value){0});
    if (in->library->all_symbols.count == 0)
        symbols_init(in);
    builtins_predeclare(in);

    in->settings.native = strcasecmp(path_extension(options->path), ".rms") == 0;
    in->settings.version = options->version > 0  ? options->version
                           : in->settings.native ? 3.7
                                                 : 3.62;
    scene->patterns = ARENA_COPY(scene->arena, ((PatternSettings){2, 10}));
    in->settings.default_texture = texture_initial(in);
    scene->camera = camera_initial(in).camera;
    scene->background.transmit = 1;
    scene->ambient_light = vec3_all(1);
    scene->wavelengths = (Vec3){0.70, 0.52, 0.48};
}

// The last to be entered is read first.
static void enter_files(Interpreter *in) {
    const LangOptions *options = in->options;
    const Source *scene = source_load(in, options->path, 0);
    scope_enter_file(in, scene, 0);
    if (options->header)
        scope_enter_file(in, source_load(in, source_require(in, options->header, scene->start), 0),
                         0);
    const double settings[] = {options->width, options->height, options->quality,
                               in->settings.version, in->settings.native};
    Digest given = DIGEST_ADD(DIGEST_ADD(0, settings), options->time);
    for (size_t i = options->declarations.count; i-- > 0;) {
        const char *text = arena_format(&in->arena, "#declare %s;", options->declarations.items[i]);
        scope_enter_file(in, source_from_text(in, "<command line>", text), 0);
        given = digest_text(given, text);
    }
    source_depend(in, given);
}

static void end(Interpreter *in) {
    if (in->conditionals.count)
        directive_find_end(in, LIST_LAST(in->conditionals).directive);
    directive_close_files(in, true);

    Scene *scene = in->scene;
    const int quality = in->options->quality;
    scene->preview =
        (Preview){.unlit = quality < 2, .no_shadows = quality < 4, .no_areas = quality < 5};
    if (quality < 9)
        scene->fogs.count = 0;
    report_if_undrawable(in, in->settings.camera, 0);
    for (size_t i = 0; i < scene->sky.count; i++)
        report_if_undrawable(in, pigment_unbuilt(scene->sky.layers[i]), 0);
    if (scene->fogs.count)
        report_if_undrawable(in, in->settings.fog_attenuation, 0);
    scene->version = in->settings.version;
    scene->gamma = settings_gamma(in);
}

static bool try_run(Interpreter *in) {
    if (setjmp(in->escape))
        return false;
    begin(in);
    enter_files(in);
    expander_phrase(in, TOKEN_START_SCENE, NULL);
    end(in);
    return true;
}

static void destroy(Interpreter *in) {
    directive_close_files(in, false);
    stack_cut(in, 0);
    while (in->inputs.count)
        scope_leave(in);
    while (in->drafts.count)
        draft_discard(in);
    for (size_t i = 0; i < in->library->all_symbols.count; i++) {
        Symbol *symbol = in->library->all_symbols.items[i];
        value_release(&symbol->global.own);
        symbol->deprecation = NULL;
    }
    for (size_t i = 0; i < in->parsers.count; i++)
        parser_pstate_delete(in->parsers.items[i]);
    void *const lists[] = {in->inputs.items,   in->conditionals.items, in->files.items,
                           in->parsers.items,  in->drafts.items,       in->stack.items,
                           in->recorded.items, in->streams.items,      in->streams_undo.items,
                           in->scratch.items,  in->dependencies.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    table_free(&in->parts);
    table_free(&in->noted_inputs);
    table_free(&in->noted_contents);
    arena_free(&in->arena);
    free(in);
}

bool lang_read(Library *library, const LangOptions *options, Scene *scene, Stats *stats,
               Failure *failure) {
    const double start = stats_now(), terrain_before = stats->seconds[STAGE_terrain];
    *scene = (Scene){0};
    library_begin_run(library);
    Interpreter *in = memory_new(1, sizeof *in);
    *in = (Interpreter){
        .library = library, .options = options, .scene = scene, .stats = stats, .failure = failure};
    const bool succeeded = try_run(in);
    destroy(in);
    stats_charge(stats, STAGE_parse, start + stats->seconds[STAGE_terrain] - terrain_before);
    return succeeded;
}
