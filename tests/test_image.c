#include <png.h>

#include "image/image.h"
#include "support.h"

enum { WIDTH = 301, HEIGHT = 457 }; // noise of this size takes several chunks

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

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_round_trips),
        cmocka_unit_test(ppm_and_tga_follow_their_specifications),
        cmocka_unit_test(a_palette_gives_colours_or_indices),
        cmocka_unit_test(other_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
