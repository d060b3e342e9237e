// A df3 file is three sizes of two bytes each, and then voxels of one, two or four. All are
// big-endian.
#include "lang/blocks/voxels.h"

#include "base/file.h"
#include "base/path.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { HEADER_SIZE = 6, MAX_FILE_SIZE = 1 << 30 };

static uint32_t big_endian(const char *bytes, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[i];
    return number;
}

// Null if the file's length does not fit its sizes.
static const Voxels *decode(Arena *arena, Bytes file) {
    if (file.size <= HEADER_SIZE)
        return NULL;
    Voxels voxels = {.digest = digest_add(0, file.data, file.size)};
    size_t count = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        voxels.sizes[axis] = (int)big_endian(file.data + 2 * axis, 2);
        count *= (size_t)voxels.sizes[axis];
    }
    const size_t rest = file.size - HEADER_SIZE;
    if (rest != count && rest != 2 * count && rest != 4 * count)
        return NULL;
    const size_t width = rest == count ? 1 : rest == 2 * count ? 2 : 4;
    const double greatest = (double)((1ULL << 8 * width) - 1);
    float *values = ARENA_NEW(arena, float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(big_endian(file.data + HEADER_SIZE + i * width, width) / greatest);
    voxels.values = values;
    return ARENA_COPY(arena, voxels);
}

static const Voxels *load(Interpreter *in, const char *path, Position where) {
    const Digest key = digest_text(file_stamp(path), "df3");
    const Voxels *voxels = library_recall(in, key);
    if (voxels)
        return voxels;
    Bytes file;
    if (!file_read(path, MAX_FILE_SIZE, &file, in->failure))
        report_file_error(in, where, "%s", in->failure->message);
    voxels = decode(in->scene->arena, file);
    free(file.data);
    if (!voxels)
        report_file_error(in, where, "%s is not a df3 file: its length does not fit its sizes",
                          path);
    library_keep(in, key, voxels);
    return voxels;
}

const Voxels *voxels_read(Items *items) {
    Interpreter *in = items->in;
    const Position where = items_where(items);
    const char *name = items_string(items)->text;
    if (!*path_extension(name) && !source_find(in, name, where))
        name = arena_format(&in->arena, "%s.df3", name);
    const Voxels *voxels = load(in, source_require(in, name, where), where);
    source_depend(in, digest_text(voxels->digest, name));
    return voxels;
}
