// What the default comparison must catch and must forgive, on rendered 1080p frames.
#include "drawing.h"
#include "golden/compare.h"

enum { WIDTH = 1920, HEIGHT = 1080 };

// One unit is one pixel.
typedef struct {
    const char *speck, *grey;
    double shadow_shift, camera_shift;

} Variation;

static Image golden;

static Image draw_frame(void **state, Variation variation) {
    char text[1024];
    snprintf(text, sizeof text,
             "camera { orthographic location 2000 * y right 1920 * x up 1080 * z direction -y "
             "translate %g * <1, 0, 1> }"
             "light_source { <-3000, 3000, 0> rgb 1 parallel point_at 0 } light_source { 3000 * y "
             "rgb 0.8 shadowless }"
             "plane { y, 0 pigment { rgb 0.5 } }"
             "box { <-800, 0, -400>, <-500, 20, -100> pigment { %s } }"
             "#for (I, 0, 11) sphere { <300, 60, 0>, 60 rotate 30 * I * y pigment { checker rgb "
             "0.9, rgb <1, 0.1, 0> scale 23 } finish { phong 1 } } #end "
             "box { <500, 100, 300>, <600, 101, 400> translate %g * x no_image } %s",
             variation.camera_shift, variation.grey ? variation.grey : "rgb 0.3",
             variation.shadow_shift,
             variation.speck ? variation.speck
                             : "box { <700, 0, -300>, <706, 0.1, -294> pigment { rgb 0.4 } }");
    return draw_with(
        state, (RenderOptions){WIDTH, HEIGHT, .depth = 8, .gamma = GAMMA_SRGB, .antialias = true},
        text);
}

static Comparison judge(Image picture, CompareRules rules) {
    const Comparison comparison = compare_images(&golden, &picture, &rules);
    free(picture.samples);
    return comparison;
}

static bool passes(Image picture) {
    return judge(picture, (CompareRules){.tolerance = 1}).passed;
}

static Image altered(int (*change)(int value, int channel, size_t pixel)) {
    Image picture = golden;
    picture.samples = memory_new((size_t)WIDTH * HEIGHT, 4);
    for (size_t i = 0; i < (size_t)4 * WIDTH * HEIGHT; i++)
        picture.samples[i] = (uint8_t)clamp(change(golden.samples[i], (int)(i % 4), i / 4), 0, 255);
    return picture;
}

#define CHANGE(name, expression)                            \
    static int name(int value, int channel, size_t pixel) { \
        (void)pixel;                                        \
        return expression;                                  \
    }

CHANGE(rounded_at_random, channel == 3 ? value : value + (int)(digest_join(pixel, channel) % 3) - 1)
CHANGE(rounded_down, channel == 3 ? value : value - 1)
CHANGE(stray_pixels, channel < 3 && pixel % 10007 == 0 ? 255 - value : value)
CHANGE(darker_values, channel == 3 ? value : (int)lround(0.96 * value))
CHANGE(darker_light, channel == 3 ? value : (int)lround(pow(0.96, 1 / 2.2) * value))
CHANGE(less_opaque, channel == 3 && pixel % WIDTH < 40 && pixel / WIDTH < 40 ? 245 : value)
CHANGE(white_at_the_right, channel == 3 || pixel % WIDTH > 1600 ? 255 : 0 * value)

static void the_same_picture_passes_exactly(void **state) {
    assert_true(judge(draw_frame(state, (Variation){0}), (CompareRules){.exact = true}).passed);
}

static void rounding_and_stray_pixels_are_forgiven(void **state) {
    (void)state;
    assert_true(passes(altered(rounded_at_random)));
    assert_true(passes(altered(rounded_down)));
    assert_true(passes(altered(stray_pixels)));
    assert_false(judge(altered(rounded_down), (CompareRules){.exact = true}).passed);
}

static void edges_that_fall_differently_are_forgiven(void **state) {
    assert_true(passes(draw_frame(state, (Variation){.camera_shift = 0.3})));
}

static void a_vanished_speck_fails_and_is_found(void **state) {
    const Comparison comparison =
        judge(draw_frame(state, (Variation){.speck = ""}), (CompareRules){.tolerance = 1});
    assert_false(comparison.passed);
    assert_near(comparison.x, 960 + 703, 4);
    assert_near(comparison.y, 540 + 297, 4);
}

static void a_shadow_moved_three_pixels_fails(void **state) {
    assert_false(passes(draw_frame(state, (Variation){.shadow_shift = 3})));
}

static void grey_turned_green_fails(void **state) {
    assert_false(
        passes(draw_frame(state, (Variation){.grey = "rgb <0.27, 0.312, 0.27>"}))); // as bright
}

static void four_percent_darker_fails(void **state) {
    (void)state;
    assert_false(passes(altered(darker_values)));
    assert_false(passes(altered(darker_light)));
}

static void changed_alpha_fails(void **state) {
    (void)state;
    assert_false(passes(altered(less_opaque)));
}

static void tolerance_and_mask_forgive_more(void **state) {
    assert_true(judge(altered(darker_light), (CompareRules){.tolerance = 4}).passed);
    const Image mask = altered(white_at_the_right);
    const CompareRules rules = {.tolerance = 1, .mask = &mask};
    assert_true(judge(draw_frame(state, (Variation){.speck = ""}), rules).passed);
    assert_false(judge(altered(less_opaque), rules).passed);
    free(mask.samples);
}

static int begin(void **state) {
    if (open_renderer(state))
        return 1;
    golden = draw_frame(state, (Variation){0});
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_picture_passes_exactly),
        cmocka_unit_test(rounding_and_stray_pixels_are_forgiven),
        cmocka_unit_test(edges_that_fall_differently_are_forgiven),
        cmocka_unit_test(a_vanished_speck_fails_and_is_found),
        cmocka_unit_test(a_shadow_moved_three_pixels_fails),
        cmocka_unit_test(grey_turned_green_fails),
        cmocka_unit_test(four_percent_darker_fails),
        cmocka_unit_test(changed_alpha_fails),
        cmocka_unit_test(tolerance_and_mask_forgive_more),
    };
    return cmocka_run_group_tests(tests, begin, close_renderer);
}
