#include "image/decoder.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>

typedef struct {
    struct jpeg_error_mgr library; // first, as libjpeg knows only this
    const Decoder *decoder;
    jmp_buf escape;
} Errors;

static void on_error(j_common_ptr jpeg) {
    Errors *errors = (Errors *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    errors->library.format_message(jpeg, message);
    decoder_fail(errors->decoder, "%s", message);
    longjmp(errors->escape, 1);
}

// libjpeg only warns of lost pixels, and makes them grey. Its other warnings are common in sound
// files.
static void on_message(j_common_ptr jpeg, int level) {
    static const int LOSSES[] = {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE,
                                 JWRN_MUST_RESYNC};
    for (size_t i = 0; level < 0 && i < COUNT_OF(LOSSES); i++)
        if (jpeg->err->msg_code == LOSSES[i])
            on_error(jpeg);
}

static bool read_pixels(Decoder *decoder, j_decompress_ptr jpeg) {
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, decoder->stream);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components != 1 && jpeg->num_components != 3)
        return decoder_fail(decoder, "a JPEG must be grey or RGB, not CMYK");
    if (!decoder_set_size(decoder, jpeg->image_width, jpeg->image_height))
        return false;
    jpeg_start_decompress(jpeg);
    decoder_allocate(decoder, jpeg->output_components, 8);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){decoder_row(decoder, (int)jpeg->output_scanline)}, 1);
    return true;
}

static bool try_read(Decoder *decoder, j_decompress_ptr jpeg, Errors *errors) {
    if (setjmp(errors->escape))
        return false;
    return read_pixels(decoder, jpeg);
}

bool decode_jpeg(Decoder *decoder) {
    Errors errors = {.decoder = decoder};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors.library)};
    errors.library.error_exit = on_error;
    errors.library.emit_message = on_message;
    const bool read = try_read(decoder, &jpeg, &errors);
    jpeg_destroy_decompress(&jpeg);
    return read;
}
