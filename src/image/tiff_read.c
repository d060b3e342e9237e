// TIFF, at 8 bits a sample.
#include <tiffio.h>

#include "image/decoder.h"

enum { MESSAGE_SIZE = 200 };

// `message` is null for a warning.
__attribute__((format(printf, 4, 0))) static int
on_message(TIFF *tiff, void *message, const char *module, const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    if (message)
        vsnprintf(message, MESSAGE_SIZE, format, arguments);
    return 1;
}

// Takes the palette, and leaves in its place one that makes each pixel's red its index.
static void swap_palette(Decoder *decoder, TIFF *tiff) {
    uint16_t kind, bits, *red, *green, *blue;
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &kind) || kind != PHOTOMETRIC_PALETTE ||
        !TIFFGetField(tiff, TIFFTAG_BITSPERSAMPLE, &bits) || bits > 8 ||
        !TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue))
        return;
    for (int i = 0; i < 1 << bits; i++) {
        decoder_add_to_palette(decoder, (uint8_t)(red[i] >> 8), (uint8_t)(green[i] >> 8),
                               (uint8_t)(blue[i] >> 8));
        red[i] = (uint16_t)(i << 8);
    }
}

static bool read_pixels(Decoder *decoder, TIFF *tiff, const char *message) {
    uint32_t width = 0, height = 0;
    uint16_t samples = 1;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    if (!decoder_set_size(decoder, width, height))
        return false;
    swap_palette(decoder, tiff);
    const size_t count = (size_t)width * height, channels = samples == 1 ? 1 : samples == 3 ? 3 : 4;
    uint32_t *pixels = memory_new(count, sizeof *pixels);
    const bool read =
        TIFFReadRGBAImageOriented(tiff, width, height, pixels, ORIENTATION_TOPLEFT, 1);
    if (read) {
        decoder_allocate(decoder, (int)channels, 8);
        for (size_t i = 0; i < count; i++)
            memcpy(decoder->file->image.samples + i * channels, &pixels[i], channels);
    }
    free(pixels);
    return read || decoder_fail(decoder, "%s", message);
}

bool decode_tiff(Decoder *decoder) {
    char message[MESSAGE_SIZE] = "it is not a valid TIFF file";
    decoder->file->premultiplied = true;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        memory_exhausted();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, message);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFF *tiff = TIFFOpenExt(decoder->path, "rm", options);
    TIFFOpenOptionsFree(options);
    if (!tiff)
        return decoder_fail(decoder, "%s", message);
    const bool read = read_pixels(decoder, tiff, message);
    TIFFClose(tiff);
    return read;
}
