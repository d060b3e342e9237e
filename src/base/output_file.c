#include "base/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

static bool cannot_write(const OutputFile *file, Failure *failure) {
    return fail(failure, STATUS_FILE, "cannot write '%s': %s", file->path, strerror(errno));
}

// Beside the target, because rename() does not cross file systems. The name is random because
// machines that share a folder do not share process numbers.
static FILE *open_temporary(OutputFile *file) {
    unsigned long long tag;
    if (getentropy(&tag, sizeof tag) != 0)
        return NULL;
    const int folder_length = (int)(path_name(file->target) - file->target);
    snprintf(file->temporary, sizeof file->temporary, "%.*s.rmrender-%llx.tmp", folder_length,
             file->target, tag);
    return fopen(file->temporary, "wbx");
}

bool output_file_open(OutputFile *file, const char *path, Failure *failure) {
    *file = (OutputFile){.path = path};
    if (!realpath(path, file->target))
        snprintf(file->target, sizeof file->target, "%s", path);
    struct stat status;
    const bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    file->stream = special ? fopen(path, "wb") : open_temporary(file);
    return file->stream || cannot_write(file, failure);
}

bool output_file_commit(OutputFile *file, Failure *failure) {
    const bool written = !ferror(file->stream);
    const bool closed = fclose(file->stream) == 0;
    if (written && closed && (!file->temporary[0] || rename(file->temporary, file->target) == 0))
        return true;
    cannot_write(file, failure);
    unlink(file->temporary);
    return false;
}

void output_file_discard(OutputFile *file) {
    fclose(file->stream);
    unlink(file->temporary);
}
