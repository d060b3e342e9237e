// Where a picture's pixels come from: a file, or a function.
#include "base/parallel.h"
#include "base/path.h"
#include "lang/blocks/blocks.h"
#include "lang/blocks/pictures.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/source.h"

enum { MAX_FUNCTION_PIXELS = 1 << 26, BATCH = 256 };

// A format's keyword only supplies an extension, for a file's contents tell its format.
typedef struct {
    Keyword keyword;
    const char *extensions[2];
} FileType;

static const FileType FILE_TYPES[] = {
    {KW_png, {".png"}}, {KW_jpeg, {".jpg", ".jpeg"}}, {KW_gif, {".gif"}}, {KW_tga, {".tga"}},
    {KW_bmp, {".bmp"}}, {KW_tiff, {".tif", ".tiff"}}, {KW_ppm, {".ppm"}}, {KW_pgm, {".pgm"}},
    {KW_hdr, {".hdr"}}, {KW_exr, {".exr"}},           {KW_pot, {".pot"}}, {KW_iff, {".iff"}},
    {KW_sys, {".bmp"}}, {KW_dds, {".dds"}},
};

static Digest file_digest(const ImageFile *file) {
    const Image *image = &file->image;
    const double facts[] = {image->width, image->channels,       image->depth,       image->indexed,
                            file->gamma,  file->is_usually_srgb, file->premultiplied};
    return digest_add(DIGEST_ADD(DIGEST_ADD(0, facts), file->palette), image->samples,
                      (size_t)image->height * image_row_size(image));
}

static ImageFile *new_wide_image(Arena *arena, int width, int height, int channels) {
    ImageFile *file = ARENA_NEW(arena, ImageFile, 1);
    file->image = (Image){.width = width, .height = height, .channels = channels, .depth = 16};
    file->image.samples = arena_new(arena, (size_t)height, image_row_size(&file->image));
    return file;
}

// Fractint's POT is a GIF, with the high bytes of its values on the left and the low on the right.
static ImageFile *join_halves(Arena *arena, const Image *halves) {
    const int width = halves->width / 2;
    ImageFile *file = new_wide_image(arena, width, halves->height, 1);
    uint16_t *next = (uint16_t *)file->image.samples;
    for (int y = 0; y < halves->height; y++) {
        const uint8_t *row = halves->samples + (size_t)y * image_row_size(halves);
        for (int x = 0; x < width; x++)
            *next++ = (uint16_t)(row[x] << 8 | row[width + x]);
    }
    return file;
}

static PictureSource load_file(Interpreter *in, const char *path, bool is_pot, size_t max_pixels,
                               Position where) {
    const Digest key = digest_text(file_stamp(path), is_pot ? "pot" : "picture");
    const PictureSource *kept = library_recall(in, key);
    if (kept && (size_t)kept->file->image.width * (size_t)kept->file->image.height <= max_pixels)
        return *kept;
    Arena *arena = in->scene->arena;
    ImageFile *file = ARENA_NEW(arena, ImageFile, 1);
    if (!image_read(file, arena, path, max_pixels, in->failure))
        report_file_error(in, where, "%s", in->failure->message);
    if (is_pot && (!file->image.indexed || file->image.width < 2))
        report_file_error(in, where, "cannot read '%s': it is not a POT file", path);
    if (is_pot)
        file = join_halves(arena, &file->image);
    const PictureSource source = {file, file_digest(file), .premultiplied = file->premultiplied};
    library_keep(in, key, ARENA_COPY(arena, source));
    return source;
}

static const char *complete_name(Interpreter *in, const char *name, const FileType *type,
                                 Position where) {
    if (source_find(in, name, where))
        return name;
    for (size_t i = 0; i < COUNT_OF(type->extensions) && type->extensions[i]; i++) {
        const char *whole = arena_format(&in->arena, "%s%s", name, type->extensions[i]);
        if (source_find(in, whole, where))
            return whole;
    }
    return *path_extension(name) ? name
                                 : arena_format(&in->arena, "%s%s", name, type->extensions[0]);
}

static const FileType *read_file_type(Items *items) {
    for (size_t i = 0; i < COUNT_OF(FILE_TYPES); i++)
        if (items_accept(items, FILE_TYPES[i].keyword))
            return &FILE_TYPES[i];
    return FILE_TYPES;
}

static PictureSource read_file(Items *items, size_t max_pixels) {
    Interpreter *in = items->in;
    const FileType *type = read_file_type(items);
    const Position where = items_where(items);
    const char *name = complete_name(in, items_string(items)->text, type, where);
    const PictureSource source =
        load_file(in, source_require(in, name, where), type->keyword == KW_pot, max_pixels, where);
    source_depend(in, digest_text(source.digest, name));
    return source;
}

// A function's picture has y = 0 at its top.

typedef struct {
    const Function *function;
    const Image *image;
} Painting;

static Vec3 pixel_point(const Image *image, int x, size_t y) {
    return (Vec3){x / greater(image->width - 1, 1), (double)y / greater(image->height - 1, 1), 0};
}

// What is outside 0 to 1 wraps round, as in POV-Ray.
static uint16_t quantize(double value) {
    return (uint16_t)(fabs(value) < 1e9 ? (int64_t)((float)value * UINT16_MAX) : 0);
}

static void paint_values(void *context, size_t y) {
    const Painting *painting = context;
    const Image *image = painting->image;
    uint16_t *row = (uint16_t *)(image->samples + y * image_row_size(image));
    for (int first = 0; first < image->width; first += BATCH) {
        Vec3 points[BATCH];
        double values[BATCH];
        int count = 0;
        for (; count < BATCH && first + count < image->width; count++)
            points[count] = pixel_point(image, first + count, y);
        function_values(painting->function, points, (size_t)count, values);
        for (int i = 0; i < count; i++)
            row[first + i] = quantize(values[i]);
    }
}

static void paint_colors(void *context, size_t y) {
    const Painting *painting = context;
    const Image *image = painting->image;
    uint16_t *next = (uint16_t *)(image->samples + y * image_row_size(image));
    for (int x = 0; x < image->width; x++) {
        const Vec3 point = pixel_point(image, x, y);
        double terms[MAX_TERMS];
        function_evaluate(painting->function, (double[]){point.x, point.y, point.z}, terms);
        for (int i = 0; i < 3; i++)
            *next++ = quantize(terms[i]);
        *next++ = quantize(1 - terms[4]);
    }
}

static PictureSource paint(Interpreter *in, const Function *function, int width, int height) {
    const Digest key = digest_join(digest_join(function_digest(function), width), height);
    const ImageFile *file = library_recall(in, key);
    if (!file) {
        const bool is_grey = function->terms == 1;
        file = new_wide_image(in->scene->arena, width, height, is_grey ? 1 : 4);
        parallel_for((size_t)height, is_grey ? paint_values : paint_colors,
                     &(Painting){function, &file->image});
        library_keep(in, key, file);
    }
    return (PictureSource){.file = file, .digest = key};
}

static PictureSource read_function(Items *items, size_t max_pixels) {
    const Position where = items_where(items);
    const int width = items_integer(items, 1, IMAGE_MAX_SIDE),
              height = items_integer(items, 1, IMAGE_MAX_SIDE);
    const double limit = lesser((double)max_pixels, MAX_FUNCTION_PIXELS);
    if (width * height > limit)
        report_error(items->in, where, "%d x %d is more than the limit of %.0f pixels", width,
                     height, limit);
    const Function *function = items_declared(items, KW_function);
    if (!function)
        items_mismatch(items->in, items_take(items, "a function"), "a function");
    if (function->unbuilt.feature)
        report_unbuilt(items->in, function->unbuilt, where);
    if (function->parameters > 3 || (function->terms != 1 && function->kind != FUNCTION_PIGMENT))
        report_error(items->in, where, "a picture's function must give a float, or be a pigment");
    return paint(items->in, function, width, height);
}

PictureSource picture_source_read(Items *items, size_t max_pixels) {
    PictureSource source = items_at(items, VALUE_FLOAT) ? read_function(items, max_pixels)
                                                        : read_file(items, max_pixels);
    for (;;)
        if (items_accept(items, KW_gamma))
            source.gamma = settings_read_gamma(items);
        else if (items_accept(items, KW_premultiplied))
            source.premultiplied = items_flag(items);
        else
            return source;
}
