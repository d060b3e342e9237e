// Where a picture's pixels come from: a file, or a function.
#include "base/parallel.h"
#include "base/path.h"
#include "lang/blocks/blocks.h"
#include "lang/blocks/pictures.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { MAX_PIXELS = 1 << 29, MAX_FUNCTION_PIXELS = 1 << 26, BATCH = 256 };

static Digest image_digest(const Image *image, const ImageNotes *notes) {
    const double facts[] = {image->width,   image->channels,      image->depth,
                            image->indexed, notes->premultiplied, notes->gamma};
    return digest_add(DIGEST_ADD(DIGEST_ADD(0, facts), notes->palette), image->samples,
                      (size_t)image->height * image_row_size(image));
}

static PictureSource load_file(Interpreter *in, const char *path, Position where) {
    const Digest key = digest_text(file_stamp(path), "picture");
    const PictureSource *kept = library_recall(in, key);
    if (kept)
        return *kept;
    Arena *arena = in->scene->arena;
    Image *image = ARENA_NEW(arena, Image, 1);
    ImageNotes *notes = ARENA_NEW(arena, ImageNotes, 1);
    const PngReading reading = {MAX_PIXELS, .indices = true, .arena = arena, .notes = notes};
    if (!image_read_png(image, path, reading, in->failure))
        report_file_error(in, where, "%s", in->failure->message);
    const PictureSource source = {image, .notes = notes, .digest = image_digest(image, notes),
                                  .premultiplied = notes->premultiplied};
    library_keep(in, key, ARENA_COPY(arena, source));
    return source;
}

static PictureSource read_file(Items *items) {
    Interpreter *in = items->in;
    items_accept(items, KW_png);
    const Position where = items_where(items);
    const char *name = items_string(items)->text;
    if (!*path_extension(name) && !source_find(in, name, where))
        name = arena_format(&in->arena, "%s.png", name);
    const PictureSource source = load_file(in, source_require(in, name, where), where);
    source_depend(in, digest_text(source.digest, name));
    return source;
}

typedef struct {
    const Function *function;
    Image *image, *filters;
} Painting;

static Vec3 pixel_point(const Image *image, int x, int y) {
    return (Vec3){x / greater(image->width - 1, 1), y / greater(image->height - 1, 1), 0};
}

static void paint_values(void *context, size_t y) {
    const Painting *painting = context;
    const Image *image = painting->image;
    uint16_t *row = (uint16_t *)image->samples + y * (size_t)image->width;
    for (int first = 0; first < image->width; first += BATCH) {
        Vec3 points[BATCH];
        double values[BATCH];
        int count = 0;
        for (; count < BATCH && first + count < image->width; count++)
            points[count] = pixel_point(image, first + count, (int)y);
        function_values(painting->function, points, (size_t)count, values);
        for (int i = 0; i < count; i++)
            row[first + i] = (uint16_t)(clamp(values[i], 0, 1) * 65535);
    }
}

static void paint_colors(void *context, size_t y) {
    const Painting *painting = context;
    const Image *image = painting->image;
    for (int x = 0; x < image->width; x++) {
        const Vec3 point = pixel_point(image, x, (int)y);
        double terms[MAX_TERMS];
        function_evaluate(painting->function, (double[]){point.x, point.y, point.z}, terms);
        const size_t pixel = y * (size_t)image->width + (size_t)x;
        ((Texel *)image->samples)[pixel] =
            (Texel){(float)terms[0], (float)terms[1], (float)terms[2], (float)(1 - terms[4])};
        if (terms[3] != 0)
            ((float *)painting->filters->samples)[pixel] = (float)terms[3];
    }
}

static Image *new_image(Arena *arena, int width, int height, int channels, int depth) {
    Image *image = ARENA_NEW(arena, Image, 1);
    *image = (Image){width, height, channels, depth, .indexed = false};
    image->samples = arena_new(arena, (size_t)height, image_row_size(image));
    return image;
}

static bool is_all_zero(const Image *image) {
    const size_t size = (size_t)image->height * image_row_size(image);
    return image->samples[0] == 0 && memcmp(image->samples, image->samples + 1, size - 1) == 0;
}

static PictureSource paint(Interpreter *in, const Function *function, int width, int height) {
    const Digest key = digest_join(digest_join(function_digest(function), width), height);
    const PictureSource *kept = library_recall(in, key);
    if (kept)
        return *kept;
    Arena *arena = in->scene->arena;
    Painting painting = {.function = function};
    if (function->terms == 1) {
        painting.image = new_image(arena, width, height, 1, 16);
        parallel_for((size_t)height, paint_values, &painting);
    } else {
        painting.image = new_image(arena, width, height, 4, 32);
        painting.filters = new_image(arena, width, height, 1, 32);
        parallel_for((size_t)height, paint_colors, &painting);
        if (is_all_zero(painting.filters))
            painting.filters = NULL;
    }
    const PictureSource source = {painting.image, painting.filters, .digest = key};
    library_keep(in, key, ARENA_COPY(arena, source));
    return source;
}

static PictureSource read_function(Items *items) {
    const Position where = items_where(items);
    const int width = items_integer(items, 1, IMAGE_MAX_SIDE),
              height = items_integer(items, 1, IMAGE_MAX_SIDE);
    if (width * height > MAX_FUNCTION_PIXELS)
        report_error(items->in, where, "%d x %d is more than the limit of %d pixels", width, height,
                     MAX_FUNCTION_PIXELS);
    const Function *function = items_declared(items, KW_function);
    if (!function)
        items_mismatch(items->in, items_take(items, "a function"), "a function");
    if (function->unbuilt.feature)
        report_unbuilt(items->in, function->unbuilt, where);
    if (function->terms != 1 && function->kind != FUNCTION_PIGMENT)
        report_error(items->in, where, "a picture's function must give a float, or be a pigment");
    return paint(items->in, function, width, height);
}

PictureSource picture_source_read(Items *items) {
    PictureSource source = items_at(items, VALUE_FLOAT) ? read_function(items) : read_file(items);
    for (;;)
        if (items_accept(items, KW_gamma))
            source.gamma = settings_read_gamma(items);
        else if (items_accept(items, KW_premultiplied))
            source.premultiplied = items_flag(items);
        else
            return source;
}
