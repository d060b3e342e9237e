#include <png.h>

#include "image/image.h"
#include "support.h"

// jpeglib.h needs stdio.h first.
#include <jpeglib.h>
#include <tiffio.h>
#include <tinyexr.h>

enum { WIDTH = 301, HEIGHT = 457 }; // noise of this size takes several chunks

// What is held between the turns moves each encoder to another address.
static void png_bytes_do_not_depend_on_addresses(void **state) {
    (void)state;
    enum { TURNS = 1500, SIDE = 48, HELD = 40 * 1024 };
    uint8_t samples[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof samples; i++)
        samples[i] = (uint8_t)(digest_join(0, i) % 3);
    const Image image = {SIDE, SIDE, 4, 8, false, samples};
    const ImageFormat format = {IMAGE_PNG, false, GAMMA_SRGB};
    const Bytes first = image_encode(&image, format);
    void *held[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        held[turn] = memory_resize(NULL, HELD, 1);
        const Bytes file = image_encode(&image, format);
        assert_int_equal(file.size, first.size);
        assert_memory_equal(file.data, first.data, first.size);
        free(file.data);
    }
    for (int turn = 0; turn < TURNS; turn++)
        free(held[turn]);
    free(first.data);
}

// libpng's own reader checks the stream that ISA-L made.
static void png_round_trips(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        const bool alpha = variant % 2;
        Image image = {WIDTH, HEIGHT, 4, variant / 2 ? 16 : 8, false, NULL}, read;
        const size_t size = HEIGHT * image_row_size(&image);
        image.samples = memory_new(size, 1);
        for (size_t i = 0; i < size; i++)
            image.samples[i] = (uint8_t)digest_join(0, i);
        const Bytes file = image_encode(&image, (ImageFormat){IMAGE_PNG, alpha, GAMMA_SRGB});
        Failure failure;
        assert_true(file_write("noise.png", file, &failure));
        assert_true(image_read_png(&read, "noise.png", false, &failure));
        assert_int_equal(read.channels, alpha ? 4 : 3);
        assert_int_equal(read.depth, image.depth);
        for (int i = 0; i < WIDTH * HEIGHT * read.channels; i++) {
            const int x = i % WIDTH, y = i / WIDTH % HEIGHT, channel = i / (WIDTH * HEIGHT);
            assert_true(image_sample(&read, x, y, channel) == image_sample(&image, x, y, channel));
        }
        free(file.data);
        free(read.samples);
        free(image.samples);
    }
}

static void assert_encodes(Image image, ImageFormat format, const void *expected, size_t size) {
    const Bytes file = image_encode(&image, format);
    assert_int_equal(file.size, size);
    assert_memory_equal(file.data, expected, size);
    free(file.data);
}

static void ppm_and_tga_follow_their_specifications(void **state) {
    (void)state;
    uint8_t bytes[] = {1, 2, 3, 4};
    uint16_t words[] = {0x0102, 0x0304, 0x0506, 0xFFFF};
    const Image narrow = {1, 1, 4, 8, false, bytes}, wide = {1, 1, 4, 16, false, (uint8_t *)words};
    assert_encodes(narrow, (ImageFormat){.type = IMAGE_PPM}, "P6\n1 1\n255\n\1\2\3", 14);
    assert_encodes(wide, (ImageFormat){.type = IMAGE_PPM}, "P6\n1 1\n65535\n\1\2\3\4\5\6", 19);
    const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 0x28, 3, 2, 1, 4};
    assert_encodes(narrow, (ImageFormat){.type = IMAGE_TGA, .alpha = true}, tga, sizeof tga);
}

static void a_palette_gives_colours_or_indices(void **state) {
    (void)state;
    const uint8_t palette[] = {10, 20, 30, 40, 50, 60}, indices[] = {1, 0};
    png_image out = {.version = PNG_IMAGE_VERSION,
                     .width = 2,
                     .height = 1,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .colormap_entries = 2};
    assert_true(png_image_write_to_file(&out, "palette.png", 0, indices, 0, palette));
    Image image;
    Failure failure;
    assert_true(image_read_png(&image, "palette.png", false, &failure));
    assert_memory_equal(image.samples, ((uint8_t[]){40, 50, 60, 10, 20, 30}), 6);
    free(image.samples);

    Arena arena = {0};
    ImageFile file;
    assert_true(image_read(&file, &arena, "palette.png", 2, &failure));
    assert_memory_equal(file.image.samples, indices, 2);
    assert_memory_equal(file.palette, ((uint8_t[]){10, 20, 30, 255, 40, 50, 60, 255}), 8);
    assert_false(image_read(&file, &arena, "palette.png", 1, &failure));
    assert_non_null(strstr(failure.message, "more than the limit"));
    arena_free(&arena);
}

static void other_files_are_refused_by_name(void **state) {
    (void)state;
    save_text("words.png", "This is no picture at all.");
    Failure failure;
    assert_false(image_read_png(&(Image){0}, "words.png", false, &failure));
    assert_int_equal(failure.status, STATUS_FILE);
    assert_non_null(strstr(failure.message, "words.png"));
}

typedef struct {
    const char *name, *bytes;
    size_t size, spare;             // so many bytes at the end hold no pixel
    int width, height, first_index; // the index is -1 without a palette
    uint8_t pixels[4][4];           // the first four, as RGBA
} Specimen;

#define BYTES(text) text, sizeof(text) - 1
#define ZEROS4 "\0\0\0\0"
#define ZEROS20 ZEROS4 ZEROS4 ZEROS4 ZEROS4 ZEROS4
// Of 4 x 1 pixels. `format` is 28 bytes: flags, a code, bits and four masks.
#define DDS(format)                                                                     \
    "DDS |\0\0\0" ZEROS4 "\1\0\0\0\4\0\0\0" ZEROS20 ZEROS20 ZEROS4 ZEROS4 ZEROS4 ZEROS4 \
    " \0\0\0" format ZEROS20
#define DDS_CODED(code) DDS("\4\0\0\0" code ZEROS20)
#define RED_TO_BLUE "\0\xF8\x1F\0\xE4\0\0\0"
#define FALLING "\xD2\0\x88\6\0\0\0\0"

// Each is written from its format's specification.
// clang-format off
static const Specimen SPECIMENS[] = {
    {"TGA, from the bottom up", BYTES("\0\0\2" ZEROS4 ZEROS4 "\0\1\0\2\0\x20\x08" "\3\2\1\4\7\6\5\x08"),
     0, 1, 2, -1, {{5, 6, 7, 8}, {1, 2, 3, 4}}},
    {"TGA, in runs of indices", BYTES("\0\1\x09\0\0\2\0\x18" ZEROS4 "\3\0\1\0\x08\x20" "\3\2\1\6\5\4" "\x81\1\0\0"),
     0, 3, 1, 1, {{4, 5, 6, 255}, {4, 5, 6, 255}, {1, 2, 3, 255}}},
    {"BMP, with a palette", BYTES("BM" ZEROS4 ZEROS4 ">\0\0\0(\0\0\0\2\0\0\0\1\0\0\0\1\0\4\0" ZEROS20 ZEROS4 "\3\2\1\0\6\5\4\0" "\x10\0\0\0"),
     3, 2, 1, 1, {{4, 5, 6, 255}, {1, 2, 3, 255}}},
    {"GIF, with a clear entry", BYTES("GIF89a\2\0\1\0\x80\0\0" "\1\2\3\4\5\6" "!\xF9\4\1\0\0\0\0" "," ZEROS4 "\2\0\1\0\0" "\2\2\x0C\x0A\0;"),
     1, 2, 1, 1, {{4, 5, 6, 255}, {1, 2, 3, 0}}},
    {"PGM, as text", BYTES("P2\n# fifths\n2 1 5\n1 4\n"),
     1, 2, 1, -1, {{51, 51, 51, 255}, {204, 204, 204, 255}}},
    {"PPM, of 16 bits", BYTES("P6 1 1 65535\n\x10\0\x20\0\x30\0"),
     0, 1, 1, -1, {{16, 32, 48, 255}}},
    {"HDR", BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\xC8\x64\x28\x7F"),
     0, 1, 1, -1, {{100, 50, 20, 255}}},
    {"DDS, plain", BYTES(DDS("\x40\0\0\0" ZEROS4 "\x10\0\0\0" "\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0" ZEROS4) "\0\xF8\xE0\7\x1F\0\0\0"),
     0, 4, 1, -1, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}}},
    {"DDS, BC1", BYTES(DDS_CODED("DXT1") RED_TO_BLUE),
     0, 4, 1, -1, {{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}},
    {"DDS, BC2", BYTES(DDS_CODED("DXT3") "\x10\x32\0\0" ZEROS4 RED_TO_BLUE),
     0, 4, 1, -1, {{255, 0, 0, 0}, {0, 0, 255, 17}, {170, 0, 85, 34}, {85, 0, 170, 51}}},
    {"DDS, BC3 by its number", BYTES(DDS_CODED("DX10") "M\0\0\0" ZEROS4 ZEROS4 ZEROS4 ZEROS4 FALLING RED_TO_BLUE),
     0, 4, 1, -1, {{255, 0, 0, 210}, {0, 0, 255, 0}, {170, 0, 85, 180}, {85, 0, 170, 150}}},
    {"DDS, BC4", BYTES(DDS_CODED("ATI1") FALLING),
     0, 4, 1, -1, {{210, 210, 210, 255}, {0, 0, 0, 255}, {180, 180, 180, 255}, {150, 150, 150, 255}}},
    {"DDS, BC5", BYTES(DDS_CODED("ATI2") FALLING "\x80\x80\0\0" ZEROS4),
     0, 4, 1, -1, {{210, 128, 225, 255}, {0, 128, 128, 255}, {180, 128, 244, 255}, {150, 128, 253, 255}}},
};
// clang-format on

static bool read_bytes(ImageFile *file, Arena *arena, const char *bytes, size_t size,
                       Failure *failure) {
    assert_true(file_write("specimen", (Bytes){(char *)bytes, size}, failure));
    return image_read(file, arena, "specimen", 1 << 28, failure);
}

static double rgba_of(const ImageFile *file, int pixel, int term) {
    const Image *image = &file->image;
    if (image->indexed)
        return file->palette[image->samples[pixel]][term];
    if (term == 3 && !image_has_alpha(image))
        return 255;
    const int channel = term == 3 ? image->channels - 1 : image->channels >= 3 ? term : 0;
    return 255 * image_sample(image, pixel % image->width, pixel / image->width, channel);
}

static void assert_holds(const Specimen *specimen, double tolerance) {
    Arena arena = {0};
    ImageFile file;
    Failure failure;
    if (!read_bytes(&file, &arena, specimen->bytes, specimen->size, &failure))
        fail_msg("%s: %s", specimen->name, failure.message);
    assert_int_equal(file.image.width, specimen->width);
    assert_int_equal(file.image.height, specimen->height);
    assert_int_equal(file.image.indexed ? file.image.samples[0] : -1, specimen->first_index);
    for (int pixel = 0; pixel < specimen->width * specimen->height; pixel++)
        for (int term = 0; term < 4; term++)
            if (fabs(rgba_of(&file, pixel, term) - specimen->pixels[pixel][term]) > tolerance)
                fail_msg("%s: term %d of pixel %d is %g", specimen->name, term, pixel,
                         rgba_of(&file, pixel, term));
    for (size_t size = 0; size < specimen->size - specimen->spare; size++) {
        if (read_bytes(&file, &arena, specimen->bytes, size, &failure))
            fail_msg("%s was read from only %zu bytes", specimen->name, size);
        assert_non_null(strstr(failure.message, "cannot read 'specimen': "));
    }
    arena_free(&arena);
}

static void formats_are_read_whole_or_not_at_all(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SPECIMENS); i++)
        assert_holds(&SPECIMENS[i], 0.5);
}

static void assert_file_holds(Specimen specimen, double tolerance) {
    Bytes bytes;
    Failure failure;
    assert_true(file_read(specimen.name, 10000, &bytes, &failure));
    specimen.bytes = bytes.data;
    specimen.size = bytes.size;
    assert_holds(&specimen, tolerance);
    free(bytes.data);
}

static void a_jpeg_is_read(void **state) {
    (void)state;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    Bytes bytes;
    FILE *out = bytes_open(&bytes);
    jpeg_stdio_dest(&jpeg, out);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPLE[]){200, 100, 50}}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    bytes_close(out);
    assert_true(file_write("one.jpg", bytes, &(Failure){0}));
    free(bytes.data);
    assert_file_holds((Specimen){"one.jpg", .spare = 2, 1, 1, -1, {{200, 100, 50, 255}}}, 3);
}

static void a_tiff_keeps_its_palette(void **state) {
    (void)state;
    TIFF *tiff = TIFFOpen("two.tif", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, (uint16_t[]){257, 4 * 257}, (uint16_t[]){2 * 257, 5 * 257},
                 (uint16_t[]){3 * 257, 6 * 257});
    TIFFWriteEncodedStrip(tiff, 0, (uint8_t[]){0x80, 0}, 2);
    TIFFClose(tiff);
    assert_file_holds((Specimen){"two.tif", .spare = 16, 1, 2, 1, {{4, 5, 6, 255}, {1, 2, 3, 255}}},
                      0);
}

// TinyEXR loses a few bytes when it refuses a file. LeakSanitizer calls this.
const char *leaks_to_overlook(void) __asm__("__lsan_default_suppressions");
const char *leaks_to_overlook(void) {
    return "leak:libtinyexr";
}

static void an_exr_is_read(void **state) {
    (void)state;
    assert_int_equal(SaveEXR((float[]){0.2F, 0.4F, 0.6F, 0.8F}, 1, 1, 4, false, "one.exr", NULL),
                     TINYEXR_SUCCESS);
    assert_file_holds((Specimen){"one.exr", .spare = 0, 1, 1, -1, {{51, 102, 153, 204}}}, 0.01);
}

static void a_header_is_not_taken_at_its_word(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } CASES[] = {
        {BYTES("P5 30000 30000 255\n."), "30000 x 30000 is more than the limit"},
        {BYTES("P5 16000 16000 255\n."), "ends too soon"},
        {BYTES("\0\0\x0A" ZEROS4 ZEROS4 "\0\0\x3F\0\x3F\x18\0\xFF\1\2\3"), "ends too soon"},
        {BYTES(DDS_CODED("DX10") "b\0\0\0" ZEROS20), "BC1 to BC5"},
        {BYTES("FORM\0\0\0\4ILBM"), "it is not a PNG, JPEG"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Arena arena = {0};
        Failure failure;
        assert_false(read_bytes(&(ImageFile){0}, &arena, CASES[i].bytes, CASES[i].size, &failure));
        if (!strstr(failure.message, CASES[i].message))
            fail_msg("%s", failure.message);
        arena_free(&arena);
    }
}

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_bytes_do_not_depend_on_addresses),
        cmocka_unit_test(png_round_trips),
        cmocka_unit_test(ppm_and_tga_follow_their_specifications),
        cmocka_unit_test(a_palette_gives_colours_or_indices),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(formats_are_read_whole_or_not_at_all),
        cmocka_unit_test(a_jpeg_is_read),
        cmocka_unit_test(a_tiff_keeps_its_palette),
        cmocka_unit_test(an_exr_is_read),
        cmocka_unit_test(a_header_is_not_taken_at_its_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
