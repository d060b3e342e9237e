// Where scatters put their copies, how much those cover from afar, and rays against land.
#include "rays/trace.h"
#include "shapes/scatter.h"

#include "drawing.h"

#define FLAT "height_field { function 2, 2 { 0 } translate <-0.5, 0, -0.5> scale 100 }"
#define HILLS "terrain { ridged seed 3 infinite water { level 300 } }"
#define BALL " sphere { 0, 1 } "

typedef LIST(Plot) Plots;

static Scene scene_from(Library *library, const char *text) {
    save_text("scatter.rms", text);
    Scene scene;
    Bytes log;
    Failure failure;
    if (!read_scene(library, (LangOptions){.path = "scatter.rms"}, &scene, &log, &failure))
        fail_msg("%s", failure.message);
    free(log.data);
    return scene;
}

static const Sowing *sowing_in(const Scene *scene) {
    return ((const Scatter *)scene->nodes.items[0]->shape.parameters)->sowing;
}

static int by_place(const void *a, const void *b) {
    const Plot *first = a, *second = b;
    return (first->x > second->x) - (first->x < second->x);
}

// In order of x.
static Plots plots_of(const char *text) {
    Library *library = library_new(false);
    Scene scene = scene_from(library, text);
    const Sowing *sowing = sowing_in(&scene);
    Plots plots = {0};
    LIST_RESERVE(plots, 1);
    for (const Bed *bed = sowing->beds; bed < sowing->beds + sowing->bed_count; bed++)
        memcpy(LIST_EXTEND(plots, bed->count), bed->plots, bed->count * sizeof(Plot));
    qsort(plots.items, plots.count, sizeof(Plot), by_place);
    scene_free(&scene);
    library_free(library);
    return plots;
}

static void assert_among(const char *few, const char *many) {
    const Plots some = plots_of(few), all = plots_of(many);
    assert_in_range(some.count, 100, all.count - 100);
    for (size_t i = 0; i < some.count; i++) {
        const Plot *same = bsearch(&some.items[i], all.items, all.count, sizeof(Plot), by_place);
        assert_true(same && same->z == some.items[i].z && same->luck == some.items[i].luck);
    }
    free(some.items);
    free(all.items);
}

static void places_stay_put(void **state) {
    (void)state;
    const char *all = "scatter {" HILLS BALL "density 1e-3 within -2000, 2000 }";
    assert_among("scatter {" HILLS BALL "density 1.3e-4 within -2000, 2000 }", all);
    assert_among("scatter {" HILLS BALL "count 500 within -2000, 2000 }", all);
    assert_among("scatter {" HILLS BALL "density 1e-3 within <-777, -123>, <1500, 1999> }", all);
    assert_among("scatter {" HILLS BALL "density 1e-3 within -2000, 2000 slope 20, 40 }", all);
}

// Were they independent, the variance of the count in a square would equal its mean.
static void places_are_even(void **state) {
    (void)state;
    const Plots plots = plots_of("scatter {" FLAT BALL "density 2.5 seed 7 }");
    int counts[30][30] = {0};
    for (const Plot *plot = plots.items; plot < plots.items + plots.count; plot++)
        counts[(int)(0.3 * (plot->x + 50))][(int)(0.3 * (plot->z + 50))]++;
    const double mean = 25000.0 / 900;
    double variance = 0;
    for (int i = 0; i < 30; i++)
        for (int k = 0; k < 30; k++)
            variance += pow(counts[i][k] - mean, 2) / 900;
    assert_near((double)plots.count, 25000, 150);
    assert_true(variance > 0.05 * mean && variance < 0.4 * mean);
    free(plots.items);
}

static void limits_hold(void **state) {
    (void)state;
    const Plots dry = plots_of("scatter {" HILLS BALL "count 5000 within -3000, 3000 }"),
                band = plots_of("scatter {" HILLS BALL
                                "count 5000 within -3000, 3000 altitude 200, 400 slope 10, 35 }");
    assert_true(dry.count == 5000 && band.count == 5000);
    size_t wet = 0;
    for (size_t i = 0; i < 5000; i++) {
        const Plot *plot = &band.items[i];
        const double sine = hypot(plot->tilt[0], plot->tilt[1]) / INT16_MAX;
        assert_true(dry.items[i].y >= 300 && plot->y >= 200 && plot->y <= 400);
        assert_true(sine > sin(radians(10)) && sine < sin(radians(35)));
        wet += plot->y < 300;
    }
    assert_true(wet > 500);
    free(dry.items);
    free(band.items);
}

// Under a ramp, the first half has a quarter of the area.
static void a_pattern_thins(void **state) {
    (void)state;
    const Plots plots = plots_of("scatter {" FLAT BALL
                                 "count 10000 pattern { gradient x translate -x / 2 scale 100 } }");
    assert_near(plots.items[2500].x, 0, 0.5);
    free(plots.items);
}

static void places_are_kept_between_frames(void **state) {
    (void)state;
    Library *library = library_new(true);
    Scene scenes[] = {scene_from(library, "scatter {" FLAT BALL "count 9 }"),
                      scene_from(library, "scatter {" FLAT "box { 0, 1 } count 9 lean 1 }"),
                      scene_from(library, "scatter {" FLAT BALL "count 9 seed 1 }")};
    assert_ptr_equal(sowing_in(&scenes[0]), sowing_in(&scenes[1]));
    assert_true(sowing_in(&scenes[0])->bounds.low.x != sowing_in(&scenes[2])->bounds.low.x);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        scene_free(&scenes[i]);
    library_free(library);
}

// No point of a ray before its hit may be under the ground, nor any of one that misses.
static void rays_miss_no_ridge(void **state) {
    (void)state;
    Library *library = library_new(false);
    Scene scene = scene_from(library, HILLS);
    const Node *node = scene.nodes.items[0];
    const Land *land = land_in(&node->shape);
    Tracer tracer = {0};
    int hits = 0;
    for (int i = 0; i < 40; i++) {
        const Ray ray = {{0, land_height_at(land, 0, 0) + 2 + 5 * i, 0},
                         vec3_unit((Vec3){cos(i), 0.02 * (i % 5 - 2), sin(i)})};
        RayHit hit;
        if (trace_node(&tracer, node, ray, &hit)) {
            const Vec3 point = ray_point(ray, hit.at);
            assert_near(point.y, land_height_at(land, point.x, point.z), 0.01);
            hits++;
        }
        for (int step = 0; step < 2000; step++) {
            const Vec3 point = ray_point(ray, lesser(hit.at, 8000) * step / 2000);
            assert_true(point.y > land_height_at(land, point.x, point.z) - 0.05);
        }
    }
    assert_true(hits > 20);
    tracer_free(&tracer);
    scene_free(&scene);
    library_free(library);
}

// From four pixels wide down to a sixth of one, balls cover 3% of the ground, and a quarter are
// red.
static void copies_cover_as_much_at_any_size(void **state) {
    static const double RADII[] = {0.1, 0.04, 0.015, 0.004};
    for (size_t i = 0; i < COUNT_OF(RADII); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 FROM_ABOVE GLOWING
                 "#declare R = %g; scatter {" FLAT
                 "sphere { 0, R pigment { rgb x } } sphere { 0, R pigment { rgb y } } weight 3 "
                 "density 0.03 / (pi * R * R) within -5, 5 }",
                 RADII[i]);
        draw(state, text);
        assert_near(red_area(), 0.75, i == 0 ? 0.3 : 0.15);
    }
}

// Copies are hidden only by land that comes before them.
static void hills_hide_only_what_is_behind_them(void **state) {
    double areas[2];
    for (int i = 0; i < 2; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 GLOWING "#declare Land = terrain { ridged seed 3 pigment { rgb 0 } }"
                         "#declare Wood = scatter { Land cone { 0, 15, 60 * y, 0 } count 3000 }"
                         "camera { location <0, 900, -2500> look_at 400 * y } union { %s }",
                 i ? "object { Land } object { Wood }" : "object { Wood } object { Land }");
        draw(state, text);
        areas[i] = red_area();
    }
    assert_true(areas[0] > 1);
    assert_near(areas[1], areas[0], 1e-3 * areas[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_stay_put),
        cmocka_unit_test(places_are_even),
        cmocka_unit_test(limits_hold),
        cmocka_unit_test(a_pattern_thins),
        cmocka_unit_test(places_are_kept_between_frames),
        cmocka_unit_test(rays_miss_no_ridge),
        cmocka_unit_test(copies_cover_as_much_at_any_size),
        cmocka_unit_test(hills_hide_only_what_is_behind_them),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
