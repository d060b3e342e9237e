// The formats that are simple enough to need no library, and the choice among all of them.
#include "image/image.h"

// Netpbm's binary PPM. It has no alpha, and its 16-bit samples are big-endian.
static void write_ppm(const Image *image, FILE *out) {
    fprintf(out, "P6\n%d %d\n%d\n", image->width, image->height, (1 << image->depth) - 1);
    const size_t sample = (size_t)image->depth / 8,
                 size = (size_t)image->height * image_row_size(image);
    for (size_t pixel = 0; pixel < size; pixel += 4 * sample)
        for (size_t i = 0; i < 3 * sample; i++)
            putc_unlocked(image->samples[pixel + (i ^ (sample - 1))], out);
}

// Truevision TGA, type 2: uncompressed true colour, with its first row at the top.
static void write_tga(const Image *image, bool alpha, FILE *out) {
    const uint8_t header[18] = {[2] = 2,
                                [12] = (uint8_t)image->width,
                                [13] = (uint8_t)(image->width >> 8),
                                [14] = (uint8_t)image->height,
                                [15] = (uint8_t)(image->height >> 8),
                                [16] = alpha ? 32 : 24,
                                [17] = alpha ? 0x28 : 0x20};
    fwrite(header, 1, sizeof header, out);
    static const int ORDER[] = {2, 1, 0, 3};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            for (int i = 0; i < (alpha ? 4 : 3); i++)
                putc_unlocked((int)(255 * image_sample(image, x, y, ORDER[i]) + 0.5), out);
}

Bytes image_encode(const Image *image, ImageFormat format) {
    Bytes bytes;
    FILE *out = bytes_open(&bytes);
    if (format.type == IMAGE_PNG)
        image_write_png(image, format, out);
    else if (format.type == IMAGE_PPM)
        write_ppm(image, out);
    else
        write_tga(image, format.alpha, out);
    bytes_close(out);
    return bytes;
}
