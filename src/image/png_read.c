#include <png.h>

#include "image/decoder.h"

typedef enum { READ_HEADER, READ_COLORS, READ_AS_STORED } PngPart;

static void on_error(png_structp png, png_const_charp message) {
    const Decoder *decoder = png_get_error_ptr(png);
    if (feof(decoder->stream))
        decoder_fail_short(decoder);
    else
        decoder_fail(decoder, "%s", message);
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

static void read_palette(Decoder *decoder, png_structp png, png_infop info) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < count; i++) {
        decoder_add_to_palette(decoder, colors[i].red, colors[i].green, colors[i].blue);
        if (i < alpha_count)
            decoder->file->palette[i][3] = alphas[i];
    }
}

static bool read_part(Decoder *decoder, png_structp png, png_infop info, PngPart part) {
    png_read_info(png, info);
    if (!decoder_set_size(decoder, png_get_image_width(png, info), png_get_image_height(png, info)))
        return false;
    decoder->file->gamma = declared_gamma(png, info);
    if (part != READ_AS_STORED) {
        png_set_expand(png);
    } else if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        read_palette(decoder, png, info);
        png_set_packing(png);
    } else { // POV-Ray takes no notice of a colour that is marked as clear
        png_set_expand_gray_1_2_4_to_8(png);
    }
    png_set_swap(png); // x86-64 and arm64 are little-endian
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    Image *image = &decoder->file->image;
    image->channels = png_get_channels(png, info);
    image->depth = png_get_bit_depth(png, info);
    if (part == READ_HEADER)
        return true;
    decoder_allocate(decoder, image->channels, image->depth);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, decoder_row(decoder, y), NULL);
    return true;
}

static bool try_read(Decoder *decoder, png_structp png, png_infop info, PngPart part) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_part(decoder, png, info, part);
}

static bool decode_part(Decoder *decoder, PngPart part) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    png_init_io(png, decoder->stream);
    const bool read = try_read(decoder, png, info, part);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

bool decode_png(Decoder *decoder) {
    return decode_part(decoder, READ_AS_STORED);
}

static bool decode_header(Decoder *decoder) {
    return decode_part(decoder, READ_HEADER);
}

static bool decode_colors(Decoder *decoder) {
    return decode_part(decoder, READ_COLORS);
}

bool image_read_png(Image *image, const char *path, bool header_only, Failure *failure) {
    ImageFile file;
    Decoder decoder = {&file, .path = path, .max_pixels = (size_t)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE,
                       .failure = failure};
    const bool read = decoder_run(&decoder, header_only ? decode_header : decode_colors);
    if (!read)
        free(file.image.samples);
    *image = read ? file.image : (Image){0};
    return read;
}
