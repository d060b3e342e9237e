// libpng's own filtering and zlib would take longer than rendering the picture. So rows go through
// the Up filter and ISA-L's deflate, and libpng writes the chunks around that stream.
#include "image/image.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/memory.h"

typedef struct {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
    uint8_t chunk[256 * 1024];
    uint8_t rows[]; // a row of zeros, and the filtered row
} Encoder;

// Inlined for each layout, so that the compiler sees constant strides and vectorises.
static inline void subtract_row(uint8_t *restrict out, const uint8_t *row, const uint8_t *above,
                                size_t width, size_t stride, size_t channels, size_t sample_size) {
    for (size_t x = 0; x < width; x++)
        for (size_t i = 0; i < channels * sample_size; i++) {
            const size_t from = stride * sample_size * x + (i ^ (sample_size - 1)); // to big-endian
            out[channels * sample_size * x + i] = (uint8_t)(row[from] - above[from]);
        }
}

// Returns the size of the filtered row.
static size_t filter_row(uint8_t *out, const uint8_t *row, const uint8_t *above, const Image *image,
                         bool alpha) {
    const size_t width = (size_t)image->width, channels = image->channels == 1 ? 1 : alpha ? 4 : 3;
    out[0] = PNG_FILTER_VALUE_UP;
    if (channels == 1)
        subtract_row(out + 1, row, above, width, 1, 1, 2);
    else if (image->depth == 16)
        subtract_row(out + 1, row, above, width, 4, channels, 2);
    else if (alpha)
        subtract_row(out + 1, row, above, width, 4, 4, 1);
    else
        subtract_row(out + 1, row, above, width, 4, 3, 1);
    return 1 + width * channels * (size_t)image->depth / 8;
}

static void deflate_row(png_structp png, Encoder *encoder, uint8_t *row, size_t size, bool last) {
    struct isal_zstream *stream = &encoder->stream;
    stream->next_in = row;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = last;
    for (bool ended = false; last ? !ended : stream->avail_in > 0;) {
        if (isal_deflate(stream) != COMP_OK)
            png_error(png, "compression failed");
        ended = stream->internal_state.state == ZSTATE_END;
        if (ended || stream->avail_out == 0) {
            png_write_chunk(png, (png_const_bytep) "IDAT", encoder->chunk,
                            sizeof encoder->chunk - stream->avail_out);
            stream->next_out = encoder->chunk;
            stream->avail_out = sizeof encoder->chunk;
        }
    }
}

static void encode(png_structp png, png_infop info, Encoder *encoder, const Image *image,
                   ImageFormat format) {
    const bool alpha = format.alpha;
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, image->depth,
                 image->channels == 1 ? PNG_COLOR_TYPE_GRAY
                 : alpha              ? PNG_COLOR_TYPE_RGBA
                                      : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (format.gamma == GAMMA_SRGB)
        png_set_sRGB_gAMA_and_cHRM(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    else if (format.gamma != GAMMA_NONE)
        png_set_gAMA(png, info, 1 / format.gamma);
    png_write_info(png, info);

    struct isal_zstream *stream = &encoder->stream;
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 2;
    stream->level_buf = encoder->workspace;
    stream->level_buf_size = sizeof encoder->workspace;
    stream->next_out = encoder->chunk;
    stream->avail_out = sizeof encoder->chunk;

    const size_t row_size = image_row_size(image);
    uint8_t *filtered = encoder->rows + row_size;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image->samples + (size_t)y * row_size;
        const size_t size =
            filter_row(filtered, row, y ? row - row_size : encoder->rows, image, alpha);
        // ISA-L's output now and then depends on where its buffers lie, unless a stream's first
        // four bytes are flushed by themselves. Fewer will not do. No row is shorter.
        const size_t apart = y == 0 ? 4 : 0;
        stream->flush = SYNC_FLUSH;
        deflate_row(png, encoder, filtered, apart, false);
        stream->flush = NO_FLUSH;
        deflate_row(png, encoder, filtered + apart, size - apart, y == image->height - 1);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

// The stream is in memory and the header is valid, so nothing else can go wrong.
static void on_error(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
    memory_exhausted();
}

void image_write_png(const Image *image, ImageFormat format, FILE *out) {
    Encoder *encoder = memory_new(1, sizeof *encoder + 2 * image_row_size(image) + 1);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    png_init_io(png, out);
    encode(png, info, encoder, image, format);
    png_destroy_write_struct(&png, &info);
    free(encoder);
}
