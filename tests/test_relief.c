// Levels of detail, and what is painted on the ground.
#include "base/table.h"
#include "shapes/relief.h"
#include "shapes/terrain.h"
#include "terrain/recipe.h"

#include "drawing.h"

static const double PIXEL = 0.002; // for each unit of distance

static Shape terrain_of(Arena *arena, bool is_endless, double tolerance) {
    LandRecipe recipe = recipe_initial(GENERATOR_RIDGED);
    recipe.is_endless = is_endless;
    recipe.resolution = 129;
    const Terrain terrain = {.land = land_build(&recipe, &(LandStore){.arena = arena}),
                             .tolerance = tolerance};
    return (Shape){&SHAPE_TERRAIN, .parameters = ARENA_COPY(arena, terrain)};
}

// Ripples, with one cliff across them.
static Shape field_of(Arena *arena, int columns, int rows) {
    float *values = ARENA_NEW(arena, float, (size_t)columns *rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            values[row * columns + column] =
                (float)(0.3 + 0.1 * sin(column * 0.05) * cos(row * 0.08) + 0.02 * (column > row));
    const Heights heights = {columns, rows, values, {0.2, 0.42}, 0};
    const HeightField field = {ARENA_COPY(arena, heights), true, 0};
    return (Shape){&SHAPE_HEIGHT_FIELD, .parameters = ARENA_COPY(arena, field)};
}

static const Mesh *mesh_from(const Shape *shape, const Unevenness *unevenness, Vec3 eye,
                             double pixel, Arena *arena) {
    const ReliefView view = {vec3_all(1), eye, 0, pixel, INFINITY, 20000, .is_whole = true};
    return relief_mesh(shape, unevenness, &view, arena);
}

static double height_of(const Shape *shape, double x, double z) {
    return relief_height_at(shape, (Vec3){x, 0, z});
}

// Twice the area, seen from above; positive if it faces up.
static double turn(Vec3 a, Vec3 b, Vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a)).y;
}

static Vec3 corner_of(const Mesh *mesh, uint32_t triangle, int index) {
    return mesh_position(mesh, mesh->triangles[triangle][index % 3]);
}

static double mesh_height(const Mesh *mesh, double x, double z) {
    const Vec3 place = {x, 0, z};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const Vec3 a = corner_of(mesh, i, 0), b = corner_of(mesh, i, 1), c = corner_of(mesh, i, 2);
        const double u = turn(place, b, c), v = turn(a, place, c), w = turn(a, b, place);
        if (u >= 0 && v >= 0 && w >= 0)
            return (u * a.y + v * b.y + w * c.y) / (u + v + w);
    }
    return NAN;
}

// A side that no neighbour has is either the border or a crack.
static double open_length(const Mesh *mesh) {
    Arena arena = {0};
    Table sides = {.arena = &arena};
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t side[] = {mesh->triangles[i / 3][i % 3],
                                 mesh->triangles[i / 3][(i + 1) % 3]};
        table_record(&sides, side, sizeof side, 0);
    }
    double length = 0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const uint32_t twin[] = {mesh->triangles[i / 3][(i + 1) % 3],
                                 mesh->triangles[i / 3][i % 3]};
        const Vec3 side = vec3_sub(mesh_position(mesh, twin[0]), mesh_position(mesh, twin[1]));
        length += table_is_new(&sides, twin, sizeof twin) ? hypot(side.x, side.z) : 0;
    }
    table_free(&sides);
    arena_free(&arena);
    return length;
}

static void levels_of_detail_join(void **state) {
    (void)state;
    Arena arena = {0};
    const Shape shapes[] = {terrain_of(&arena, false, 4), terrain_of(&arena, true, 4),
                            field_of(&arena, 513, 513), field_of(&arena, 300, 771),
                            field_of(&arena, 2, 600)};
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        const Unevenness unevenness = relief_unevenness(shape, &arena);
        const Vec3 eye = {0.3, 1.002 * height_of(shape, 0.3, 0.6), 0.6};
        const Mesh *mesh = mesh_from(shape, &unevenness, eye, 4 * PIXEL, &arena);
        const Vec3 size =
            shape->type == &SHAPE_TERRAIN ? bounds_size(mesh_bounds(mesh)) : vec3_all(1);
        double area = 0;
        for (uint32_t i = 0; i < mesh->triangle_count; i++) {
            const double twice =
                turn(corner_of(mesh, i, 0), corner_of(mesh, i, 1), corner_of(mesh, i, 2));
            assert_true(twice > 0);
            area += twice / 2;
        }
        assert_near(area / (size.x * size.z), 1, 1e-5);
        assert_near(open_length(mesh) / (2 * (size.x + size.z)), 1, 1e-6);
    }
    arena_free(&arena);
}

static bool is_in_sight(const Shape *shape, Vec3 eye, double x, double z) {
    const Vec3 ground = {x, height_of(shape, x, z), z};
    for (int i = 1; i < 100; i++) {
        const Vec3 point = vec3_lerp(eye, ground, i / 100.0);
        if (point.y < height_of(shape, point.x, point.z))
            return false;
    }
    return true;
}

// The root of the mean square, in pixels, of what is seen from `nearest` to a thousand times that.
static double error_of(const Shape *shape, const Mesh *mesh, Vec3 eye, double nearest) {
    double sum = 0, count = 0;
    for (int i = 0; i < 300; i++) {
        const double radius = nearest * pow(1000, i / 300.0);
        const double x = eye.x + radius * cos(i), z = eye.z + radius * sin(i);
        if (!is_in_sight(shape, eye, x, z))
            continue;
        const Vec3 ground = {x, height_of(shape, x, z), z};
        sum += pow(
            (mesh_height(mesh, x, z) - ground.y) / vec3_length(vec3_sub(ground, eye)) / PIXEL, 2);
        count++;
    }
    return sqrt(sum / count);
}

static void detail_follows_the_pixel_from_the_feet_to_the_distance(void **state) {
    (void)state;
    Arena arena = {0};
    for (int is_endless = 0; is_endless < 2; is_endless++) {
        const Shape shape = terrain_of(&arena, is_endless, 3);
        const Unevenness unevenness = relief_unevenness(&shape, &arena);
        const double x = is_endless ? 3e6 : 100;
        const Vec3 eye = {x, height_of(&shape, x, 50) + 2, 50};
        const Mesh *mesh = mesh_from(&shape, &unevenness, eye, PIXEL, &arena);
        assert_true(error_of(&shape, mesh, eye, 1.5) < 2);
        assert_true(mesh_from(&shape, &unevenness, eye, 2 * PIXEL, &arena)->triangle_count <
                    mesh->triangle_count / 2);
    }
    arena_free(&arena);
}

// A vertex that appeared at once would move the surface by a pixel or more.
static void nothing_pops_as_the_eye_moves(void **state) {
    (void)state;
    Arena arena = {0};
    const Shape shape = terrain_of(&arena, true, 6);
    const Unevenness unevenness = relief_unevenness(&shape, &arena);
    enum { PLACES = 24 };
    double before[PLACES], worst = 0, travel = 0;
    for (int step = 0; step < 60; step++) {
        Arena passing = {0};
        const Vec3 eye = {0, 2000, 30.0 * step};
        const Mesh *mesh = mesh_from(&shape, &unevenness, eye, PIXEL, &passing);
        for (int i = 0; i < PLACES; i++) {
            const Vec3 place = {97.0 * i, 0, 4000 + 11.0 * i};
            const double pixels = mesh_height(mesh, place.x, place.z) / (PIXEL * 3000);
            const double move =
                step && is_in_sight(&shape, eye, place.x, place.z) ? fabs(pixels - before[i]) : 0;
            worst = greater(worst, move);
            travel += move;
            before[i] = pixels;
        }
        arena_free(&passing);
    }
    assert_true(travel / PLACES > 0.2);
    assert_near(worst, 0, 0.2);
    arena_free(&arena);
}

static void endless_land_reaches_the_horizon(void **state) {
    for (int i = 0; i < 4; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "#default { pigment { rgb 1 } finish { ambient 0 emission 1 } }"
                 "camera { location 5000 * y rotate %d * y translate 1e6 * x }"
                 "terrain { perlin infinite }",
                 90 * i + 20);
        draw(state, text);
        assert_near(red_area(), 50, 0.5);
    }
}

// Far more points than are drawn, on the slope y = x * x.
static void a_large_height_field_is_lit_by_its_true_slope(void **state) {
    static const char *const KINDS[] = {"smooth", ""};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 FROM_ABOVE MATTE
                 "light_source { 100 * y rgb 1 parallel point_at 0 }"
                 "height_field { function 700, 400 { x * x } %s scale 10 translate <-5, 0, -5> }",
                 KINDS[i]);
        draw(state, text);
        for (int x = -4; x <= 4; x += 2)
            assert_near(at(x, 1), 1 / hypot(1, 2 * (x + 5) / 10.0), 0.01);
    }
}

static void a_large_height_field_has_an_underside(void **state) {
    draw(state, "camera { location -9 * y sky z look_at 0 }" MATTE
                "light_source { <0, -100, -100> rgb 1 parallel point_at 0 }"
                "height_field { function 520, 520 { 0.5 } translate -0.5 scale 10 "
                "interior_texture { pigment { rgb 0.5 } } }");
    assert_near(at(1, 1), 0.5 * M_SQRT1_2, 0.005);
}

// The worst difference between a column's light and what a straight outline would leave in it.
static double outline_error(double middle, double slope) {
    double worst = 0;
    for (int x = 40; x < SIDE - 40; x++) {
        double sum = 0;
        for (int y = 0; y < SIDE; y++)
            sum += image_sample(&latest, x, y, 0) * image_sample(&latest, x, y, 3);
        worst = greater(worst, fabs(sum - middle - slope * (x + 0.5 - SIDE / 2.0)));
    }
    return worst;
}

#define VIEW "camera { location <0, 1, -10> right x up y direction z "
// Its far edge is its highest, and rises by 2 along the 20 of its width.
#define TILTED                                                                                     \
    "height_field { function 520, 520 { 0.4 * (1 - y) + 0.2 * x + 0.002 * sin(99 * y) * y * (1 - " \
    "y) }"                                                                                         \
    "translate <-0.5, -0.4, -1> scale <20, 10, 11> "

// With one sample a pixel and nothing more, a column would be wrong by up to a half.
static void outlines_are_smooth_in_open_country(void **state) {
    draw(state, GLOWING VIEW "}" TILTED "translate 0.37 * y }");
    assert_near(outline_error(107.4, 0.1), 0, 0.15);
    draw(state, GLOWING VIEW "rotate 5 * z } plane { y, -9 }" TILTED "translate -30 * y }");
    assert_near(outline_error(100, -tan(radians(5))), 0, 0.05);
    // The field passes through a black wall.
    draw(state, GLOWING VIEW "} plane { z, -2 pigment { rgb 0 } }" TILTED "}");
    assert_near(outline_error(100 - 25 * 2 * 4 / 11.0, 0.1), 0, 0.25);
}

// It rises from 0 on the left to 5 on the right.
#define RAMP                                                        \
    FROM_ABOVE "#default { finish { ambient 1 diffuse 0 } }"        \
               "#declare Ramp = array[2][2] { { 0, 1 }, { 0, 1 } }" \
               "terrain { amplify Ramp roughness 0 size <10, 5, 10> "

static double ramp_x(void **state, double altitude) {
    draw(state, RAMP "pigment { altitude color_map { [0 rgb 0] [1 rgb 1] } } }");
    double x = -4.9;
    while (x < 4.9 && at(x, 0) < altitude)
        x += 0.05;
    return x;
}

static void the_cover_follows_the_height(void **state) {
    assert_near(ramp_x(state, 0.5), 0, 0.1);
    draw(state, RAMP "cover { rock rgb 0 grass rgb y snow rgb z grass_line 2 snow_line 3.5 } }");
    assert_true(channel_at(-3.5, 0, 1) > 0.3 && channel_at(-3.5, 0, 2) == 0);
    assert_near(channel_at(0.5, 0, 1) + channel_at(0.5, 0, 2), 0, 0.01);
    assert_near(channel_at(4, 0, 2), 1, 0.01);
    draw(state, RAMP "cover { snow rgb z snow_line 1 } texture {} texture { pigment { rgbt <1, 0, "
                     "0, 0.75> } } }");
    assert_near(channel_at(4, 0, 0), 0.25, 0.01);
    assert_near(channel_at(4, 0, 2), 0.75, 0.01);
    draw(state, RAMP
         "cover { rock rgb 0 grass rgb y snow_line 99 } scale <1, 3, 1> }"); // too steep for grass
    assert_near(channel_at(0, 0, 1), 0, 0.02);
    draw(state, RAMP "pigment { rgb 0 } }"); // which is not the same as none
    assert_near(red_area(), 0, 0);
}

static void water_hides_its_bed_by_depth(void **state) {
    draw(state, RAMP "pigment { rgb 1 } water { level 4 rgb 0 clarity 1 waves 0 } }");
    assert_near(at(4.5, 0), 1, 0.001);
    // Each unit of depth leaves about 1 / e of the bed's light, and the ramp falls by one in two.
    assert_near(at(-1, 0) / at(1, 0), exp(-1), 0.03);
}

// Water reflects 2% of what falls straight on it, and nearly all that grazes it.
static void water_mirrors_the_sky(void **state) {
    draw(state, "camera { location 20 * y look_at <0, 0, 20> angle 100 } background { rgb 1 }"
                "terrain { perlin size 1 water { level 10 rgb 0 clarity 0.01 waves 0 } }");
    assert_near(at(0, -4.8), 0.02, 0.002);
    assert_true(at(0, 4) > 0.75);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_of_detail_join),
        cmocka_unit_test(detail_follows_the_pixel_from_the_feet_to_the_distance),
        cmocka_unit_test(nothing_pops_as_the_eye_moves),
        cmocka_unit_test(endless_land_reaches_the_horizon),
        cmocka_unit_test(a_large_height_field_is_lit_by_its_true_slope),
        cmocka_unit_test(a_large_height_field_has_an_underside),
        cmocka_unit_test(outlines_are_smooth_in_open_country),
        cmocka_unit_test(the_cover_follows_the_height),
        cmocka_unit_test(water_hides_its_bed_by_depth),
        cmocka_unit_test(water_mirrors_the_sky),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
