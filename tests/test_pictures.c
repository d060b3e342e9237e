// Means over footprints, bumps, and what needs a binary file. See also language/pictures.txt.
#include "base/parallel.h"
#include "pattern/picture.h"
#include "support.h"

typedef uint8_t Shade(int x, int y, int channel);

static Picture make_picture(Arena *arena, int width, int height, int channels, Shade *shade,
                            double gamma) {
    Image image = {width, height, channels, 8, false, NULL};
    uint8_t *next = image.samples = arena_new(arena, (size_t)height, image_row_size(&image));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int channel = 0; channel < channels; channel++)
                *next++ = shade(x, y, channel);
    return (Picture){
        .colors =
            texels_new(arena, &image, &(TexelCoding){.from_gamma = gamma, .to_gamma = 1}, NULL, 0)};
}

static Color mean_over(const Picture *picture, double x, double y, double width, double height) {
    return picture_color(picture, &(Footprint){{x, y, 0}, {width, 0, 0}, {0, height, 0}});
}

static uint8_t checks(int x, int y, int channel) {
    (void)channel;
    return (x + y) % 2 ? 255 : 0;
}

static uint8_t wide_stripes(int x, int y, int channel) {
    (void)y;
    return checks(x / 8, 0, channel);
}

static uint8_t noise(int x, int y, int channel) {
    return (uint8_t)digest_join(digest_join((Digest)channel, (uint64_t)x), (uint64_t)y);
}

// Light is averaged, not stored values, and sizes need not be powers of two.
static void fine_checks_are_an_even_grey_from_afar(void **state) {
    Picture picture = make_picture(*state, 202, 94, 1, checks, GAMMA_SRGB);
    for (int i = 0; i < 400; i++) {
        picture.interpolation = (Interpolation[]){0, 2, 3, 4}[i % 4];
        const double size = 0.04 * pow(1.02, i);
        assert_near(mean_over(&picture, 0.0137 * i, -0.0071 * i, size, size).rgb.y, 0.5, 0.02);
    }
}

static void a_magnified_edge_is_shared_by_area(void **state) {
    const Picture picture = make_picture(*state, 2, 1, 1, checks, 1);
    assert_near(mean_over(&picture, 0.525, 0.5, 0.1, 0.1).rgb.x, 0.75, 1e-3);
    assert_near(mean_over(&picture, 0.56, 0.5, 0.1, 0.1).rgb.x, 1, 1e-6);
    assert_near(mean_over(&picture, 0.025, 0.5, 0.1, 0).rgb.x, 0.25, 1e-3);
}

static void a_long_footprint_blurs_only_along_itself(void **state) {
    const Picture picture = make_picture(*state, 256, 256, 1, wide_stripes, 1);
    assert_near(mean_over(&picture, 12.0 / 256, 0.5, 2.0 / 256, 16.0 / 256).rgb.x, 1, 0.01);
    assert_near(mean_over(&picture, 12.0 / 256, 0.5, 16.0 / 256, 2.0 / 256).rgb.x, 0.5, 0.01);
}

static void a_seam_is_as_sharp_as_the_rest(void **state) {
    Picture picture = make_picture(*state, 256, 256, 1, wide_stripes, 1);
    static const PictureMapping WRAPPED[] = {MAPPING_SPHERICAL, MAPPING_CYLINDRICAL,
                                             MAPPING_TOROIDAL};
    const double pixel = 2 * M_PI * 2 / 256;
    for (size_t i = 0; i < COUNT_OF(WRAPPED); i++) {
        picture.map_type = WRAPPED[i];
        for (int side = -1; side <= 1; side += 2) {
            const Footprint footprint = {{2 * side, 0, -0.25 * pixel * side},
                                         .across = {0, 0, pixel}};
            assert_near(picture_color(&picture, &footprint).rgb.x, 0.75, 0.01);
        }
    }
}

static uint8_t red_beside_clear_green(int x, int y, int channel) {
    return channel == 2 ? 0 : checks(x + (channel == 1), y, 0);
}

static void a_clear_pixel_s_colour_leaves_no_fringe(void **state) {
    const Picture picture = make_picture(*state, 16, 16, 4, red_beside_clear_green, 1);
    const Color mean = mean_over(&picture, 0.3, 0.3, 0.5, 0.5);
    assert_false(picture_is_opaque(&picture));
    assert_near(mean.rgb.x, 1, 0.01);
    assert_near(mean.rgb.y, 0, 0.01);
    assert_near(mean.transmit, 0.5, 1e-3);
}

enum { LOOKS = 3000 };

typedef struct {
    Picture picture;
    double reds[LOOKS];
} Looks;

static void look(void *context, size_t index) {
    Looks *looks = context;
    const double size = 0.004 * (double)(1 + index % 50);
    looks->reds[index] =
        mean_over(&looks->picture, 0.618 * (double)index, 0.001 * (double)index, size, size).rgb.x;
}

static void levels_do_not_depend_on_who_looks_first(void **state) {
    Looks alone = {.picture = make_picture(*state, 500, 300, 3, noise, 2.2)},
          together = {.picture = make_picture(*state, 500, 300, 3, noise, 2.2)};
    for (size_t i = LOOKS; i-- > 0;)
        look(&alone, i);
    parallel_for(LOOKS, look, &together);
    assert_memory_equal(alone.reds, together.reds, sizeof alone.reds);
}

static void any_footprint_gives_a_colour(void **state) {
    Picture picture = make_picture(*state, 5, 3, 3, noise, 1);
    static const double VALUES[] = {0, 1, -1e-300, 3e4, 1e300, INFINITY, NAN};
    const size_t count = COUNT_OF(VALUES);
    for (size_t i = 0; i < 4 * count * count * count; i++) {
        picture.map_type = (PictureMapping[]){0, 1, 2, 5}[i % 4];
        const double a = VALUES[i / 4 % count], b = VALUES[i / 4 / count % count],
                     size = VALUES[i / 4 / count / count];
        assert_near(mean_over(&picture, a, b, size, 1).rgb.x, 0.5, 0.5);
    }
}

static uint8_t ramp(int x, int y, int channel) {
    (void)channel;
    return (uint8_t)(3 * x + y);
}

// A pixel is one unit wide, and white is `amount` high.
static void a_ramp_tilts_the_normal_downhill(void **state) {
    const Picture picture = make_picture(*state, 64, 64, 1, ramp, 1);
    for (int pixels = 0; pixels <= 8; pixels += 8) {
        const Footprint footprint = {{0.5, 0.5, 0}, {pixels / 64.0, 0, 0}, {0, pixels / 64.0, 0}};
        const Vec3 bent = picture_bend(&picture, &footprint, (Vec3){0, 0, -1}, 25.5);
        assert_near(bent.x, -0.3, 1e-3);
        assert_near(bent.y, 0.1, 1e-3);
        assert_near(bent.z, -1, 1e-9);
    }
}

// From here on, the expected values are POV-Ray's.

static void save_bytes(const char *path, const char *bytes, size_t size) {
    assert_true(file_write(path, (Bytes){(char *)bytes, size}, &(Failure){0}));
}

// Each has 2 x 2 equal pixels.
static void save_files(void) {
    static const char INDEXED[] =
        "\0\1\1\0\0\2\0\x20\0\0\0\0\2\0\2\0\x08\0\0\0\0\xFF\xC0\x40\x80\x66\1\1\1\1";
    static const char HALVES[] =
        "GIF89a\4\0\2\0\x80\0\0\0\0\0\1\1\1,\0\0\0\0\4\0\2\0\0\2\5\x4C\x08\x30\x21\x50\0;";
    save_bytes("indexed.tga", INDEXED, sizeof INDEXED - 1);
    save_bytes("halves.pot", HALVES, sizeof HALVES - 1);
    save_text("wide.ppm", "P3\n2 2\n65535\n0 65535 0 0 65535 0 0 65535 0 0 65535 0\n");
    uint32_t pixels[] = {0x66C04080, 0x66C04080, 0x66C04080, 0x66C04080};
    static const struct {
        const char *name;
        ImageFormat format;
    } FILES[] = {{"a.png", {IMAGE_PNG, false, 2}},
                 {"a.tga", {IMAGE_TGA, true, 0}},
                 {"a.ppm", {IMAGE_PPM, false, 0}}};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const Bytes bytes =
            image_encode(&(Image){2, 2, 4, 8, false, (uint8_t *)pixels}, FILES[i].format);
        save_bytes(FILES[i].name, bytes.data, bytes.size);
        free(bytes.data);
    }
}

static void assert_prints(const char *scene_text, const char *expected) {
    save_text("scene.pov", scene_text);
    Library *library = library_new(false);
    Scene scene;
    Bytes log;
    Failure failure;
    if (!read_scene(library, (LangOptions){.path = "scene.pov"}, &scene, &log, &failure))
        fail_msg("%s", failure.message);
    if (!strstr(log.data, expected))
        fail_msg("%s\nprints %s, not %s", scene_text, log.data, expected);
    free(log.data);
    scene_free(&scene);
    library_free(library);
}

static void colours_follow_the_file_the_version_and_the_modifiers(void **state) {
    static const struct {
        const char *version, *settings, *picture, *color;
    } CASES[] = {
        {"3.7", "assumed_gamma 1", "\"a.png\"", "0.25,0.06,0.57,0.00,0.00"},
        {"3.7", "assumed_gamma 1", "\"a.tga\"", "0.22,0.05,0.53,0.00,0.60"},
        {"3.7", "assumed_gamma 1", "\"a.ppm\"", "0.50,0.25,0.75,0.00,0.00"},
        {"3.7", "assumed_gamma 4", "\"a.png\"", "0.71,0.50,0.87,0.00,0.00"},
        {"3.6", "assumed_gamma 1", "\"a.png\"", "0.25,0.06,0.57,0.00,0.00"},
        {"3.6", "assumed_gamma 1", "\"a.tga\"", "0.50,0.25,0.75,0.00,0.60"},
        {"3.6", "", "\"a.png\"", "0.50,0.25,0.75,0.00,0.00"},
        {"3.6", "", "\"a.tga\" gamma 2 premultiplied on", "0.63,0.16,1.42,0.00,0.60"},
        {"3.6", "", "\"a.tga\" transmit all 0.3", "0.50,0.25,0.75,0.00,0.90"},
        {"3.6", "", "\"indexed.tga\" transmit all 0.3", "0.50,0.25,0.75,0.00,0.30"},
        {"3.6", "", "\"indexed.tga\" filter 1, 0.3 transmit 0, 1", "0.50,0.25,0.75,0.30,0.60"},
        {"3.6", "", "\"indexed.tga\" filter 0, 1 transmit 1, 0.2", "0.50,0.25,0.75,0.00,0.20"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_prints(arena_format(*state,
                                   "#version %s; global_settings { %s }\n"
                                   "#declare F = function { pigment { image_map { %s } } }\n"
                                   "#debug vstr(5, F(0.3, 0.3, 0), \",\", 0, 2)",
                                   CASES[i].version, CASES[i].settings, CASES[i].picture),
                      CASES[i].color);
}

static void heights_follow_the_kind_of_picture(void **state) {
    static const struct {
        const char *picture, *height;
    } CASES[] = {
        {"\"a.png\"", "0.5010"},
        {"\"a.tga\" gamma 1.5", "0.3547"},
        {"\"indexed.tga\"", "0.0039"},
        {"\"wide.ppm\"", "0.5890"},
        {"pot \"halves.pot\"", "0.0039"},
        {"function 5, 5 { y }", "0.7500"},
        {"function 2, 2 { pigment { rgb <0.2, 0.4, 0.6> } }", "0.3634"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_prints(arena_format(*state,
                                   "#declare Land = height_field { %s }\n"
                                   "#debug str(trace(Land, <0.3, 2, 0.25>, -y).y, 0, 4)",
                                   CASES[i].picture),
                      CASES[i].height);
}

static int open_arena(void **state) {
    *state = memory_new(1, sizeof(Arena));
    return 0;
}

static int close_arena(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

int main(void) {
    enter_scratch_folder();
    save_files();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fine_checks_are_an_even_grey_from_afar),
        cmocka_unit_test(a_magnified_edge_is_shared_by_area),
        cmocka_unit_test(a_long_footprint_blurs_only_along_itself),
        cmocka_unit_test(a_seam_is_as_sharp_as_the_rest),
        cmocka_unit_test(a_clear_pixel_s_colour_leaves_no_fringe),
        cmocka_unit_test(levels_do_not_depend_on_who_looks_first),
        cmocka_unit_test(any_footprint_gives_a_colour),
        cmocka_unit_test(a_ramp_tilts_the_normal_downhill),
        cmocka_unit_test(colours_follow_the_file_the_version_and_the_modifiers),
        cmocka_unit_test(heights_follow_the_kind_of_picture),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
