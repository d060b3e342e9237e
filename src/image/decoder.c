#include "image/decoder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <sys/stat.h>

#define SIGNATURE(text) text, sizeof(text) - 1

static const struct {
    const char *signature;
    size_t size;
    DecodeFunction *decode;
    bool is_usually_srgb;
} FORMATS[] = {
    {SIGNATURE("\x89PNG"), decode_png, true}, {SIGNATURE("\xFF\xD8"), decode_jpeg, true},
    {SIGNATURE("GIF8"), decode_gif, true},    {SIGNATURE("BM"), decode_bmp, true},
    {SIGNATURE("DDS "), decode_dds, true},    {SIGNATURE("II"), decode_tiff, false},
    {SIGNATURE("MM"), decode_tiff, false},    {SIGNATURE("P"), decode_netpbm, false},
    {SIGNATURE("#?"), decode_hdr, false},     {SIGNATURE("v/1\1"), decode_exr, false},
};

// TGA has no signature, but its second and third bytes can take few values, which no signature has.
static bool is_tga(const uint8_t head[3]) {
    const int uncompressed_type = head[2] & ~8;
    return head[1] <= 1 && uncompressed_type >= 1 && uncompressed_type <= 3;
}

static bool decode_any(Decoder *decoder) {
    uint8_t head[4];
    if (fread(head, sizeof head, 1, decoder->stream) != 1 ||
        fseek(decoder->stream, 0, SEEK_SET) != 0)
        return decoder_fail_short(decoder);
    if (is_tga(head)) {
        decoder->file->is_usually_srgb = true;
        return decode_tga(decoder);
    }
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (memcmp(head, FORMATS[i].signature, FORMATS[i].size) == 0) {
            decoder->file->is_usually_srgb = FORMATS[i].is_usually_srgb;
            return FORMATS[i].decode(decoder);
        }
    return decoder_fail(
        decoder, "it is not a PNG, JPEG, GIF, TGA, BMP, TIFF, PPM, PGM, HDR, EXR or DDS file");
}

bool image_read(ImageFile *file, Arena *arena, const char *path, size_t max_pixels,
                Failure *failure) {
    Decoder decoder = {file, .path = path, .max_pixels = max_pixels, .arena = arena,
                       .failure = failure};
    return decoder_run(&decoder, decode_any);
}

bool decoder_run(Decoder *decoder, DecodeFunction *decode) {
    *decoder->file = (ImageFile){0};
    decoder->stream = fopen(decoder->path, "rb");
    if (!decoder->stream)
        return decoder_fail(decoder, "%s", strerror(errno));
    struct stat status;
    decoder->size = fstat(fileno(decoder->stream), &status) == 0 ? (size_t)status.st_size : 0;
    const bool decoded = decode(decoder);
    fclose(decoder->stream);
    return decoded;
}

bool decoder_fail(const Decoder *decoder, const char *format, ...) {
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return fail(decoder->failure, STATUS_FILE, "cannot read '%s': %.*s", decoder->path,
                (int)strcspn(reason, "\n"), reason);
}

bool decoder_set_size(Decoder *decoder, int64_t width, int64_t height) {
    if (width < 1 || height < 1)
        return decoder_fail(decoder, "it has no pixels");
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE ||
        (size_t)(width * height) > decoder->max_pixels)
        return decoder_fail(decoder,
                            "%" PRId64 " x %" PRId64
                            " is more than the limit of %zu pixels, and %d on a side",
                            width, height, decoder->max_pixels, IMAGE_MAX_SIDE);
    decoder->file->image.width = (int)width;
    decoder->file->image.height = (int)height;
    return true;
}

void decoder_allocate(Decoder *decoder, int channels, int depth) {
    Image *image = &decoder->file->image;
    image->channels = channels;
    image->depth = depth;
    const size_t rows = (size_t)image->height, size = image_row_size(image);
    image->samples =
        decoder->arena ? arena_new(decoder->arena, rows, size) : memory_new(rows, size);
}

void decoder_add_to_palette(Decoder *decoder, uint8_t red, uint8_t green, uint8_t blue) {
    ImageFile *file = decoder->file;
    file->image.indexed = true;
    if (file->palette_size < IMAGE_MAX_PALETTE)
        memcpy(file->palette[file->palette_size++], (uint8_t[]){red, green, blue, UINT8_MAX}, 4);
}
