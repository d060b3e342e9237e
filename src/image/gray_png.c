// A height map may be far larger than a picture, so strips of it are deflated on all cores. Each
// ends on a byte and refers to no other, so together they are one stream.
#include "image/gray_png.h"

#include <arpa/inet.h>
#include <isa-l/igzip_lib.h>
#include <png.h>

#include "base/parallel.h"

enum { STRIP_ROWS = 64, ADLER_MODULUS = 65521 };

typedef struct {
    Bytes deflated;
    size_t size;    // before that
    uint32_t adler; // of this strip alone
} Strip;

typedef struct {
    const Image *image;
    Strip *strips;
    size_t count;
} Work;

typedef struct {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    uint8_t rows[];
} Deflater;

static uint8_t *put_row(uint8_t *restrict out, const Image *image, size_t y) {
    const size_t width = (size_t)image->width;
    const uint16_t *row = (const uint16_t *)image->samples + y * width,
                   *above = y ? row - width : row;
    const int mask = y ? UINT16_MAX : 0;
    *out++ = PNG_FILTER_VALUE_UP;
#pragma omp simd
    for (size_t x = 0; x < width; x++) {
        out[2 * x] = (uint8_t)((row[x] >> 8) - ((above[x] & mask) >> 8));
        out[2 * x + 1] = (uint8_t)(row[x] - (above[x] & mask));
    }
    return out + 2 * width;
}

static void feed(struct isal_zstream *stream, size_t size, uint16_t flush, bool ends) {
    stream->avail_in = (uint32_t)size;
    stream->flush = flush;
    stream->end_of_stream = ends;
    if (isal_deflate(stream) != COMP_OK || stream->avail_out == 0)
        memory_exhausted();
}

static void deflate_strip(void *context, size_t index) {
    const Work *work = context;
    const Image *image = work->image;
    Deflater *deflater = memory_new(1, sizeof *deflater + STRIP_ROWS * (image_row_size(image) + 1));
    uint8_t *end = deflater->rows;
    for (size_t y = index * STRIP_ROWS; y < (index + 1) * STRIP_ROWS && y < (size_t)image->height;
         y++)
        end = put_row(end, image, y);
    const size_t size = (size_t)(end - deflater->rows), room = 2 * size + 4096;
    uint8_t *out = memory_resize(NULL, room, 1);

    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->workspace;
    stream->level_buf_size = sizeof deflater->workspace;
    stream->next_in = deflater->rows;
    stream->next_out = out;
    stream->avail_out = (uint32_t)room;
    feed(stream, 4, SYNC_FLUSH, false); // for the reason that png_write.c gives
    feed(stream, size - 4, FULL_FLUSH, index + 1 == work->count);
    work->strips[index] = (Strip){
        {(char *)out, room - stream->avail_out}, size, isal_adler32(1, deflater->rows, size)};
    free(deflater);
}

// RFC 1950's checksum of two pieces, from that of each.
static uint32_t adler_then(uint32_t first, const Strip *next) {
    const uint64_t carried = (first & 0xFFFF) + ADLER_MODULUS - 1;
    const uint64_t low = carried + (next->adler & 0xFFFF),
                   high = (first >> 16) + (next->adler >> 16) + carried * next->size;
    return (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
}

static void put_data(png_structp png, const void *data, size_t size) {
    png_write_chunk(png, (png_const_bytep) "IDAT", data, size);
}

Bytes gray_png_encode(const Image *image) {
    Work work = {image, .count = ((size_t)image->height + STRIP_ROWS - 1) / STRIP_ROWS};
    work.strips = memory_new(work.count, sizeof *work.strips);
    parallel_for(work.count, deflate_strip, &work);

    Bytes bytes;
    FILE *out = bytes_open(&bytes);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        memory_exhausted();
    if (setjmp(png_jmpbuf(png))) // the stream is in memory, so nothing else can go wrong
        memory_exhausted();
    png_init_io(png, out);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 16,
                 PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    put_data(png, "\x78\x01", 2); // zlib's header
    uint32_t adler = 1;
    for (const Strip *strip = work.strips; strip < work.strips + work.count; strip++) {
        put_data(png, strip->deflated.data, strip->deflated.size);
        adler = adler_then(adler, strip);
        free(strip->deflated.data);
    }
    put_data(png, &(uint32_t){htonl(adler)}, sizeof adler);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
    bytes_close(out);
    free(work.strips);
    return bytes;
}
