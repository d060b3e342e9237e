#include "image/image.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const char *path;
    Failure *failure;
} Errors;

static void on_error(png_structp png, png_const_charp message) {
    const Errors *errors = png_get_error_ptr(png);
    fail(errors->failure, STATUS_FILE, "cannot read '%s': %s", errors->path, message);
    png_longjmp(png, 1);
}

// libpng warns only of ancillary chunks, and none of those is used.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void decode(png_structp png, png_infop info, Image *image, PngReading wanted) {
    const size_t max_pixels = wanted.max_pixels;
    png_read_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    if ((size_t)image->width * (size_t)image->height > max_pixels) {
        char message[100];
        snprintf(message, sizeof message, "%d x %d is more than the limit of %zu pixels",
                 image->width, image->height, max_pixels);
        png_error(png, message);
    }
    image->indexed = wanted.indices && png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (image->indexed)
        png_set_packing(png);
    else
        png_set_expand(png);
    png_set_swap(png); // x86-64 and arm64 are little-endian
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    image->channels = png_get_channels(png, info);
    image->depth = png_get_bit_depth(png, info);
    if (wanted.header_only)
        return;
    image->samples = memory_new((size_t)image->height, image_row_size(image));
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)image->height; y++)
            png_read_row(png, image->samples + y * image_row_size(image), NULL);
}

static bool try_decode(png_structp png, png_infop info, Image *image, PngReading wanted) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    decode(png, info, image, wanted);
    return true;
}

bool image_read_png(Image *image, const char *path, PngReading reading, Failure *failure) {
    *image = (Image){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(failure, STATUS_FILE, "cannot read '%s': %s", path, strerror(errno));
    Errors errors = {path, failure};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &errors, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    png_init_io(png, file);
    const bool read = try_decode(png, info, image, reading);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    if (!read) {
        free(image->samples);
        *image = (Image){0};
    }
    return read;
}
