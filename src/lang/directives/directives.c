// The table of directives, and those too small for a file of their own.
#include "lang/directives/directives.h"

#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/expander.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "lang/symbols.h"
#include "parser.h"

static void drop_top(Interpreter *in) {
    stack_cut(in, in->stack.count - 1);
}

static void directive_include(Interpreter *in, Token *token) {
    const Value *name = expander_value(in, NULL);
    const char *path = source_require(in, items_as_string(in, name)->text, name->where);
    const Source *source = source_load(in, path, name->where);
    drop_top(in);
    scope_enter_file(in, source, token->where);
}

static void directive_version(Interpreter *in, Token *token) {
    const double version = items_as_float(in, expander_value(in, NULL));
    drop_top(in);
    if (version > 3.7 + EPSILON)
        report_warning(in, token->where, "rmrender reads version 3.7 of the language, not %g",
                       version);
    in->settings.version = version;
    if (!in->settings.has_noise_generator)
        in->scene->patterns->noise_generator = version < 3.5 ? 1 : 2;
}

static void directive_default(Interpreter *in, Token *token) {

    const size_t slot = in->stack.count;
    expander_block(in, token);
    Items items = items_of(in, &in->stack.items[slot]);
    defaults_read(&items);
    stack_cut(in, slot);
}

static void directive_message(Interpreter *in, Token *token) {
    const String *text = items_as_string(in, expander_value(in, NULL));
    int size = (int)text->size;
    while (size > 0 && text->text[size - 1] == '\n')
        size--;
    if (token->keyword == KW_error)
        report_error(in, token->where, "%.*s", size, text->text);
    if (token->keyword == KW_warning)
        report_warning(in, token->where, "%.*s", size, text->text);
    else
        fwrite(text->text, 1, text->size, in->options->log);
    drop_top(in);
}

// Early versions wrote two of the global settings this way. Both limit only traced rays.
static void directive_ray_limit(Interpreter *in, Token *token) {
    (void)token;
    items_as_float(in, expander_value(in, NULL));
    drop_top(in);
}

static Directive *const DIRECTIVES[KW_COUNT] = {
    [KW_break] = directive_break,
    [KW_case] = directive_case,
    [KW_debug] = directive_message,
    [KW_declare] = directive_declare,
    [KW_default] = directive_default,
    [KW_else] = directive_else,
    [KW_elseif] = directive_else,
    [KW_end] = directive_end,
    [KW_error] = directive_message,
    [KW_fclose] = directive_fclose,
    [KW_fopen] = directive_fopen,
    [KW_for] = directive_for,
    [KW_if] = directive_if,
    [KW_ifdef] = directive_if,
    [KW_ifndef] = directive_if,
    [KW_include] = directive_include,
    [KW_local] = directive_declare,
    [KW_macro] = directive_macro,
    [KW_max_intersections] = directive_ray_limit,
    [KW_max_trace_level] = directive_ray_limit,
    [KW_range] = directive_case,
    [KW_read] = directive_read,
    [KW_render] = directive_message,
    [KW_statistics] = directive_message,
    [KW_switch] = directive_switch,
    [KW_undef] = directive_undef,
    [KW_version] = directive_version,
    [KW_warning] = directive_message,
    [KW_while] = directive_while,
    [KW_write] = directive_write,
};

static _Noreturn void reject(Interpreter *in, const Token *token) {
    if (token->kind == TOKEN_HASH && token[1].kind != TOKEN_NAME)
        report_error(in, token->where, "expected a directive after '#'");
    const char *names[KW_COUNT];
    size_t count = 0;
    for (Keyword keyword = 0; keyword < KW_COUNT; keyword++)
        if (DIRECTIVES[keyword])
            names[count++] = keyword_name(keyword);
    const char *word =
        token->kind == TOKEN_HASH ? token[1].symbol->name : keyword_name(token->keyword);
    report_error(in, token[token->kind == TOKEN_HASH].where, "'#%s' is not a directive%s", word,
                 symbols_suggest_among(in, word, names, count));
}

void directive_run(Interpreter *in, Token *token) {
    machine_spoil(in);
    if (!DIRECTIVES[token->keyword])
        reject(in, token);
    DIRECTIVES[token->keyword](in, token);
}
