// The implicit shapes and their polygoniser, against volumes, areas and distances in closed form.
#include <sched.h>

#include "base/table.h"
#include "shapes/shape.h"
#include "support.h"

#define TORUS \
    "quartic { <1,0,0,0,2,0,0,2,0,-10, 0,0,0,0,0,0,0,0,0,0, 1,0,0,2,0,6,0,0,0,0, 1,0,-10,0,9> }"

// A shape and a mesh of it.
typedef struct {
    Library *library;
    Scene scene;
    Arena arena;
    const Shape *shape;
    const Mesh *mesh;
} Specimen;

typedef double Distance(Vec3 point);

static int open_specimen(void **state) {
    *state = memory_new(1, sizeof(Specimen));
    return 0;
}

static void empty(Specimen *specimen) {
    if (specimen->library) {
        scene_free(&specimen->scene);
        library_free(specimen->library);
    }
    arena_free(&specimen->arena);
    *specimen = (Specimen){0};
}

static int close_specimen(void **state) {
    empty(*state);
    free(*state);
    return 0;
}

static const Specimen *make(void **state, const char *text, Detail detail) {
    Specimen *specimen = *state;
    empty(specimen);
    save_text("shape.rms", text);
    specimen->library = library_new(false);
    Bytes log;
    Failure failure;
    const LangOptions options = {.path = "shape.rms", .width = 64, .height = 48};
    if (!read_scene(specimen->library, options, &specimen->scene, &log, &failure))
        fail_msg("%s", failure.message);
    free(log.data);
    specimen->shape = &specimen->scene.nodes.items[0]->shape;
    specimen->mesh = specimen->shape->type->mesh(specimen->shape, &detail, &specimen->arena);
    return specimen;
}

static Detail evenly(double tolerance) {
    return (Detail){tolerance, .region = bounds_around(vec3_all(0), vec3_all(5))};
}

static Detail from_afar(Vec3 eye) {
    return (Detail){1e-4, .growth = 5e-4, eye, bounds_around(eye, vec3_all(1e6))};
}

static Vec3 corner_of(const Mesh *mesh, uint32_t triangle, int corner) {
    return mesh_position(mesh, mesh->triangles[triangle][corner % 3]);
}

// Along its normal, and as long as its area.
static Vec3 facet_of(const Mesh *mesh, uint32_t triangle) {
    const Vec3 a = corner_of(mesh, triangle, 0);
    return vec3_scale(vec3_cross(vec3_sub(corner_of(mesh, triangle, 1), a),
                                 vec3_sub(corner_of(mesh, triangle, 2), a)),
                      0.5);
}

static double volume_of(const Mesh *mesh) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        volume += vec3_dot(corner_of(mesh, i, 0), facet_of(mesh, i)) / 3;
    return volume;
}

static double area_of(const Mesh *mesh) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        area += vec3_length(facet_of(mesh, i));
    return area;
}

static int *edge_uses(Table *edges, Vec3 from, Vec3 to) {
    return table_record(edges, (const Vec3[]){from, to}, 2 * sizeof from, sizeof(int));
}

// Every edge is run as often one way as the other.
static void assert_watertight(const Mesh *mesh) {
    assert_true(mesh->triangle_count > 0);
    Arena arena = {0};
    Table edges = {.arena = &arena};
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        for (int k = 0; k < 3; k++)
            ++*edge_uses(&edges, corner_of(mesh, i, k), corner_of(mesh, i, k + 1));
    int unmatched = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        for (int k = 0; k < 3; k++) {
            const Vec3 a = corner_of(mesh, i, k), b = corner_of(mesh, i, k + 1);
            unmatched += *edge_uses(&edges, a, b) != *edge_uses(&edges, b, a);
        }
    table_free(&edges);
    arena_free(&arena);
    assert_int_equal(unmatched, 0);
}

static void assert_solid(const Specimen *specimen, double volume, double tolerance) {
    assert_watertight(specimen->mesh);
    assert_near(volume_of(specimen->mesh), volume, tolerance * area_of(specimen->mesh));
}

// At each triangle's centre and at the middles of its edges.
static void assert_within(const Mesh *mesh, Distance *distance, Detail detail) {
    assert_true(mesh->triangle_count > 0);
    double worst = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        for (int k = 0; k < 4; k++) {
            const Vec3 point =
                vec3_lerp(vec3_lerp(corner_of(mesh, i, k), corner_of(mesh, i, k + 1), 0.5),
                          corner_of(mesh, i, k + 2), k == 3 ? 1.0 / 3 : 0);
            const double tolerance =
                detail_tolerance_at(&detail, vec3_length(vec3_sub(point, detail.eye)));
            worst = greater(worst, fabs(distance(point)) / tolerance);
        }
    assert_near(worst, 0, 1);
}

// Each vertex's normal is the distance's gradient, and triangles face that way too.
static void assert_normals(const Mesh *mesh, Distance *distance) {
    double wrong_area = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const Vec3 point = corner_of(mesh, i, 0),
                   normal = vec3_from_floats(mesh->normals[mesh->triangles[i][0]]);
        const double step = 1e-6;
        assert_near((distance(vec3_add_scaled(point, normal, step)) - distance(point)) / step, 1,
                    0.002);
        wrong_area -= lesser(vec3_dot(normal, facet_of(mesh, i)), 0);
    }
    assert_near(wrong_area / area_of(mesh), 0, 1e-4);
}

static double to_torus(Vec3 p) {
    return hypot(hypot(p.x, p.z) - 2, p.y) - 1;
}

static double to_ball(Vec3 p) {
    return vec3_length(p) - 1;
}

static double to_pipe(Vec3 p) {
    return hypot(p.y, p.z) - 1;
}

static double from_pipe(Vec3 p) {
    return -to_pipe(p);
}

static double to_cones(Vec3 p) {
    return (hypot(p.x, p.z) - fabs(p.y)) * M_SQRT1_2;
}

// The rest are right to first order.

static double to_bowl(Vec3 p) {
    return (p.x * p.x + 4 * p.z * p.z - p.y) / vec3_length((Vec3){2 * p.x, 1, 8 * p.z});
}

static double to_saddle(Vec3 p) {
    return (p.x * p.z - p.y) / vec3_length((Vec3){p.z, 1, p.x});
}

static double to_waves(Vec3 p) {
    return (p.y - 0.3 * sin(p.x)) / hypot(1, 0.3 * cos(p.x));
}

static double to_octahedron(Vec3 p) {
    return (fabs(p.x) + fabs(p.y) + fabs(p.z) - 0.75) / sqrt(3);
}

static void a_quartic_torus_is_within_each_tolerance(void **state) {
    for (int power = 5; power < 11; power++) {
        const Detail detail = evenly(exp2(-power));
        const Specimen *torus = make(state, TORUS, detail);
        assert_solid(torus, 4 * M_PI * M_PI, detail.tolerance);
        assert_within(torus->mesh, to_torus, detail);
        assert_normals(torus->mesh, to_torus);
    }
}

static void a_small_poly_is_found_in_a_vast_region(void **state) {
    const Detail detail = from_afar((Vec3){3, 4, -9});
    const Specimen *torus = make(state, TORUS, detail);
    assert_solid(torus, 4 * M_PI * M_PI, 0.006);
    assert_within(torus->mesh, to_torus, detail);
    assert_in_range(torus->mesh->triangle_count, 1, 50000);
}

// The ball of the p-norm has the volume 8 G(1 + 1 / p)^3 / G(1 + 3 / p).
static void a_poly_of_high_order_has_its_volume(void **state) {
    const Specimen *die =
        make(state, "polynomial { 34, xyz(34,0,0):1, xyz(0,34,0):1, xyz(0,0,34):1, xyz(0,0,0):-1 }",
             from_afar((Vec3){3, 4, -9}));
    assert_solid(die, 8 * pow(tgamma(1 + 1.0 / 34), 3) / tgamma(1 + 3.0 / 34), 0.001);
}

static void terms_come_in_the_manuals_order(void **state) {
    const Vec3 point = {2, 3, 5};
    const Shape *shape =
        make(state, "cubic { <1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20> }", evenly(1))
            ->shape;
    assert_near(shape->type->field(shape, point),
                8 + 2 * 12 + 3 * 20 + 4 * 4 + 5 * 18 + 6 * 30 + 7 * 6 + 8 * 50 + 9 * 10 + 10 * 2 +
                    11 * 27 + 12 * 45 + 13 * 9 + 14 * 75 + 15 * 15 + 16 * 3 + 17 * 125 + 18 * 25 +
                    19 * 5 + 20,
                0);
    shape = make(state, "polynomial { 7, xyz(1,2,3):9, xyz(0,0,7):-1, xyz(1,2,3):2 }", evenly(1))
                ->shape;
    assert_near(shape->type->field(shape, point), 2 * 2 * 9 * 125 - 78125, 0);
}

static void endless_quadrics_are_graded(void **state) {
    static const struct {
        const char *text;
        Distance *distance;
        uint32_t most_triangles;
    } CASES[] = {
        {"quadric { <0,1,1>, 0, 0, -1 }", to_pipe, 5000},
        {"quadric { <0,-1,-1>, 0, 0, 1 }", from_pipe, 5000},
        {"quadric { <1,-1,1>, 0, 0, 0 }", to_cones, 30000},
        {"quadric { <1,0,4>, 0, -y, 0 }", to_bowl, 30000},
        {"quadric { 0, y, -y, 0 }", to_saddle, 400000},
    };
    const Detail detail = from_afar((Vec3){3, 4, -9});
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Mesh *mesh = make(state, CASES[i].text, detail)->mesh;
        // Far away, the saddle is two planes that cross, and the smallest cells cut the corner.
        const double slack = CASES[i].distance == to_saddle ? 4 : 1;
        assert_within(
            mesh, CASES[i].distance,
            (Detail){detail.tolerance, .growth = slack * detail.growth, .eye = detail.eye});
        assert_in_range(mesh->triangle_count, 1, CASES[i].most_triangles);
        assert_true(vec3_length(bounds_size(mesh_bounds(mesh))) > 1e6);
        if (i < 2)
            assert_normals(mesh, CASES[i].distance);
    }
}

static void a_slanting_ellipsoid_has_its_volume(void **state) {
    // The form's determinant is 2 (9 - 1) - 1 (3 - 0.5) + 0.5 (1 - 1.5) = 13.25.
    const Specimen *egg = make(state, "quadric { <2,3,3>, <2,1,2>, 0, -4 }", evenly(1e-3));
    assert_solid(egg, 4 * M_PI / 3 * 8 / sqrt(13.25), 1e-3);
    assert_true(egg->mesh->closed);
}

static void a_quadrics_field_bounds_the_distance(void **state) {
    const Shape *cones = make(state, "quadric { <1,-1,1>, 0, 0, 0 }", evenly(1))->shape;
    for (int i = 1; i < 500; i++) {
        const Vec3 point = {3 * sin(i), 2 * sin(1.7 * i), sin(2.9 * i)};
        assert_near(cones->type->field(cones, point) / to_cones(point), 0.75, 0.25 + 1e-9);
    }
}

// With strength 4, the threshold 1 is met where (1 - r^2 / 2)^2 is a quarter: at r = 1.
static void blob_components_have_their_volumes(void **state) {
    const Detail detail = evenly(1e-3);
    const Specimen *blob = make(state, "blob { component 4, sqrt(2), 0 }", detail);
    assert_within(blob->mesh, to_ball, detail);
    assert_normals(blob->mesh, to_ball);
    blob = make(state,
                "blob { cylinder { -x, x, sqrt(2), strength 5 scale <1,2,0.5> rotate 20 }"
                "       cylinder { -x, x, sqrt(2), -1 scale <1,2,0.5> rotate 20 } }",
                detail);
    assert_solid(blob, 4 * M_PI / 3 + 2 * M_PI, detail.tolerance);
    assert_true(blob->mesh->closed);
}

static void every_drop_of_a_spray_is_found(void **state) {
    const Specimen *spray =
        make(state,
             "blob { #for (I, 1, 300) sphere { vrotate(x * I / 75, <0, 77, 31> * I),"
             " 0.004 * sqrt(2), 4 } #end }",
             evenly(1e-4));
    assert_solid(spray, 300 * 4 * M_PI / 3 * pow(0.004, 3), 1e-4);
}

static void blob_textures_blend_by_field(void **state) {
    const Specimen *blob = make(state,
                                "blob { threshold 0.5 sphere { -x / 2, 1, 1 pigment { red 1 } }"
                                "       sphere { x / 2, 1, 2 } }",
                                evenly(0.01));
    const Mesh *mesh = blob->mesh;
    assert_int_equal(blob->shape->textures->count, 1);
    assert_int_equal(mesh->vertex_count, 3 * mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const uint32_t *textures = &mesh->textures[i - i % 3];
        const double a = mesh->weights[i][0], b = mesh->weights[i][1],
                     gap = vec3_length(vec3_sub(mesh_position(mesh, i), (Vec3){-0.5, 0, 0}));
        assert_near(a * textures[0] + b * textures[1] + (1 - a - b) * textures[2],
                    pow(greater(1 - gap * gap, 0), 2) / 0.5, 0.02);
    }
}

static void containers_cap_the_solid(void **state) {
    const Specimen *half = make(state, "isosurface { function { x + y + z } }", evenly(1e-3));
    assert_solid(half, 4, 1e-5);
    assert_true(half->mesh->closed);
    assert_in_range(half->mesh->triangle_count, 1, 8000);
    half = make(state, "isosurface { function { x + y + z } open }", evenly(1e-3));
    assert_near(area_of(half->mesh), 3 * sqrt(3), 1e-4);
    assert_false(half->mesh->closed);

    // A cap of height h has the volume pi h^2 (3 r - h) / 3.
    half = make(state, "isosurface { function { y } threshold 1 contained_by { sphere { 0, 2 } } }",
                evenly(1e-3));
    assert_solid(half, M_PI * 9, 1e-3);
    const Specimen *ball = make(
        state, "isosurface { function { -1 } contained_by { sphere { 0, 1 } } }", evenly(1e-3));
    assert_within(ball->mesh, to_ball, evenly(1e-3));
    assert_normals(ball->mesh, to_ball);
}

static void a_flat_container_is_as_good(void **state) {
    const Specimen *slab = make(state,
                                "isosurface { function { x * x + z * z - 9 }"
                                "  contained_by { box { <-4, 0, -5>, <4, 0.01, 5> } } }",
                                evenly(1e-3));
    assert_watertight(slab->mesh);
    assert_near(volume_of(slab->mesh), 9 * M_PI * 0.01, 2e-4);
    assert_in_range(slab->mesh->triangle_count, 1, 20000);
}

static void creases_are_sharp(void **state) {
    const Detail detail = evenly(1e-3);
    const Specimen *gem =
        make(state, "isosurface { function { abs(x) + abs(y) + abs(z) - 0.75 } }", detail);
    assert_solid(gem, 4 * pow(0.75, 3) / 3, 1e-4);
    assert_within(gem->mesh, to_octahedron, evenly(2e-3));
}

static void thin_parts_are_found_whatever_max_gradient_says(void **state) {
    const Specimen *shell =
        make(state, "isosurface { function { 50 * (abs(sqrt(x*x + y*y + z*z) - 0.5) - 0.01) } }",
             evenly(1e-3));
    assert_solid(shell, 4 * M_PI / 3 * (pow(0.51, 3) - pow(0.49, 3)), 2e-4);
    const Specimen *speck =
        make(state,
             "isosurface { function { min(0.1, sqrt(pow(x - 0.3, 2) + y*y + z*z) - 0.01) }"
             "  max_gradient 1000 }",
             evenly(1e-4));
    assert_solid(speck, 4 * M_PI / 3 * 1e-6, 1e-4);
}

// Its two sides together have twice a sphere's area, and more where triangles fold over.
static void a_sheet_thinner_than_any_cell_has_no_holes(void **state) {
    const Detail detail = evenly(1.0 / 256);
    const Specimen *shell = make(state,
                                 "isosurface { function { abs(sqrt(x*x + y*y + z*z) - 1) - 2e-4 } "
                                 "contained_by { box { -1.2, 1.2 } } }",
                                 detail);
    assert_watertight(shell->mesh);
    assert_within(shell->mesh, to_ball, detail);
    assert_near(area_of(shell->mesh) / (8 * M_PI), 1.1, 0.101);
}

static void a_landscape_is_graded(void **state) {
    const Detail detail = {1e-4, .growth = 2e-3, {0, 3, 0}, EVERYWHERE};
    const Specimen *land = make(state,
                                "isosurface { function { y - 0.3 * sin(x) } open"
                                "  contained_by { box { <-5000, -1, -5000>, <5000, 1, 5000> } } }",
                                detail);
    // Far away, the waves are finer than the smallest cells.
    assert_within(land->mesh, to_waves, (Detail){1e-4, .growth = 6e-3, .eye = detail.eye});
    assert_near(area_of(land->mesh) / 1e8, 1, 0.03);
}

static void noise_ends_at_about_a_pixel(void **state) {
    const Specimen *rough = make(
        state,
        "isosurface { function { x*x + y*y + z*z - 0.5 + 0.03 * sin(7e4 * x * y + 9e4 * z) } }",
        evenly(1.0 / 256));
    assert_solid(rough, 4 * M_PI / 3 * pow(0.5, 1.5), 0.003);
    assert_in_range(rough->mesh->triangle_count, 1, 200000);
}

// With no constant, the second value's size is the first's to a power; the radius is 1, or 4.
static void simple_julia_sets_are_balls(void **state) {
    const Detail detail = evenly(2e-3);
    assert_within(make(state, "julia_fractal { 0 cube max_iteration 4 }", detail)->mesh, to_ball,
                  detail);
    assert_solid(make(state, "julia_fractal { 0 max_iteration 3 slice <0,0,0,2>, 0.6 }", detail),
                 4 * M_PI / 3 * pow(0.8, 3), detail.tolerance);
    assert_solid(make(state, "julia_fractal { 0 hypercomplex sin max_iteration 1 }", evenly(0.01)),
                 4 * M_PI / 3 * 64, 0.01);
}

static void one_core_gives_the_same_mesh(void **state) {
    const char *text = "julia_fractal { <-0.083, 0, -0.83, -0.025> max_iteration 8 }";
    const Mesh *mesh = make(state, text, evenly(1.0 / 256))->mesh;
    assert_watertight(mesh);
    const Digest digest = mesh_digest(mesh);
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    mesh = make(state, text, evenly(1.0 / 256))->mesh;
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_int_equal(mesh_digest(mesh), digest);
}

static void nothing_makes_no_triangles(void **state) {
    static const char *const TEXTS[] = {
        "quadric { 0, 0, 0, 0 }",
        "quadric { 1, 0, 0, 1 }",
        "quadric { 1, 0, 0, 0 }",
        "quadric { 1e300, 1e300, 1e300, 1e307 }",
        "polynomial { 35 }",
        "blob { sphere { 0, 0, 1 } }",
        "blob { sphere { 0, 1, -1 } }",
        "isosurface { function { sqrt(-1 - x * x) } }",
        "isosurface { function { x } contained_by { box { 0, <1, 0, 1> } } }",
        "isosurface { function { x } contained_by { box { -1e308, 1e308 } } }",
        "julia_fractal { 1e300 }",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        if (make(state, TEXTS[i], evenly(0.01))->mesh->triangle_count)
            fail_msg("%s has triangles", TEXTS[i]);
}

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quartic_torus_is_within_each_tolerance),
        cmocka_unit_test(a_small_poly_is_found_in_a_vast_region),
        cmocka_unit_test(a_poly_of_high_order_has_its_volume),
        cmocka_unit_test(terms_come_in_the_manuals_order),
        cmocka_unit_test(endless_quadrics_are_graded),
        cmocka_unit_test(a_slanting_ellipsoid_has_its_volume),
        cmocka_unit_test(a_quadrics_field_bounds_the_distance),
        cmocka_unit_test(blob_components_have_their_volumes),
        cmocka_unit_test(every_drop_of_a_spray_is_found),
        cmocka_unit_test(blob_textures_blend_by_field),
        cmocka_unit_test(containers_cap_the_solid),
        cmocka_unit_test(a_flat_container_is_as_good),
        cmocka_unit_test(creases_are_sharp),
        cmocka_unit_test(thin_parts_are_found_whatever_max_gradient_says),
        cmocka_unit_test(a_sheet_thinner_than_any_cell_has_no_holes),
        cmocka_unit_test(a_landscape_is_graded),
        cmocka_unit_test(noise_ends_at_about_a_pixel),
        cmocka_unit_test(simple_julia_sets_are_balls),
        cmocka_unit_test(one_core_gives_the_same_mesh),
        cmocka_unit_test(nothing_makes_no_triangles),
    };
    return cmocka_run_group_tests(tests, open_specimen, close_specimen);
}
