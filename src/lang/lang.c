// One run of a scene file, from start to finish.
#include "lang/lang.h"

#include <string.h>

#include "base/path.h"
#include "lang/blocks/blocks.h"
#include "lang/builtins.h"
#include "lang/directives/directives.h"
#include "lang/draft.h"
#include "lang/expander.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "lang/symbols.h"
#include "parser.h"

static void begin(Interpreter *in) {
    in->symbols.arena = in->sources_by_file.arena = in->warned.arena = &in->arena;
    in->parts.arena = &in->scene->arena;
    LIST_PUSH(in->stack, (Value){0});
    symbols_init(in);
    builtins_predeclare(in);

    in->settings.native = strcasecmp(path_extension(in->options->path), ".rms") == 0;
    in->settings.version = in->settings.native ? 3.7 : 3.62;
    in->settings.default_texture = texture_initial(in);
    in->scene->camera = camera_initial(in).camera;
    in->scene->background.transmit = 1;
    in->scene->ambient_light = vec3_all(1);
}

static void end(Interpreter *in) {
    if (in->conditionals.count)
        directive_find_end(in, LIST_LAST(in->conditionals).directive);
    directive_close_files(in, true);

    Scene *scene = in->scene;
    report_if_undrawable(in, in->settings.camera, 0);
    for (size_t i = 0; i < scene->sky.count; i++)
        report_if_undrawable(in, pigment_unbuilt(scene->sky.layers[i]), 0);
    if (scene->fogs.count)
        report_if_undrawable(in, in->settings.fog_attenuation, 0);
    scene->version = in->settings.version;
    scene->gamma = settings_gamma(in);
}

static void run(Interpreter *in) {
    begin(in);
    scope_enter_file(in, source_load(in, in->options->path, 0), 0);
    const Names *declarations = &in->options->declarations;
    for (size_t i = declarations->count; i-- > 0;) { // the last to be entered is read first
        const char *text = arena_format(&in->arena, "#declare %s;", declarations->items[i]);
        scope_enter_file(in, source_from_text(in, "<command line>", text), 0);
    }
    expander_phrase(in, TOKEN_START_SCENE, NULL);
    end(in);
}

static bool try_run(Interpreter *in) {
    if (setjmp(in->escape))
        return false;
    run(in);
    return true;
}

static void destroy(Interpreter *in) {
    directive_close_files(in, false);
    stack_cut(in, 0);
    while (in->inputs.count)
        scope_leave(in);
    while (in->drafts.count)
        draft_discard(in);
    for (size_t i = 0; i < in->all_symbols.count; i++)
        value_release(&in->all_symbols.items[i]->global.own);
    for (size_t i = 0; i < in->parsers.count; i++)
        parser_pstate_delete(in->parsers.items[i]);
    for (size_t i = 0; i < in->sources.count; i++) {
        free(in->sources.items[i]->text);
        free(in->sources.items[i]->tokens);
    }
    void *const lists[] = {in->all_symbols.items,  in->sources.items,      in->inputs.items,
                           in->conditionals.items, in->files.items,        in->parsers.items,
                           in->drafts.items,       in->stack.items,        in->recorded.items,
                           in->streams.items,      in->streams_undo.items, in->scratch.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    table_free(&in->parts);
    table_free(&in->warned);
    table_free(&in->symbols);
    table_free(&in->sources_by_file);
    arena_free(&in->arena);
    free(in);
}

bool lang_read(const LangOptions *options, Scene *scene, Failure *failure) {
    *scene = (Scene){0};
    Interpreter *in = memory_new(1, sizeof *in);
    in->options = options;
    in->scene = scene;
    in->failure = failure;
    const bool succeeded = try_run(in);
    destroy(in);
    return succeeded;
}
