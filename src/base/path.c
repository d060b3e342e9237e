#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    const int length = (int)(path_name(path) - path);
    return length ? arena_format(arena, "%.*s", length > 1 ? length - 1 : 1, path) : ".";
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_stem(Arena *arena, const char *path) {
    return arena_format(arena, "%.*s", (int)(strlen(path) - strlen(path_extension(path))), path);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || strcmp(folder, ".") == 0)
        return arena_format(arena, "%s", name);
    return arena_format(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

const char *path_resolve(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_format(arena, "%s", resolved) : NULL;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool path_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
