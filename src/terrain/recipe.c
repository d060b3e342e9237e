#include "terrain/recipe.h"

// Lambert's continued fraction.
double slope_of_degrees(double degrees) {
    const double angle = radians(degrees);
    double rest = 0;
    for (int odd = 21; odd > 1; odd -= 2)
        rest = angle * angle / (odd - rest);
    return angle / (1 - rest);
}

Layer layer_initial(GeneratorKind kind) {
    return (Layer){.generator = {.kind = kind, .roughness = 0.5, .frequency = 3, .lacunarity = 2},
                   .weight = 1};
}

LandRecipe recipe_initial(GeneratorKind kind) {
    return (LandRecipe){.size = {4000, 1000, 4000},
                        .resolution = 1025,
                        .layers = {layer_initial(kind)},
                        .layer_count = 1};
}

bool recipe_is_direct(const LandRecipe *recipe) {
    bool is_direct = recipe->is_endless && !recipe->wraps && !recipe_erodes(recipe);
    for (size_t i = 0; i < recipe->layer_count; i++)
        is_direct = is_direct && generator_is_noise(recipe->layers[i].generator.kind);
    return is_direct;
}

bool recipe_repeats(const LandRecipe *recipe) {
    return recipe->wraps || (recipe->is_endless && !recipe_is_direct(recipe));
}

bool recipe_halves(const LandRecipe *recipe) {
    bool halves = recipe_repeats(recipe) || recipe_erodes(recipe);
    for (size_t i = 0; i < recipe->layer_count; i++)
        halves = halves || generator_subdivides(recipe->layers[i].generator.kind);
    return halves;
}

int recipe_nearest_resolution(const LandRecipe *recipe, double wanted) {
    const int within = (int)clamp(wanted, 3, LAND_MAX_RESOLUTION);
    if (!recipe_halves(recipe))
        return within;
    int cells = 2;
    while (2 * (within - 1) >= 3 * cells)
        cells *= 2;
    return cells + 1;
}
