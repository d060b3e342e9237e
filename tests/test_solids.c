// Cut solids, measured against closed forms and searched for cracks.
#include "mesh/geometry.h"

#include "drawing.h"

#define AFAR "camera { location -10 * z look_at 0 }\n"

typedef struct {
    double area, volume; // the volume is positive only if the triangles face outwards
    size_t triangles;    // with every copy counted
    size_t impostors, planes, prepared;
    bool is_closed, holds_camera;
} Measures;

static Vec3 placed_corner(const Instance *instance, const float *position) {
    double placed[3];
    for (int i = 0; i < 3; i++)
        placed[i] = vec3_dot(vec3_from_floats(instance->rows[i]), vec3_from_floats(position)) +
                    instance->rows[i][3];
    return (Vec3){placed[0], placed[1], placed[2]};
}

static void measure_instance(Measures *measures, const Batch *batch, const Instance *instance) {
    for (uint32_t i = 0; i < batch->mesh.triangle_count; i++) {
        Vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = placed_corner(instance, batch->mesh.positions[batch->mesh.triangles[i][k]]);
        const Vec3 twice = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
        measures->area += vec3_length(twice) / 2;
        measures->volume += vec3_dot(twice, p[0]) / (batch->mirrored ? -6 : 6);
    }
    measures->triangles += batch->mesh.triangle_count;
    measures->is_closed &= batch->mesh.closed;
}

// For a picture 1,000 pixels high.
static Measures measure_with(Cache *cache, const char *text) {
    save_text("solid.rms", text);
    Library *library = library_new(false);
    Scene scene;
    Bytes log;
    Failure failure;
    Geometry geometry;
    Stats stats = {0};
    const LangOptions options = {.path = "solid.rms", .width = 1000, .height = 1000};
    if (!read_scene(library, options, &scene, &log, &failure))
        fail_msg("%s", failure.message);
    assert_true(geometry_build(&geometry, &scene, (PixelSize){0, 1e-3}, cache, &stats, &failure));
    Measures measures = {.planes = geometry.planes.count,
                         .prepared = stats.counts[COUNTER_meshes_prepared],
                         .is_closed = true,
                         .holds_camera = geometry.camera_in_solid};
    for (size_t i = 0; i < geometry.batches.count; i++) {
        const Batch *batch = &geometry.batches.items[i];
        measures.impostors += batch->impostors ? batch->clusters.count : 0;
        for (uint32_t k = 0; batch->instances && k < batch->clusters.count; k++)
            measure_instance(&measures, batch, &batch->instances[k]);
    }
    geometry_free(&geometry);
    free(log.data);
    scene_free(&scene);
    library_free(library);
    cache_sweep(cache, 1, SIZE_MAX);
    return measures;
}

static Measures measure(const char *text) {
    Cache cache = geometry_cache();
    const Measures measures = measure_with(&cache, text);
    cache_free(&cache);
    return measures;
}

typedef struct {
    const char *solid;
    double area, volume;
} Known;

static void assert_measures(const Known *cases, size_t count, double share) {
    for (const Known *known = cases; known < cases + count; known++) {
        char text[1000];
        snprintf(text, sizeof text, "camera { location -5 * z look_at 0 } %s", known->solid);
        const Measures found = measure(text);
        if (!(fabs(found.area - known->area) <= share * known->area) ||
            fabs(found.volume - known->volume) > 2 * share * fabs(known->volume) + 1e-4)
            fail_msg("%s has an area of %g and a volume of %g, and should have %g and %g",
                     known->solid, found.area, found.volume, known->area, known->volume);
    }
}

static void curved_solids_have_their_closed_forms(void **state) {
    (void)state;
    const double root = sqrt(2);
    const Known cases[] = {
        // Steinmetz's two solids, a napkin ring of height 1.6, and a lens.
        {"intersection { cylinder { -2*x, 2*x, 1 } cylinder { -2*y, 2*y, 1 } }", 16, 16.0 / 3},
        {"intersection { cylinder { -2*x, 2*x, 1 } cylinder { -2*y, 2*y, 1 }"
         "cylinder { -2*z, 2*z, 1 } scale <-1, 1, 1> }",
         24 * (2 - root), 8 * (2 - root)},
        {"difference { sphere { 0, 1 } cylinder { -2*y, 2*y, 0.6 } }", 2 * M_PI * 1.6 * 1.6,
         M_PI * pow(1.6, 3) / 6},
        {"intersection { sphere { 0, 1 } sphere { x, 1 } }", 2 * M_PI, 5 * M_PI / 12},
        // The same lens, by De Morgan's law.
        {"union { sphere { 0, 1 inverse } sphere { x, 1 inverse } inverse }", 2 * M_PI,
         5 * M_PI / 12},
        {"difference { torus { 1, 0.5 } plane { y, 0 } }", M_PI * M_PI + 2 * M_PI, M_PI * M_PI / 4},
        {"intersection { quadric { <1, 0, 1>, 0, 0, -1 } plane { y, 1 } plane { -y, 0 } }",
         4 * M_PI, M_PI},
        // Far thinner than the triangles stray.
        {"difference { sphere { 0, 1 } sphere { 0, 0.9999 } plane { y, 0 } }", 4 * M_PI, NAN},
        {"sphere { 0, 1 clipped_by { plane { y, 0.5 } } }", 3 * M_PI, NAN},
        {"plane { y, 0 clipped_by { sphere { 0.6 * y, 1 } } }", 0.64 * M_PI, NAN},
    };
    assert_measures(cases, COUNT_OF(cases), 0.005);
}

static void flat_solids_are_exact(void **state) {
    (void)state;
    const Known cases[] = {
        {"intersection { #for (I, 0, 7) plane { <mod(I, 2), mod(div(I, 2), 2), div(I, 4)> - 0.5,"
         "1 / sqrt(3) } #end }",
         4 * sqrt(3), 4.0 / 3},
        {"difference { box { -1, 1 } difference { box { 0, 2 } box { -1, 0.5 } } }", 24, 7.125},
        {"difference { box { -1, 1 } box { -0.5, 0.5 } box { <0.75, -2, -2>, 2 } }", 28, 6},
        {"intersection { box { 0, 2 } mesh { triangle { -1, <4, -1, -1>, <-1, 4, -1> }"
         "triangle { -1, <4, -1, -1>, <-1, -1, 4> } triangle { -1, <-1, 4, -1>, <-1, -1, 4> }"
         "triangle { <4, -1, -1>, <-1, 4, -1>, <-1, -1, 4> } inside_vector x } }",
         6 + 2 * sqrt(3), NAN},
        // Thinner than a pixel.
        {"intersection { box { 0, 1 } box { -1, <2, 2, 0.002> } }", 2.008, 0.002},
        {"intersection { box { 0, 1 } sphere { 5, 1 } }", 0, 0},
    };
    assert_measures(cases, COUNT_OF(cases), 0.001);
}

static void coincident_faces_leave_one_face_or_none(void **state) {
    (void)state;
    const Known cases[] = {
        {"difference { box { -1, 1 } box { <-0.5, -1, -0.5>, <0.5, 1, 0.5> } rotate 20 }", 30, 6},
        {"difference { box { -1, 1 } box { 0, 1 } }", 24, 7},
        {"difference { cylinder { 0, y, 1 } cylinder { 0, y, 0.5 } }", 4.5 * M_PI, 0.75 * M_PI},
        {"difference { cylinder { 0, 2 * y, 1 } cylinder { y, 3 * y, 1 } }", 4 * M_PI, M_PI},
        {"intersection { sphere { 0, 1 } sphere { 0, 1 rotate 30 } plane { y, 0 } }", 3 * M_PI,
         2 * M_PI / 3},
        {"difference { sphere { 0, 1 } sphere { 0, 1 } }", 0, 0},
        {"merge { box { -1, <0, 1, 1> } box { <0, -1, -1>, 1 } inverse }", 24, -8},
        {"merge { box { -1, <0.5, 1, 1> } box { <0, -1, -1>, 1 } inverse }", 24, -8},
        // Faces that nearly coincide do not.
        {"difference { box { -1, 1 } box { -0.5, <0.5, 0.99999, 0.5> } box { <0.75, -2, -2>, 2 } }",
         30, 5.5},
    };
    assert_measures(cases, COUNT_OF(cases), 0.005);
}

static Measures measure_plate(int side) {
    char text[400];
    snprintf(text, sizeof text,
             AFAR "#declare N = %d; difference { box { 0, <N / 8, N / 8, 0.1> }"
                  "#for (I, 0, N * N - 1) cylinder { -z, z, 0.04"
                  "translate (<mod(I, N), div(I, N), 0> + 0.5) / 8 } #end translate 10 * z }",
             side);
    return measure(text);
}

static void triangles_grow_in_step_with_holes(void **state) {
    (void)state;
    const Measures few = measure_plate(15), many = measure_plate(45);
    assert_near(many.volume, 45 * 45 * 0.1 * (1.0 / 64 - M_PI * 0.04 * 0.04), 0.1);
    assert_true(many.triangles < 11 * few.triangles);
}

static void leaves_that_are_not_touched_stay_exact(void **state) {
    (void)state;
    const Measures row = measure(AFAR "difference { union { #for (I, -1000, 1000) "
                                      "sphere { I * x / 100, 0.004 } #end } plane { x, 0 } }");
    assert_int_equal(row.impostors, 1000);
    assert_int_equal(measure(AFAR "difference { plane { y, -1 } sphere { y, 1 } }").planes, 1);
    assert_int_equal(measure(AFAR "merge { sphere { 0, 1 } sphere { x, 1 } }").impostors, 2);
    assert_near(measure("camera { location x / 2 } merge { sphere { 0, 1 } sphere { x, 1 } }").area,
                6 * M_PI, 0.05);
}

static void copies_and_frames_share_one_cut(void **state) {
    (void)state;
    const char *const text =
        AFAR "#declare Die = difference { box { -0.1, 0.1 } sphere { 0, 0.12 } }"
             "#for (I, 0, 1999) object { Die translate 2 * x rotate I * z } #end";
    Cache cache = geometry_cache();
    const Measures first = measure_with(&cache, text), second = measure_with(&cache, text);
    cache_free(&cache);
    assert_int_equal(first.prepared, 3); // the two leaves and the cut
    assert_int_equal(second.prepared, 0);
    assert_int_equal(second.triangles, first.triangles);
}

static void only_closed_solids_lose_their_far_sides(void **state) {
    (void)state;
    assert_true(measure(AFAR "difference { box { -1, 1 } sphere { 0, 1.2 } }").is_closed);
    assert_false(measure(AFAR "box { -1, 1 clipped_by { sphere { 0, 1.5 } } }").is_closed);
    assert_false(
        measure(AFAR "difference { cylinder { -y, y, 1 open } sphere { x, 1 } }").is_closed);
    assert_false(measure(AFAR "difference { box { -1, 1 } sphere { 0, 1.2 } inverse }").is_closed);
}

static void the_camera_is_in_a_solid_only_where_that_is_left(void **state) {
    (void)state;
#define FOGGY AFAR "fog { distance 1 } "
    assert_false(measure(FOGGY "difference { box { -20, 20 } box { -15, 15 } }").holds_camera);
    assert_true(measure(FOGGY "difference { box { -20, 20 } box { -5, 5 } }").holds_camera);
    assert_false(measure(FOGGY "difference { box { -20, 20 } box { -5, 5 } hollow }").holds_camera);
    assert_false(measure(FOGGY "plane { z, 0 clipped_by { box { -1, 1 } } }").holds_camera);
#undef FOGGY
}

static int count_red(const Image *image) {
    int count = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        count += image->samples[i * (size_t)image->channels] > 0;
    return count;
}

static int draw_red(void **state, const char *text) {
    const RenderOptions options = {400, 400, .depth = 8, .gamma = 1, .antialias = true};
    const Image image = draw_with(state, options, text);
    const int count = count_red(&image);
    free(image.samples);
    return count;
}

static const struct {
    const char *solid, *within; // and a point well inside it
} SOLIDS[] = {
    {"difference { box { -0.85, 0.85 } sphere { 0, 1.08 } }", "0.74"},
    {"difference { sphere { 0, 1 } cylinder { -2*x, 2*x, 0.4 } cylinder { -2*z, 2*z, 0.4 }"
     "box { 0, <2, 2, -2> } torus { 1, 0.2 } }",
     "<-0.4, 0.55, 0.3>"},
    {"intersection { cylinder { -2*x, 2*x, 1 } cylinder { -2*y, 2*y, 1 } cylinder { -2*z, 2*z, 1 } "
     "}",
     "0.1"},
    {"difference { merge { cylinder { -x/2, x/2, 0.6 } sphere { x/2, 0.6 } sphere { -x/2, 0.6 } }"
     "cone { y, 0.5, y / 4, 0 } }",
     "-0.2"},
    {"difference { cylinder { -y, y/2, 1 } cylinder { -y, y/2, 0.6 } box { 0, <1, 0.5, 1> } }",
     "-0.8 * x"},
    {"difference { blob { threshold 0.5 sphere { 0.3, 1.4, 1 } sphere { -0.3, 1.4, 1 } }"
     "quadric { <1, 0, 1>, 0, 0, -0.05 } plane { -x, -0.4 } }",
     "-0.4"},
};

// From within, every crack would show the sky.
static void no_light_gets_in(void **state) {
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++)
        for (int side = 0; side < 4; side++) {
            char text[1000];
            snprintf(text, sizeof text,
                     "background { rgb x } camera { direction z / 3 rotate <55, 90, 0> * %d "
                     "translate %s } object { %s pigment { rgb 0 } }",
                     side, SOLIDS[i].within, SOLIDS[i].solid);
            if (draw_red(state, text))
                fail_msg("light gets into %s", SOLIDS[i].solid);
        }
}

static void nothing_within_shows_from_any_side(void **state) {
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) {
        char text[1000];
        snprintf(
            text, sizeof text,
            "camera { location -40 * z angle 20 } #declare A = %s\n"
            "#for (I, 0, 35) union { object { A pigment { rgb 0 } }"
            "sphere { %s, 0.1 pigment { rgb x } finish { emission 1 } }"
            "rotate <37, 53, 11> * I translate 2.2 * <mod(I, 6) - 2.5, div(I, 6) - 2.5> } #end",
            SOLIDS[i].solid, SOLIDS[i].within);
        if (draw_red(state, text))
            fail_msg("the inside of %s shows", SOLIDS[i].solid);
    }
}

#define FACE_ON                                                                                    \
    "camera { orthographic location -5 * z right 4 * x up 4 * y } #default { finish { emission 1 " \
    "} }"

// The picture has 100 pixels to a unit.
static void each_leaf_keeps_its_own_look(void **state) {
    assert_near(draw_red(state, FACE_ON "difference { box { -1, 1 pigment { rgb y } }"
                                        "sphere { -z, 0.5 pigment { rgb x } } }"),
                M_PI * 50 * 50, 300);
    assert_near(draw_red(state,
                         FACE_ON "difference { union { box { -1, <0, 1, 1> pigment { rgb x } }"
                                 "box { <0, -1, -1>, 1 pigment { rgb y } } } "
                                 "plane { z, 0 } cutaway_textures }"),
                100 * 200, 400);
}

static void a_cutaway_averages_textures_that_overlap(void **state) {
    const RenderOptions options = {4, 4, .depth = 8, .gamma = 1};
    const Image image = draw_with(
        state, options,
        FACE_ON "#default { finish { ambient 0 } } difference { union {"
                "box { -2, <1, 2, 2> pigment { rgb x } } box { <0, -2, -2>, 2 pigment { rgb y } } }"
                "plane { z, 0 } cutaway_textures }");
    const int reds[] = {255, 255, 128, 0};
    for (size_t i = 0; i < COUNT_OF(reds); i++) {
        const uint8_t *pixel = image.samples + i * (size_t)image.channels;
        assert_near(pixel[0], reds[i], 2);
        assert_near(pixel[1], 255 - reds[i], 2);
    }
    free(image.samples);
}

static void an_endless_shape_shows_in_line_with_its_bound(void **state) {
    assert_near(draw_red(state, FACE_ON "quadric { <1, 0, 0>, 0, <0, 0, 1>, -2 pigment { rgb x }"
                                        "bounded_by { sphere { 0.8 * z, 1 } } }"),
                M_PI * 100 * 100, 600);
}

static void the_inner_side_is_the_one_that_povray_takes(void **state) {
#define TWO_SIDED "texture { pigment { rgb y } } interior_texture { pigment { rgb x } } }"
    assert_int_equal(draw_red(state, FACE_ON "triangle { 0, x, y " TWO_SIDED), 0);
    assert_near(draw_red(state, FACE_ON "triangle { 0, y, x " TWO_SIDED), 5000, 200);
    assert_near(draw_red(state, FACE_ON "sphere { 0, 1 inverse " TWO_SIDED), M_PI * 1e4, 600);
    assert_int_equal(
        draw_red(state, FACE_ON "difference { box { -1, 1 } sphere { -z, 0.5 } " TWO_SIDED), 0);
#undef TWO_SIDED
}

static void a_cut_plane_leaves_small_shadows_sharp(void **state) {
    const char *const text = "camera { orthographic location 9 * y right 4 * x up 4 * y look_at 0 }"
                             "light_source { 100 * y, 1 parallel point_at 0 }"
                             "difference { plane { y, 0 } sphere { 5 * x, 1 } pigment { rgb x }"
                             "finish { ambient 0 } } box { <0, 1, 0>, <1, 2, 0.1> no_image }";
    assert_near(draw_red(state, text), 400 * 400 - 100 * 10, 250);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curved_solids_have_their_closed_forms),
        cmocka_unit_test(flat_solids_are_exact),
        cmocka_unit_test(coincident_faces_leave_one_face_or_none),
        cmocka_unit_test(triangles_grow_in_step_with_holes),
        cmocka_unit_test(leaves_that_are_not_touched_stay_exact),
        cmocka_unit_test(copies_and_frames_share_one_cut),
        cmocka_unit_test(only_closed_solids_lose_their_far_sides),
        cmocka_unit_test(the_camera_is_in_a_solid_only_where_that_is_left),
        cmocka_unit_test(no_light_gets_in),
        cmocka_unit_test(nothing_within_shows_from_any_side),
        cmocka_unit_test(each_leaf_keeps_its_own_look),
        cmocka_unit_test(a_cutaway_averages_textures_that_overlap),
        cmocka_unit_test(an_endless_shape_shows_in_line_with_its_bound),
        cmocka_unit_test(the_inner_side_is_the_one_that_povray_takes),
        cmocka_unit_test(a_cut_plane_leaves_small_shadows_sharp),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
