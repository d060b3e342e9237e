#include <complex.h>

#include "base/parallel.h"
#include "support.h"
#include "terrain/noise.h"
#include "terrain/recipe.h"

// A coarse map with a peak, a saddle and a plain.
static const float MAP_VALUES[] = {0.1F, 0.1F, 0.1F, 0.1F, 0.2F, 0.1F, 0.1F, 0.1F, 0.3F, 0.4F,
                                   0.2F, 0.6F, 0.4F, 0.9F, 0.3F, 0.3F, 0.2F, 0.1F, 0.5F, 0};
static const Heights MAP = {5, 4, MAP_VALUES, {0, 0.9}, 1};

enum { KINDS = GENERATOR_AMPLIFY + 1 };

static LandRecipe recipe_of(GeneratorKind kind, int resolution) {
    LandRecipe recipe = recipe_initial(kind);
    recipe.resolution = resolution;
    recipe.layers->generator.seed = 7;
    recipe.layers->map = kind == GENERATOR_AMPLIFY ? &MAP : NULL;
    return recipe;
}

// With every kind of shaping, and a layer.
static LandRecipe shaped(LandRecipe recipe) {
    recipe.shaping = (Shaping){.warp = 0.3, .island = 0.4, .terraces = 5, .sharpness = 0.3};
    recipe.layers[recipe.layer_count] = layer_initial(GENERATOR_BILLOW);
    recipe.layers[recipe.layer_count++].weight = 0.3;
    return recipe;
}

static LandRecipe endless(LandRecipe recipe) {
    recipe.is_endless = true;
    return recipe;
}

static const Land *build(void **state, LandRecipe recipe) {
    return land_build(&recipe, &(LandStore){.arena = *state});
}

// Places that are strewn evenly over a square (Roberts's R2 sequence).
static Places strewn(int run, double center, double width, float footprint) {
    Places places = {.count = GROUND_RUN};
    for (int i = 0; i < GROUND_RUN; i++) {
        places.x[i] = center + width * (fmod(0.7548776662 * (run * GROUND_RUN + i), 1) - 0.5);
        places.z[i] = center + width * (fmod(0.5698402910 * (run * GROUND_RUN + i), 1) - 0.5);
        places.footprint[i] = footprint;
    }
    return places;
}

static Places moved(Places places, double x, double z) {
    for (size_t i = 0; i < places.count; i++) {
        places.x[i] += x;
        places.z[i] += z;
    }
    return places;
}

static Grounds grounds_at(const Land *land, Places places) {
    Grounds grounds;
    land_grounds(land, &places, &grounds);
    return grounds;
}

static double greatest_gap(const float *a, const float *b) {
    double gap = 0;
    for (int i = 0; i < GROUND_RUN; i++)
        gap = greater(gap, fabsf(a[i] - b[i]));
    return gap;
}

static Digest digest_of(const Land *land) {
    Places places = strewn(0, 0, 4000, 0);
    for (int i = 0; i < GROUND_RUN; i++)
        places.footprint[i] = (float)(i % 8 * i) / 16;
    const Grounds grounds = grounds_at(land, places);
    return DIGEST_ADD(DIGEST_ADD(DIGEST_ADD(0, grounds.height), grounds.slope_x), grounds.slope_z);
}

// Users keep seeds. If this fails, their land has moved.
static void a_seed_always_gives_the_same_land(void **state) {
    static const Digest PINNED[][2] = {
        {0xcf84ba96682b9dc2, 0xba7730c2ae2ae3f4}, {0x5e3b0fe00e06700c, 0xdf415b923167b80e},
        {0xecbbefef2c111fa0, 0x7248e40a232eee0d}, {0x2c9bcfa695917e1c, 0x42364ceccf7321f6},
        {0x75c6b669d792ef0c, 0x6b6300ef6c689ab7}, {0x462aa4bfe6ac5987, 0x8dd74dad0b4bebd2},
        {0x66f63d8fa1ede141, 0xd6bbd9fe5e07729a},
    };
    for (int kind = 0; kind < KINDS; kind++) {
        assert_int_equal(digest_of(build(state, recipe_of(kind, 257))), PINNED[kind][0]);
        assert_int_equal(digest_of(build(state, endless(shaped(recipe_of(kind, 257))))),
                         PINNED[kind][1]);
    }
}

static void another_seed_gives_other_land(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        LandRecipe recipe = recipe_of(kind, 65);
        const Land *first = build(state, recipe);
        recipe.layers->generator.seed++;
        const Land *second = build(state, recipe);
        const Places places = strewn(0, 0, 4000, 0);
        assert_true(
            greatest_gap(grounds_at(first, places).height, grounds_at(second, places).height) > 50);
        assert_int_not_equal(first->digest, second->digest);
    }
}

typedef struct {
    LandRecipe recipe;
    Digest digests[2];
} Builds;

static void build_in_task(void *context, size_t index) {
    Builds *builds = context;
    Arena arena = {0};
    builds->digests[index] = digest_of(land_build(&builds->recipe, &(LandStore){.arena = &arena}));
    arena_free(&arena);
}

// Within a task, there is only one thread.
static void one_core_makes_the_same_land_as_all(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        Builds builds = {.recipe = shaped(recipe_of(kind, 257))};
        parallel_for(2, build_in_task, &builds);
        assert_int_equal(builds.digests[0], digest_of(build(state, builds.recipe)));
    }
}

static void an_answer_owes_nothing_to_the_rest_of_its_run(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        const Land *land = build(state, endless(shaped(recipe_of(kind, 65))));
        Places places = strewn(0, 0, 9000, 0);
        for (int i = 0; i < GROUND_RUN; i++)
            places.footprint[i] = ldexpf(1.3F, i % 20 - 7);
        const Grounds all = grounds_at(land, places);
        float heights[GROUND_RUN];
        land_heights(land, &places, heights);
        assert_memory_equal(heights, all.height, sizeof heights);
        for (int i = 0; i < GROUND_RUN; i++) {
            const Grounds one =
                grounds_at(land, (Places){1, {places.x[i]}, {places.z[i]}, {places.footprint[i]}});
            assert_true(one.height[0] == all.height[i] && one.slope_x[0] == all.slope_x[i] &&
                        one.flow[0] == all.flow[i] && one.sediment[0] == all.sediment[i] &&
                        one.openness[0] == all.openness[i]);
        }
    }
}

// Checks that heights are within the span, and that shares are from 0 to 1.
static Range surveyed_heights(const Land *land, double width) {
    Range found = {INFINITY, -INFINITY};
    for (int run = 0; run < 64; run++) {
        const Grounds grounds = grounds_at(land, strewn(run, 0, width, run % 8 ? 0 : 30));
        for (int i = 0; i < GROUND_RUN; i++) {
            assert_near(grounds.height[i], (land->span.low + land->span.high) / 2,
                        (land->span.high - land->span.low) / 2);
            assert_near(grounds.flow[i], 0.5, 0.5);
            assert_near(grounds.sediment[i], 0.5, 0.5);
            assert_near(grounds.openness[i], 0.5, 0.5);
            found = (Range){lesser(found.low, grounds.height[i]),
                            greater(found.high, grounds.height[i])};
        }
    }
    return found;
}

static void heights_fill_the_size_and_stay_in_the_span(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        const Range found = surveyed_heights(build(state, recipe_of(kind, 257)), 4000);
        assert_near(found.low, 0, 100);
        assert_near(found.high, 1000, 130);
        LandRecipe wild = endless(shaped(recipe_of(kind, 33)));
        wild.layers->generator.roughness = 1;
        surveyed_heights(build(state, wild), 1e5);
    }
}

static void more_resolution_leaves_the_mountains_in_place(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        const Land *coarse = build(state, recipe_of(kind, 129)),
                   *fine = build(state, recipe_of(kind, 513));
        const Places near = strewn(0, 0, 4000, 0), far = strewn(0, 0, 4000, 250);
        assert_near(greatest_gap(grounds_at(coarse, near).height, grounds_at(fine, near).height), 0,
                    50);
        assert_near(greatest_gap(grounds_at(coarse, far).height, grounds_at(fine, far).height), 0,
                    10);
    }
}

enum { LINE = 512 };

// The amplitude of the waves of which from `first` to twice as many fit along lines across the
// land.
static double band_amplitude(const Land *land, int first) {
    double complex turns[LINE];
    for (int i = 0; i < LINE; i++)
        turns[i] = cexp(2 * M_PI * I * i / LINE);
    double power = 0;
    for (int line = 0; line < 48; line++) {
        double tapered[LINE]; // by Hann's window
        for (int i = 0; i < LINE; i++)
            tapered[i] = (1 - creal(turns[i])) *
                         land_height_at(land, 4000.0 * i / LINE - 2000, 83 * line - 1950);
        for (int waves = first; waves < 2 * first; waves++) {
            double complex sum = 0;
            for (int i = 0; i < LINE; i++)
                sum += tapered[i] * turns[i * waves % LINE];
            power += creal(sum * conj(sum));
        }
    }
    return sqrt(power);
}

static void the_spectrum_falls_by_the_roughness_in_each_octave(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        for (int tenths = 4; tenths <= 7; tenths += 3) {
            LandRecipe recipe = recipe_of(kind, 1025);
            recipe.layers->generator.roughness = tenths / 10.0;
            const Land *land = build(state, recipe);
            const double over_two_octaves = band_amplitude(land, 32) / band_amplitude(land, 8);
            assert_near(sqrt(over_two_octaves), tenths / 10.0, 0.06);
        }
        arena_free(*state);
    }
}

// The root of the mean square of the errors, as a share of that of the slopes.
static double slope_error(const Land *land, Places places, double step) {
    const Grounds here = grounds_at(land, places);
    double errors = 0, slopes = 0;
    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? 0 : step, z = axis ? step : 0;
        const Grounds after = grounds_at(land, moved(places, x, z)),
                      before = grounds_at(land, moved(places, -x, -z));
        for (int i = 0; i < GROUND_RUN; i++) {
            const double slope = (axis ? here.slope_z : here.slope_x)[i];
            errors += pow((after.height[i] - before.height[i]) / (2 * step) - slope, 2);
            slopes += slope * slope;
        }
    }
    return sqrt(errors / slopes);
}

static void slopes_are_those_of_the_heights(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        for (int variant = 0; variant < 2; variant++) {
            LandRecipe recipe = recipe_of(kind, 513);
            recipe.size.z = 3000;
            const Land *land = build(state, variant ? endless(shaped(recipe)) : recipe);
            assert_near(slope_error(land, strewn(0, 0, 2900, 25), 0.1), 0, 0.003);
            // Rocks leave out how rockiness changes.
            assert_near(slope_error(land, strewn(0, 0, 2900, 0.2F), 0.01), 0, 0.08);
        }
    }
}

static void a_layer_replaces_the_land_by_its_pattern(void **state) {
    const PatternSettings settings = {2, 10};
    Pattern checker = {
        .type = &TYPE_CHECKER, .settings = &settings, .to_pattern = AFFINE_IDENTITY, .exponent = 1};
    checker.to_pattern.x.x = checker.to_pattern.z.z = 1e-4;
    LandRecipe below = endless(recipe_of(GENERATOR_RIDGED, 257)),
               above = endless(recipe_of(GENERATOR_BILLOW, 257)), both = below;
    both.layers[both.layer_count] = *above.layers;
    both.layers[both.layer_count].weight = 0.75;
    both.layers[both.layer_count++].pattern = &checker;
    const Land *lands[] = {build(state, below), build(state, above), build(state, both)};
    for (int is_covered = 0; is_covered < 2; is_covered++) {
        const Places places = moved(strewn(0, 5000, 9000, 40), is_covered * 1e4, 0);
        const Grounds a = grounds_at(lands[0], places), b = grounds_at(lands[1], places),
                      mixed = grounds_at(lands[2], places);
        for (int i = 0; i < GROUND_RUN; i++)
            assert_near(mixed.height[i], lerp(a.height[i], b.height[i], 0.75 * is_covered), 1e-3);
    }
}

static void wrapped_tiles_join(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        LandRecipe recipe = recipe_of(kind, 129);
        recipe.size.z = 3000;
        recipe.shaping.warp = kind % 2 ? 0.3 : 0;
        recipe.wraps = true;
        const Land *land = build(state, recipe);
        for (int axis = 0; axis < 2; axis++) {
            const Places inside = strewn(0, 0, 2900, 0); // beyond an edge is as at that edge
            const double x = axis ? 0 : 1e4, z = axis ? 1e4 : 0;
            const Grounds a = grounds_at(land, moved(inside, x, z)),
                          b = grounds_at(land, moved(inside, -x, -z));
            assert_near(greatest_gap(a.height, b.height), 0, 1e-3);
            assert_near(greatest_gap(a.slope_x, b.slope_x), 0, 1e-3);
            assert_near(greatest_gap(a.slope_z, b.slope_z), 0, 1e-3);
        }
    }
}

// The mean size of second differences across the line at x, over a step of the grid.
static double bend_across(const Land *land, double x) {
    const double step = land->size.x / (land->resolution - 1);
    double sum = 0;
    for (int i = 0; i < land->resolution; i++) {
        const double z = i * step - land->size.z / 2;
        sum += fabs(land_height_at(land, x - step, z) - 2 * land_height_at(land, x, z) +
                    land_height_at(land, x + step, z));
    }
    return sum / land->resolution;
}

// How much more the land bends at the lines of the first halvings than elsewhere.
static double creasing(const Land *land) {
    double on = 0, off = 0;
    for (int x = -1500; x <= 1500; x += 500) {
        on += bend_across(land, x);
        off += bend_across(land, x + 171.875);
    }
    return on / off;
}

static void land_that_repeats_has_no_seam(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        LandRecipe recipe = endless(recipe_of(kind, 257));
        recipe.wraps = true;
        const Land *land = build(state, recipe);
        double most = 0;
        for (int x = -1500; x <= 1500; x += 500)
            most = greater(most, bend_across(land, x));
        assert_near(bend_across(land, 2000), 0, 1.5 * most);
        assert_near(land_height_at(land, 123, 456), land_height_at(land, 123 - 4000, 456 + 8000),
                    1e-3);
    }
}

static void square_square_has_none_of_the_creases_of_diamond_square(void **state) {
    LandRecipe recipe = recipe_of(GENERATOR_SQUARE_SQUARE, 257);
    recipe.layers->generator.roughness = 0.3;
    assert_near(creasing(build(state, recipe)), 1, 0.15);
    recipe.layers->generator.kind = GENERATOR_DIAMOND_SQUARE;
    assert_true(creasing(build(state, recipe)) > 2);
}

static void corners_are_as_given(void **state) {
    LandRecipe recipe = recipe_of(GENERATOR_DIAMOND_SQUARE, 65);
    Generator *generator = &recipe.layers->generator;
    generator->has_corners = true;
    generator->octaves = 5; // so there are no rocks
    memcpy(generator->corners, (double[]){0.1, 0.9, 0.4, 0.6}, sizeof generator->corners);
    const Land *land = build(state, recipe);
    for (int i = 0; i < 4; i++)
        assert_near(land_height_at(land, i % 2 ? 2000 : -2000, i < 2 ? -2000 : 2000),
                    1000 * generator->corners[i], 1e-3);
}

static void amplification_keeps_the_shape(void **state) {
    LandRecipe recipe = recipe_of(GENERATOR_AMPLIFY, 257);
    const Land *rough = build(state, recipe);
    recipe.layers->generator.roughness = 0;
    const Land *smooth = build(state, recipe);
    double shift = 0;
    for (int row = 0; row < MAP.rows; row++)
        for (int column = 0; column < MAP.columns; column++) {
            const double x = 1000 * column - 2000, z = 4000.0 * row / 3 - 2000,
                         given = 1000 * MAP.values[row * MAP.columns + column];
            assert_near(land_height_at(smooth, x, z), given, 1);
            assert_near(land_height_at(rough, x, z), given, 120);
            shift += (land_height_at(rough, x, z) - given) / 20;
        }
    assert_near(shift, 0, 20);
    assert_true(bend_across(rough, 0) > 5 * bend_across(smooth, 0));
}

static void endless_land_is_as_fine_far_out_as_at_home(void **state) {
    const Land *land = build(state, endless(recipe_of(GENERATOR_RIDGED, 1025)));
    const Grounds home = grounds_at(land, strewn(0, 0, 4000, 0));
    for (int power = 0; power < 6; power++) {
        const Places places = strewn(0, 4000 * pow(-16, power), 4000, 0.05F);
        assert_near(slope_error(land, places, 0.003), 0, 0.15);
        assert_true(greatest_gap(grounds_at(land, places).height, home.height) > 200);
    }
}

// The greatest change of slope within a few centimetres.
static double finest_bumps(const Land *land) {
    const Places places = strewn(0, 0, 3900, 0);
    return greatest_gap(grounds_at(land, places).slope_x,
                        grounds_at(land, moved(places, 0.03, 0)).slope_x);
}

static void there_is_detail_down_to_centimetres_unless_octaves_end_it(void **state) {
    for (int kind = 0; kind < KINDS; kind++) {
        LandRecipe recipe = recipe_of(kind, 129);
        assert_true(finest_bumps(build(state, recipe)) > 0.3);
        recipe.layers->generator.octaves = 7;
        assert_true(finest_bumps(build(state, recipe)) < 0.05);
    }
}

static void detail_fades_smoothly_as_the_footprint_grows(void **state) {
    for (int variant = 0; variant < 2; variant++) {
        const LandRecipe recipe = recipe_of(GENERATOR_RIDGED, 257);
        const Land *land = build(state, variant ? endless(recipe) : recipe);
        Grounds before = grounds_at(land, strewn(0, 0, 4000, 0.1F));
        for (int step = 1; step < 800; step++) {
            const float footprint = 0.1F * powf(1.01F, (float)step);
            const Grounds after = grounds_at(land, strewn(0, 0, 4000, footprint));
            assert_near(greatest_gap(before.height, after.height), 0, 0.06 * footprint);
            before = after;
        }
    }
}

static void an_island_sinks_to_every_edge(void **state) {
    LandRecipe recipe = recipe_of(GENERATOR_RIDGED, 257);
    recipe.shaping.island = 1;
    const Land *land = build(state, recipe);
    for (int along = -2000; along <= 2000; along += 100)
        assert_true(land_height_at(land, along, 2000) < 0 &&
                    land_height_at(land, -2000, along) < 0);
    assert_true(land_height_at(land, 0, 0) > 50);
    assert_near(surveyed_heights(land, 4000).high, 1000, 100);
}

static void terraces_gather_heights_at_their_steps(void **state) {
    LandRecipe recipe = endless(recipe_of(GENERATOR_PERLIN, 1025));
    recipe.shaping = (Shaping){.terraces = 4, .sharpness = 0.9};
    const Grounds grounds = grounds_at(build(state, recipe), strewn(0, 0, 20000, 0));
    int on_treads = 0; // of which there would be a fifth with no terraces
    for (int i = 0; i < GROUND_RUN; i++)
        on_treads += fabsf(remainderf(grounds.height[i], 250)) < 25;
    assert_true(on_treads > 0.65 * GROUND_RUN);
}

static void hollows_are_sheltered_and_wet(void **state) {
    for (int variant = 0; variant < 2; variant++) {
        const LandRecipe recipe = recipe_of(GENERATOR_PERLIN, 257);
        const Land *land = build(state, variant ? endless(recipe) : recipe);
        const Grounds near = grounds_at(land, strewn(0, 0, 3500, 0)),
                      far = grounds_at(land, strewn(0, 0, 3500, 400));
        double depths = 0, openness = 0, flow = 0;
        for (int i = 0; i < GROUND_RUN; i++)
            depths += far.height[i] - near.height[i];
        for (int i = 0; i < GROUND_RUN; i++) { // covariances
            const double depth = far.height[i] - near.height[i] - depths / GROUND_RUN;
            openness += depth * near.openness[i] / GROUND_RUN;
            flow += depth * near.flow[i] / GROUND_RUN;
        }
        assert_true(openness < -0.5 && flow > 0.5);
    }
}

typedef struct {
    Digest keys[16];
    const void *data[16];
    size_t count;
} Shelf;

static const void *shelf_recall(void *context, Digest key) {
    const Shelf *shelf = context;
    for (size_t i = 0; i < shelf->count; i++)
        if (shelf->keys[i] == key)
            return shelf->data[i];
    return NULL;
}

static void shelf_keep(void *context, Digest key, const void *data) {
    Shelf *shelf = context;
    assert_true(shelf->count < COUNT_OF(shelf->keys));
    shelf->keys[shelf->count] = key;
    shelf->data[shelf->count++] = data;
}

static size_t stages_made(void **state, Shelf *shelf, LandRecipe recipe) {
    const size_t before = shelf->count;
    const Land *land = land_build(&recipe, &(LandStore){*state, shelf, shelf_recall, shelf_keep});
    assert_int_equal(digest_of(land), digest_of(build(state, recipe)));
    return shelf->count - before;
}

static void a_change_redoes_only_the_stages_after_it(void **state) {
    Shelf shelf = {0};
    LandRecipe recipe = shaped(recipe_of(GENERATOR_DIAMOND_SQUARE, 65));
    recipe.erosion = (Erosion){1, 1, 0.7, 0};
    assert_int_equal(stages_made(state, &shelf, recipe), 3);
    assert_int_equal(stages_made(state, &shelf, recipe), 0);
    recipe.size = vec3_scale(recipe.size, 2);
    assert_int_equal(stages_made(state, &shelf, recipe), 0);
    recipe.erosion.hydraulic = 2;
    assert_int_equal(stages_made(state, &shelf, recipe), 1);
    recipe.layers[1].weight = 0.4;
    assert_int_equal(stages_made(state, &shelf, recipe), 2);
}

static void the_noise_has_its_stated_mean_and_deviation(void **state) {
    (void)state;
    enum { SIDE = 400, COUNT = SIDE * SIDE };
    double sum = 0, squares = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const double value = noise_sloped(noise_seed(1, 0), 0.618 * column, 0.755 * row).value;
            assert_near(value, 0, NOISE_BOUND);
            sum += value;
            squares += value * value;
        }
    assert_near(sum / COUNT, 0, 0.005);
    assert_near(sqrt(squares / COUNT), NOISE_DEVIATION, 0.01);
}

static void degrees_become_slopes(void **state) {
    (void)state;
    for (int degrees = 1; degrees < 90; degrees++)
        assert_near(slope_of_degrees(degrees), tan(radians(degrees)), 1e-10);
}

static int set_up(void **state) {
    *state = memory_new(1, sizeof(Arena));
    return 0;
}

static int tear_down(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_seed_always_gives_the_same_land),
        TEST(another_seed_gives_other_land),
        TEST(one_core_makes_the_same_land_as_all),
        TEST(an_answer_owes_nothing_to_the_rest_of_its_run),
        TEST(heights_fill_the_size_and_stay_in_the_span),
        TEST(more_resolution_leaves_the_mountains_in_place),
        TEST(the_spectrum_falls_by_the_roughness_in_each_octave),
        TEST(slopes_are_those_of_the_heights),
        TEST(a_layer_replaces_the_land_by_its_pattern),
        TEST(wrapped_tiles_join),
        TEST(land_that_repeats_has_no_seam),
        TEST(square_square_has_none_of_the_creases_of_diamond_square),
        TEST(corners_are_as_given),
        TEST(amplification_keeps_the_shape),
        TEST(endless_land_is_as_fine_far_out_as_at_home),
        TEST(there_is_detail_down_to_centimetres_unless_octaves_end_it),
        TEST(detail_fades_smoothly_as_the_footprint_grows),
        TEST(an_island_sinks_to_every_edge),
        TEST(terraces_gather_heights_at_their_steps),
        TEST(hollows_are_sheltered_and_wet),
        TEST(a_change_redoes_only_the_stages_after_it),
        TEST(the_noise_has_its_stated_mean_and_deviation),
        TEST(degrees_become_slopes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
