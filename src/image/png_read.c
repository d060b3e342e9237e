#include "image/image.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"

typedef struct {
    const char *path;
    Failure *failure;
} Errors;

static void on_error(png_structp png, png_const_charp message) {
    const Errors *errors = png_get_error_ptr(png);
    fail(errors->failure, STATUS_FILE, "cannot read '%s': %s", errors->path, message);
    png_longjmp(png, 1);
}

// libpng warns only of ancillary chunks, which a picture can do without.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static double declared_gamma(png_structp png, png_infop info) {
    double encoding;
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        return GAMMA_SRGB;
    return png_get_gAMA(png, info, &encoding) && encoding > 0 ? 1 / encoding : GAMMA_NONE;
}

static __attribute__((noinline)) void read_notes(png_structp png, png_infop info,
                                                 ImageNotes *notes) {
    *notes = (ImageNotes){.gamma = declared_gamma(png, info)};
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &notes->palette_size);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < notes->palette_size; i++) {
        const uint8_t entry[4] = {colors[i].red, colors[i].green, colors[i].blue,
                                  i < alpha_count ? alphas[i] : 255};
        memcpy(notes->palette[i], entry, sizeof entry);
    }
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
    if (wanted.notes)
        read_notes(png, info, wanted.notes);
    if (image->indexed) {

        png_set_packing(png);
    } else {
        png_set_expand(png);
    }
    png_set_swap(png); // x86-64 and arm64 are little-endian
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    image->channels = png_get_channels(png, info);
    image->depth = png_get_bit_depth(png, info);
    if (wanted.header_only)
        return;
    image->samples = wanted.arena
                         ? arena_new(wanted.arena, (size_t)image->height, image_row_size(image))
                         : memory_new((size_t)image->height, image_row_size(image));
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
        if (!reading.arena)
            free(image->samples);
        *image = (Image){0};
    }
    return read;
}
