#include "pattern/pavement.h"
#include "pattern/tiling.h"
#include "support.h"

#include <float.h>

// The expected values were printed by POV-Ray 3.7.
#define TOLERANCE 1e-4

static void tilings_have_povrays_values(void **state) {
    (void)state;
    static const double POINTS[][2] = {{0.31, 0.17},   {-1.83, 2.44}, {2.12, -0.93},
                                       {-5.27, -3.61}, {13.4, 7.79},  {-210.6, 95.45}};
    static const double VALUES[TILING_COUNT][COUNT_OF(POINTS)] = {
        {0.6600, 0.6600, 0.8600, 0.4600, 0.5800, 0.2000},
        {0.8037, 0.7613, 0.9261, 0.8315, 0.9024, 0.5081},
        {0.2056, 0.7262, 0.8892, 0.7473, 0.9927, 0.1758},
        {0.6074, 0.6349, 0.8523, 0.6631, 0.9902, 0.5677},
        {0.2025, 0.2116, 0.9508, 0.8877, 0.3301, 0.8559},
        {0.8300, 0.8300, 0.8800, 0.2300, 0.2900, 0.0500},
        {0.5000, 0.5000, 0.7229, 0.9887, 0.9473, 0.9822},
        {0.8037, 0.6667, 0.9261, 0.8591, 0.6667, 0.8845},
        {0.8037, 0.7613, 0.6667, 0.4982, 0.9024, 0.7838},
        {0.6600, 0.6600, 0.8600, 0.4600, 0.8000, 0.8000},
        {0.8867, 0.3733, 0.9200, 0.4067, 0.1933, 0.7333},
        {0.8867, 0.5533, 0.6200, 0.4067, 0.1933, 0.7333},
        {0.5733, 0.3662, 0.3321, 0.7369, 0.6555, 0.3245},
        {0.5440, 0.6197, 0.9993, 0.2421, 0.7933, 0.9947},
        {0.3300, 0.5600, 0.9300, 0.7300, 0.5000, 0.5500},
        {0.6577, 0.9986, 0.3276, 0.3196, 0.6667, 0.6134},
        {0.8288, 0.9993, 0.3305, 0.1598, 0.8333, 0.6400},
        {0.8300, 0.8300, 0.8800, 0.1100, 0.2900, 0.0500},
        {0.1370, 0.6667, 0.6667, 0.6667, 0.6618, 0.1172},
        {0.1370, 0.4841, 0.5928, 0.4982, 0.6618, 0.1172},
        {0.0912, 0.9337, 0.6667, 0.6546, 0.8051, 0.4029},
        {0.6667, 0.6667, 0.7460, 0.6667, 0.6667, 0.7391},
        {0.7800, 0.6667, 0.6240, 0.2293, 0.6667, 0.0000},
        {0.8680, 0.8000, 0.3744, 0.1376, 0.8000, 0.0000},
        {0.0000, 0.1828, 0.1667, 0.6178, 0.1667, 0.2807},
        {0.4004, 0.4899, 0.0846, 0.2051, 0.0307, 0.7156},
        {0.2084, 0.9519, 0.1805, 0.2732, 0.1390, 0.2813},
    };
    for (int number = 1; number <= TILING_COUNT; number++)
        for (size_t i = 0; i < COUNT_OF(POINTS); i++)
            assert_near(tiling_value(number, POINTS[i][0], POINTS[i][1]), VALUES[number - 1][i],
                        TOLERANCE);
}

// A colour map steps at these values, so a tile must be strictly between them.
static void a_tile_stays_within_its_kinds_range(void **state) {
    (void)state;
    const double middle = tiling_value(7, 0, 0), edge = tiling_value(1, 0, 0.5);
    assert_true(middle > 0.5 && middle < 0.5 + TOLERANCE);
    assert_true(edge < 1 && edge > 1 - TOLERANCE);
}

// Where the styles are not all 0, the points are ones that they change.
static void pavements_have_povrays_values(void **state) {
    (void)state;
    static const struct {
        Pavement pavement;
        struct {
            double x, z, value;
        } samples[3];
    } CASES[] = {
        {{3, 1, 1, 2, 0, 0}, {{8.11, 0.57, 0.3819}, {-1.38, -8.41, 0.4365}, {5.9, 4.8, 0.7169}}},
        {{3, 3, 1, 1, 0, 0}, {{1.69, 7.13, 0.7205}, {1.56, -1.95, 0.3025}, {-5.7, -1.61, 0.8886}}},
        {{3, 4, 3, 0, 1, 0}, {{1.92, -2.01, 0.1579}, {-0.71, -7.72, 0.3700}, {7.07, 0.2, 0.3754}}},
        {{3, 5, 4, 0, 2, 0},
         {{-1.25, -1.02, 0.1192}, {-3.72, 7.85, 0.3191}, {8.42, -4.54, 0.3262}}},
        {{3, 6, 5, 0, 0, 1}, {{-8.42, 8.76, 0.8145}, {-8.21, 2.11, 0.2707}, {-8.88, 8.35, 0.6852}}},
        {{3, 6, 12, 0, 0, 2}, {{-6.19, 3.32, 0.7216}, {-2.79, 2.84, 0.5984}, {6.01, 8.41, 0.7697}}},
        {{3, 6, 8, 0, 0, 0}, {{-1.23, 8.56, 0.1364}, {5.03, 7.12, 0.7578}, {2.42, 3.24, 0.2237}}},
        {{4, 1, 1, 1, 0, 0},
         {{-5.52, -5.1, 0.8400}, {-5.34, -2.55, 0.4200}, {8.79, -8.55, 0.6800}}},
        {{4, 3, 2, 0, 0, 1}, {{2.45, -7.49, 0.8800}, {5.16, 2.78, 0.2400}, {-6.45, 6.91, 0.2800}}},
        {{4, 4, 3, 0, 1, 0}, {{-0.17, -8.17, 0.3200}, {1.06, 8.72, 0.3200}, {1.71, -1.16, 0.1000}}},
        {{4, 5, 8, 0, 0, 2}, {{-8.35, 6.3, 0.4318}, {-1.23, 3.62, 0.3226}, {-7.85, -3.25, 0.7720}}},
        {{4, 5, 12, 0, 2, 0}, {{5.84, -2.23, 0.4396}, {0.12, -6.9, 0.6876}, {1.82, -4.31, 0.2831}}},
        {{4, 6, 15, 2, 0, 0},
         {{5.29, -1.67, 0.5404}, {-1.69, 7.76, 0.6440}, {-7.68, 1.74, 0.6000}}},
        {{4, 6, 23, 2, 1, 3}, {{-5.37, 5.14, 0.7655}, {-8.65, 5.71, 0.5161}, {8.21, 7.62, 0.6277}}},
        {{4, 6, 35, 0, 0, 0},
         {{-4.14, -2.27, 0.4600}, {8.06, -4.95, 0.8800}, {7.57, -1.35, 0.3000}}},
        {{6, 1, 1, 0, 0, 1}, {{5.7, -3.72, 0.5135}, {7.52, -4.81, 0.3777}, {-6.64, 8.81, 0.7613}}},
        {{6, 3, 2, 0, 1, 0},
         {{-4.54, -4.61, 0.2129}, {4.85, 3.44, 0.5500}, {-7.52, -2.76, 0.5493}}},
        {{6, 4, 5, 0, 2, 0}, {{5, 8.57, 0.7292}, {5.88, -6.95, 0.6341}, {-4.03, 7.22, 0.1200}}},
        {{6, 5, 8, 0, 0, 2},
         {{-0.12, 5.44, 0.5255}, {-1.22, -8.61, 0.7076}, {5.64, -4.98, 0.3029}}},
        {{6, 5, 22, 0, 0, 0}, {{6.72, -0.68, 0.3556}, {-3.25, 5.23, 0.8827}, {6.45, 5.56, 0.2802}}},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        for (size_t j = 0; j < COUNT_OF(CASES[i].samples); j++)
            assert_near(
                pavement_value(&CASES[i].pavement, CASES[i].samples[j].x, CASES[i].samples[j].z),
                CASES[i].samples[j].value, TOLERANCE);
}

static void styles_go_round_again_after_the_last(void **state) {
    (void)state;
    assert_near(pavement_value(&(Pavement){3, 1, 1, 4, 0, 0}, 0.3, 0.17), 0.8056, TOLERANCE);
    assert_near(pavement_value(&(Pavement){4, 3, 2, 0, 0, 5}, 0.3, 1.4), 1.0000, TOLERANCE);
}

static void the_manuals_pavements_are_the_only_ones(void **state) {
    (void)state;
    static const int PATTERNS[8][8] = {
        [3] = {0, 1, 1, 1, 3, 4, 12}, [4] = {0, 1, 1, 2, 5, 12, 35}, [6] = {0, 1, 1, 3, 7, 22}};
    for (int sides = 0; sides < 8; sides++)
        for (int tiles = 0; tiles < 8; tiles++)
            for (int pattern = -1; pattern < 40; pattern++) {
                const Pavement pavement = {.sides = sides, .tiles = tiles, .pattern = pattern};
                assert_int_equal(!pavement_fault(&pavement),
                                 pattern >= 1 && pattern <= PATTERNS[sides][tiles]);
            }
    assert_null(pavement_fault(&DEFAULT_PAVEMENT));
}

static void any_point_has_a_value_from_0_to_1(void **state) {
    (void)state;
    static const double PLACES[] = {0, -1e-300, 1, -3e9, 1e17, -7e40, DBL_MAX, -INFINITY, NAN};
    static const Pavement PAVEMENTS[] = {
        {3, 6, 7, 2, 2, 2}, {4, 5, 6, 1, 1, 1}, {6, 5, 9, 0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        for (size_t j = 0; j < COUNT_OF(PLACES); j++) {
            for (int number = 1; number <= TILING_COUNT; number++)
                assert_near(tiling_value(number, PLACES[i], PLACES[j]), 0.5, 0.5);
            for (size_t k = 0; k < COUNT_OF(PAVEMENTS); k++)
                assert_near(pavement_value(&PAVEMENTS[k], PLACES[i], PLACES[j]), 0.5, 0.5);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tilings_have_povrays_values),
        cmocka_unit_test(a_tile_stays_within_its_kinds_range),
        cmocka_unit_test(pavements_have_povrays_values),
        cmocka_unit_test(styles_go_round_again_after_the_last),
        cmocka_unit_test(the_manuals_pavements_are_the_only_ones),
        cmocka_unit_test(any_point_has_a_value_from_0_to_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
