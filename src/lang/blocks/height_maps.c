#include "lang/blocks/height_maps.h"

#include "base/file.h"
#include "lang/blocks/pictures.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { MAX_POINTS = 4097 * 4097 };

// In 65,536ths.
static double pixel_height(const Image *image, int x, int y, double gamma) {
    const double first = image_sample(image, x, y, 0);
    if (image->indexed)
        return 256 * 255 * first;
    const double red = gamma_decode(gamma, first);
    if (image->channels < 3)
        return UINT16_MAX * red;
    const double green = gamma_decode(gamma, image_sample(image, x, y, 1));
    if (image->depth != 16) // red and green are the high and low bytes
        return 255 * (256 * red + green);
    return UINT16_MAX *
           color_gray((Vec3){red, green, gamma_decode(gamma, image_sample(image, x, y, 2))});
}

// `values` are in the scene's arena.
static const Heights *new_heights(Interpreter *in, int columns, int rows, const float *values) {
    const size_t count = (size_t)columns * (size_t)rows;
    Heights heights = {
        columns, rows, values, {1, 0}, digest_add((Digest)columns, values, count * sizeof *values)};
    for (size_t i = 0; i < count; i++)
        heights.span =
            (Range){lesser(heights.span.low, values[i]), greater(heights.span.high, values[i])};
    return ARENA_COPY(in->scene->arena, heights);
}

static const Heights *keep_heights(Interpreter *in, Digest key, const Heights *heights) {
    library_keep(in, key, heights);
    in->stats->counts[COUNTER_shapes_read]++;
    return heights;
}

static const Heights *picture_heights(Interpreter *in, const PictureSource *source) {
    const Digest key = digest_number(digest_text(source->digest, "heights"), source->gamma);
    const Heights *kept = library_recall(in, key);
    if (kept)
        return kept;
    const Image *image = &source->file->image;
    float *values = ARENA_NEW(in->scene->arena, float, (size_t)image->width *(size_t)image->height),
          *next = values;
    for (int y = image->height; y-- > 0;) // the picture's top is the far side
        for (int x = 0; x < image->width; x++)
            *next++ =
                (float)(clamp(pixel_height(image, x, y, source->gamma), 0, UINT16_MAX) / 65536);
    return keep_heights(in, key, new_heights(in, image->width, image->height, values));
}

const Heights *height_map_of_picture(Items *items) {
    const Position where = items_where(items);
    const PictureSource source = picture_source_read(items, MAX_POINTS);
    if (source.file->image.width < 2 || source.file->image.height < 2)
        report_error(items->in, where, "a %s needs a picture of at least 2 x 2 pixels",
                     items->block->keyword == KW_height_field ? "height_field" : "terrain");
    return picture_heights(items->in, &source);
}

// With no columns given, it is square.
static const Heights *load_raw(Interpreter *in, const char *path, size_t columns, size_t rows,
                               Position where) {
    Bytes file;
    if (!file_read(path, 2 * (size_t)MAX_POINTS, &file, in->failure))
        report_file_error(in, where, "%s", in->failure->message);
    const bool is_square = columns == 0;
    if (is_square)
        columns = rows = (size_t)sqrt((double)file.size / 2);
    if (columns < 2 || file.size != 2 * columns * rows) {
        free(file.data);
        if (is_square)
            report_file_error(in, where,
                              "'%s' has %zu bytes, which is no square of 16-bit heights; give its "
                              "columns and rows",
                              path, file.size);
        report_file_error(in, where, "'%s' has %zu bytes, but %zu x %zu heights take %zu", path,
                          file.size, columns, rows, 2 * columns * rows);
    }
    float *values = ARENA_NEW(in->scene->arena, float, columns *rows);
    const uint8_t *next = (const uint8_t *)file.data;
    for (size_t z = rows; z-- > 0;)
        for (size_t x = 0; x < columns; x++, next += 2)
            values[z * columns + x] = (float)(next[0] | next[1] << 8) / 65536;
    free(file.data);
    return new_heights(in, (int)columns, (int)rows, values);
}

static const Heights *read_raw(Items *items) {
    Interpreter *in = items->in;
    const Position where = items_where(items);
    const char *name = items_string(items)->text, *path = source_require(in, name, where);
    const size_t columns =
        items_at(items, VALUE_FLOAT) ? items_integer(items, 2, IMAGE_MAX_SIDE) : 0;
    const size_t rows = columns ? items_integer(items, 2, IMAGE_MAX_SIDE) : 0;
    const Digest key =
        digest_join(digest_join(digest_text(file_stamp(path), "raw"), columns), rows);
    const Heights *heights = library_recall(in, key);
    if (!heights)
        heights = keep_heights(in, key, load_raw(in, path, columns, rows, where));
    source_depend(in, digest_text(heights->digest, name));
    return heights;
}

static const Heights *read_array(Items *items) {
    Interpreter *in = items->in;
    const Position where = items_where(items);
    const Array *array = items_take(items, "an array")->array;
    const size_t rows = array->sizes[0], columns = array->dimensions == 2 ? array->sizes[1] : 0;
    if (rows < 2 || columns < 2 || rows > IMAGE_MAX_SIDE || columns > IMAGE_MAX_SIDE)
        report_error(in, where, "an array of heights needs two dimensions, each from 2 to %d",
                     IMAGE_MAX_SIDE);
    float *values = ARENA_NEW(in->scene->arena, float, array->count);
    for (size_t i = 0; i < array->count; i++) {
        const Value *element = &array->elements[i];
        if (element->kind != VALUE_FLOAT || !(element->terms[0] >= 0 && element->terms[0] <= 1))
            report_error(in, where, "the array's element [%zu][%zu] is not a height from 0 to 1",
                         i / columns, i % columns);
        values[(rows - 1 - i / columns) * columns + i % columns] = (float)element->terms[0];
    }
    return new_heights(in, (int)columns, (int)rows, values);
}

const Heights *height_map_read(Items *items) {
    if (items_accept(items, KW_raw))
        return read_raw(items);
    return items_at(items, VALUE_ARRAY) ? read_array(items) : height_map_of_picture(items);
}
