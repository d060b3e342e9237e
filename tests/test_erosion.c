#include <sched.h>

#include "support.h"
#include "terrain/erosion.h"
#include "terrain/noise.h"

static const Erosion USUAL = {.hydraulic = 1, .thermal = 1, .talus = 0.7, .sea_level = 0};

// A height at a place from 0 to 1 on each axis.
typedef double Surface(double x, double z);

static double hills(double x, double z) {
    double height = 0.5;
    for (int octave = 0; octave < 6; octave++)
        height += 0.4 / (1 << octave) *
                  noise_sloped(noise_seed(7, octave), x * (3 << octave), z * (3 << octave)).value;
    return height;
}

static double rolling(double x, double z) {
    return hills(0.5 + 0.2 * sin(2 * M_PI * x) + 0.1 * cos(2 * M_PI * z),
                 0.5 + 0.2 * sin(2 * M_PI * z + 1) + 0.1 * cos(2 * M_PI * x));
}

static double terraces(double x, double z) {
    const double level = 8 * hills(x, z);
    return (floor(level) + clamp(5 * (level - floor(level)) - 2, 0, 1)) / 8;
}

static double spire(double x, double z) {
    return greater(1 - hypot(x - 0.5, z - 0.5) / 0.1, 0);
}

static double ramp(double x, double z) {
    return 0.7 * x + 0.3 * z;
}

static double trough(double x, double z) {
    (void)z;
    return fabs(x - 0.5);
}

static double slanting_trough(double x, double z) {
    return fabs(x - z) / sqrt(2);
}

static double table(double x, double z) {
    (void)x, (void)z;
    return 0.25;
}

static int count_of(Plot plot) {
    return plot.side * plot.side;
}

// The heights are followed by two more arrays like them.
static Plot plot_of(Surface *surface, int side, bool wraps, double relief) {
    const Plot plot = {side, wraps, relief, memory_new((size_t)3 * side * side, sizeof(float))};
    const int period = side - wraps;
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            plot.heights[z * side + x] =
                (float)surface(x % period / (side - 1.0), z % period / (side - 1.0));
    return plot;
}

static float *flow_of(Plot plot) {
    return plot.heights + count_of(plot);
}

static float *sediment_of(Plot plot) {
    return plot.heights + 2 * count_of(plot);
}

static Plot eroded(Plot plot, Erosion erosion) {
    erosion_run(&erosion, plot, flow_of(plot), sediment_of(plot));
    return plot;
}

static float height_at(Plot plot, int x, int z) {
    return plot.heights[z * plot.side + x];
}

static double mean_height(Plot plot) {
    const int period = plot.side - plot.wraps;
    double sum = 0;
    for (int i = 0; i < period * period; i++)
        sum += height_at(plot, i % period, i / period);
    return sum / (period * period);
}

static Range range_of(const float *values, int count) {
    Range range = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        assert_true(isfinite(values[i]));
        range = (Range){lesser(range.low, values[i]), greater(range.high, values[i])};
    }
    return range;
}

// The root of the mean square, at the first's points.
static double difference(Plot a, Plot b) {
    const int stride = (b.side - 1) / (a.side - 1);
    double sum = 0;
    for (int i = 0; i < count_of(a); i++)
        sum += pow(a.heights[i] - height_at(b, i % a.side * stride, i / a.side * stride), 2);

    return sqrt(sum / count_of(a));
}

static void material_is_kept_within_the_range(void **state) {
    (void)state;
    static const struct {
        Surface *surface;
        int side;
        bool wraps;
        double relief;
        Erosion erosion;
    } CASES[] = {
        {hills, 200, false, 0.25, {1, 1, 0.7, 0}},    {hills, 65, false, 0.35, {10, 10, 0.1, 0.5}},
        {hills, 65, false, 0.25, {0, 1, 0.3, 0}},     {hills, 65, false, 0.25, {1, 0, 0.7, 2}},
        {hills, 50, false, 1000, {1, 1, 0.7, 0}},     {hills, 50, false, 1e-15, {1, 1, 0.7, 0}},
        {rolling, 130, true, 0.25, {1, 1, 0.7, 0.4}}, {terraces, 129, false, 0.2, {2, 1, 0.7, 0}},
        {table, 33, false, 0.25, {1, 1, 0.7, 0}},     {hills, 3, false, 0.25, {1, 1, 0.7, 0}},
        {hills, 3, true, 0.25, {1, 1, 0.7, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Plot plot = plot_of(CASES[i].surface, CASES[i].side, CASES[i].wraps, CASES[i].relief);
        const double mean = mean_height(plot);
        const Range before = range_of(plot.heights, count_of(plot));
        assert_near(mean_height(eroded(plot, CASES[i].erosion)), mean, 1e-7);
        const Range after = range_of(plot.heights, count_of(plot));
        assert_true(after.low >= before.low && after.high <= before.high);
        const Range maps = range_of(flow_of(plot), 2 * count_of(plot));
        assert_true(maps.low >= 0 && maps.high <= 1);
        plot_openness(plot, flow_of(plot));
        const Range openness = range_of(flow_of(plot), count_of(plot));
        assert_true(openness.low >= 0 && openness.high <= 1);
        free(plot.heights);
    }
}

static Digest digest_of_hills(void) {
    const Plot plot = eroded(plot_of(hills, 300, false, 0.25), USUAL);
    Digest digest = digest_add(0, plot.heights, 3 * sizeof(float) * count_of(plot));
    plot_openness(plot, flow_of(plot));
    digest = digest_add(digest, flow_of(plot), sizeof(float) * count_of(plot));
    free(plot.heights);
    return digest;
}

// Users keep seeds. If this fails, their land has moved.
static void any_number_of_cores_gives_the_same_bits(void **state) {
    (void)state;
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    const Digest alone = digest_of_hills();
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_int_equal(digest_of_hills(), alone);
    assert_int_equal(alone, 0x47ec3f4e56f76c39);
}

static void a_spire_falls_to_a_round_heap_at_the_talus_angle(void **state) {
    (void)state;
    const double relief = 0.3, talus = 0.6;
    const Plot plot = eroded(plot_of(spire, 129, false, relief), (Erosion){0, 10, talus, 0});
    // A cone of the same volume.
    const double radius = cbrt(0.1 * 0.1 * relief / talus);
    static const int PLACES[][2] = {{5, 0}, {0, -10}, {15, 0}, {4, 4}, {-10, 10}, {12, 5}, {30, 0}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const int x = PLACES[i][0], z = PLACES[i][1];
        assert_near(height_at(plot, 64 + x, 64 + z) * relief,
                    talus * greater(radius - hypot(x, z) / 128, 0), 0.005);
    }
    assert_near((height_at(plot, 69, 64) - height_at(plot, 79, 64)) * relief * 128 / 10, talus,
                0.06);
    assert_true(sediment_of(plot)[64 * 129 + 79] > 0.8);
    free(plot.heights);
}

static void gentle_slopes_do_not_crumble(void **state) {
    (void)state;
    const Plot worn = eroded(plot_of(hills, 129, false, 0.05), (Erosion){0, 1, 0.7, 0});
    const Plot unworn = plot_of(hills, 129, false, 0.05);
    assert_near(difference(worn, unworn), 0, 1e-6);
    free(worn.heights);
    free(unworn.heights);
}

// Of the eight points around one inside the plot.
static int higher_neighbors(Plot plot, int i) {
    int count = 0;
    for (int n = 0; n < 9; n++)
        count += plot.heights[i + (n / 3 - 1) * plot.side + n % 3 - 1] > plot.heights[i];
    return count;
}

typedef struct {
    int count;
    double flow; // the mean
} Census;

// The points that have so many higher neighbours.
static Census census(Plot plot, int fewest, int most) {
    Census found = {0};
    for (int z = 1; z < plot.side - 1; z++)
        for (int x = 1; x < plot.side - 1; x++) {
            const int i = z * plot.side + x, higher = higher_neighbors(plot, i);
            if (higher >= fewest && higher <= most)
                found.flow += (flow_of(plot)[i] - found.flow) / ++found.count;
        }
    return found;
}

static void pits_drain_and_water_gathers_in_valleys(void **state) {
    (void)state;
    const Plot plot = plot_of(hills, 257, false, 0.25);
    const int pits = census(plot, 8, 8).count;
    eroded(plot, USUAL);
    assert_in_range(census(plot, 8, 8).count, 0, pits / 5);
    const double on_crests = census(plot, 0, 1).flow, in_valleys = census(plot, 6, 7).flow;
    assert_true(in_valleys > 0.3 && in_valleys > 5 * on_crests);
    free(plot.heights);
}

static void more_resolution_leaves_the_valleys_in_place(void **state) {
    (void)state;
    const Plot coarse = eroded(plot_of(hills, 257, false, 0.25), USUAL);
    const Plot fine = eroded(plot_of(hills, 513, false, 0.25), USUAL);
    const Plot unworn = plot_of(hills, 257, false, 0.25);
    assert_near(difference(coarse, fine), 0, difference(coarse, unworn) / 4);
    free(coarse.heights);
    free(fine.heights);
    free(unworn.heights);
}

static void a_little_more_strength_changes_little(void **state) {
    (void)state;
    static const double STRENGTHS[] = {0, 0.5, 1, 4};
    for (size_t i = 0; i < COUNT_OF(STRENGTHS); i++) {
        const double less = STRENGTHS[i], more = less + 0.01;
        const Plot before = eroded(plot_of(hills, 129, false, 0.25), (Erosion){less, less, 0.7, 0});
        const Plot after = eroded(plot_of(hills, 129, false, 0.25), (Erosion){more, more, 0.7, 0});
        assert_near(difference(before, after), 0, 0.003);
        free(before.heights);
        free(after.heights);
    }
}

static double share_between(Plot plot, double low, double high) {
    int count = 0;
    for (int i = 0; i < count_of(plot); i++)
        count += plot.heights[i] > low && plot.heights[i] < high;
    return (double)count / count_of(plot);
}

static void terraces_keep_their_steps(void **state) {
    (void)state;
    const Plot plot = plot_of(terraces, 257, false, 0.2);
    const double tread = share_between(plot, 0.49, 0.51);
    assert_true(tread > 0.3);
    assert_near(share_between(eroded(plot, USUAL), 0.49, 0.51), tread, tread / 4);
    free(plot.heights);
}

static void silt_does_not_dry_the_sea(void **state) {
    (void)state;
    const Plot plot = plot_of(hills, 257, false, 0.25);
    const double sea = share_between(plot, 0, 0.4);
    assert_true(sea > 0.1);
    assert_near(share_between(eroded(plot, (Erosion){1, 1, 0.7, 0.4}), 0, 0.4), sea, sea / 3);
    free(plot.heights);
}

// How sharply the values bend across a column, or a row if the strides are swapped.
static double crease(const float *values, int period, int line, int across, int along) {
    double sum = 0;
    for (int i = 0; i < period; i++, values += along)
        sum += fabsf(values[(line + period - 1) % period * across] - 2 * values[line * across] +
                     values[(line + 1) * across]);
    return sum;
}

static void assert_seamless(const float *values, int side) {
    for (int axis = 0; axis < 2; axis++) {
        const int across = axis ? side : 1, along = axis ? 1 : side;
        for (int i = 0; i < side; i++)
            assert_near(values[i * along + (side - 1) * across], values[i * along], 0);
        const double beside = crease(values, side - 1, 3, across, along) +
                              crease(values, side - 1, side - 4, across, along);
        assert_true(crease(values, side - 1, 0, across, along) < 0.75 * beside);
    }
}

static void land_that_wraps_has_no_seam(void **state) {
    (void)state;
    const Plot plot = eroded(plot_of(rolling, 257, true, 0.25), USUAL);
    for (int map = 0; map < 3; map++)
        assert_seamless(plot.heights + map * count_of(plot), plot.side);
    plot_openness(plot, flow_of(plot));
    assert_seamless(flow_of(plot), plot.side);
    free(plot.heights);
}

static void a_plane_is_wholly_open(void **state) {
    (void)state;
    const Plot plot = plot_of(ramp, 100, false, 1);
    plot_openness(plot, flow_of(plot));
    assert_near(range_of(flow_of(plot), count_of(plot)).low, 1, 1e-3);
    free(plot.heights);
}

// From the floor of a long valley, the sky's share is the cosine of the walls' angle.
static void a_valley_hides_the_sky_by_its_walls(void **state) {
    (void)state;
    static const struct {
        Surface *surface;
        int side;
        double slope;
    } CASES[] = {{trough, 129, 0.5}, {trough, 129, 2}, {slanting_trough, 129, 1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Plot plot = plot_of(CASES[i].surface, CASES[i].side, false, CASES[i].slope);
        plot_openness(plot, flow_of(plot));
        assert_near(flow_of(plot)[count_of(plot) / 2], cos(atan(CASES[i].slope)), 0.04);
        free(plot.heights);
    }
}

// From a wall, it is half of 1 plus the sine of the angle between the normal and the far rim.
static void a_wall_sees_the_sky_above_the_other(void **state) {
    (void)state;
    for (int side = 257; side <= 2049; side = 8 * side - 7) {
        const Plot plot = plot_of(trough, side, false, 1);
        plot_openness(plot, flow_of(plot));
        const double offset = 1.0 / 32, rim = atan2(0.5 - offset, 0.5 + offset);
        assert_near(flow_of(plot)[count_of(plot) / 2 + side / 32], (1 + sin(M_PI / 4 - rim)) / 2,
                    0.04);
        free(plot.heights);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(material_is_kept_within_the_range),
        cmocka_unit_test(any_number_of_cores_gives_the_same_bits),
        cmocka_unit_test(a_spire_falls_to_a_round_heap_at_the_talus_angle),
        cmocka_unit_test(gentle_slopes_do_not_crumble),
        cmocka_unit_test(pits_drain_and_water_gathers_in_valleys),
        cmocka_unit_test(more_resolution_leaves_the_valleys_in_place),
        cmocka_unit_test(a_little_more_strength_changes_little),
        cmocka_unit_test(terraces_keep_their_steps),
        cmocka_unit_test(silt_does_not_dry_the_sea),
        cmocka_unit_test(land_that_wraps_has_no_seam),
        cmocka_unit_test(a_plane_is_wholly_open),
        cmocka_unit_test(a_valley_hides_the_sky_by_its_walls),
        cmocka_unit_test(a_wall_sees_the_sky_above_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
