// OpenEXR, by TinyEXR, which costs far less to load than the format's own library.
#include <tinyexr.h>

#include "image/decoder.h"

static bool fail_with(const Decoder *decoder, const char *message) {
    decoder_fail(decoder, "%s", message ? message : "it is not a valid EXR file");
    FreeEXRErrorMessage(message);
    return false;
}

static bool read_size(Decoder *decoder) {
    EXRVersion version;
    EXRHeader header;
    const char *message = NULL;
    InitEXRHeader(&header);
    const bool parsed =
        ParseEXRVersionFromFile(&version, decoder->path) == TINYEXR_SUCCESS &&
        ParseEXRHeaderFromFile(&header, &version, decoder->path, &message) == TINYEXR_SUCCESS;
    const EXRBox2i box = header.data_window;
    FreeEXRHeader(&header);
    return parsed ? decoder_set_size(decoder, (int64_t)box.max_x - box.min_x + 1,
                                     (int64_t)box.max_y - box.min_y + 1)
                  : fail_with(decoder, message);
}

bool decode_exr(Decoder *decoder) {
    if (!read_size(decoder))
        return false;
    ImageFile *file = decoder->file;
    float *samples;
    const char *message = NULL;
    if (LoadEXR(&samples, &file->image.width, &file->image.height, decoder->path, &message) !=
        TINYEXR_SUCCESS)
        return fail_with(decoder, message);
    decoder_allocate(decoder, 4, 32);
    memcpy(file->image.samples, samples, (size_t)file->image.height * image_row_size(&file->image));
    free(samples);
    file->gamma = 1;
    file->premultiplied = true;
    return true;
}
