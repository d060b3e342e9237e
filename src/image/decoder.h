// What the readers of the formats share. Each hands its file to a library.
#pragma once

#include "base/color.h"
#include "image/image.h"

typedef struct {
    ImageFile *file; // zeroed at first
    FILE *stream;    // at its start
    const char *path;
    size_t size, max_pixels; // `size` is the file's, in bytes
    Arena *arena;            // for the samples; without one, they are the caller's to free
    Failure *failure;
} Decoder;

typedef bool DecodeFunction(Decoder *decoder);
DecodeFunction decode_png, decode_jpeg, decode_gif, decode_tiff, decode_netpbm, decode_tga,
    decode_bmp, decode_hdr, decode_dds, decode_exr;

// Opens the file, decodes it, and closes it.
bool decoder_run(Decoder *decoder, DecodeFunction *decode);

// Both are always false.
bool decoder_fail(const Decoder *decoder, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
static inline bool decoder_fail_short(const Decoder *decoder) {
    return decoder_fail(decoder, "the file ends too soon");
}

// Sets the image's size, unless it is out of bounds.
bool decoder_set_size(Decoder *decoder, int64_t width, int64_t height);
// Makes room for the samples, once the size is set.
void decoder_allocate(Decoder *decoder, int channels, int depth);

static inline uint8_t *decoder_row(const Decoder *decoder, int y) {
    const Image *image = &decoder->file->image;
    return image->samples + (size_t)y * image_row_size(image);
}

// Appends an opaque colour, and makes the image an indexed one.
void decoder_add_to_palette(Decoder *decoder, uint8_t red, uint8_t green, uint8_t blue);
