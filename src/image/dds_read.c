// The largest level of a DirectDraw surface: plain, or in blocks of BC1 to BC5, which libsquish
// unpacks.
#include "image/decoder.h"

// libsquish's header is for C++ alone. This is squish::Decompress, with its flags.
void squish_decompress(uint8_t rgba[16][4], const void *block,
                       int flags) __asm__("_ZN6squish10DecompressEPhPKvi");
enum { SQUISH_DXT1 = 1, SQUISH_DXT3 = 2, SQUISH_DXT5 = 4 };

typedef struct {
    uint32_t signature, size, flags, height, width, unused[15];
    uint32_t format_flags;
    char code[4];
    uint32_t bits, masks[4], capabilities[5];
} Header;

// What follows the header when its code is DX10.
typedef struct {
    uint32_t dxgi_format, unused[3], alpha_mode;
} Extension;

enum { HAS_ALPHA = 1, HAS_CODE = 4, IS_GREY = 0x20000, ALPHA_MODE_PREMULTIPLIED = 2 };

typedef struct {
    char codes[2][5];
    uint32_t first_dxgi, last_dxgi;
    int channels; // 4 for colours; else each channel has a block like that of BC3's alpha
    int flags;
} Compression;

static const Compression COMPRESSIONS[] = {
    {{"DXT1", "DXT1"}, 70, 72, 4, SQUISH_DXT1}, {{"DXT2", "DXT3"}, 73, 75, 4, SQUISH_DXT3},
    {{"DXT4", "DXT5"}, 76, 78, 4, SQUISH_DXT5}, {{"ATI1", "BC4U"}, 79, 80, 1, SQUISH_DXT5},
    {{"ATI2", "BC5U"}, 82, 83, 3, SQUISH_DXT5},
};

static const struct {
    uint32_t first_dxgi, last_dxgi, bits, masks[4];
} PLAIN_FORMATS[] = {
    {27, 29, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
    {87, 87, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {90, 91, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {88, 88, 32, {0xFF0000, 0xFF00, 0xFF, 0}},
    {60, 61, 8, {0xFF, 0xFF, 0xFF, 0}},
};

static size_t block_size(const Compression *compression) {
    return compression->flags == SQUISH_DXT1 || compression->channels == 1 ? 8 : 16;
}

static void unpack_block(const Compression *compression, const uint8_t *block,
                         uint8_t rgba[16][4]) {
    if (compression->channels == 4) {
        squish_decompress(rgba, block, compression->flags);
        return;
    }
    for (size_t channel = 0; channel < block_size(compression) / 8; channel++) {
        uint8_t padded[16] = {0}, unpacked[16][4];
        memcpy(padded, block + 8 * channel, 8);
        squish_decompress(unpacked, padded, compression->flags);
        for (int i = 0; i < 16; i++)
            rgba[i][channel] = unpacked[i][3];
    }
    // Two channels are by custom those of a unit normal, and its third follows from them.
    for (int i = 0; compression->channels == 3 && i < 16; i++) {
        const double x = rgba[i][0] / 127.5 - 1, y = rgba[i][1] / 127.5 - 1;
        rgba[i][2] = (uint8_t)(128 + 127.5 * sqrt(greater(1 - x * x - y * y, 0)));
    }
}

static bool read_blocks(Decoder *decoder, const Compression *compression) {
    const Image *image = &decoder->file->image;
    const size_t channels = (size_t)compression->channels;
    decoder_allocate(decoder, compression->channels, 8);
    for (int top = 0; top < image->height; top += 4)
        for (int left = 0; left < image->width; left += 4) {
            uint8_t block[16], rgba[16][4] = {0};
            if (fread(block, block_size(compression), 1, decoder->stream) != 1)
                return decoder_fail_short(decoder);
            unpack_block(compression, block, rgba);
            for (int y = 0; y < 4 && top + y < image->height; y++)
                for (int x = 0; x < 4 && left + x < image->width; x++)
                    memcpy(decoder_row(decoder, top + y) + (left + x) * channels, rgba[4 * y + x],
                           channels);
        }
    return true;
}

static bool read_plain(Decoder *decoder, uint32_t bits, const uint32_t masks[4]) {
    if (bits == 0 || bits > 32 || bits % 8 != 0)
        return decoder_fail(decoder, "its pixels have %u bits", bits);
    const Image *image = &decoder->file->image;
    decoder_allocate(decoder, masks[3] ? 4 : 3, 8);
    uint8_t *out = image->samples;
    for (size_t left = (size_t)image->width * (size_t)image->height; left > 0; left--) {
        uint32_t pixel = 0;
        if (fread(&pixel, bits / 8, 1, decoder->stream) != 1)
            return decoder_fail_short(decoder);
        for (int i = 0; i < image->channels; i++)
            *out++ = (uint8_t)(masks[i] ? 255.0 * (pixel & masks[i]) / masks[i] + 0.5 : 0);
    }
    return true;
}

static bool has_code(const Header *header, const char *code) {
    return memcmp(header->code, code, sizeof header->code) == 0;
}

static bool read_coded(Decoder *decoder, const Header *header) {
    Extension extension = {0};
    if (has_code(header, "DX10") && fread(&extension, sizeof extension, 1, decoder->stream) != 1)
        return decoder_fail_short(decoder);
    decoder->file->premultiplied = has_code(header, "DXT2") || has_code(header, "DXT4") ||
                                   extension.alpha_mode == ALPHA_MODE_PREMULTIPLIED;
    const uint32_t dxgi = extension.dxgi_format;
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        const Compression *row = &COMPRESSIONS[i];
        if (has_code(header, row->codes[0]) || has_code(header, row->codes[1]) ||
            (dxgi >= row->first_dxgi && dxgi <= row->last_dxgi))
            return read_blocks(decoder, row);
    }
    for (size_t i = 0; i < COUNT_OF(PLAIN_FORMATS); i++)
        if (dxgi >= PLAIN_FORMATS[i].first_dxgi && dxgi <= PLAIN_FORMATS[i].last_dxgi)
            return read_plain(decoder, PLAIN_FORMATS[i].bits, PLAIN_FORMATS[i].masks);
    return decoder_fail(decoder, "a DDS file must be plain RGB or grey, or one of BC1 to BC5");
}

bool decode_dds(Decoder *decoder) {
    Header header;
    if (fread(&header, sizeof header, 1, decoder->stream) != 1)
        return decoder_fail_short(decoder);
    if (!decoder_set_size(decoder, header.width, header.height))
        return false;
    if (header.format_flags & HAS_CODE)
        return read_coded(decoder, &header);
    if (header.format_flags & IS_GREY)
        header.masks[1] = header.masks[2] = header.masks[0];
    if (!(header.format_flags & HAS_ALPHA))
        header.masks[3] = 0;
    return read_plain(decoder, header.bits, header.masks);
}
