// The atmosphere, against closed forms and against itself.
#include "base/color.h"
#include "drawing.h"
#include "render/air/daylight.h"

enum { RED, GREEN, BLUE };

__attribute__((format(printf, 3, 4))) static void draw_scene(void **state, int side,
                                                             const char *format, ...) {
    char text[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    draw_sized(state, side, side, text);
}

static Image take_latest(void) {
    const Image image = latest;
    latest = (Image){0};
    return image;
}

// Between the latest picture and another, over their first rows. Frees the other.
static double worst_difference(Image other, int rows) {
    double worst = 0;
    for (int y = 0; y < rows; y++)
        for (int i = 0; i < 3 * latest.width; i++)
            worst = greater(worst, fabs(image_sample(&latest, i / 3, y, i % 3) -
                                        image_sample(&other, i / 3, y, i % 3)));
    free(other.samples);
    return worst;
}

// What gets from a glowing floor to the camera, 20 above it.
static double share_through(void **state, const char *haze) {
    draw_scene(state, 20,
               FROM_ABOVE "atmosphere { clouds 0 haze { %s } exposure 0.25 }"
                          "#default { finish { emission 1 diffuse 0 } }"
                          "box { <-5, -1, -5>, <0, 0, 5> pigment { rgb 1 } }"
                          "box { <0, -1, -5>, <5, 0, 5> pigment { rgb 0 } }",
               haze);
    return 4 * (channel_at(-2, 0, GREEN) - channel_at(2, 0, GREEN));
}

static void haze_follows_beers_law(void **state) {
    assert_near(share_through(state, "distance 20 level 100"), 1.0 / 3, 1e-3);
    assert_near(share_through(state, "distance 10 level 100"), 1.0 / 9, 1e-3);
    const double length = 5 + 10 * (1 - exp(-1.5));
    assert_near(share_through(state, "distance 20 level 5 altitude 10"), pow(3, -length / 20),
                1e-3);
}

static void far_land_melts_into_the_sky(void **state) {
    static const char SCENE[] =
        "camera { location 100 * y angle 2 }"
        "atmosphere { sun { elevation %d azimuth 20 } clouds 0 haze 8000 } %s";
    for (int elevation = -4; elevation < 40; elevation += 6) {
        draw_scene(state, 16, SCENE, elevation, "");
        const Image sky = take_latest();
        draw_scene(state, 16, SCENE, elevation,
                   "box { <-1e5, -1e5, 3e5>, <1e5, 500, 4e5> pigment { rgb 1 } }");
        assert_near(worst_difference(sky, 16), 0, 2e-3);
    }
}

static Daylight *daylight_at(const Air *air, double elevation, Daylight *daylight) {
    const Atmosphere atmosphere = {.sun = {elevation, 0, {1, 1, 1}, 1}, .stars = 1, .moon = 1};
    daylight_find(daylight, air, &atmosphere);
    return daylight;
}

static void the_sun_reddens_as_it_sinks(void **state) {
    (void)state;
    Air *air = air_new();
    // Dust and ozone take less than a hundredth of blue light, so that is nearly Rayleigh's alone.
    const double depth = AIR_SCATTERING.z * AIR_HEIGHT;
    assert_near(air_sunlight(air, 0, 1).z, exp(-depth), 0.01);
    assert_near(air_sunlight(air, 0, 0.5).z, exp(-2 * depth), 0.01);
    assert_near(air_sunlight(air, 0, -0.1).x, 0, 0);

    Daylight daylight;
    double redness = 0;
    for (int elevation = 60; elevation >= 0; elevation -= 5) {
        const Vec3 light = daylight_at(air, elevation, &daylight)->light;
        assert_true(light.x / light.z > redness);
        redness = light.x / light.z;
        assert_true(elevation < 60 || fabs(redness - 1) < 0.15);
        assert_true(daylight.sky.z > daylight.sky.x);
    }
    assert_true(redness > 10);
    free(air);
}

// A pole 2 high at the origin, on white ground.
static void draw_pole(void **state, int side, double elevation, const char *more) {
    draw_scene(state, side,
               FROM_ABOVE MATTE
               "atmosphere { sun { elevation %g azimuth 90 } clouds 0 exposure 0.2 }"
               "plane { y, 0 } cylinder { 0, 2 * y, 0.5 } %s",
               elevation, more);
}

static void the_sun_and_then_the_moon_cast_shadows(void **state) {
    draw_pole(state, 100, 45, ""); // the shadow ends at x = -2.5
    assert_true(at(-2.2, 0) < 0.4 * at(2.2, 0));
    assert_near(at(-2.8, 0), at(2.2, 0), 1e-3);
    assert_true(channel_at(-2, 0, BLUE) > 1.5 * at(-2, 0)); // it has the sky's light
    draw_pole(state, 100, -45, "");
    assert_true(at(2.2, 0) < 0.4 * at(-2.2, 0));
    assert_near(at(2.8, 0), at(-2.2, 0), 1e-4);
}

static void nothing_jumps_from_day_to_night(void **state) {
    Air *air = air_new();
    Daylight daylight;
    double before = color_gray(daylight_at(air, 10, &daylight)->sky);
    for (int step = 99; step > -200; step--) {
        const double sky = color_gray(daylight_at(air, step / 10.0, &daylight)->sky);
        assert_near(sky / before, 1, 0.06);
        before = sky;
    }
    free(air);

    static const char SCENE[] =
        MATTE "camera { location <0, 2, -6> } plane { y, 0 } sphere { y, 1 }"
              "atmosphere { sun { elevation %g } }";
    draw_scene(state, 32, SCENE, MOONRISE + 0.005);
    const Image by_sun = take_latest();
    draw_scene(state, 32, SCENE, MOONRISE - 0.005);
    assert_near(worst_difference(by_sun, 32), 0, 2e-3);
}

static void further_passes_add_only_their_lights(void **state) {
    draw_pole(state, 32, 30, "");
    const Image alone = take_latest();
    draw_pole(state, 32, 30, "#for (I, 1, 6) light_source { 9 * y rgb 1e-5 } #end");
    assert_near(worst_difference(alone, 32), 0, 1e-3);
}

static void shadows_lie_under_clouds(void **state) {
    enum { WIDE = 64 };
    static const char SCENE[] =
        MATTE "camera { orthographic location %d * y right 3e4 * x up 3e4 * z direction -y }"
              "atmosphere { sun y haze 1e9 exposure 0.2 clouds { coverage 0.4 translate %d * x } }"
              "plane { y, 0 pigment { rgb %d } }";
    draw_scene(state, WIDE, SCENE, 5000, 7000, 0);
    const Image tops = take_latest();
    draw_scene(state, WIDE, SCENE, 1000, 7000, 1);
    double cloudy = 0, agreed = 0;
    for (int i = 0; i < WIDE * WIDE; i++) {
        const bool is_cloud = image_sample(&tops, i % WIDE, i / WIDE, RED) > 0.1;
        cloudy += is_cloud;
        agreed += is_cloud == (image_sample(&latest, i % WIDE, i / WIDE, RED) < 0.35);
    }
    free(tops.samples);
    assert_near(cloudy / (WIDE * WIDE), 0.4, 0.1);
    assert_true(agreed > 0.9 * WIDE * WIDE);
}

// Of the pixels around the brightest, above what the sky has beside them.
static double brightest_star(void) {
    int best = 5 * latest.width + 5;
    for (int y = 5; y < latest.height - 5; y++)
        for (int x = 5; x < latest.width - 5; x++)
            if (image_sample(&latest, x, y, GREEN) >
                image_sample(&latest, best % latest.width, best / latest.width, GREEN))
                best = y * latest.width + x;
    const int x = best % latest.width, y = best / latest.width;
    double sum = 0;
    for (int i = 0; i < 25; i++)
        sum += image_sample(&latest, x + i % 5 - 2, y + i / 5 - 2, GREEN) -
               image_sample(&latest, x + 4, y, GREEN);
    return sum;
}

static void stars_do_not_flicker(void **state) {
    double first = 0;
    for (int step = 0; step < 5; step++) {
        draw_scene(state, 200,
                   "camera { angle 20 rotate <-50, %g, 0> }"
                   "atmosphere { sun { elevation -30 } clouds 0 stars 0.4 }",
                   0.03 * step);
        first = step ? first : brightest_star();
        assert_true(first > 0.1);
        assert_near(brightest_star() / first, 1, 0.05);
    }
}

#define SEASCAPE                                             \
    "camera { location <0, 1300, 0> angle 60 }"              \
    "atmosphere { sun { elevation 12 azimuth 0 } clouds 0 }" \
    "terrain { perlin infinite water { level 1200 } }"

static void water_glitters_under_the_sun(void **state) {
    draw_scene(state, 160, SEASCAPE);
    double under = 0, aside = 0;
    for (int y = 90; y < 130; y++) {
        under += image_sample(&latest, 80, y, RED);
        aside += image_sample(&latest, 5, y, RED);
    }
    assert_true(under > 3 * aside);

    // With a thing that is not painted, the sky's rows go through the whole shader.
    const Image shortcut = take_latest();
    draw_scene(state, 160, SEASCAPE "sphere { <0, 1300, -50>, 1 pigment { rgb 1 } no_shadow }");
    assert_near(worst_difference(shortcut, 24), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(haze_follows_beers_law),
        cmocka_unit_test(far_land_melts_into_the_sky),
        cmocka_unit_test(the_sun_reddens_as_it_sinks),
        cmocka_unit_test(the_sun_and_then_the_moon_cast_shadows),
        cmocka_unit_test(nothing_jumps_from_day_to_night),
        cmocka_unit_test(further_passes_add_only_their_lights),
        cmocka_unit_test(shadows_lie_under_clouds),
        cmocka_unit_test(stars_do_not_flicker),
        cmocka_unit_test(water_glitters_under_the_sun),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
