#include "lang/report.h"
#include "lang/library.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"
#include "lang/source.h"
#include "parser.h"

enum {
    CONTEXT = 100,  // bytes shown each side of the place: exporters write very long lines
    CHAIN_ENDS = 6, // calls shown at each end of a long chain
};

static size_t token_length(const Source *source, Position where) {
    size_t low = 0, high = source->token_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (source->tokens[middle].where == where)
            return source->tokens[middle].length;
        if (source->tokens[middle].where < where)
            low = middle + 1;
        else
            high = middle;
    }
    return 1;
}

static void print_excerpt(FILE *out, size_t number, const char *line, const char *place,
                          size_t length) {
    const char *from = place - line > CONTEXT ? place - CONTEXT : line, *to = place;
    while (from < place && text_is_continuation(*from))
        from++;
    while (*to && *to != '\n' && *to != '\r' && (to - place < CONTEXT || text_is_continuation(*to)))
        to++;
    fprintf(out, "%5zu | ", number);
    text_print_plain(out, from, (size_t)(to - from));
    fprintf(out, "\n%*s | ", snprintf(NULL, 0, "%5zu", number), "");
    for (const char *c = from; c < place; c++)
        if (!text_is_continuation(*c))
            fputc(*c == '\t' ? '\t' : ' ', out);
    fputc('^', out);
    for (const char *c = place + 1; c < place + length && c < to; c++)
        if (!text_is_continuation(*c))
            fputc('~', out);
    fputc('\n', out);
}

static void print_message(const Interpreter *in, FILE *out, Position where, const char *label,
                          const char *message) {
    if (where == 0) {
        fprintf(out, "rmrender: %s: %s\n", label, message);
        return;
    }
    const Source *source = source_at(in, where);
    const char *place = source->text + (where - source->start),
               *line = source->text + text_mark_size(source->text);
    size_t number = 1;
    for (const char *c = line; c < place; c++)
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            number++;
            line = c + 1;
        }
    fprintf(out, "%s:%zu:%zu: %s: ", source->name, number,
            text_length(line, (size_t)(place - line)) + 1, label);
    text_print_plain(out, message, strlen(message));
    fputc('\n', out);
    print_excerpt(out, number, line, place, token_length(source, where));
}

static void print_chain(Interpreter *in, FILE *out) {
    for (size_t i = in->inputs.count; i-- > 1;) {
        const Input *input = &in->inputs.items[i];
        if (i > CHAIN_ENDS && in->inputs.count - i > CHAIN_ENDS) {
            fprintf(out, "(%zu more calls and includes)\n", i - CHAIN_ENDS);
            i = CHAIN_ENDS + 1;
        } else if (input->macro) {
            print_message(in, out, input->caller, "note",
                          arena_format(&in->arena, "in the macro '%s', called here",
                                       input->macro->symbol->name));
        } else if (input->caller) {
            print_message(in, out, input->caller, "note", "in the file included here");
        }
    }
}

static _Noreturn void escape(Interpreter *in, Status status, Position where, const char *message,
                             Position used) {
    Failure *failure = in->failure;
    *failure = (Failure){.status = status, .located = true};
    FILE *out = fmemopen(failure->message, sizeof failure->message - 1, "w");
    if (out) {
        print_message(in, out, where, "error", message);
        if (used && used != where)
            print_message(in, out, used, "note", "needed here");
        print_chain(in, out);
        fclose(out);
    }
    longjmp(in->escape, 1);
}

#define FORMAT_INTO(message)                                \
    char message[1024];                                     \
    va_list arguments;                                      \
    va_start(arguments, format);                            \
    vsnprintf(message, sizeof(message), format, arguments); \
    va_end(arguments)

void report_error(Interpreter *in, Position where, const char *format, ...) {
    FORMAT_INTO(message);
    escape(in, STATUS_SCENE, where, message, 0);
}

void report_file_error(Interpreter *in, Position where, const char *format, ...) {
    FORMAT_INTO(message);
    escape(in, STATUS_FILE, where, message, 0);
}

static bool is_first(Interpreter *in, Position where, const char *message) {
    const Digest key = digest_text(digest_text(where, in->options->path), message);
    return table_is_new(&in->library->warned, &key, sizeof key);
}

void report_warning(Interpreter *in, Position where, const char *format, ...) {
    FORMAT_INTO(message);
    if (!is_first(in, where, message))
        return;
    print_message(in, in->options->log, where, "warning", message);
    print_chain(in, in->options->log);
}

static const char *unsupported(Interpreter *in, Unbuilt mark) {
    return arena_format(&in->arena, "rmrender does not support %s yet", mark.feature);
}

void report_unbuilt(Interpreter *in, Unbuilt mark, Position used) {
    escape(in, STATUS_SCENE, (Position)mark.where, unsupported(in, mark), used);
}

void report_if_undrawable(Interpreter *in, Unbuilt mark, Position used) {
    if (!mark.feature)
        return;
    if (!in->options->check_only)
        report_unbuilt(in, mark, used);
    if (is_first(in, 0, mark.feature))
        report_warning(in, (Position)mark.where, "%s", unsupported(in, mark));
}

const char *report_token(Interpreter *in, const Token *token) {
    if (token->kind == TOKEN_END)
        return "the end of the file";
    const Source *source = source_at(in, token->where);
    return arena_format(&in->arena, "'%.*s'", token->length < 40 ? token->length : 40,
                        source->text + (token->where - source->start));
}
