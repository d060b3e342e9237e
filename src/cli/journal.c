#include "cli/journal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/path.h"

static const char FILE_NAME[] = ".rmrender-done";

static Digest line_for(const char *path, Digest fingerprint, Bytes picture) {
    return digest_add(digest_text(fingerprint, path_name(path)), picture.data, picture.size);
}

static void load(Journal *journal, const char *folder) {
    journal_free(journal);
    journal->lines.arena = &journal->arena;
    journal->folder = arena_format(&journal->arena, "%s", folder);
    Bytes text;
    Failure missing;
    if (!file_read(path_join(&journal->arena, folder, FILE_NAME), SIZE_MAX / 4, &text, &missing))
        return;
    for (char *next = text.data; next < text.data + text.size; next++) {
        const Digest line = strtoull(next, &next, 16);
        table_intern(&journal->lines, &line, sizeof line);
    }
    free(text.data);
}

bool journal_has(Journal *journal, const char *path, Digest fingerprint) {
    Bytes picture;
    Failure missing;
    if (!file_read(path, SIZE_MAX / 4, &picture, &missing))
        return false;
    const Digest line = line_for(path, fingerprint, picture);
    free(picture.data);
    Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    if (!journal->folder || strcmp(journal->folder, folder) != 0)
        load(journal, folder);
    arena_free(&arena);
    return table_find(&journal->lines, &line, sizeof line, 0) != NULL;
}

void journal_free(Journal *journal) {
    table_free(&journal->lines);
    arena_free(&journal->arena);
    journal->folder = NULL;
}

bool journal_add(const char *path, Digest fingerprint, Bytes picture, Failure *failure) {
    Arena arena = {0};
    const char *name = path_join(&arena, path_folder(&arena, path), FILE_NAME);
    FILE *file = fopen(name, "a");
    if (file)
        fprintf(file, "%016" PRIx64 "\n", line_for(path, fingerprint, picture));
    const bool added = (file && fclose(file) == 0) ||
                       fail(failure, STATUS_FILE, "cannot write '%s': %s", name, strerror(errno));
    arena_free(&arena);
    return added;
}
