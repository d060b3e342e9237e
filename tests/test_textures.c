// Textures and the lights that go with them, in pictures whose answer is known in closed form.
#include "drawing.h"

#define OVERHEAD "light_source { 100 * y rgb 1 parallel point_at 0 }"
#define FROM_LEFT "light_source { <-100, 100, 0> rgb 1 parallel point_at 0 }"
#define GLOWING_FLOOR(texture) FROM_ABOVE GLOWING "plane { y, 0 " texture " }"
#define LIT_FLOOR(texture) FROM_ABOVE MATTE FROM_LEFT "plane { y, 0 " texture " }"

static void save_picture(const char *path, int width, int height, const uint8_t *rgba) {
    const Image image = {
        .width = width, .height = height, .channels = 4, .depth = 8, .samples = (uint8_t *)rgba};
    const Bytes bytes = image_encode(&image, (ImageFormat){IMAGE_PNG, false, 1});
    assert_true(file_write(path, bytes, &(Failure){0}));
    free(bytes.data);
}

static void maps_blend_their_entries(void **state) {
    draw(state, GLOWING_FLOOR("pigment { gradient x scale 4 pigment_map { [0.25 rgb 0.2]"
                              "[0.75 checker rgb 0.6, rgb 1 scale 0.25] } }"));
    assert_near(at(0.5, 0.5), 0.2, 0.002);
    assert_near(at(2.5, 0.5), lerp(0.2, 0.6, 0.75), 0.002);
    assert_near(at(3.5, 0.5), 1, 0.002);
    draw(state, GLOWING_FLOOR("pigment { average pigment_map { [3 rgb 1] [rgb 0.2] } }"));
    assert_near(at(0, 0), 0.8, 0.002);
    draw(state, GLOWING_FLOOR("pigment { average color_map { [3 rgb 1] [1 rgb 0.2] } }"));
    assert_near(at(0, 0), 0.8, 0.002);
}

static void a_texture_map_blends_light_not_numbers(void **state) {
    draw(state, GLOWING_FLOOR("texture { gradient x scale 4 texture_map {"
                              "[0 pigment { rgb 1 } finish { ambient 0.2 }]"
                              "[1 pigment { rgb 0.2 } finish { ambient 1 }] } }"));
    assert_near(at(2, 0), 0.2, 0.002);
}

static void layers_filter_those_below(void **state) {
    draw(state, GLOWING_FLOOR("texture { pigment { rgb <0.8, 0.4, 0> } }"
                              "texture { pigment { rgbft <0.5, 1, 1, 0.4, 0.2> } }"));
    assert_near(at(0, 0), 0.4 * 0.5 + (0.4 * 0.5 + 0.2) * 0.8, 0.002);
    assert_near(channel_at(0, 0, 1), 0.4 + 0.6 * 0.4, 0.002);
}

static void textures_move_with_their_objects(void **state) {
    draw(state, FROM_ABOVE GLOWING
         "#declare B = box { -2, 2 texture { gradient x scale 4 translate -2 * x "
         "texture_map { [0 pigment { rgb 0 }] [1 pigment { rgb 1 }] } } }"
         "union { object { B rotate 90 * y } translate z }");
    assert_near(at(0, 2), 0.25, 0.003);
    assert_near(at(0, 0), 0.75, 0.003);
}

// A ramp that rises by h in each unit is as steep as POV-Ray makes it: 2 / 15 of its amount.
static void a_normal_tilts_the_surface(void **state) {
    draw(state, LIT_FLOOR("normal { gradient x, 3 scale 4 }"));
    assert_near(at(2, 0), cos(M_PI / 4 - atan(3 * 2.0 / 15)), 0.003);
    draw(state,
         LIT_FLOOR("normal { gradient x, 3 slope_map { [0 <1, -1>] [1 <0, -1>] } scale 4 }"));
    assert_near(at(2, 0), cos(M_PI / 4 + atan(3 * 2.0 / 15)), 0.003);
}

static void a_normal_image_is_in_tangent_space(void **state) {
    save_picture("tilt.png", 1, 1, (const uint8_t[]){51, 128, 230, 255}); // (-0.6, 0, 0.8)
    draw(state, LIT_FLOOR("normal { normal_image { png \"tilt.png\" } rotate 90 * x }"));
    assert_near(at(0.5, 0.5), (0.6 + 0.8) * M_SQRT1_2, 0.005);
    draw(state, LIT_FLOOR("normal { normal_image { png \"tilt.png\" } rotate <90, 180, 0> }"));
    assert_near(at(0.5, 0.5), (0.8 - 0.6) * M_SQRT1_2, 0.005);
    save_picture("tilt.png", 1, 1, (const uint8_t[]){128, 204, 230, 255}); // (0, 0.6, 0.8)
    draw(state, LIT_FLOOR("normal { normal_image { png \"tilt.png\" } rotate <90, -90, 0> }"));
    assert_near(at(0.5, 0.5), (0.6 + 0.8) * M_SQRT1_2, 0.005);
}

static void a_minified_picture_is_its_mean(void **state) {
    save_picture("stripes.png", 2, 1, (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255});
    draw(state,
         GLOWING_FLOOR("pigment { image_map { png \"stripes.png\" } rotate 90 * x scale 0.0123 }"));
    for (int i = 0; i < 20; i++)
        assert_near(at(0.025 + 0.05 * i, 0.025), 0.5, 0.02);
}

static void a_picture_shown_once_may_cover_its_object(void **state) {
    save_picture("stripes.png", 2, 1, (const uint8_t[]){255, 0, 0, 255, 255, 255, 255, 255});
    draw(state, FROM_ABOVE GLOWING
         "box { 0, 1 pigment { image_map { png \"stripes.png\" once } } scale 4 translate -2 }");
    assert_near(red_area(), 16, 0.1);
}

static void a_material_map_picks_textures(void **state) {
    save_picture("stripes.png", 2, 1, (const uint8_t[]){0, 0, 0, 255, 1, 1, 1, 255});
    draw(state, GLOWING_FLOOR(
                    "texture { material_map { png \"stripes.png\" texture { pigment { rgb 0.25 } }"
                    "texture { pigment { rgb 0.75 } } } rotate 90 * x scale 4 }"));
    assert_near(at(1, 1), 0.25, 0.002);
    assert_near(at(3, 1), 0.75, 0.002);
}

static void fine_patterns_are_anti_aliased(void **state) {
    draw(state,
         GLOWING_FLOOR("pigment { radial color_map { [0.5 rgb 0] [0.5 rgb 1] } rotate 10 * y }"));
    int greys = 0;
    for (int i = 0; i < 160; i++)
        for (int k = -20; k < 20; k++)
            greys += fabs(at(0.025 + 0.05 * (i - 80), 0.025 + 0.05 * k) - 0.5) < 0.3;
    assert_in_range(greys, 100, 200); // about three in four of the pixels that its edge crosses
}

static void the_inner_side_has_its_own_texture(void **state) {
#define TWO_SIDED "pigment { rgb 0.25 } interior_texture { pigment { rgb 0.75 } } }"
    draw(state, FROM_ABOVE GLOWING "cone { 0, 1, y, 2 open translate -2.5 * x " TWO_SIDED
                                   "cone { 0, 2, y, 1 open translate 2.5 * x " TWO_SIDED);
    assert_near(at(-4, 0), 0.75, 0.002);
    assert_near(at(4, 0), 0.25, 0.002);
    draw(state, FROM_ABOVE GLOWING
         "mesh { triangle { 0, 4 * x, 4 * z } triangle { 0, -4 * z, -4 * x } " TWO_SIDED);
    assert_near(at(1, 1), 0.25, 0.002);
    assert_near(at(-1, -1), 0.75, 0.002);
}

static void uv_mapping_follows_the_surface(void **state) {
#define SQUARE                                                                  \
    "mesh2 { vertex_vectors { 4, 0, x, x + z, z } uv_vectors { 4, 0, v, 1, u }" \
    "face_indices { 2, <0, 1, 2>, <0, 2, 3> }"
    const char *const scenes[] = {
        FROM_ABOVE GLOWING SQUARE "uv_mapping pigment { gradient x } scale 4 }",
        FROM_ABOVE GLOWING SQUARE "pigment { uv_mapping gradient x } scale 4 }",
        FROM_ABOVE GLOWING SQUARE "texture { uv_mapping pigment { gradient x } } scale 4 }"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        draw(state, scenes[i]);
        assert_near(at(1, 3), 0.75, 0.003);
    }
}

static void light_groups_keep_their_lights(void **state) {
#define SPOT(x) "disc { " #x " * x, y, 0.5 }"
#define LAMP(level) "light_source { 100 * y rgb " #level " parallel point_at 0 }"
    draw(state,
         FROM_ABOVE MATTE LAMP(0.1) SPOT(-4) "light_group {" LAMP(0.2)
             SPOT(-2) "light_group {" LAMP(0.4) SPOT(0) "global_lights on } light_group {" SPOT(
                 2) "} }"
                    "light_group {" SPOT(4) "global_lights on }");
    const double expected[] = {0.1, 0.2, 0.6, 0, 0.1};
    for (int i = 0; i < 5; i++)
        assert_near(at(2 * i - 4, 0), expected[i], 0.002);
}

static void a_light_shines_only_through_its_projector(void **state) {
    draw(state, FROM_ABOVE MATTE
         "plane { y, 0 } light_source { 10 * y rgb 1 projected_through { disc { 5 * y, y, 1.5 } } }"
         "sphere { 8 * y, 0.5 no_image } sphere { <1, 1, 0>, 0.5 no_image }");
    assert_near(at(-2, 0), 10 / hypot(10, 2), 0.01);
    assert_near(at(-3.3, 0), 0, 0.002);
    assert_near(at(0, 0), 1, 0.01); // what comes before the projector casts no shadow
    assert_near(at(1.1, 0), 0, 0.002);
}

static void a_film_interferes(void **state) {
    draw(state, "global_settings { irid_wavelength <1, 2, 4> }" FROM_ABOVE MATTE OVERHEAD
                "plane { y, 0 finish { diffuse 0.5 irid { 0.4 thickness 0.5 } } }");
    const double expected[] = {0.7, 0.3, 0.5};
    for (int i = 0; i < 3; i++)
        assert_near(channel_at(0, 0, i), expected[i], 0.003);
}

static void crand_darkens_evenly_and_repeats(void **state) {
    const char *scene = FROM_ABOVE MATTE OVERHEAD "plane { y, 0 finish { crand 0.4 } }";
    draw(state, scene);
    const double first = at(1.025, 1.025), second = at(2.025, 1.025);
    assert_near(red_area(), 80, 0.5);
    assert_true(first != second);
    draw(state, scene);
    assert_true(at(1.025, 1.025) == first);
}

static void turbulence_thins_fog(void **state) {
    draw(state, GLOWING_FLOOR("hollow") "fog { rgb 0 distance 20 turbulence 0.7 turb_depth 0.8 }");
    Vec3s points;
    double noise;
    vec3s_set(&points, 0, vec3_scale((Vec3){1.025, 10, 2.025}, 0.7));
    noises_turbulence(&points, 1, DEFAULT_OCTAVES, 2, &noise);
    assert_near(at(1.025, 2.025), exp(-(1 - exp(-1) * lesser(0.8 * noise, 1))), 0.003);
}

static void displacement_moves_the_outline(void **state) {
    draw(state, FROM_ABOVE GLOWING "sphere { 0, 1 displace { function { 0.5 } 2 } scale 1.5 }");
    assert_near(red_area(), 9 * M_PI, 0.3);
    draw(state, FROM_ABOVE GLOWING "box { -2, 2 displace { function { 0.5 } 1 } }");
    assert_near(red_area(), 25, 0.1);
    // The radius is 2 + |x| / 4, with x on the sphere that was given.
    draw(state, FROM_ABOVE GLOWING "sphere { 0, 2 displace { function { abs(x) / 4 } 1 } }");
    assert_near(red_area(), 4 * M_PI + 4 + M_PI / 8, 0.3);
    draw(state, FROM_ABOVE GLOWING "difference { cylinder { -0.01 * y, 0.01 * y, 4 } sphere { 0, 1 "
                                   "displace { function { 0.5 } 2 } } }");
    assert_near(red_area(), 12 * M_PI, 0.3);
}

static void each_displacement_of_a_shape_has_its_own_mesh(void **state) {
#define BALL(amount, x)                                                                      \
    "isosurface { function { x * x + y * y + z * z - 1 } contained_by { sphere { 0, 1.1 } }" \
    "displace { function { 0.5 } " #amount " } translate " #x " * x }"
    draw(state, FROM_ABOVE GLOWING BALL(1, -3) BALL(2, 2));
    assert_near(red_area(), M_PI * (1.5 * 1.5 + 2 * 2), 0.3);
}

static void a_kept_mesh_follows_the_noise_generator(void **state) {
#define ROUGH(generator) \
    FROM_ABOVE GLOWING   \
        "sphere { 0, 2 displace { bozo 2 } } global_settings { noise_generator " #generator " }"
    draw(state, ROUGH(1));
    const double first = red_area();
    draw(state, ROUGH(3));
    assert_true(fabs(red_area() - first) > 0.1);
}

static void a_displaced_plane_is_lit_and_shadowed(void **state) {
    draw(state, FROM_ABOVE MATTE FROM_LEFT
         "plane { y, 0 displace { gradient x, 1 triangle_wave scale 8 } }");
    assert_near(at(2, 0), cos(M_PI / 4 - atan(0.25)), 0.01);
    assert_near(at(-2, 0), cos(M_PI / 4 + atan(0.25)), 0.01);
    draw(state, FROM_ABOVE MATTE FROM_LEFT
         "box { <-6, -1, -6>, <6, 0, 6> displace { function { 0.5 * (x < 0) } 4 } }");
    assert_near(at(1, 0), 0, 0.01);
    assert_near(at(2.5, 0), M_SQRT1_2, 0.01);
}

int main(void) {
    const struct CMUnitTest textures[] = {
        cmocka_unit_test(maps_blend_their_entries),
        cmocka_unit_test(a_texture_map_blends_light_not_numbers),
        cmocka_unit_test(layers_filter_those_below),
        cmocka_unit_test(textures_move_with_their_objects),
        cmocka_unit_test(a_normal_tilts_the_surface),
        cmocka_unit_test(a_normal_image_is_in_tangent_space),
        cmocka_unit_test(a_minified_picture_is_its_mean),
        cmocka_unit_test(a_picture_shown_once_may_cover_its_object),
        cmocka_unit_test(a_material_map_picks_textures),
        cmocka_unit_test(fine_patterns_are_anti_aliased),
        cmocka_unit_test(the_inner_side_has_its_own_texture),
        cmocka_unit_test(uv_mapping_follows_the_surface),
        cmocka_unit_test(light_groups_keep_their_lights),
        cmocka_unit_test(a_light_shines_only_through_its_projector),
        cmocka_unit_test(a_film_interferes),
        cmocka_unit_test(crand_darkens_evenly_and_repeats),
        cmocka_unit_test(turbulence_thins_fog),
        cmocka_unit_test(displacement_moves_the_outline),
        cmocka_unit_test(each_displacement_of_a_shape_has_its_own_mesh),
        cmocka_unit_test(a_kept_mesh_follows_the_noise_generator),
        cmocka_unit_test(a_displaced_plane_is_lit_and_shadowed),
    };
    return cmocka_run_group_tests(textures, open_renderer, close_renderer);
}
