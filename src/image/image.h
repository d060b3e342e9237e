// Pictures in memory, and their files.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/file.h"
#include "base/memory.h"

enum { IMAGE_MAX_SIDE = 32768, IMAGE_MAX_PALETTE = 256 };

// Rows run from the top, with no gaps. 16-bit samples are in the machine's byte order.
typedef struct {
    int width, height;
    int channels;     // grey, grey and alpha, RGB or RGBA
    int depth;        // 8 or 16, or 32 for floats
    bool indexed;     // the one channel holds palette indices
    uint8_t *samples; // release with free(), unless they are in an arena
} Image;

static inline size_t image_row_size(const Image *image) {
    return (size_t)image->width * (size_t)(image->channels * image->depth / 8);
}

static inline bool image_has_alpha(const Image *image) {
    return image->channels % 2 == 0;
}

// From 0 to 1, but for floats.
static inline double image_sample(const Image *image, int x, int y, int channel) {
    const uint8_t *row = image->samples + (size_t)y * image_row_size(image);
    const int index = x * image->channels + channel;
    if (image->depth == 32)
        return ((const float *)row)[index];
    return image->depth == 8 ? row[index] / 255.0 : ((const uint16_t *)row)[index] / 65535.0;
}

// For 8 or 16 bits. The value is from 0 to 1.
static inline void image_set_sample(Image *image, int x, int y, int channel, double value) {
    uint8_t *row = image->samples + (size_t)y * image_row_size(image);
    const int index = x * image->channels + channel;
    const double level = ((1 << image->depth) - 1) * value + 0.5;
    if (image->depth == 8)
        row[index] = (uint8_t)level;
    else
        ((uint16_t *)row)[index] = (uint16_t)level;
}

// An image with the values that its file stores, and what the file says of them.
typedef struct {
    Image image;
    double gamma;         // GAMMA_NONE if it does not say
    bool is_usually_srgb; // files of its format are
    bool premultiplied;
    int palette_size;
    uint8_t palette[IMAGE_MAX_PALETTE][4]; // RGBA
} ImageFile;

// Tells the format from the file's contents. More pixels than `max_pixels` are refused, from the
// header. The samples go in the arena.
bool image_read(ImageFile *file, Arena *arena, const char *path, size_t max_pixels,
                Failure *failure);

// For comparing pictures: gives a palette's colours, and applies no gamma. With `header_only`, it
// gives all but the samples.
bool image_read_png(Image *image, const char *path, bool header_only, Failure *failure);

typedef enum { IMAGE_PNG, IMAGE_PPM, IMAGE_TGA } ImageType;

typedef struct {
    ImageType type;
    bool alpha;   // PPM has none
    double gamma; // that the samples already have, for PNG to declare: as base/color.h has it
} ImageFormat;

// The image must be RGBA; or for PNG, it may be 16-bit grey.
Bytes image_encode(const Image *image, ImageFormat format);
void image_write_png(const Image *image, ImageFormat format, FILE *out);
