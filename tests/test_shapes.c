// The shapes that are made from outlines, splines and patches: their measures in closed form,
// POV-Ray's hits and texture coordinates, and whether mesh and field agree.
#include "shapes/shape.h"
#include "support.h"

#define SQUARE "<1,1>, <3,1>, <3,4>, <1,4>"
#define SHEET                                                                                   \
    "<0,0,0>, <1,0,0>, <2,0,0>, <3,0,0>, <0,1,0>, <1,1,0>, <2,1,0>, <3,1,0>, <0,2,0>, <1,2,0>," \
    "<2,2,0>, <3,2,0>, <0,3,0>, <1,3,0>, <2,3,0>, <3,3,0>"
// z = x y, for x and y from 0 to 3.
#define SADDLE                                                                                  \
    "<0,0,0>, <1,0,0>, <2,0,0>, <3,0,0>, <0,1,0>, <1,1,1>, <2,1,2>, <3,1,3>, <0,2,0>, <1,2,2>," \
    "<2,2,4>, <3,2,6>, <0,3,0>, <1,3,3>, <2,3,6>, <3,3,9>"
#define BEADS "<-9,0,0>, 2, <0,0,0>, 1, <4,0,0>, .5, <4,3,1>, .2"
#define KNOT "-x, .3, 0, .5, <1.5,0,0>, .2, <1,1.2,0>, .4, <.9,-.7,0>, .1, y, .2, 0, .1"
#define CORNERS "<1,-1,-1>, <1,2,-1>, <1,-1,2>"

typedef struct {
    Scene scene;
    const Shape *shape;
    const Mesh *mesh; // in the scene's arena
} Built;

static Built build(const char *text, double tolerance, bool uv) {
    save_text("built.rms", text);
    Library *library = library_new(false);
    Built built;
    Bytes log;
    Failure failure;
    const bool good =
        read_scene(library, (LangOptions){.path = "built.rms", .width = 4, .height = 3},
                   &built.scene, &log, &failure);
    free(log.data);
    library_free(library);
    if (!good)
        fail_msg("%s", failure.message);
    const Node *node = built.scene.nodes.items[0];
    built.shape = &(node->child_count ? node->children[0] : node)->shape; // a text's first letter
    built.mesh =
        built.shape->type->mesh(built.shape, &(Detail){tolerance, .uv = uv}, built.scene.arena);
    return built;
}

typedef struct {
    Vec3 corner, first, second; // a corner, and the edges from it
} Face;

static Face face_of(const Mesh *mesh, uint32_t triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    const Vec3 corner = mesh_position(mesh, corners[0]);
    return (Face){corner, vec3_sub(mesh_position(mesh, corners[1]), corner),
                  vec3_sub(mesh_position(mesh, corners[2]), corner)};
}

static Vec3 face_point(Face face, double a, double b) {
    return vec3_add_scaled(vec3_add_scaled(face.corner, face.first, a), face.second, b);
}

typedef struct {
    double area, volume;
} Measures;

static Measures measure(const Mesh *mesh) {
    Measures measures = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const Face face = face_of(mesh, i);
        const Vec3 across = vec3_cross(face.first, face.second);
        measures.area += vec3_length(across) / 2;
        // From a point that lies in no face, so that a missing one shows.
        measures.volume += vec3_dot(vec3_sub(face.corner, (Vec3){.3, -.7, .4}), across) / 6;
    }
    return measures;
}

typedef struct {
    Vec3 point, normal, uv;
} Hit;

static Hit cast(const Mesh *mesh, Vec3 from, Vec3 direction) {
    Hit hit = {.point = vec3_all(NAN)};
    double nearest = INFINITY;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const Face face = face_of(mesh, i);
        const Affine to_face =
            affine_inverse(&(Affine){face.first, face.second, direction, face.corner});
        const Vec3 at = affine_point(&to_face, from);
        const double weights[] = {1 - at.x - at.y, at.x, at.y};
        if (!(lesser(weights[0], lesser(at.x, at.y)) > -1e-9 && at.z < 0 && -at.z < nearest))
            continue;
        nearest = -at.z;
        hit = (Hit){.point = face_point(face, at.x, at.y)};
        for (int k = 0; k < 3; k++) {
            const uint32_t vertex = mesh->triangles[i][k];
            if (mesh->normals)
                hit.normal = vec3_add_scaled(hit.normal, vec3_from_floats(mesh->normals[vertex]),
                                             weights[k]);
            if (mesh->uvs)
                hit.uv = vec3_add_scaled(
                    hit.uv, (Vec3){mesh->uvs[vertex][0], mesh->uvs[vertex][1], 0}, weights[k]);
        }
    }
    return hit;
}

static void expect(const char *text, const char *what, double found, double expected,
                   double tolerance) {
    if (!(fabs(found - expected) <= tolerance))
        fail_msg("%s: %s is %g, and should be %g", text, what, found, expected);
}

static double superellipsoid_volume(double e, double n) {
    return 2 * e * n * tgamma(n / 2 + 1) * tgamma(n) / tgamma(3 * n / 2 + 1) * tgamma(e / 2) *
           tgamma(e / 2) / tgamma(e);
}

static void solids_have_their_volumes(void **state) {
    (void)state;
    const double ball = 4 * M_PI / 3;
    const struct {
        const char *text;
        double volume;
    } cases[] = {
        {"prism { 2, 1, 4, " SQUARE "}", 6},
        // Outlines count by overlap, whichever way they wind.
        {"prism { 0, 1, 10, " SQUARE ", <1,1>, <2,2>, <5,2>, <5,3>, <2,3>, <2,2> }", 7},
        {"prism { 0, 1, 5, <0,0>, <2,2>, <2,0>, <0,2>, <0,0> }", 2},
        {"prism { conic_sweep -1, 2, 4, " SQUARE "}", 6 * (1 + 8) / 3.0},
        // Each side gains a parabola's segment.
        {"prism { quadratic_spline 0, 1, 6, <1,4>, " SQUARE ", <1,1> }", 6 + 4 * 0.5},
        {"prism { bezier_spline 0, 2, 4, <0,0>, <4,0>, <0,5>, <0,0> }", 2 * 20 * 3 / 20.0},
        {"lathe { 5, <2,0>, <2,5>, <3,5>, <3,0>, <2,0> }", M_PI * (9 - 4) * 5},
        {"lathe { 3, <0,0>, <2,0>, <0,3> }", M_PI * 4},
        // r = 6 t (1 - t), and y = 3 t.
        {"lathe { bezier_spline 4, <0,0>, <2,1>, <2,2>, <0,3> }", M_PI * 3 * 36 / 30},
        {"sor { 5, <0,0>, <1,1>, <2,2>, <3,3>, <4,4> }", M_PI * (27 - 1) / 3},
        {"ovus { 1, 0 }", ball},
        {"ovus { 1, 3 }", 27 * ball},
        {"superellipsoid { <1, 1> }", ball},
        {"superellipsoid { <2, 2> }", 4.0 / 3},
        {"superellipsoid { <.2, 1.4> }", superellipsoid_volume(.2, 1.4)},
        {"superellipsoid { <3, 2.5> }", superellipsoid_volume(3, 2.5)},
        {"superellipsoid { <1e-9, 1e-9> }", 8},
        {"sphere_sweep { linear_spline 3, 0, 1, x, 1, 3*x, 1 }", ball + 3 * M_PI},
        {"sphere_sweep { linear_spline 2, 0, .5, .2*x, 1 }", ball},
        {"sphere_sweep { linear_spline 2, 0, 1, 0, 1 }", ball},
        // Pappus: a tube that does not meet itself holds its section times its length.
        {"sphere_sweep { cubic_spline 4, <-4,4,0>, .5, 0, .5, <4,4,0>, .5, <8,16,0>, .5 }",
         ball / 8 + M_PI / 4 * (2 * sqrt(5) + asinh(2))},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built built = build(cases[i].text, 5e-4, false);
        const Measures found = measure(built.mesh);
        assert_true(built.mesh->closed);
        expect(cases[i].text, "the volume", found.volume, cases[i].volume, 5e-4 * found.area);
        scene_free(&built.scene);
    }
}

static void surfaces_have_their_areas(void **state) {
    (void)state;
    const struct {
        const char *text;
        double area;
    } cases[] = {
        {"polygon { 12, <0,0>, <0,6>, <4,6>, <4,3>, <1,3>, <1,0>, <0,0>,"
         "  <1,4>, <1,5>, <3,5>, <3,4>, <1,4> }",
         13},
        {"polygon { 4, 0, <3,0,4>, <3,2,4>, 2*y }", 10},
        {"polygon { 4, 0, x, <1,1,.1>, y }", 0},
        {"prism { 0, 2, 4, " SQUARE " open }", 20},
        {"prism { quadratic_spline 0, 1, 5, <1,4>, " SQUARE " }", 0},
        {"lathe { 2, <1,0>, <4,4> }", M_PI * 5 * 5},
        {"sor { 4, <1,0>, <1,1>, <1,3>, <1,4> open }", 4 * M_PI},
        {"bicubic_patch { type 0 " SHEET "}", 9},
        {"parametric { function { sin(u)*cos(v) } function { sin(u)*sin(v) } function { cos(u) }"
         "  0, <2*pi, pi> max_gradient 1 precompute 5 x, y, z }",
         4 * M_PI},
        {"parametric { function { u } function { v } function { u } -3, 3 }", 4 * sqrt(2)},
        {"parametric { function { u } function { v } function { 3 } -9, 9"
         "  contained_by { sphere { 2*z, 2 } } }",
         3 * M_PI},
        // Nothing is drawn across a jump, or where a function is undefined.
        {"parametric { function { u } function { v } function { (u > .2) / 2 } -1, 1 }", 4},
        {"parametric { function { u } function { v } function { 0 * sqrt(.3 - u) } -1, 1 }", 2.6},
        // A right angle takes a quarter of a lens from each of two cylinders, and adds a lune.
        {"sphere_sweep { linear_spline 3, 3*x, 1, 0, 1, 3*y, 1 }", (12 + 4 + 1) * M_PI - 4},
        // A loop through its own side: four such corners but one, and a cross.
        {"sphere_sweep { linear_spline 5, -9*x, 1, 9*x, 1, <9,9,0>, 1, 9*y, 1, -9*y, 1 }",
         (108 + 4 + 3) * M_PI - 3 * 4 - 16},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built built = build(cases[i].text, 5e-4, false);
        expect(cases[i].text, "the area", measure(built.mesh).area, cases[i].area,
               2e-3 * cases[i].area);
        scene_free(&built.scene);
    }
}

// What POV-Ray's trace gives. Its normals face either way. A text moves a first j by 0.063.
static void hits_are_povrays(void **state) {
    (void)state;
    static const Vec3 LEFT = {-1, 0, 0}, DOWN = {0, -1, 0}, AHEAD = {0, 0, 1};
    const struct {
        const char *text;
        Vec3 direction, point, normal;
    } cases[] = {
        {"text { ttf \"timrom.ttf\" \"j\" 1, 0 }",
         {1, 0, 0},
         {.00044 - .063, -.15, .5},
         {.9918, -.1277, 0}},
        {"text { internal 1 \"j\" 1, 0 }", LEFT, {.24901 - .063, .2, .5}, LEFT},
        {"prism { cubic_spline 0, 1, 7, <1,4>, " SQUARE ", <1,1>, <3,1> }",
         AHEAD,
         {1.7, .5, .64712},
         {.1494, 0, .9888}},
        {"prism { quadratic_spline 0, 1, 6, <1,4>, " SQUARE ", <1,1> }",
         AHEAD,
         {1.7, .5, .62596},
         {.0389, 0, .9992}},
        {"lathe { cubic_spline 5, <9,-3>, <1,1>, <3,2>, <2,4>, <7,9> }",
         LEFT,
         {2.05601, 3, 0},
         {.7733, .6341, 0}},
        {"lathe { quadratic_spline 4, <9,-3>, <1,1>, <3,2>, <2,4> }",
         LEFT,
         {2.80776, 3, 0},
         {.867, .4982, 0}},
        {"sor { 5, <9,-3>, <1,1>, <3,2>, <2,4>, <7,9> }", LEFT, {2.53546, 3, 0}, {.7247, .6891, 0}},
        {"ovus { 1, .5 }", LEFT, {.66144, 1, 0}, {.8268, .5625, 0}},
        {"ovus { 1, 1.5 }", LEFT, {.80581, -.6, 0}, {.7527, -.6583, 0}},
        {"superellipsoid { <.3, 1.7> }", LEFT, {.44201, .22101, .66302}, {.6784, .0134, .7346}},
        {"sphere_sweep { b_spline 4, " BEADS "}", DOWN, {2, .82123, 0}, {.0222, .9991, -.0358}},
        {"sphere_sweep { cubic_spline 4, " BEADS "}", DOWN, {2, .66329, 0}, {.2196, .9745, .0456}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built built = build(cases[i].text, 1e-3, false);
        const Vec3 point = cases[i].point, direction = cases[i].direction;
        const Hit hit = cast(built.mesh, vec3_add_scaled(point, direction, -9), direction);
        expect(cases[i].text, "the miss", vec3_length(vec3_sub(hit.point, point)), 0, 2e-3);
        expect(cases[i].text, "the normal's error",
               vec3_length(vec3_cross(hit.normal, cases[i].normal)), 0, 0.02);
        expect(cases[i].text, "the field", built.shape->type->field(built.shape, point), 0, 2e-5);
        scene_free(&built.scene);
    }
}

// Read from POV-Ray's pictures. Each ray passes through <0.3, 0.3, 0.2> but for its own axis.
static void texture_coordinates_are_povrays(void **state) {
    (void)state;
    static const char BOX[] = "box { -1, 1 }",
                      SOR[] = "sor { 5, <1,-2>, <1,-1>, <1,0>, <1,2>, <1,3> }",
                      LATHE[] = "lathe { 4, <0,-1>, <1,-1>, <1,1>, <0,1> }";
    static const Vec3 EAST = {9, .3, .2}, WEST = {-9, .3, .2}, NORTH = {.2, .3, 9},
                      SOUTH = {.2, .3, -9}, ABOVE = {.3, 9, .2}, BELOW = {.3, -9, .2};
    const struct {
        const char *text;
        Vec3 from;
        double u, v;
    } cases[] = {
        {BOX, EAST, .6, .55},
        {BOX, WEST, .15, .55},
        {BOX, NORTH, .4, .55},
        {BOX, SOUTH, .85, .55},
        {BOX, ABOVE, .413, .8},
        {BOX, BELOW, .413, .2},
        {"sphere { 0, 1 }", EAST, .034, .597},
        {"sphere { 0, 1 }", {9, .3, -.01}, .998, .597},
        {"torus { 1, .5 }", EAST, .477, .602},
        {"torus { 1, .5 }", {.8, -9, .2}, .461, .193},
        {"ovus { 1, .5 }", NORTH, .217, .517},
        {"ovus { 1, .5 }", ABOVE, .094, .899},
        {SOR, EAST, .032, .575},
        {SOR, ABOVE, .094, 1.639},
        {SOR, BELOW, .094, -.639},
        {LATHE, NORTH, .218, .55},
        {LATHE, ABOVE, .094, .88},
        {"bicubic_patch { type 0 uv_vectors 0, <2,0>, <3,1>, <-1,2> " SHEET "}",
         {.3, 2.4, -9},
         -.44,
         1.52},
        {"parametric { function { u } function { v } function { 0 } <-1,-2>, <2,3> }", SOUTH, .2,
         .3},
        {"mesh { triangle { " CORNERS " uv_vectors <0,0>, <3,0>, <0,6> } }", EAST, 1.3, 2.4},
        {"mesh2 { vertex_vectors { 3, " CORNERS " } uv_vectors { 3, <0,0>, <3,0>, <0,6> }"
         "  face_indices { 1, <0,1,2> } }",
         EAST, 1.3, 2.4},
        {"mesh2 { vertex_vectors { 4, " CORNERS
         ", -z } uv_vectors { 4, <7,7>, <0,0>, <3,0>, <0,6> }"
         "  face_indices { 2, <0,1,3>, <0,1,2> } uv_indices { 2, 0, <1,2,3> } }",
         EAST, 1.3, 2.4},
        {"mesh2 { vertex_vectors { 3, " CORNERS " } normal_vectors { 1, x }"
         "  uv_vectors { 3, <0,6>, <3,0>, <0,0> } face_indices { 1, <0,1,2> }"
         "  normal_indices { 1, 0 } uv_indices { 1, <2,1,0> } }",
         EAST, 1.3, 2.4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Built built = build(cases[i].text, 1e-3, true);
        const Vec3 from = cases[i].from,
                   direction = {-trunc(from.x / 9), -trunc(from.y / 9), -trunc(from.z / 9)};
        const Hit hit = cast(built.mesh, from, direction);
        expect(cases[i].text, "u", hit.uv.x, cases[i].u, 2e-3);
        expect(cases[i].text, "v", hit.uv.y, cases[i].v, 2e-3);
        scene_free(&built.scene);
    }
}

static const char *const SOLIDS[] = {
    "text { ttf \"cyrvetic.ttf\" \"&\" .3, .1 }",
    "prism { cubic_spline 0, 1, 7, <1,4>, " SQUARE ", <1,1>, <3,1> }",
    "prism { bezier_spline conic_sweep -.5, 1, 4, <1,0>, <3,3>, <-3,3>, <1,0> }",
    "lathe { cubic_spline 7, <0,-1>, <0,0>, <1,.3>, <.3,1>, <.7,1.6>, <0,2>, <-.3,2> }",
    "sor { 6, <1,-1>, <.8,0>, <.2,.5>, <.6,1>, <0,1.8>, <0,2> }",
    "sor { 5, <5,0>, <.2,1>, <.1,2>, <1,3>, <1,4> }",
    "ovus { 1, .5 }",
    "ovus { .5, .8 }",
    "superellipsoid { <.05, 1.7> }",
    "superellipsoid { <3, .5> }",
    "sphere_sweep { linear_spline 7, " KNOT "}",
    "sphere_sweep { cubic_spline 7, " KNOT "}",
    "sphere_sweep { b_spline 7, " KNOT "}",
};

// A sweep's parts reach a little way into each other, so that they leave no crack.
static void meshes_lie_on_their_fields(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(SOLIDS); i++) {
        const double tolerance = i % 2 ? 2e-3 : 2e-2;
        Built built = build(SOLIDS[i / 2], tolerance, false);
        const double depth = built.shape->type == &SHAPE_SPHERE_SWEEP ? 2.5 : 1;
        double worst = 0, inward_area = 0;
        for (uint32_t k = 0; k < built.mesh->triangle_count; k++) {
            const Face face = face_of(built.mesh, k);
            const Vec3 across = vec3_cross(face.first, face.second),
                       center = face_point(face, 1.0 / 3, 1.0 / 3);
            const double field = built.shape->type->field(built.shape, center);
            worst = greater(worst, greater(field, -field / depth));
            if (built.shape->type->field(built.shape, vec3_add_scaled(center, vec3_unit(across),
                                                                      tolerance / 10)) < field)
                inward_area += vec3_length(across) / 2;
        }
        expect(SOLIDS[i / 2], "the worst gap", worst, 0, tolerance);
        expect(SOLIDS[i / 2], "the share that faces in", inward_area / measure(built.mesh).area, 0,
               tolerance);
        scene_free(&built.scene);
    }
}

// Points fill the box evenly, by the powers of a root of x^4 = x + 1.
static Vec3 scattered(Bounds bounds, int index) {
    const double root = 1.2207440846057596;
    const Vec3 shares = {fmod(index / root, 1), fmod(index / pow(root, 2), 1),
                         fmod(index / pow(root, 3), 1)};
    return vec3_add(bounds.low, vec3_mul(shares, bounds_size(bounds)));
}

// A ray from a point meets the mesh no sooner than the field allows, and from behind if inside.
static void fields_bound_the_distance(void **state) {
    (void)state;
    const double tolerance = 4e-3;
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) {
        Built built = build(SOLIDS[i], tolerance, false);
        const Bounds bounds = mesh_bounds(built.mesh);
        int inside = 0;
        for (int k = 1; k <= 60; k++) {
            const Vec3 point = scattered(bounds, k);
            const double field = built.shape->type->field(built.shape, point);
            const Vec3 direction = vec3_sub(scattered(bounds, 1000 + 7 * k), point);
            const Hit hit = cast(built.mesh, point, direction);
            const bool is_buried =
                built.shape->type->field(built.shape, hit.point) < -tolerance / 2;
            if (fabs(field) > 3 * tolerance && !is_buried)
                expect(SOLIDS[i], "inside", field<0, vec3_dot(hit.normal, direction)> 0, 0);
            double nearest = INFINITY;
            for (uint32_t t = 0; t < built.mesh->triangle_count; t++)
                nearest =
                    lesser(nearest, vec3_length(vec3_sub(face_of(built.mesh, t).corner, point)));
            expect(SOLIDS[i], "the field", field, 0, nearest + 2 * tolerance);
            inside += field < 0;
        }
        assert_true(inside > 0);
        scene_free(&built.scene);
    }
}

static void sheets_are_within_the_tolerance(void **state) {
    (void)state;
    static const char *const SADDLES[] = {
        "bicubic_patch { type 1 u_steps 1 flatness .1 " SADDLE "}",
        "parametric { function { 3*sin(u) } function { v*v } function { 3*sin(u)*v*v } 0, 1.5"
        "  contained_by { box { 0, 5 } } }"};
    for (size_t i = 0; i < COUNT_OF(SADDLES); i++) {
        Built built = build(SADDLES[i], 1e-3, false);
        assert_in_range(built.mesh->triangle_count, 100, 30000);
        for (uint32_t k = 0; k < built.mesh->triangle_count; k++) {
            const Vec3 p = face_point(face_of(built.mesh, k), 0.4, 0.4), normal = {-p.y, -p.x, 1};
            expect(SADDLES[i], "the gap", (p.z - p.x * p.y) / vec3_length(normal), 0, 1e-3);
        }
        const Hit hit = cast(built.mesh, (Vec3){1, 2, 9}, (Vec3){0, 0, -1});
        assert_near(vec3_dot(hit.normal, vec3_unit((Vec3){-2, -1, 1})), i == 0 ? -1 : 1,
                    1e-3); // as POV-Ray's face
        scene_free(&built.scene);
    }
}

static void coarse_meshes_are_small(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) {
        Built built = build(SOLIDS[i], 0.2, false);
        expect(SOLIDS[i], "the count of triangles", built.mesh->triangle_count, 358, 350);
        scene_free(&built.scene);
    }
}

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_have_their_volumes),
        cmocka_unit_test(surfaces_have_their_areas),
        cmocka_unit_test(hits_are_povrays),
        cmocka_unit_test(texture_coordinates_are_povrays),
        cmocka_unit_test(meshes_lie_on_their_fields),
        cmocka_unit_test(fields_bound_the_distance),
        cmocka_unit_test(sheets_are_within_the_tolerance),
        cmocka_unit_test(coarse_meshes_are_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
