// Pictures in memory, and PNG files.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/failure.h"

enum { IMAGE_MAX_SIDE = 32768 };

// Rows run from the top, with no gaps. 16-bit samples are in the machine's byte order.
typedef struct {
    int width, height;
    int channels;     // grey, grey and alpha, RGB or RGBA
    int depth;        // 8 or 16
    bool indexed;     // the one channel holds palette indices
    uint8_t *samples; // release with free()
} Image;

static inline size_t image_row_size(const Image *image) {
    return (size_t)image->width * (size_t)(image->channels * image->depth / 8);
}

// From 0 to 1.
static inline double image_sample(const Image *image, int x, int y, int channel) {
    const uint8_t *row = image->samples + (size_t)y * image_row_size(image);
    const int index = x * image->channels + channel;
    return image->depth == 8 ? row[index] / 255.0 : ((const uint16_t *)row)[index] / 65535.0;
}

// Reads the stored values, with no gamma applied. Refuses more than `max_pixels` from the header.
bool image_read_png(Image *image, const char *path, size_t max_pixels, Failure *failure);

// Writes an RGBA image as sRGB, with or without its alpha. The file appears whole or not at all.
bool image_write_png(const Image *image, bool alpha, const char *path, Failure *failure);
