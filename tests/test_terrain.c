#include "support.h"
#include "terrain/terrain.h"

static Terrain terrain_of(TerrainGenerator *generator, int resolution, double roughness) {
    return (Terrain){generator, 7, resolution, roughness, TERRAIN_MAX_OCTAVES, 3, 2};
}

static float *generate(Terrain terrain) {
    float *heights =
        memory_new((size_t)terrain.resolution * (size_t)terrain.resolution, sizeof *heights);
    terrain_generate(&terrain, heights);
    return heights;
}

static Digest digest_of(Terrain terrain) {
    float *heights = generate(terrain);
    const Digest digest = digest_add(
        0, heights, (size_t)terrain.resolution * (size_t)terrain.resolution * sizeof *heights);
    free(heights);
    return digest;
}

// Users keep seeds. If this fails, their land has moved.
static void a_seed_always_gives_the_same_land(void **state) {
    (void)state;
    assert_int_equal(digest_of(terrain_of(terrain_diamond_square, 257, 0.55)), 0x38b4f206c8f98591);
    assert_int_equal(digest_of(terrain_of(terrain_perlin, 200, 0.55)), 0x6357dbbeda00a973);
}

static void another_seed_gives_other_land(void **state) {
    Terrain terrain = terrain_of(*(TerrainGenerator **)*state, 65, 0.5);
    const Digest first = digest_of(terrain);
    terrain.seed++;
    assert_int_not_equal(digest_of(terrain), first);
}

static void heights_fill_the_unit_range(void **state) {
    float *heights = generate(terrain_of(*(TerrainGenerator **)*state, 129, 0.6));
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 129 * 129; i++) {
        low = lesser(low, heights[i]);
        high = greater(high, heights[i]);
    }
    assert_near(low, 0, 0);
    assert_near(high, 1, 0);
    free(heights);
}

static void more_resolution_leaves_the_mountains_in_place(void **state) {
    float *coarse = generate(terrain_of(*(TerrainGenerator **)*state, 129, 0.5));
    float *fine = generate(terrain_of(*(TerrainGenerator **)*state, 513, 0.5));
    for (int z = 0; z < 129; z++)
        for (int x = 0; x < 129; x++)
            assert_near(fine[4 * z * 513 + 4 * x], coarse[z * 129 + x], 0.03);
    free(coarse);
    free(fine);
}

// The root mean square of second differences, which smooth slopes do not add to.
static double bumpiness(const float *heights, int side, int lag) {
    double sum = 0;
    for (int z = 0; z < side; z++)
        for (const float *point = heights + (size_t)z * side + lag;
             point + lag < heights + (size_t)(z + 1) * side; point++)
            sum += pow(point[-lag] - 2.0 * point[0] + point[lag], 2);
    return sqrt(sum / side / (side - 2 * lag));
}

// In a fractal, looking half as far finds bumps that are lower by the roughness.
static void detail_falls_off_by_the_roughness(void **state) {
    for (int tenths = 4; tenths <= 7; tenths += 3) {
        float *heights = generate(terrain_of(*(TerrainGenerator **)*state, 1025, tenths / 10.0));
        assert_near(sqrt(bumpiness(heights, 1025, 8) / bumpiness(heights, 1025, 32)), tenths / 10.0,
                    0.04);
        free(heights);
    }
}

int main(void) {
    static TerrainGenerator *generators[] = {terrain_diamond_square, terrain_perlin};
#define WITH(test, i, name) ((struct CMUnitTest){name, test, .initial_state = &generators[i]})
#define FOR_BOTH(test) WITH(test, 0, #test " (diamond_square)"), WITH(test, 1, #test " (perlin)")
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_gives_the_same_land),
        FOR_BOTH(another_seed_gives_other_land),
        FOR_BOTH(heights_fill_the_unit_range),
        FOR_BOTH(more_resolution_leaves_the_mountains_in_place),
        FOR_BOTH(detail_falls_off_by_the_roughness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
