// Shadows over landscapes, whose edges are known in closed form.
#include "drawing.h"
#include "render/horizon.h"

enum { WIDTH = 400, HEIGHT = 300 };

#define DRAW(...)                                 \
    do {                                          \
        char text[2048];                          \
        snprintf(text, sizeof text, __VA_ARGS__); \
        draw_sized(state, WIDTH, HEIGHT, text);   \
    } while (0)

// Looks along z from its place, with pixels that are 1 / WIDTH wide at a unit's distance.
#define LEVEL_CAMERA "camera { location <%.9g, %.9g, %.9g> right x up 0.75 * y direction z }"
// From -x, at an elevation whose tangent is given.
#define SUN "light_source { 1e7 * <-1, %.9g, 0> rgb 1 parallel point_at 0 }"

// The red of the pixel in which that camera, at the origin, sees a point.
static double seen_at(Vec3 point) {
    return image_sample(&latest, (int)(WIDTH * (0.5 + point.x / point.z)),
                        (int)(HEIGHT / 2.0 - WIDTH * point.y / point.z), 0);
}

// Where the light along a row comes half way up, if it is dark at `first` and full at `last`.
static double edge_in_row(int row, int first, int last) {
    const double full = image_sample(&latest, last, row, 0);
    assert_true(full > 0.01 && image_sample(&latest, first, row, 0) == 0);
    double edge = last + 1;
    for (int column = first; column <= last; column++)
        edge -= image_sample(&latest, column, row, 0) / full;
    return edge;
}

// The sun is behind the camera, and to its left. A block 10 cm high shadows the ground at its feet,
// and one 2 km high shadows a cliff 30 km off. Both are far from the scene's origin.
static void a_pebble_and_a_range_are_both_sharp(void **state) {
    const Vec3 eye = {70400, 1, -52700};
    DRAW(MATTE LEVEL_CAMERA
         "light_source { 1e7 * <-1, 1, -1> rgb 1 parallel point_at 0 } plane { y, 0 }"
         "union { box { <-1, 0, 3.9>, <0, 0.1, 4.2> no_image }"
         "box { <-2e5, 0, 29000>, <0, 3000, 29001> no_image }"
         "box { <-2e5, 0, 3e4>, <2e5, 5000, 30001> } translate <%.9g, 0, %.9g> }",
         eye.x, eye.y, eye.z, eye.x, eye.z);
    assert_near(edge_in_row(245, 190, 230), WIDTH * (0.5 + 0.1 * 95.5 / WIDTH), 0.5);
    assert_near(seen_at((Vec3){0.08, -1, 4.18}), 0, 0);
    assert_near(seen_at((Vec3){0.125, -1, 4.18}), 1 / sqrt(3), 0.002);
    assert_near(edge_in_row(140, 190, 230), WIDTH * (0.5 + 1000 / 3e4), 0.5);
    assert_near(seen_at((Vec3){-3000, 1850, 3e4}), 0, 0.002);
    assert_near(seen_at((Vec3){-3000, 2150, 3e4}), 1 / sqrt(3), 0.002);
}

// The camera moves by whole pixels, across a jump of the origin, while a distant caster moves.
static void edges_stay_put_as_the_camera_moves(void **state) {
    enum { ROWS = 60, STEP = 7 };
    double first[ROWS][30];
    for (int frame = 0; frame < 5; frame++) {
        DRAW(MATTE
             "camera { orthographic location <%.9g, 20, 0> right 8 * x up 6 * z direction -y }"
             "light_source { <-300, 1000, 200> rgb 1 parallel point_at 0 } plane { y, 0 }"
             "box { <-9, 0, -9>, <0, 1e-3, 9> rotate 10 * y translate <63.7, 1, 0> no_image }"
             "sphere { <%d, 1, 40>, 1 }",
             63.72 + 0.02 * STEP * frame, 100 + 37 * frame);
        double partial = 0;
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < 30; column++) {
                const double value =
                    image_sample(&latest, 200 + column - STEP * frame, 130 + row, 0);
                first[row][column] = frame ? first[row][column] : value;
                assert_near(value, first[row][column], 0.005);
                partial += value > 0.1 && value < 0.8;
            }
        assert_true(partial >= ROWS / 2.0);
    }
}

// Its slopes are all gentler than the sun's, so it must look as it does with no shadows.
static void lit_land_has_no_acne(void **state) {
    static const double CASES[][2] = {{2, 0.02}, {2, 0.3}, {300, 0.05}, {300, 4}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Image pictures[2];
        for (int shadowless = 0; shadowless < 2; shadowless++) {
            const double slope = CASES[i][1], height = 100 * lesser(slope, 1);
            DRAW(MATTE LEVEL_CAMERA
                 "light_source { 1e7 * <-1, %g, 0> rgb %g parallel point_at 0 %s }"
                 "terrain { perlin octaves 3 infinite size <4000, %g, 4000> pigment { rgb 1 } }",
                 0.0, height + CASES[i][0], 0.0, slope, 0.5 / lesser(slope, 1),
                 shadowless ? "shadowless" : "", height);
            pictures[shadowless] = latest;
            latest.samples = NULL;
        }
        for (int y = HEIGHT / 2 + 5; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                assert_true(image_sample(&pictures[1], x, y, 0) > 0.05);
                assert_near(image_sample(&pictures[0], x, y, 0),
                            image_sample(&pictures[1], x, y, 0), 0.004);
            }
        free(pictures[0].samples);
        free(pictures[1].samples);
    }
}

static void a_pebble_shadows_endless_land(void **state) {
    DRAW(MATTE LEVEL_CAMERA SUN
         "terrain { perlin infinite size <4000, 4, 4000> translate -1000 * y }"
         "plane { y, 0 } box { <-0.1, 0, 2.9>, <0, 0.1, 3.1> no_image }",
         0.0, 1.0, 0.0, 0.5);
    assert_near(seen_at((Vec3){0.12, -1, 3}), 0, 0);
    assert_near(seen_at((Vec3){0.23, -1, 3}), 1 / sqrt(5), 0.002);
    assert_near(seen_at((Vec3){0.05, -1, 3.2}), 1 / sqrt(5), 0.002);
}

// A rough ridge along z, whose crest is 400 high at x = -500. Its foot is at x = 0.
#define RIDGE                                                                                  \
    "height_field { function 300, 300 { max(0.1 * (x > 0.25), 0.01, 1 - 4 * abs(x - 0.25)) + " \
    "0.002 * sin(300 * x) "                                                                    \
    "* sin(200 * y) - 0.002 } scale <2000, 400, 2000> translate <-1000, 0, -100> }"

// The ridge's normal is bumpy enough to face the sun in places, on any slope.
static void no_light_leaks_through_a_ridge(void **state) {
    for (int trial = 0; trial < 3; trial++) {
        DRAW("#default { pigment { rgb 1 } finish { ambient 0 } normal { bumps 2 scale 9 } }"
             "camera { location <300, 200, 900> look_at <-200, 0, 900> angle 40 }" SUN RIDGE,
             (double[]){0, 0.01, 0.2}[trial]);
        for (int y = 20; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_near(image_sample(&latest, x, y, 0), 0, 0);
    }
}

// The sun shines in under the land's high border, and so meets only its underside.
static void land_shadows_from_its_border(void **state) {
    DRAW(MATTE
         "camera { location <900, 300, 1000> look_at <700, 0, 1000> angle 40 }"
         "light_source { 1e5 * <-1, 0.05, 0> rgb 1 parallel point_at 0 }"
         "height_field { function 300, 300 { max(0.1, 0.9 - 8 * x) } scale <2000, 400, 2000> }%s",
         "");
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_true(image_sample(&latest, x, y, 3) == 1 && image_sample(&latest, x, y, 0) == 0);
}

// The land's slopes all face the sun, and the camera looks past its border at the floor below.
static void land_shadows_beyond_its_border(void **state) {
    DRAW(MATTE
         "camera { location <95, 1010, 50> look_at <95, 0, 50> sky z right x up 0.75 * y }" SUN
         "height_field { function 300, 300 { 0.5 } scale <100, 20, 100> } plane { y, -90 }",
         2.0);
    // The shadow ends at x = 150, 1100 below the camera.
    assert_near(edge_in_row(HEIGHT / 2, 210, 240), WIDTH * (0.5 + 55.0 / 1100), 0.7);
}

// The pixels of the middle row, in the middle of the picture, that are neither dark nor light.
static int penumbra_width(void) {
    const double dark = image_sample(&latest, 150, HEIGHT / 2, 0),
                 light = image_sample(&latest, 250, HEIGHT / 2, 0);
    assert_true(light > 1.5 * dark);
    int count = 0;
    for (int x = 150; x < 250; x++)
        count +=
            fabs((image_sample(&latest, x, HEIGHT / 2, 0) - dark) / (light - dark) - 0.5) < 0.49;
    return count;
}

// A wall's top is `height` over the floor, and as far to the left. Pixels are a unit wide.
static void the_sun_softens_a_distant_edge(void **state) {
    for (int height = 50; height < 600; height += 250) {
        DRAW(MATTE "camera { orthographic location 9 * y right 400 * x up 300 * z direction -y }"
                   "atmosphere { sun { elevation 45 azimuth -90 size 0.5 } clouds 0 exposure 0.3 }"
                   "plane { y, 0 } box { <-9, 0, -900>, <0, %d, 900> translate -%d * x no_image }",
             height, height);
        // The ends of the true penumbra are too faint to count.
        const double width = 2 * radians(0.5) * height;
        assert_in_range(penumbra_width(), (int)(0.45 * width), (int)(width + 1.5));
    }
}

// From 1 over the floor, a ridge 3 high at z = 10 hides all under the slope 0.2. The ridge at
// z = 40 stands out above that, where it is over 9 high.
static void land_behind_a_ridge_is_dropped(void **state) {
    (void)state;
    enum { COLUMNS = 61, ROWS = 241 };
    Arena arena = {0};
    Mesh *mesh = mesh_new(&arena, vec3_all(0), (size_t)COLUMNS * ROWS, 2UL * COLUMNS * ROWS, false);
    Corners corners = {0};
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++) {
        const uint32_t row = i / COLUMNS;
        const double z = row / 4.0, y = greater(3 - fabs(z - 10), 12 - fabs(z - 40));
        mesh_add_vertex(mesh, (Vec3){i % COLUMNS - 30.0, greater(y, 0), z}, vec3_all(0));
        if (row == 0 || i % COLUMNS == 0)
            continue;
        mesh_add_triangle(mesh, i, i - COLUMNS, i - 1);
        mesh_add_triangle(mesh, i - 1, i - COLUMNS, i - COLUMNS - 1);
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        LIST_PUSH(corners, mesh->triangles[i / 3][i % 3]);
    horizon_drop_hidden(mesh, &(Projection){.w.gradient = {0, -0.3, 1}, .eye = {0, 1, 0}},
                        &corners);
    int kept[ROWS] = {0}; // of those along the middle
    for (size_t i = 0; i < corners.count; i += 3)
        kept[corners.items[i] / COLUMNS] += abs((int)(corners.items[i] % COLUMNS) - 30) < 3;
    for (int row = 1; row < ROWS; row++) {
        const double z = row / 4.0;
        if (z <= 10 || (z >= 36.5 && z <= 40))
            assert_int_equal(kept[row], 10);
        else if ((z > 12 && z < 34) || z > 43)
            assert_int_equal(kept[row], 0);
    }
    free(corners.items);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pebble_and_a_range_are_both_sharp),
        cmocka_unit_test(edges_stay_put_as_the_camera_moves),
        cmocka_unit_test(lit_land_has_no_acne),
        cmocka_unit_test(a_pebble_shadows_endless_land),
        cmocka_unit_test(no_light_leaks_through_a_ridge),
        cmocka_unit_test(land_shadows_from_its_border),
        cmocka_unit_test(land_shadows_beyond_its_border),
        cmocka_unit_test(the_sun_softens_a_distant_edge),
        cmocka_unit_test(land_behind_a_ridge_is_dropped),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
