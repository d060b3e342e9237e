// #fopen, #read, #write and #fclose.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "lang/directives/directives.h"
#include "lang/expander.h"
#include "lang/items.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "parser.h"

typedef struct TextFile {
    const char *path;
    Position where;
    FILE *stream;      // while it is open for writing
    const Token *next; // while it is open for reading
} TextFile;

static bool lies_within(Interpreter *in, const char *path, const char *folder) {
    const char *root = path_resolve(&in->arena, folder);
    const size_t size = root ? strlen(root) - (root[1] == 0) : 0;
    return root && strncmp(path, root, size) == 0 && path[size] == '/' &&
           !strstr(path + size, "/.");
}

// A scene may be a stranger's, so it gets to write only where its user would expect it to.
static const char *refusal_to_write(Interpreter *in, const char *path) {
    struct stat status;
    const bool exists = lstat(path, &status) == 0;
    const char *resolved = path_resolve(&in->arena, exists ? path : path_folder(&in->arena, path));
    if (!resolved)
        return strerror(errno);
    if (!exists)
        resolved = path_join(&in->arena, resolved, path_name(path));
    if (exists &&
        (stat(resolved, &status) != 0 || !S_ISREG(status.st_mode) || (status.st_mode & 0111)))
        return "it is executable, or not a plain file";
    if (path_same_file(path, in->options->path))
        return "it is the scene itself";
    const char *output_folder = in->options->output_folder;
    bool allowed = lies_within(in, resolved, ".") ||
                   (output_folder && lies_within(in, resolved, output_folder));
    for (size_t i = 0; i < in->options->writable_folders.count; i++)
        allowed = allowed || lies_within(in, resolved, in->options->writable_folders.items[i]);
    return allowed ? NULL
                   : "it is hidden, or outside the working and output folders (see --allow-write)";
}

static void open_for_writing(Interpreter *in, TextFile *file, bool append) {
    const char *refusal = refusal_to_write(in, file->path);
    file->stream = refusal ? NULL : fopen(file->path, append ? "ab" : "wb");
    if (!file->stream)
        report_file_error(in, file->where, "cannot write '%s': %s", file->path,
                          refusal ? refusal : strerror(errno));
    LIST_PUSH(in->files, file);
    source_forget(in, file->path);
}

void directive_fopen(Interpreter *in, Token *token) {
    (void)token;
    Symbol *symbol = input_expect(in, TOKEN_NAME, "a name for the file")->symbol;
    const Value *name = expander_value(in, NULL);
    TextFile *file = ARENA_NEW(&in->arena, TextFile, 1);
    file->path = arena_format(&in->arena, "%s", items_as_string(in, name)->text);
    file->where = name->where;
    stack_cut(in, in->stack.count - 1);

    const Token *mode = input_expect(in, TOKEN_KEYWORD, "read, write or append");
    if (mode->keyword == KW_read)
        file->next =
            source_load(in, source_require(in, file->path, file->where), file->where)->tokens;
    else if (mode->keyword == KW_write || mode->keyword == KW_append)
        open_for_writing(in, file, mode->keyword == KW_append);
    else
        report_error(in, mode->where, "expected read, write or append, found %s",
                     report_token(in, mode));
    value_release(&symbol->global.own);
    symbol->global.own = (Value){.kind = VALUE_FILE, .file = file};
}

static void close_stream(Interpreter *in, TextFile *file, bool report) {
    if (!file->stream)
        return;
    const bool written = !ferror(file->stream);
    const bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (report && !(written && closed))
        report_file_error(in, file->where, "cannot write '%s': %s", file->path, strerror(errno));
    source_forget(in, file->path);
}

void directive_close_files(Interpreter *in, bool report) {
    for (size_t i = 0; i < in->files.count; i++)
        close_stream(in, in->files.items[i], report);
}

// Reading a file to its end closes it, and scenes close it again all the same.
void directive_fclose(Interpreter *in, Token *token) {
    (void)token;
    Value *handle = scope_find(input_expect(in, TOKEN_NAME, "a file's name")->symbol);
    if (handle && handle->kind == VALUE_FILE) {
        close_stream(in, handle->file, true);
        value_release(handle);
    }
}

static Value *read_handle(Interpreter *in, bool writing) {
    const Token *name = input_expect(in, TOKEN_NAME, "a file's name");
    Value *handle = scope_find(name->symbol);
    if (!handle || handle->kind != VALUE_FILE ||
        (writing ? !handle->file->stream : !handle->file->next))
        report_error(in, name->where, "'%s' is not a file that is open for %s", name->symbol->name,
                     writing ? "writing" : "reading");
    return handle;
}

static bool accept_data(TextFile *file, int kind) {
    const bool fits = file->next->kind == kind;
    file->next += fits;
    return fits;
}

static double read_number(Interpreter *in, TextFile *file) {
    const bool negative = !accept_data(file, TOKEN_PLUS) && accept_data(file, TOKEN_MINUS);
    const Token *token = file->next;
    if (!accept_data(file, TOKEN_NUMBER))
        report_error(in, token->where, "expected a number, a vector or a string, found %s",
                     report_token(in, token));
    return negative ? -token->number : token->number;
}

static Value read_datum(Interpreter *in, TextFile *file) {
    const Token *token = file->next;
    if (accept_data(file, TOKEN_STRING))
        return value_string(token->string->text, token->string->size);
    if (accept_data(file, TOKEN_VECTOR))
        return value_from_terms(token->terms, 3);
    if (!accept_data(file, TOKEN_LESS))
        return value_float(read_number(in, file));
    double terms[MAX_TERMS];
    int size = 0;
    do {
        if (size == MAX_TERMS)
            report_error(in, token->where, "a vector has at most %d terms", MAX_TERMS);
        terms[size++] = read_number(in, file);
        accept_data(file, TOKEN_COMMA);
    } while (!accept_data(file, TOKEN_GREATER));
    return value_from_terms(terms, size);
}

void directive_read(Interpreter *in, Token *token) {
    input_expect(in, TOKEN_OPEN_PAREN, "'('");
    Value *handle = read_handle(in, false);
    TextFile *file = handle->file;
    bool ended = false;
    while (input_accept(in, TOKEN_COMMA), !input_accept(in, TOKEN_CLOSE_PAREN)) {
        const size_t height = in->stack.count;
        Value *slot = directive_read_target(in, false);
        ended = file->next->kind == TOKEN_END;
        if (!ended) {
            stack_replace(in, height + 1, read_datum(in, file), token->where);
            stack_store(in, slot);
            ended = !accept_data(file, TOKEN_COMMA) && file->next->kind == TOKEN_END;
        }
        stack_cut(in, height);
    }
    if (ended)
        value_release(handle);
}

typedef struct {
    Keyword keyword;
    int bytes;
    bool is_signed, big_endian;
} WordFormat;

static const WordFormat WORD_FORMATS[] = {
    {KW_uint8, 1, false, true},     {KW_sint8, 1, true, true},     {KW_uint16be, 2, false, true},
    {KW_uint16le, 2, false, false}, {KW_sint16be, 2, true, true},  {KW_sint16le, 2, true, false},
    {KW_sint32be, 4, true, true},   {KW_sint32le, 4, true, false},
};

static void write_word(FILE *stream, const WordFormat *format, double number) {
    const double span = ldexp(1, 8 * format->bytes), least = format->is_signed ? -span / 2 : 0;
    const uint64_t word = (uint64_t)(int64_t)clamp(floor(number + 0.5), least, least + span - 1);
    for (int i = 0; i < format->bytes; i++)
        fputc((uint8_t)(word >> 8 * (format->big_endian ? format->bytes - 1 - i : i)), stream);
}

static void write_item(FILE *stream, Items *items) {
    const WordFormat *format = NULL;
    for (size_t i = 0; i < COUNT_OF(WORD_FORMATS) && !format; i++)
        format = items_accept(items, WORD_FORMATS[i].keyword) ? &WORD_FORMATS[i] : NULL;
    const Value *value = items_take(items, "a float, a vector or a string");
    if (value->kind == VALUE_STRING && !format) {
        fwrite(value->string->text, 1, value->string->size, stream);
        return;
    }
    if (!value_is_numeric(value))
        items_mismatch(items->in, value,
                       format ? "a float or a vector" : "a float, a vector or a string");
    for (int i = 0; i < value->size; i++) {
        if (format)
            write_word(stream, format, value->terms[i]);
        else
            fprintf(stream, "%s%g", value->size == 1 ? "" : i == 0 ? "<" : ",", value->terms[i]);
    }
    if (!format && value->size > 1)
        fputs("> ", stream);
}

void directive_write(Interpreter *in, Token *token) {
    Token *opener = input_expect(in, TOKEN_OPEN_PAREN, "'('");
    const TextFile *file = read_handle(in, true)->file;
    const size_t count = expander_phrase(in, TOKEN_START_ARGUMENTS, opener);
    if (!file->stream)
        report_error(in, token->where, "the file was closed while this #write was being read");
    const Value head = {.kind = VALUE_KEYWORD, .keyword = KW_write, .where = token->where};
    for (Items items = items_on_top(in, &head, count); !items_done(&items);)
        write_item(file->stream, &items);
    stack_cut(in, in->stack.count - count);
}
