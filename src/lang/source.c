#include "lang/source.h"

#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "lang/lexer.h"
#include "lang/library.h"
#include "lang/report.h"

// Where Debian's and Ubuntu's povray-includes, and POV-Ray's own installer, put them.
static const char *const STOCK_FOLDERS[] = {"/usr/share/povray-3.7/include",
                                            "/usr/local/share/povray-3.7/include"};

enum { MAX_FILE_SIZE = 2000 * 1000 * 1000 }; // flex counts in int

const Source *source_at(const Interpreter *in, Position where) {
    Source *const *sources = in->library->sources.items;
    size_t low = 0, high = in->library->sources.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (sources[middle]->start <= where)
            low = middle;
        else
            high = middle;
    }
    return sources[low];
}

static SceneInput *note_input(Interpreter *in, const char *path, Digest stamp) {
    SceneInput **input = table_record(&in->noted_inputs, path, strlen(path), sizeof(SceneInput *));
    if (!*input) {
        const SceneInput noted = {arena_format(in->scene->arena, "%s", path), .stamp = stamp};
        *input = ARENA_COPY(in->scene->arena, noted);
        LIST_PUSH(in->scene->inputs, *input);
    }
    return *input;
}

// A place where the file is not is an input too: saving it there would change the scene.
static const char *find_in(Interpreter *in, const char *const *folders, size_t count,
                           const char *name) {
    for (size_t i = 0; i < count; i++) {
        const char *path = path_join(&in->arena, folders[i], name);
        const Digest stamp = file_stamp(path);
        const SceneInput *input = note_input(in, path, stamp);
        if (stamp)
            return input->path;
    }
    return NULL;
}

const char *source_find(Interpreter *in, const char *name, Position where) {
    if (in->options->await_file)
        in->options->await_file(in->options->context, name);
    const char *scene_folder = path_folder(&in->arena, in->options->path);
    const char *const near[] = {".", path_folder(&in->arena, source_at(in, where)->name),
                                scene_folder};
    const Names *given = &in->options->include_folders;
    const char *path = find_in(in, near, COUNT_OF(near), name);
    path = path ? path : find_in(in, given->items, given->count, name);
    path = path ? path : find_in(in, STOCK_FOLDERS, COUNT_OF(STOCK_FOLDERS), name);
    source_depend(in, digest_text(path != NULL, name));
    return path;
}

const char *source_require(Interpreter *in, const char *name, Position where) {
    const char *path = source_find(in, name, where);
    if (path) {
        note_input(in, path, 0)->is_read = true;
        return path;
    }
    const bool has_stock = find_in(in, STOCK_FOLDERS, COUNT_OF(STOCK_FOLDERS), "colors.inc");
    report_file_error(in, where, "cannot find '%s'; name its folder with --include-dir%s", name,
                      has_stock ? ""
                                : ", or install povray-includes if it is one of POV-Ray's own");
}

void source_depend(Interpreter *in, Digest content) {
    // A sum over distinct contents, so that it is the same however often, or in what order, a run
    // that recalls things from the library happens to come across them.
    if (table_is_new(&in->noted_contents, &content, sizeof content))
        in->scene->fingerprint += content;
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

static Position next_position(const Library *library) {
    const Source *last = library->sources.count ? LIST_LAST(library->sources) : NULL;
    return last ? last->start + (Position)last->size + 1 : 1;
}

// Takes over the text.
static Source *add_source(Interpreter *in, const char *name, Bytes text, Position where) {
    Library *library = in->library;
    Source *source = ARENA_NEW(&library->arena, Source, 1);
    *source = (Source){.name = arena_format(&library->arena, "%s", name),
                       .text = text.data,
                       .size = text.size,
                       .start = next_position(library),
                       .digest = digest_add(0, text.data, text.size)};
    LIST_PUSH(library->sources, source);
    require_text(in, source, where);
    lexer_run(in, source);
    in->stats->counts[COUNTER_files_scanned]++;
    return source;
}

static Source **known_file(Interpreter *in, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    return table_record(&in->library->sources_by_file, identity, sizeof identity, sizeof(Source *));
}

Source *source_load(Interpreter *in, const char *path, Position where) {
    const Digest stamp = file_stamp(path);
    note_input(in, path, stamp)->is_read = true;
    Source **known = known_file(in, path);
    // The name must match too, since includes are looked for beside it.
    if (!*known || (*known)->stamp != stamp || strcmp((*known)->name, path) != 0) {
        const size_t room = UINT32_MAX - 1 - next_position(in->library);
        Bytes text;
        if (!file_read(path, room < MAX_FILE_SIZE ? room : MAX_FILE_SIZE, &text, in->failure))
            report_file_error(in, where, "%s", in->failure->message);
        *known = add_source(in, path, text, where);
        (*known)->stamp = stamp;
    }
    (*known)->last_run = in->library->run;
    source_depend(in, digest_text((*known)->digest, path_name(path)));
    return *known;
}

Source *source_from_text(Interpreter *in, const char *name, const char *text) {
    const size_t size = strlen(text);
    const Digest key = digest_text(0, text);
    Source **known =
        table_record(&in->library->sources_by_file, &key, sizeof key, sizeof(Source *));
    if (!*known)
        *known = add_source(
            in, name, (Bytes){memcpy(memory_new(size + FILE_PADDING, 1), text, size), size}, 0);
    (*known)->last_run = in->library->run;
    return *known;
}

void source_forget(Interpreter *in, const char *path) {
    *known_file(in, path) = NULL;
    note_input(in, path, 0)->written = true;
}
