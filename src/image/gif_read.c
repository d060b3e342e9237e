// The first frame of a GIF.
#include <gif_lib.h>

#include "image/decoder.h"

static int read_bytes(GifFileType *gif, GifByteType *bytes, int count) {
    return (int)fread(bytes, 1, (size_t)count, gif->UserData);
}

static bool fail_with(const Decoder *decoder, int error) {
    const char *message = GifErrorString(error);
    if (feof(decoder->stream))
        return decoder_fail_short(decoder);
    return decoder_fail(decoder, "%s", message ? message : "it has no picture");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int code;
    GifByteType *block;
    if (!DGifGetExtension(gif, &code, &block))
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, control);
    while (block)
        if (!DGifGetExtensionNext(gif, &block))
            return false;
    return true;
}

static bool find_frame(GifFileType *gif, GraphicsControlBlock *control) {
    GifRecordType type;
    while (DGifGetRecordType(gif, &type)) {
        if (type == IMAGE_DESC_RECORD_TYPE)
            return DGifGetImageDesc(gif);
        if (type != EXTENSION_RECORD_TYPE || !read_extension(gif, control))
            break;
    }
    return false;
}

static bool read_frame(Decoder *decoder, GifFileType *gif) {
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    if (!find_frame(gif, &control))
        return fail_with(decoder, gif->Error);
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!map)
        return fail_with(decoder, D_GIF_ERR_NO_COLOR_MAP);
    if (!decoder_set_size(decoder, frame->Width, frame->Height))
        return false;
    for (int i = 0; i < map->ColorCount; i++)
        decoder_add_to_palette(decoder, map->Colors[i].Red, map->Colors[i].Green,
                               map->Colors[i].Blue);
    if (control.TransparentColor != NO_TRANSPARENT_COLOR)
        decoder->file->palette[control.TransparentColor][3] = 0;
    decoder_allocate(decoder, 1, 8);

    static const struct {
        int first, step;
    } PASSES[] = {
        {0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; // a plain file's, then an interlaced one's
    for (size_t pass = frame->Interlace; pass < (frame->Interlace ? COUNT_OF(PASSES) : 1); pass++)
        for (int y = PASSES[pass].first; y < frame->Height; y += PASSES[pass].step)
            if (!DGifGetLine(gif, decoder_row(decoder, y), frame->Width))
                return fail_with(decoder, gif->Error);
    return true;
}

bool decode_gif(Decoder *decoder) {
    int error = 0;
    GifFileType *gif = DGifOpen(decoder->stream, read_bytes, &error);
    if (!gif)
        return fail_with(decoder, error);
    const bool read = read_frame(decoder, gif);
    DGifCloseFile(gif, NULL);
    return read;
}
