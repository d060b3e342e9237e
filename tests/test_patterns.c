// Patterns and warps. The numbers in the tables are POV-Ray 3.7's.
#include "support.h"

static const Vec3 POINTS[] = {
    {0.31, 0.62, 0.23}, {-1.17, 0.14, 2.71}, {0.83, -0.57, -0.49}, {-0.36, -0.21, 0.95}};

typedef struct {
    const char *text;
    double expected[COUNT_OF(POINTS)];
} Row;

// The value at each point.
static const Row VALUES[] = {
    {"agate", {0.9692, 0.9546, 0.1999, 0.9651}},
    {"agate agate_turb 0.3 turbulence 0.4 octaves 3", {0.6681, 0.8646, 0.2271, 0.9921}},
    {"boxed scale 2", {0.69, 0, 0.585, 0.525}},
    {"bozo", {0.4101, 0.4479, 0.5285, 0.5389}},
    {"bozo noise_generator 1", {0.2848, 0.362, 0.5265, 0.5478}},
    {"bozo noise_generator 3", {0.553, 0.4223, 0.6617, 0.3368}},
    {"brick scale 0.25", {1, 0, 1, 1}},
    {"brick brick_size <1, 0.5, 0.7> mortar 0.15", {1, 1, 0, 1}},
    {"bumps", {0.4101, 0.4479, 0.5285, 0.5389}},
    {"cells", {0.7118, 0.9645, 0.9089, 0.8009}},
    {"checker scale 0.4", {1, 1, 0, 0}},
    {"checker scale 0.4 frequency 0.5 phase 0.2", {0.7, 0.7, 0.2, 0.2}},
    {"crackle", {0.3544, 0.0587, 0.518, 0.0559}},
    {"crackle form <0.3, 0.2, 0.1> offset 0.3", {0.434, 0.3757, 0.3288, 0.342}},
    {"crackle metric 1", {0.6639, 0.0338, 0.8477, 0.0392}},
    {"crackle metric 3 offset 0.2", {0.2641, 0.07, 0.3669, 0.0728}},
    {"crackle solid", {0.4325, 0.6233, 0.496, 0.537}},
    {"cubic translate 0.7", {5, 2, 4, 3}},
    {"cylindrical scale 2", {0.807, 0, 0.5181, 0.492}},
    {"density_file df3 \"voxels.df3\" scale 4 translate -1.2", {0.7843, 0.2353, 0.7843, 0.2353}},
    {"density_file df3 \"voxels.df3\" interpolate 1 scale 4 translate -1.2",
     {0.3314, 0.6725, 0.4256, 0.5405}},
    {"density_file df3 \"voxels.df3\" interpolate 2 scale 4 translate -1.2",
     {0.3116, 0.7482, 0.4695, 0.5767}},
    {"density_file df3 \"wide.df3\" scale 4 translate -1.2", {0.25, 0.25, 0.75, 0.25}},
    {"dents", {0.069, 0.0899, 0.1476, 0.1565}},
    {"function { x * y + 2 }", {0.1922, 0.8362, 0.5269, 0.0756}},
    {"gradient <1, 2, 3>", {0.5987, 0.935, 0.5243, 0.5532}},
    {"granite", {0.2294, 0.3794, 0.7356, 0.6052}},
    {"granite noise_generator 1", {0.2797, 0.3684, 0.7209, 0.6756}},
    {"hexagon scale 0.3", {2, 1, 2, 0}},
    {"image_pattern { pgm \"gray.pgm\" }", {0.2, 0.8, 0.8, 0.4}},
    {"julia <0.35, 0.28>, 30 interior 1, 1", {0.2671, 0.0333, 0.2878, 0.1597}},
    {"julia <0.35, 0.28>, 9 exponent 7 interior 6, 0.5", {0.1606, 0, 0.1111, 0.1606}},
    {"leopard", {0.1379, 0.0146, 0.0082, 0.0071}},
    {"magnet 1 mandel 30", {1, 0.1, 1, 0.2333}},
    {"magnet 1 julia <1.3, 0.4>, 30 exterior 2, 0.4 scale 0.3", {1, 0.8072, 1, 1}},
    {"magnet 2 mandel 20 scale 0.3", {0.1, 0.05, 0.05, 0.05}},
    {"magnet 2 julia <1.3, 0.4>, 30", {1, 1, 0.0667, 1}},
    {"mandel 30 exterior 6, 0.1 interior 3, 1", {0.2197, 0.112, 0.4191, 0.8675}},
    {"mandel 20 exponent 3 exterior 4, 0.1 interior 5, 1", {0.2877, 0.7305, 0.0924, 0.0751}},
    {"mandel 20 exterior 0, 0.25 interior 0, 0.75", {0.25, 0.75, 0.25, 0.75}},
    {"marble", {0.62, 0.34, 0.34, 0.72}},
    {"marble turbulence 0.7 lambda 3 omega 0.7", {0.6398, 0.1222, 0.2858, 0.269}},
    {"marble turbulence 0.7 noise_generator 1", {0.4704, 0.8534, 0.9486, 0.5635}},
    {"object { sphere { 0, 1.1 } }", {1, 0, 0, 1}},
    {"onion", {0.7303, 0.9551, 0.1198, 0.0374}},
    {"pavement pattern 3 number_of_sides 4 number_of_tiles 5", {0.54, 0, 0.66, 0.28}},
    {"pigment_pattern { agate scale 2 } scale 0.7", {0.7526, 0.9286, 0.9017, 0.437}},
    {"planar", {0.38, 0.86, 0.43, 0.79}},
    {"quilted", {0.1623, 0.3108, 0.1119, 0.3085}},
    {"quilted control0 0.2 control1 0.6", {0.0616, 0.1588, 0.0415, 0.1632}},
    {"radial", {0.8984, 0.6851, 0.0849, 0.6923}},
    {"ripples", {0.268, 0.4177, 0.4092, 0.2225}},
    {"ripples frequency 2 phase 0.3", {0.8708, 0.15, 0.2888, 0.0123}},
    {"spherical scale 2", {0.6348, 0, 0.4401, 0.4813}},
    {"spiral1 3", {0.4036, 0.1628, 0.0409, 0.2622}},
    {"spiral1 -2 turbulence 0.3", {0.2444, 0.681, 0.8037, 0.0635}},
    {"spiral2 4", {0.7152, 0.5367, 0.5626, 0.8552}},
    {"spotted", {0.4101, 0.4479, 0.5285, 0.5389}},
    {"square scale 0.4", {0, 3, 0, 3}},
    {"tiling 5", {0.2152, 0.2472, 0.7105, 0.6057}},
    {"triangular scale 0.3", {3, 5, 2, 1}},
    {"waves", {0.7081, 0.3837, 0.6504, 0.6298}},
    {"waves frequency 2 phase 0.3", {0.1563, 0.6691, 0.8859, 0.2231}},
    {"wood", {0.6136, 0.3567, 0.0137, 0.8335}},
    {"wood turbulence 0.2", {0.3301, 0.4781, 0.2726, 0.5954}},
    {"wrinkles", {0.3625, 0.4649, 0.5299, 0.4945}},
    {"wrinkles noise_generator 1", {0.328, 0.4325, 0.5002, 0.463}},

    // Wave forms.
    {"onion frequency -3 phase 0.2", {0.009, 0.3347, 0.8407, 0.0878}},
    {"onion triangle_wave", {0.5393, 0.0898, 0.2396, 0.0748}},
    {"onion sine_wave", {0.0038, 0.3608, 0.8418, 0.6164}},
    {"onion scallop_wave", {0.7494, 0.1406, 0.3675, 0.1172}},
    {"onion cubic_wave", {0.8211, 0.9941, 0.0396, 0.0041}},
    {"onion poly_wave 2.5", {0.4558, 0.8915, 0.005, 0.0003}},
    {"wood ramp_wave", {0.6932, 0.1783, 0.0069, 0.4168}},

    // Turbulence and warps.
    {"bozo turbulence <0.5, 0.2, 1>", {0.3465, 0.5252, 0.672, 0.5372}},
    {"bozo scale 2 turbulence 1", {0.3506, 0.5452, 0.4419, 0.4642}},
    {"bozo scale 2 warp { turbulence 1 }", {0.2601, 0.6297, 0.3879, 0.4955}},
    {"bozo warp { turbulence 1 octaves 2 } scale 2", {0.3868, 0.5468, 0.4818, 0.4364}},
    {"bozo warp { repeat x } rotate 20 warp { cubic } turbulence 1",
     {0.581, 0.4616, 0.3027, 0.5517}},
    {"bozo warp { repeat -0.4 * y offset 0.3 flip <1, 1, 0> }", {0.5016, 0.3491, 0.3844, 0.5389}},
    {"bozo warp { black_hole 0.2, 3 }", {0.491, 0.4472, 0.5512, 0.6754}},
    {"bozo warp { black_hole 0, 3 strength 2 falloff 3 inverse }",
     {0.3007, 0.4479, 0.4374, 0.4928}},
    {"bozo warp { black_hole 0.1, 0.6 repeat 1 turbulence 0.2 }", {0.4101, 0.4479, 0.4969, 0.5389}},
    {"bozo warp { cylindrical orientation y dist_exp 1 }", {0.5491, 0.5192, 0.5115, 0.5108}},
    {"bozo warp { spherical orientation <1, 2, 3> }", {0.5645, 0.3657, 0.4679, 0.2167}},
    {"bozo warp { toroidal dist_exp 2 major_radius 1.5 }", {0.6474, 0.5809, 0.2866, 0.5387}},
    {"bozo warp { planar x, 0.4 }", {0.3857, 0.3348, 0.4726, 0.5078}},
    {"bozo warp { cubic }", {0.5572, 0.5265, 0.4113, 0.5471}},
    {"marble warp { turbulence 0.7 }", {0.1515, 0.5247, 0.2915, 0.8147}},
};

// Red + 2 green + 4 blue at each point, for a pigment that is given no colours.
static const Row COLORS[] = {
    {"agate", {1.4159, 1.518, 5.9806, 1.4441}},
    {"bozo scale 0.4", {7, 7, 2, 2}},
    {"brick scale 0.25", {1.5, 3.5, 1.5, 1.5}},
    {"checker scale 0.4", {2, 2, 4, 4}},
    {"cubic translate 0.7", {5, 4, 6, 3}},
    {"hexagon scale 0.3", {1, 2, 1, 4}},
    {"mandel 99 scale 0.9", {5.6554, 5.7742, 0, 6}},
    {"marble", {2.724, 4.0681, 4.068, 2.244}},
    {"radial", {5.6958, 5.0573, 5.2354, 5.0789}},
    {"spotted", {2.8707, 3.1355, 3.6997, 3.7726}},
    {"square scale 0.4", {1, 3, 1, 3}},
    {"triangular scale 0.3", {3, 5, 4, 2}},
    {"wood", {0.9306, 2.09, 2.09, 0.9306}},
};

// What becomes of the normal -z at the first point.
static const Row BENDS[] = {
    {"bumps 0.5", {-0.0955, -0.04, -0.9946}},
    {"dents 2", {-0.0287, -0.012, -0.9995}},
    {"facets size 0.3", {-0.032, 0.0788, -0.9964}},
    {"facets coords 0.5", {-0.1134, 0.0945, -0.989}},
    {"quilted 0.8 control0 0.2", {-0.0596, 0.0377, -0.9975}},
    {"ripples 0.8 frequency 2 phase 0.3", {-0.0868, -0.1454, -0.9856}},
    {"waves 0.3", {0.0002, 0.0556, -0.9985}},
    {"wrinkles 0.5", {0.242, 0.1458, -0.9593}},
};

// The caller frees the scene.
static Scene scene_with(const char *settings, const char *block, const char *text) {
    char source[400];
    snprintf(source, sizeof source,
             "#version 3.7; sphere { 0, 1 %s { %s } } global_settings { %s }", block, text,
             settings);
    save_text("case.pov", source);
    Library *library = library_new(false);
    Scene scene;
    Bytes log;
    Failure failure;
    if (!read_scene(library, (LangOptions){.path = "case.pov"}, &scene, &log, &failure))
        fail_msg("%s", failure.message);
    free(log.data);
    library_free(library);
    return scene;
}

static const Texture *texture_of(const Scene *scene) {
    return scene->nodes.items[0]->texture;
}

static double value_of(const char *settings, const char *text, Vec3 point, const Site *site) {
    Scene scene = scene_with(settings, "pigment", text);
    const Pattern *pattern = &texture_of(&scene)->pigment->design->pattern;
    const double value = pattern_value(pattern, pattern_warp(pattern, point), site);
    scene_free(&scene);
    return value;
}

static void has_its_values(void **state) {
    const Row *row = *state;
    for (size_t i = 0; i < COUNT_OF(POINTS); i++)
        assert_near(value_of("", row->text, POINTS[i], NULL), row->expected[i], 1e-4);
    // Here there is no right answer, but a sanitizer must find no fault.
    value_of("", row->text, (Vec3){1e300, -INFINITY, NAN}, NULL);
}

static void has_its_colors(void **state) {
    const Row *row = *state;
    Scene scene = scene_with("", "pigment", row->text);
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        Vec3s points;
        Color color;
        vec3s_set(&points, 0, POINTS[i]);
        pigment_at_places(texture_of(&scene)->pigment, &(PatternPlaces){1, &points, NULL}, &color);
        assert_near(vec3_dot(color.rgb, (Vec3){1, 2, 4}), row->expected[i], 2e-4);
    }
    scene_free(&scene);
}

static void bends_normals(void **state) {
    const Row *row = *state;
    Scene scene = scene_with("", "normal", row->text);
    const Site site = {POINTS[0], {0, 0, -1}, .ray = {0, 0, 1}};
    Vec3s points, normals;
    Sites sites;
    vec3s_set(&points, 0, site.position);
    sites_set(&sites, 0, &site);
    normal_bend(texture_of(&scene)->normal, &(Spots){1, &points, .sites = &sites}, &normals);
    const Vec3 bent = vec3s_get(&normals, 0);
    assert_near(bent.x, row->expected[0], 2e-4);
    assert_near(bent.y, row->expected[1], 2e-4);
    assert_near(bent.z, row->expected[2], 2e-4);
    scene_free(&scene);
}

static void slope_and_aoi_follow_the_surface(void **state) {
    (void)state;
    const Site site = {{0, 3, 0}, {sqrt(0.5), sqrt(0.5), 0}, .ray = {-1, 0, 0}};
    assert_near(value_of("", "aoi", site.position, &site), 0.75, 1e-7);
    assert_near(value_of("", "slope -y", site.position, &site), 0.25, 1e-7);
    assert_near(value_of("", "slope { y, 0.5, 1 }", site.position, &site), 0.5, 1e-7);
    assert_near(value_of("", "slope { 3 * y altitude y, 2, 6 }", site.position, &site),
                (3 * 0.75 + 0.25) / 4, 1e-7);
    assert_near(value_of("", "slope { point_at <-5, 3, 0> }", site.position, &site), 0.25, 1e-7);
}

static void a_terrain_gives_its_own_patterns(void **state) {
    (void)state;
    const Site off = {.normal.y = 1},
               on = {.normal.y = 1,
                     .setting = &(TerrainSetting){.altitude = 0.5, .flow = 0.25, .sediment = 1}};
    assert_near(value_of("", "altitude", POINTS[0], &on), 0.5, 0);
    assert_near(value_of("", "flow scale 9", POINTS[0], &on), 0.25, 0);
    assert_near(value_of("", "sediment", POINTS[0], &on), 1, 0);
    assert_near(value_of("", "altitude turbulence 1", POINTS[0], &off), 0, 0);
    // Turbulence raises the value by as much as it would raise the point.
    assert_near(value_of("", "altitude turbulence 0.2", POINTS[0], &on) - 0.5,
                value_of("", "gradient y turbulence 0.2", POINTS[0], NULL) - POINTS[0].y, 1e-9);
}

// A run mixes the entries of maps, and fills vectors that a single place leaves empty.
static void a_run_gives_what_its_places_give_alone(void **state) {
    (void)state;
    Scene scene = scene_with(
        "", "pigment",
        "marble turbulence 1 pigment_map { [0.2 granite] [0.5 wood turbulence 0.2] [0.5 agate] "
        "[0.9 average pigment_map { [1 ripples] [3 checker warp { turbulence 1 } ] } ] }");
    const Pigment *pigment = texture_of(&scene)->pigment;
    enum { COUNT = RUN - 1 };
    Vec3s points;
    for (size_t i = 0; i < COUNT; i++)
        vec3s_set(&points, i, vec3_scale(POINTS[i % COUNT_OF(POINTS)], (double)i / 7));
    Color together[COUNT], alone;
    pigment_at_places(pigment, &(PatternPlaces){COUNT, &points, NULL}, together);
    for (size_t i = 0; i < COUNT; i++) {
        vec3s_set(&points, 0, vec3s_get(&points, i));
        pigment_at_places(pigment, &(PatternPlaces){1, &points, NULL}, &alone);
        assert_memory_equal(&alone, &together[i], sizeof alone);
    }
    scene_free(&scene);
}

static void noise_is_the_same_in_runs(void **state) {
    (void)state;
    Vec3s points, vectors;
    float values[RUN];
    for (size_t i = 0; i < RUN; i++)
        vec3s_set(&points, i, vec3_scale(POINTS[i % COUNT_OF(POINTS)], (double)(i * i * i)));
    noises_scalar(&points, RUN, 1, 2, values);
    noises_vector(&points, RUN, 1, &vectors);
    for (size_t i = 0; i < RUN; i++) {
        const Vec3 point = vec3s_get(&points, i);
        assert_near(values[i], noise_scalar(point, 2), 1e-6);
        assert_near(vec3_length(vec3_sub(vec3s_get(&vectors, i), noise_vector(point))), 0, 1e-6);
    }
}

static void settings_hold_for_earlier_patterns(void **state) {
    (void)state;
    assert_near(value_of("noise_generator 3", "bozo", POINTS[0], NULL),
                value_of("", "bozo noise_generator 3", POINTS[0], NULL), 0);
    // A single source makes rings one unit apart, about a point on the unit sphere.
    assert_near(value_of("number_of_waves 1", "ripples", vec3_all(0), NULL), 0.5, 1e-6);
}

static Digest digest_of(const char *text) {
    Scene scene = scene_with("", "pigment", text);
    const Digest digest = pigment_digest(0, texture_of(&scene)->pigment);
    scene_free(&scene);
    return digest;
}

static void digests_tell_patterns_apart(void **state) {
    (void)state;
    Digest digests[COUNT_OF(VALUES)];
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        digests[i] = digest_of(VALUES[i].text);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(digests[earlier], digests[i]);
    }
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        assert_int_equal(digest_of(VALUES[i].text), digests[i]);
}

static void save_files(void) {
    char voxels[] = "\0\3\0\2\0\2\x0A\xC8\x5A\xFF\0\x82\x3C\xAA\x1E\xDC\x6E\x28";
    char wide[] = "\0\2\0\1\0\1\x40\x01\xC0\x02";
    assert_true(file_write("voxels.df3", (Bytes){voxels, sizeof voxels - 1}, &(Failure){0}));
    assert_true(file_write("wide.df3", (Bytes){wide, sizeof wide - 1}, &(Failure){0}));
    save_text("gray.pgm", "P2\n2 2\n255\n51 102 153 204\n");
}

static struct CMUnitTest *add_rows(struct CMUnitTest *next, CMUnitTestFunction test,
                                   const Row *rows, size_t count) {
    for (const Row *row = rows; row < rows + count; row++)
        *next++ = (struct CMUnitTest){row->text, test, .initial_state = (void *)row};
    return next;
}

int main(void) {
    enter_scratch_folder();
    save_files();
    enum { OTHERS = 6 };
    struct CMUnitTest tests[OTHERS + COUNT_OF(VALUES) + COUNT_OF(COLORS) + COUNT_OF(BENDS)] = {
        cmocka_unit_test(a_terrain_gives_its_own_patterns),
        cmocka_unit_test(a_run_gives_what_its_places_give_alone),
        cmocka_unit_test(noise_is_the_same_in_runs),
        cmocka_unit_test(slope_and_aoi_follow_the_surface),
        cmocka_unit_test(settings_hold_for_earlier_patterns),
        cmocka_unit_test(digests_tell_patterns_apart),
    };
    struct CMUnitTest *next = add_rows(tests + OTHERS, has_its_values, VALUES, COUNT_OF(VALUES));
    next = add_rows(next, has_its_colors, COLORS, COUNT_OF(COLORS));
    add_rows(next, bends_normals, BENDS, COUNT_OF(BENDS));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
