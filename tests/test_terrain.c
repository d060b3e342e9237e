#include "support.h"
#include "terrain/recipe.h"

static void corners_are_as_given(void **state) {
    (void)state;
    Arena arena = {0};
    LandRecipe recipe = recipe_initial(GENERATOR_DIAMOND_SQUARE);
    recipe.layers->generator.has_corners = true;
    recipe.layers->generator.corners[1] = 0.5;
    recipe.layers->generator.octaves = 8;
    const Land *land = land_build(&recipe, &(LandStore){.arena = &arena});
    assert_near(land_height_at(land, 2000, -2000), 500, 0.01);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(corners_are_as_given)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
