// PPM, PGM and their kin, in text or binary.
#include <netpbm/pam.h>
#include <pthread.h>

#include "image/decoder.h"

// libnetpbm keeps its way of reporting errors in globals, so one thread may use it at a time.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const Decoder *reporting;

static void on_error(const char *message) {
    if (feof(reporting->stream))
        decoder_fail_short(reporting);
    else
        decoder_fail(reporting, "%s", message);
}

static bool read_pixels(Decoder *decoder, tuple **row) {
    struct pam header;
    pnm_readpaminit(decoder->stream, &header, PAM_STRUCT_SIZE(tuple_type));
    if (!decoder_set_size(decoder, header.width, header.height))
        return false;
    if (header.depth > 4)
        return decoder_fail(decoder, "it has more than four channels");
    const bool is_wide = header.maxval != UINT8_MAX;
    decoder_allocate(decoder, (int)header.depth, is_wide ? 16 : 8);
    *row = pnm_allocpamrow(&header);
    for (int y = 0; y < header.height; y++) {
        pnm_readpamrow(&header, *row);
        uint8_t *out = decoder_row(decoder, y);
        for (size_t x = 0, i = 0; x < (size_t)header.width; x++)
            for (size_t channel = 0; channel < header.depth; channel++, i++)
                if (is_wide)
                    ((uint16_t *)out)[i] =
                        (uint16_t)pnm_scalesample((*row)[x][channel], header.maxval, UINT16_MAX);
                else
                    out[i] = (uint8_t)(*row)[x][channel];
    }
    return true;
}

static bool try_read(Decoder *decoder, tuple **row) {
    jmp_buf escape;
    pm_setjmpbuf(&escape);
    if (setjmp(escape))
        return false;
    return read_pixels(decoder, row);
}

bool decode_netpbm(Decoder *decoder) {
    pthread_mutex_lock(&lock);
    reporting = decoder;
    pm_setusererrormsgfn(on_error);
    tuple *row = NULL;
    const bool read = try_read(decoder, &row);
    pnm_freepamrow(row);
    pm_setjmpbuf(NULL);
    pthread_mutex_unlock(&lock);
    return read;
}
