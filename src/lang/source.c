#include "lang/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "lang/lexer.h"
#include "lang/report.h"

// Where Debian's and Ubuntu's povray-includes, and POV-Ray's own installer, put them.
static const char *const STOCK_FOLDERS[] = {"/usr/share/povray-3.7/include",
                                            "/usr/local/share/povray-3.7/include"};

enum { MAX_FILE_SIZE = 2000 * 1000 * 1000 }; // flex counts in int

const Source *source_at(const Interpreter *in, Position where) {
    size_t low = 0, high = in->sources.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (in->sources.items[middle]->start <= where)
            low = middle;
        else
            high = middle;
    }
    return in->sources.items[low];
}

static const char *find_in(Interpreter *in, const char *const *folders, size_t count,
                           const char *name) {
    for (size_t i = 0; i < count; i++) {
        const char *path = path_join(&in->arena, folders[i], name);
        struct stat status;
        if (stat(path, &status) == 0 && !S_ISDIR(status.st_mode))
            return path;
    }
    return NULL;
}

const char *source_find(Interpreter *in, const char *name, Position where) {
    const char *const near[] = {".", path_folder(&in->arena, source_at(in, where)->name),
                                path_folder(&in->arena, in->options->path)};
    const Names *given = &in->options->include_folders;
    const char *path = find_in(in, near, COUNT_OF(near), name);
    path = path ? path : find_in(in, given->items, given->count, name);
    return path ? path : find_in(in, STOCK_FOLDERS, COUNT_OF(STOCK_FOLDERS), name);
}

const char *source_require(Interpreter *in, const char *name, Position where) {
    const char *path = source_find(in, name, where);
    if (path)
        return path;
    const bool has_stock = find_in(in, STOCK_FOLDERS, COUNT_OF(STOCK_FOLDERS), "colors.inc");
    report_file_error(in, where, "cannot find '%s'; %s", name,
                      has_stock ? "name its folder with --include-dir"
                                : "name its folder with --include-dir, or install povray-includes "
                                  "if it is one of POV-Ray's own");
}

static Source *add_source(Interpreter *in, const char *name) {
    Source *source = ARENA_NEW(&in->arena, Source, 1);
    const Source *last = in->sources.count ? LIST_LAST(in->sources) : NULL;
    *source = (Source){.name = name, .start = last ? last->start + (Position)last->size + 1 : 1};
    LIST_PUSH(in->sources, source);
    return source;
}

// Reads to the end rather than to the size that fstat gives, so that a pipe works too.
static int read_text(FILE *file, Source *source) {
    struct stat status;
    const size_t limit =
        UINT32_MAX - source->start > MAX_FILE_SIZE ? MAX_FILE_SIZE : UINT32_MAX - source->start - 1;
    size_t room = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size + 1 : 1;
    for (; room <= limit; room = 2 * room + 4096) {
        source->text = memory_resize(source->text, room + LEXER_PADDING, 1);
        source->size += fread(source->text + source->size, 1, room - source->size, file);
        memset(source->text + source->size, 0, LEXER_PADDING);
        if (source->size < room)
            return ferror(file) ? errno : 0;
    }
    return EFBIG;
}

static Source **cached(Interpreter *in, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    return table_record(&in->sources_by_file, identity, sizeof identity, sizeof(Source *));
}

static void require_text(Interpreter *in, const Source *source, Position where) {
    if (strncmp(source->text, "\xFF\xFE", 2) == 0 || strncmp(source->text, "\xFE\xFF", 2) == 0)
        report_error(in, where, "'%s' is saved as UTF-16; save it as UTF-8", source->name);
    if (memchr(source->text, 0, source->size < 1024 ? source->size : 1024))
        report_error(
            in, where,
            "'%s' holds zero bytes: it is a picture or other binary file, or text saved as UTF-16",
            source->name);
}

Source *source_load(Interpreter *in, const char *path, Position where) {
    Source **known = cached(in, path);
    if (*known)
        return *known;
    FILE *file = fopen(path, "rb");
    if (!file)
        report_file_error(in, where, "cannot read '%s': %s", path, strerror(errno));
    Source *source = add_source(in, path);
    const int error = read_text(file, source);
    fclose(file);
    if (error)
        report_file_error(in, where, "cannot read '%s': %s", path, strerror(error));
    require_text(in, source, where);
    lexer_run(in, source);
    *known = source;
    return source;
}

Source *source_from_text(Interpreter *in, const char *name, const char *text) {
    Source *source = add_source(in, name);
    source->size = strlen(text);
    source->text = memcpy(memory_new(source->size + LEXER_PADDING, 1), text, source->size);
    lexer_run(in, source);
    return source;
}

void source_forget(Interpreter *in, const char *path) {
    *cached(in, path) = NULL;
}
