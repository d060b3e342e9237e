// Compiled functions, for one point and for many. Their values in the language, and those of the
// internal functions, are in tests/language/functions.txt.
#include "base/parallel.h"
#include "pattern/compiler/program.h"
#include "pattern/patterns/types.h"
#include "support.h"

enum { POINTS = 203 }; // several blocks, and part of another

typedef struct {
    Library *library;
    Scene scene;
    const Function *function;
} Compiled;

static Compiled compile(const char *declarations, const char *formula) {
    char text[2000];
    snprintf(text, sizeof text,
             "#version 3.7; #include \"functions.inc\"\n%s\n"
             "sky_sphere { pigment { function { %s } } }",
             declarations, formula);
    save_text("function.pov", text);
    Compiled compiled = {.library = library_new(false)};
    const LangOptions options = {
        .path = "function.pov", .width = 4, .height = 3, .check_only = true};
    Bytes log;
    Failure failure;
    if (!read_scene(compiled.library, options, &compiled.scene, &log, &failure))
        fail_msg("%s", failure.message);
    free(log.data);
    compiled.function = compiled.scene.sky.layers[0]->design->pattern.details->source;
    return compiled;
}

static void release(Compiled *compiled) {
    scene_free(&compiled->scene);
    library_free(compiled->library);
}

// Some have whole coordinates, which meet the edges of choices and series.
static void scatter(Vec3 points[POINTS]) {
    for (int i = 0; i < POINTS; i++) {
        points[i] = (Vec3){4 * sin(i * 1.7), 4 * sin(i * 2.3), 4 * sin(i * 3.1 + 1)};
        if (i % 4 == 0)
            points[i] = (Vec3){round(points[i].x), round(points[i].y), round(points[i].z)};
    }
}

static void assert_computes(const char *declarations, const char *formula,
                            double (*expected)(Vec3)) {
    Compiled compiled = compile(declarations, formula);
    Vec3 points[POINTS];
    double values[POINTS];
    scatter(points);
    function_values(compiled.function, points, POINTS, values);
    for (int i = 0; i < POINTS; i++) {
        const double alone = function_value(compiled.function, points[i]);
        assert_memory_equal(&alone, &values[i], sizeof alone);
        assert_near(alone, expected(points[i]), 1e-11 * (1 + fabs(alone)));
    }
    release(&compiled);
}

static double plain(Vec3 p) {
    return pow(p.x, 7) / pow(p.y * p.y + 1, 2) + sqrt(fabs(p.z)) - fmin(p.x, fmin(p.y, p.z)) +
           fmax(floor(p.x), sin(p.y)) * atan2(p.x, p.z) + (p.x >= p.y && p.z != 0) +
           2 * (p.x > 1 || p.y <= p.z);
}

static void arithmetic_is_right(void **state) {
    (void)state;
    assert_computes("",
                    "pow(x, 7) * pow(y * y + 1, -2) + pow(abs(z), 0.5) - min(x, y, z) + "
                    "max(floor(x), sin(y)) * atan2(x, z) + (x >= y & z) + 2 * (x > 1 | y <= z)",
                    plain);
}

static double chosen(Vec3 p) {
    if (p.x == 0)
        return 7;
    return p.x > 0 ? log(p.x) + cos(p.z) : p.y < 0 ? sqrt(-p.y) : cos(p.z) * exp(p.y);
}

static void each_point_takes_its_own_arm(void **state) {
    (void)state;
    assert_computes("", "select(x, select(y, sqrt(-y), cos(z) * exp(y)), 7, ln(x) + cos(z))",
                    chosen);
}

static double summed(Vec3 p) {
    double sum = 0;
    for (int i = 0; p.x + i <= p.y; i++) {
        double product = 1;
        for (int j = 1; j <= p.x + i; j++)
            product *= j + sin(p.z);
        sum += p.x + i < p.z ? product : 3 * p.z;
    }
    return sum + 14 * p.x;
}

static void each_point_counts_its_own_terms(void **state) {
    (void)state;
    assert_computes("#declare Rising = function(n, a) { prod(j, 1, n, j + sin(a)) }",
                    "sum(i, x, y, select(i - z, Rising(i, z), 3 * z)) + sum(i, 1, 3, i * i * x)",
                    summed);
}

static double ripples(Vec3 p) {
    double sum = 0;
    for (int i = 1; i <= 300; i++)
        sum += sin(i * p.x) * p.y;
    return p.z < 0 ? sum : 1;
}

static void a_large_callee_is_called_for_a_block(void **state) {
    (void)state;
    assert_computes("#declare Large = function(a, b) { 0 #for (I, 1, 300) + sin(I * a) * b #end }",
                    "select(z, Large(x, y), 1)", ripples);
}

static double moved(Vec3 p) {
    return sqrt(pow(p.x + 1, 2) + pow(2 * p.y, 2) + pow(3 * p.z, 2)) - 1;
}

static const char MOVE[] = "#declare T = function { transform { scale <1, 2, 3> translate x } }";
static const char MOVED[] = "f_sphere(T(x, y, z).x, T(x, y, z).y, T(x, y, z).z, 1)";

static void vector_and_internal_functions_are_called(void **state) {
    (void)state;
    assert_computes(MOVE, MOVED, moved);
}

static size_t length_of(const char *declarations, const char *formula) {
    Compiled compiled = compile(declarations, formula);
    const size_t length = compiled.function->program->length;
    release(&compiled);
    return length;
}

static void nothing_is_worked_out_twice(void **state) {
    (void)state;
    assert_int_equal(length_of("", "sin(pi / 3) * select(-1, 2, x) + sum(i, 1, 9, i)"), 0);
    assert_int_equal(length_of("", "sin(x * y) + sin(y * x)"), 3);
    assert_int_equal(length_of("", "pow(x, 8)"), 3);
    assert_int_equal(length_of("#declare F = function { x * (y + z) }", "F(x, 1, 2) - x * 3"), 2);
    assert_int_equal(length_of(MOVE, MOVED), 2);
}

static void nesting_does_not_swell_a_program(void **state) {
    (void)state;
    assert_in_range(length_of("#declare F = array[21]; #declare F[0] = function { sin(x) }"
                              "#for (I, 1, 20) #declare F[I] = function {"
                              "F[I - 1](x + y, z, x) * F[I - 1](y, x, z - y) } #end",
                              "F[20](x, y, z)"),
                    1, 2000);
}

static Digest digest_of(const char *declarations, const char *formula) {
    Compiled compiled = compile(declarations, formula);
    const Digest digest = function_digest(compiled.function);
    release(&compiled);
    return digest;
}

static void digests_follow_what_a_function_depends_on(void **state) {
    (void)state;
    const char *older = "global_settings { noise_generator 1 }";
    assert_true(digest_of("", "f_r(x, y, z)") == digest_of(older, "f_r(x, y, z)"));
    assert_true(digest_of("", "f_r(x, y, z)") != digest_of("", "f_th(x, y, z)"));
    assert_true(digest_of("", "f_snoise3d(x, y, z)") != digest_of(older, "f_snoise3d(x, y, z)"));
    assert_true(digest_of("", "f_granite(x, y, z)") != digest_of(older, "f_granite(x, y, z)"));
    assert_true(digest_of("#declare F = function { x + 1 }", "F(x, y, z)") !=
                digest_of("#declare F = function { x + 2 }", "F(x, y, z)"));
}

typedef struct {
    const Function *function;
    Vec3 points[POINTS];
    double values[64][POINTS];
} Batches;

static void run_batch(void *context, size_t index) {
    Batches *batches = context;
    function_values(batches->function, batches->points, POINTS, batches->values[index]);
}

static void threads_share_a_function(void **state) {
    (void)state;
    Compiled compiled = compile("", "sum(i, x, 9, f_ridged_mf(i, y, z, 1, 2, 3, 1, 2, 2))");
    Batches batches = {.function = compiled.function};
    scatter(batches.points);
    parallel_for(COUNT_OF(batches.values), run_batch, &batches);
    for (int i = 0; i < POINTS; i++) {
        const double alone = function_value(compiled.function, batches.points[i]);
        for (size_t batch = 0; batch < COUNT_OF(batches.values); batch++)
            assert_memory_equal(&alone, &batches.values[batch][i], sizeof alone);
    }
    release(&compiled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_right),
        cmocka_unit_test(each_point_takes_its_own_arm),
        cmocka_unit_test(each_point_counts_its_own_terms),
        cmocka_unit_test(a_large_callee_is_called_for_a_block),
        cmocka_unit_test(vector_and_internal_functions_are_called),
        cmocka_unit_test(nothing_is_worked_out_twice),
        cmocka_unit_test(nesting_does_not_swell_a_program),
        cmocka_unit_test(digests_follow_what_a_function_depends_on),
        cmocka_unit_test(threads_share_a_function),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
