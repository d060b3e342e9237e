// Pictures whose answer is known in closed form. They are drawn in 16-bit linear light.
#include "drawing.h"

#define FLOOR FROM_ABOVE MATTE "plane { y, 0 }"
#define SUN "light_source { <-100, 100, 0> rgb 1 parallel point_at 0 }"

static void shapes_cover_their_areas(void **state) {
    static const struct {
        const char *shape;
        double area;
    } CASES[] = {
        {"sphere { 0, 3 }", 9 * M_PI},
        {"sphere { 0, 1 scale <4, 1, 2> rotate 30 * y }", 8 * M_PI},
        {"box { -1, <2, 1, 1> rotate 20 * y }", 6},
        {"cylinder { -2 * x, 3 * x, 1 rotate 40 * y }", 10},
        {"cylinder { 0, y, 2 }", 4 * M_PI},
        {"cylinder { 0, y, 2 open }", 0},
        {"cone { -2 * x, 2, 2 * x, 0.5 }", 10},
        {"cone { 0, 3, y, 1 open }", 8 * M_PI},
        {"cone { -2 * x, 1, 2 * x, 0 scale <1, 1, 3> }", 12},
        {"disc { 0, y, 3, 2 }", 5 * M_PI},
        {"torus { 3, 1 }", 12 * M_PI},
        {"triangle { 0, 4 * x, 3 * z }", 6},
        {"mesh { smooth_triangle { 0, y, 4 * x, y, 3 * z, y } triangle { 0, -2 * x, -z } }", 7},
        {"terrain { perlin resolution 9 size <4, 1, 4> finish { ambient 0 emission 1 } }", 16},
        {"#declare T = torus { 1, 0.25 } #for (I, 0, 8) object { T translate 3 * <mod(I, 3) - 1, "
         "0, div(I, 3) - 1> } #end",
         9 * M_PI},
        {"sphere { 0, 3 no_image }", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text, FROM_ABOVE GLOWING "%s", CASES[i].shape);
        draw(state, text);
        assert_near(red_area(), CASES[i].area, 0.01 * CASES[i].area + 0.01);
    }
}

static void a_sphere_in_perspective_fills_its_cone(void **state) {
    draw(state, GLOWING "camera { location -5 * z look_at 0 angle 90 } sphere { 0, 3 }");
    assert_near(red_area(), M_PI * pow(5 * 3.0 / 4, 2), 0.1);
    draw(state, GLOWING "camera { angle 120 } sphere { <0.5, 0, 0>, 1 }"); // from inside
    assert_near(red_area(), 100, 0.001);
}

// The roof is so wide that the pages near the camera lie two nodes down the table.
static void no_light_leaks_between_shadow_pages(void **state) {
    draw_sized(state, 400, 400,
               MATTE "camera { location y look_at <1, 0, 2> } plane { y, 0 }"
                     "disc { 2 * y, y, 1000 no_image }"
                     "light_source { <-3e4, 1e5, 1e4> rgb 1 parallel point_at 0 }");
    for (int y = 150; y < latest.height; y++)
        for (int x = 0; x < latest.width; x++)
            assert_true(image_sample(&latest, x, y, 3) == 1 && image_sample(&latest, x, y, 0) == 0);
}

// Each is red outside, and holds a green ball that shows if its near side is culled.
static void solids_show_the_right_side(void **state) {
#define BALL "sphere { 0, 0.2 pigment { rgb y } }"
    draw(state, FROM_ABOVE GLOWING BALL "box { -1, 1 scale <-1, 1, 1> }");
    assert_near(at(0, 0), 1, 0);
    draw(state, GLOWING BALL
         "camera { location -9 * z right -x look_at 0 } torus { 2, 0.5 translate 2 * x }");
    assert_near(at(0, 0), 1, 0);
    draw(state, GLOWING BALL "camera { location -9 * z } #for (I, 0, 99) torus { 2, 0.5 scale <1, "
                             "-1, 1> translate <2, I, 0> } #end");
    assert_near(at(0, 0), 1, 0);
    // From inside, and cut open by an orthographic camera's plane.
    draw(state, GLOWING "box { -1, 1 }");
    assert_near(red_area(), 100, 0.001);
    draw(state, FROM_ABOVE GLOWING "box { <-1, 0, -1>, <1, 30, 1> }");
    assert_near(red_area(), 4, 0.01);
    draw(state, FLOOR "light_source { 2 * y rgb 1 } box { <-1, 1, -1>, <1, 3, 1> }");
    assert_near(red_area(), 0, 0);
}

static void cameras_keep_their_handedness_and_sky(void **state) {
#define MARK GLOWING "sphere { <3, 0, 0>, 0.5 }"
    draw(state, MARK "camera { location -5 * z look_at 0 angle 90 }");
    assert_near(at(3, 0), 1, 0);
    draw(state, MARK "camera { location -5 * z right -x look_at 0 angle 90 }");
    assert_near(at(-3, 0), 1, 0);
    draw(state, MARK "camera { location -5 * z sky x look_at 0 angle 90 }");
    assert_near(at(0, 3), 1, 0);
    draw(state, MARK "camera { location -5 * z look_at 0 angle 90 translate 2 * y }");
    assert_near(at(3, -2), 1, 0);
}

static void diffuse_follows_lambert(void **state) {
    draw(state, FLOOR "light_source { 3 * y rgb 1 }");
    assert_near(at(4, 0), 0.6, 0.002);
    draw(state, FROM_ABOVE "light_source { 3 * y rgb 1 } global_settings { ambient_light 0.5 }"
                           "plane { y, 0 pigment { rgb 0.5 } finish { ambient 0.2 emission 0.1 "
                           "diffuse 0.8 brilliance 2 } }");
    assert_near(at(4, 0), 0.5 * (0.1 + 0.1 + 0.8 * 0.36), 0.002);
}

static void highlights_follow_phong_and_blinn(void **state) {
#define LAMP         \
    FROM_ABOVE MATTE \
        "light_source { 4 * y rgb 1 } plane { y, 0 pigment { rgb x } finish { diffuse 0 "
    draw(state, LAMP "phong 0.5 phong_size 3 } }");
    assert_near(channel_at(3, 0, 1), 0.5 * pow(0.8, 3), 0.002);
    draw(state, LAMP "specular 0.5 roughness 0.1 } }");
    assert_near(channel_at(3, 0, 1), 0.5 * pow(cos(acos(0.8) / 2), 10), 0.002);
    draw(state, LAMP "phong 1 metallic } }");
    assert_near(channel_at(0, 0, 0), 1, 0.01);
    assert_near(channel_at(0, 0, 1), 0, 0.01);
}

static void lights_fade_and_have_beams(void **state) {
    draw(state, FLOOR "light_source { 3 * y rgb 1 fade_distance 2.5 fade_power 2 }");
    assert_near(at(4, 0), 0.6 * 2 / (1 + 4), 0.002);
    // A light that does not fade, beside one that does, and seen from behind its own plane.
    draw(state, FLOOR "light_source { -y rgb 1 fade_distance 1 fade_power 2 } light_source { <1, "
                      "1, 0> rgb 1 parallel point_at 0 }");
    assert_near(at(4, 0), M_SQRT1_2, 0.002);
    draw(state, FLOOR
         "light_source { 4 * y rgb 1 spotlight point_at 0 radius 38 falloff 44 tightness 2 }");
    assert_near(at(3, 0), 0.8 * 0.64, 0.002);
    assert_near(at(4, 0), 0, 0);
    draw(state, FLOOR "light_source { 4 * y rgb 1 cylinder point_at 0 radius 2 falloff 4 }");
    assert_near(at(1.5, 0), 1, 0.002);
    assert_near(at(3, 0), 0.5, 0.002);
}

static void shadows_fall_where_they_should(void **state) {
    // A sphere's shadow in the sun is an ellipse.
    draw(state, FLOOR SUN "sphere { <-3, 3, 0>, 2 no_image }");
    assert_near(100 - red_area() * M_SQRT2, 4 * M_PI * M_SQRT2, 0.1);
    draw(state,
         FLOOR SUN "sphere { 0, 1 scale <1, 1, 3> rotate 20 * z translate <-3, 3, 0> no_image }");
    assert_near(100 - red_area() * M_SQRT2, 3 * M_PI * M_SQRT2, 0.1);
    // A lamp doubles what is half way to the floor.
    draw(state, FLOOR "light_source { 8 * y rgb 1 } box { <-1, 3.9, -1>, <1, 4, 1> no_image }");
    assert_near(at(1.92, 0), 0, 0.001);
    assert_near(at(2.08, 0), 8 / hypot(8, 2.08), 0.002);
    // A lamp among its casters shadows in all directions.
    draw(state, FLOOR "light_source { y rgb 1 } #for (A, 0, 270, 90) sphere { <2, 0.5, 0>, 0.3 "
                      "rotate A * y } #end");
    assert_near(at(4, 0) + at(-4, 0) + at(0, 4) + at(0, -4), 0, 0.001);
    assert_near(at(2, 2), 1.0 / 3, 0.002);
    // A plane hides a lamp behind it.
    draw(state, FLOOR "light_source { <9, 5, 0> rgb 1 } plane { x, 7 }");
    assert_near(red_area(), 0, 0);
}

static void shadows_can_be_turned_off(void **state) {
    draw(state, FLOOR SUN "sphere { <-3, 3, 0>, 1 no_shadow }");
    assert_near(at(0, 0), M_SQRT1_2, 0.002);
    draw(state, FLOOR "light_source { <-5, 5, 0> rgb 1 shadowless } sphere { <-3, 3, 0>, 1 }");
    assert_near(at(0, 0), M_SQRT1_2, 0.002);
}

static void shadows_leave_no_gap_at_the_foot(void **state) {
    draw(state, FLOOR SUN "box { <-0.01, 0, -2>, <0, 2, 2> }");
    assert_near(at(0.075, 0), 0, 0.001); // the second pixel from the wall
    assert_near(at(-0.075, 0), M_SQRT1_2, 0.01);
}

// Sunlit slabs and balls, down to a sun five degrees high, at small, plain and large scales.
static void surfaces_do_not_shadow_themselves(void **state) {
    for (int trial = 0; trial < 9; trial++) {
        const double scale = pow(1000, trial % 3 - 1),
                     height = radians((double[]){5, 30, 80}[trial / 3]);
        char text[512];
        snprintf(
            text, sizeof text,
            MATTE
            "camera { orthographic location 20 * y right 10 * x up 10 * z direction -y scale %g }"
            "union { light_source { 1e4 * <%.9f, %.9f, 0> rgb 1 } box { <-9, -1, -9>, <9, 0, 0> }"
            "sphere { <0, -3, 2.5>, 2 } scale %g }",
            scale, cos(height), sin(height), scale);
        draw(state, text);
        for (int i = -90; i <= 90; i++) {
            assert_near(at(i / 20.0, -2.5 + i / 50.0), sin(height), 0.003);
            const double across = 0.4 + i / 250.0;
            assert_near(at(2 * across, 2.5),
                        across * cos(height) + sqrt(1 - across * across) * sin(height), 0.005);
        }
    }
}

// Half way to the floor, an edge spreads over the light's own width.
static void an_area_light_gives_a_penumbra(void **state) {
    draw(state, FLOOR "light_source { 200 * y rgb 1 area_light 4 * x, 4 * z, 33, 33 jitter }"
                      "box { <-9, 100, -9>, <0, 100.01, 9> }");
    for (int i = -5; i <= 5; i++)
        assert_near(at(i / 2.0, 0), clamp(0.5 + i / 8.0, 0, 1), 0.03);
}

static void many_lights_add_up(void **state) {
    draw(state, FLOOR "#for (I, 1, 9) light_source { vrotate(<3, 4, 0>, 40 * I * y) rgb 0.1 } #end "
                      "sphere { <1.5, 2, 0>, 0.3 }");
    assert_near(at(0, 0), 8 * 0.1 * 0.8, 0.002);
}

static void patterns_move_with_their_objects(void **state) {
    draw(state, FROM_ABOVE GLOWING
         "plane { y, 0 pigment { checker rgb 0.2, rgb 0.8 } scale 2 translate x }");
    assert_near(at(2, 1), 0.2, 0.001);
    assert_near(at(0, 1), 0.8, 0.001);
    draw(state, FROM_ABOVE GLOWING "union { box { -2, 2 } pigment { gradient x color_map { [0 rgb "
                                   "0] [0.5 rgb 1] [1 rgb 0.5] } } scale 4 rotate -90 * y }");
    assert_near(at(0, 1), 0.5, 0.003);
    assert_near(at(0, -1), 0.75, 0.003);
    draw(state, FROM_ABOVE GLOWING "sphere { 0, 4 pigment { slope y } }");
    assert_near(at(2, 0), 0.5 + 60.0 / 180, 0.003);
}

static void a_triangle_blends_its_corners_textures(void **state) {
    draw(state,
         FROM_ABOVE GLOWING "mesh2 { vertex_vectors { 3, 0, 4 * x, 4 * z } texture_list { 3, "
                            "texture { pigment { rgb x } }"
                            "texture { pigment { rgb y } } texture { pigment { rgb z } finish { "
                            "ambient 0.5 } } } face_indices { 1, <0, 1, 2>, 0, 1, 2 } }");
    assert_near(channel_at(1, 2, 0), 0.25, 0.005);
    assert_near(channel_at(1, 2, 1), 0.25, 0.005);
    assert_near(channel_at(1, 2, 2), 0.25, 0.005);
}

static void a_height_field_has_its_picture_s_top_at_the_far_side(void **state) {
    uint8_t pixels[] = {255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    const Bytes file =
        image_encode(&(Image){2, 2, 4, 8, false, pixels}, (ImageFormat){IMAGE_PNG, false, 1});
    assert_true(file_write("ramp.png", file, &(Failure){0}));
    free(file.data);
    draw(state, FROM_ABOVE GLOWING
         "height_field { png \"ramp.png\" water_level 0.25 pigment { gradient y } scale 4 }");
    assert_near(at(2, 3), 0.75, 0.003);
    assert_near(at(2, 0.9), 0, 0);
}

static void fog_follows_beer(void **state) {
    draw(state, FROM_ABOVE GLOWING "plane { y, 0 } fog { distance 10 rgb y }");
    assert_near(at(0, 0), exp(-2), 0.001);
    assert_near(channel_at(0, 0, 1), 1, 0.001);
    draw(state, FROM_ABOVE GLOWING
         "plane { y, 0 } fog { fog_type 2 distance 10 fog_offset 2 fog_alt 3 rgb 0 }");
    assert_near(at(0, 0), exp(-(2 + 3 * atan(6)) / 10), 0.001);
    draw(state, FROM_ABOVE GLOWING "plane { -y, 0 } fog { distance 10 rgb 0 }"); // inside a solid
    assert_near(at(0, 0), 1, 0);
}

static void the_sky_and_the_background_fill_the_rest(void **state) {
    draw(state, "camera { angle 90 } sky_sphere { pigment { gradient y } emission 0.5 }");
    assert_near(at(0, 3.75), 0.5 * 0.6, 0.002);
    draw(state, FROM_ABOVE GLOWING "background { rgbt <0.2, 0, 0, 0.75> } box { -1, 1 }");
    assert_near(channel_at(0, 0, 3), 1, 0);
    assert_near(channel_at(3, 3, 3), 0.25, 0.001);
    assert_near(at(3, 3), 0.2, 0.001);
}

static void gamma_follows_povray(void **state) {
    static const struct {
        const char *scene;
        double stored;
    } CASES[] = {
        {"background { rgb 0.5 }", 0.7354},
        {"#version 3.6; background { rgb 0.5 }", 0.5},
        {"global_settings { assumed_gamma 2 } background { rgb 0.5 }", 0.5371},
        {"global_settings { assumed_gamma srgb } background { rgb 0.5 }", 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Image image = draw_with(
            state, (RenderOptions){4, 4, .depth = 16, .gamma = GAMMA_SRGB}, CASES[i].scene);
        assert_near(image_sample(&image, 1, 1, 0), CASES[i].stored, 0.0003);
        free(image.samples);
    }
}

static void tiles_join(void **state) {
    draw_sized(state, 4201, 50, FLOOR "light_source { <0, 3, 0> rgb 1 } sphere { <0, 1, 4>, 0.1 }");
    for (int i = -450; i <= 450; i++)
        assert_near(at(i / 100.0, 0), 3 / hypot(3, i / 100.0), 0.002);
}

static void a_scene_far_from_the_origin_is_as_sharp(void **state) {
    draw(state, MATTE
         "camera { orthographic location 20 * y right 10 * x up 10 * z direction -y translate 1e7 }"
         "union { " SUN "plane { y, 0 } sphere { <-3, 3, 0>, 2 no_image } translate 1e7 }");
    assert_near(100 - red_area() * M_SQRT2, 4 * M_PI * M_SQRT2, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_areas),
        cmocka_unit_test(a_sphere_in_perspective_fills_its_cone),
        cmocka_unit_test(no_light_leaks_between_shadow_pages),
        cmocka_unit_test(solids_show_the_right_side),
        cmocka_unit_test(cameras_keep_their_handedness_and_sky),
        cmocka_unit_test(diffuse_follows_lambert),
        cmocka_unit_test(highlights_follow_phong_and_blinn),
        cmocka_unit_test(lights_fade_and_have_beams),
        cmocka_unit_test(shadows_fall_where_they_should),
        cmocka_unit_test(shadows_can_be_turned_off),
        cmocka_unit_test(shadows_leave_no_gap_at_the_foot),
        cmocka_unit_test(surfaces_do_not_shadow_themselves),
        cmocka_unit_test(an_area_light_gives_a_penumbra),
        cmocka_unit_test(many_lights_add_up),
        cmocka_unit_test(patterns_move_with_their_objects),
        cmocka_unit_test(a_triangle_blends_its_corners_textures),
        cmocka_unit_test(a_height_field_has_its_picture_s_top_at_the_far_side),
        cmocka_unit_test(fog_follows_beer),
        cmocka_unit_test(the_sky_and_the_background_fill_the_rest),
        cmocka_unit_test(gamma_follows_povray),
        cmocka_unit_test(tiles_join),
        cmocka_unit_test(a_scene_far_from_the_origin_is_as_sharp),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
