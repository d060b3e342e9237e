#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

FILE *bytes_open(Bytes *bytes) {
    FILE *stream = open_memstream(&bytes->data, &bytes->size);
    if (!stream)
        memory_exhausted();
    return stream;
}

void bytes_close(FILE *stream) {
    if (ferror(stream) || fclose(stream) != 0)
        memory_exhausted();
}

// Returns an errno value, or 0.
static int read_stream(FILE *file, size_t max_size, Bytes *bytes) {
    struct stat status;
    size_t room = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size + 1 : 1;
    for (; room <= max_size; room = 2 * room + 4096) {
        bytes->data = memory_resize(bytes->data, room + FILE_PADDING, 1);
        bytes->size += fread(bytes->data + bytes->size, 1, room - bytes->size, file);
        memset(bytes->data + bytes->size, 0, FILE_PADDING);
        if (ferror(file) || feof(file))
            return ferror(file) ? errno : 0;
    }
    return EFBIG;
}

bool file_read(const char *path, size_t max_size, Bytes *bytes, Failure *failure) {
    *bytes = (Bytes){0};
    FILE *file = fopen(path, "rb");
    const int error = file ? read_stream(file, max_size, bytes) : errno;
    if (file)
        fclose(file);
    if (file && !error)
        return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return fail(failure, STATUS_FILE, "cannot read '%s': %s", path, strerror(error));
}

bool file_hold_signals(bool hold) {
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &signals, &before);
    return sigismember(&before, SIGINT);
}

// These three return an errno value, or 0.

static int make_folders(Arena *arena, const char *folder) {
    if (path_is_folder(folder) || strcmp(folder, ".") == 0)
        return 0;
    const int error = make_folders(arena, path_folder(arena, folder));
    return error || mkdir(folder, 0777) == 0 || errno == EEXIST ? error : errno;
}

static int write_stream(const char *path, const char *mode, Bytes bytes) {
    FILE *file = fopen(path, mode);
    if (!file)
        return errno;
    const int error = fwrite(bytes.data, 1, bytes.size, file) == bytes.size ? 0 : errno;
    return fclose(file) == 0 || error ? error : errno;
}

// The temporary file lies beside the target, because rename() does not cross file systems. Its name
// is random, because machines that share a folder do not share process numbers.
static int replace(Arena *arena, const char *path, Bytes bytes) {
    const char *resolved = path_resolve(arena, path), *target = resolved ? resolved : path;
    const char *folder = path_folder(arena, target);
    unsigned long long tag = 0;
    int error = getentropy(&tag, sizeof tag) == 0 ? make_folders(arena, folder) : errno;
    if (error)
        return error;
    const char *temporary =
        path_join(arena, folder, arena_format(arena, ".rmrender-%llx.tmp", tag));
    const bool held = file_hold_signals(true);
    error = write_stream(temporary, "wbx", bytes);
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    file_hold_signals(held);
    return error;
}

bool file_write(const char *path, Bytes bytes, Failure *failure) {
    Arena arena = {0};
    const int error =
        path_is_special(path) ? write_stream(path, "wb", bytes) : replace(&arena, path, bytes);
    arena_free(&arena);
    return !error || fail(failure, STATUS_FILE, "cannot write '%s': %s", path, strerror(error));
}

Digest file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return 0;
    const int64_t facts[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                             status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return DIGEST_ADD(0, facts) | 1;
}
