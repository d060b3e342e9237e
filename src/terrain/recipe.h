// What a land is made from. A recipe gives the same land on every machine, so this folder uses only
// arithmetic that IEEE 754 defines exactly: no fused multiply-add, and no libm beyond sqrt and
// floor. Heights here are shares of size.y.
#pragma once

#include "base/memory.h"
#include "terrain/erosion.h"
#include "terrain/land.h"

enum { LAND_MAX_RESOLUTION = 4097, LAND_MAX_OCTAVES = 32, LAND_MAX_LAYERS = 8 };

typedef enum {
    GENERATOR_PERLIN,
    GENERATOR_RIDGED,
    GENERATOR_BILLOW,
    GENERATOR_HYBRID,
    GENERATOR_DIAMOND_SQUARE,
    GENERATOR_SQUARE_SQUARE,
    GENERATOR_AMPLIFY,
} GeneratorKind;

// It has no padding.
typedef struct {
    GeneratorKind kind;
    uint32_t seed;
    int32_t octaves; // 0 for all that can be seen
    int32_t has_corners;
    double roughness;  // the height of each octave, relative to the one before
    double frequency;  // the first octave's bumps along the longer side
    double lacunarity; // the frequency of each octave, relative to the one before
    double corners[4]; // of diamond-square: the near two and then the far two, from left to right
} Generator;

// It has no padding. Zeroed, it changes nothing.
typedef struct {
    double warp;                // about how far places are moved, in bumps of the first octave
    double island;              // from 0 to 1: how fully the land sinks towards its edges
    double terraces, sharpness; // how many steps there are, and from 0 to 1 how steep
} Shaping;

typedef struct {
    Generator generator;
    const Heights *map; // that is amplified
    Shaping shaping;
    // It replaces this share of the layers before it, times the pattern if there is one.
    double weight;
    const Pattern *pattern;
} Layer;

typedef struct {
    Vec3 size;
    int resolution;
    bool is_endless, wraps;
    Layer layers[LAND_MAX_LAYERS]; // of the first, only the generator and the map count
    size_t layer_count;
    Shaping shaping; // of all the layers together
    Erosion erosion;
} LandRecipe;

// Where a land is put, with the stages of its making, which the next may be able to use.
typedef struct {
    Arena *arena;
    void *context;
    // Both may be null.
    const void *(*recall)(void *context, Digest key);
    void (*keep)(void *context, Digest key, const void *data);
} LandStore;

static inline bool generator_is_noise(GeneratorKind kind) {
    return kind <= GENERATOR_HYBRID;
}

static inline bool generator_subdivides(GeneratorKind kind) {
    return kind == GENERATOR_DIAMOND_SQUARE || kind == GENERATOR_SQUARE_SQUARE;
}

static inline bool recipe_erodes(const LandRecipe *recipe) {
    return recipe->erosion.hydraulic > 0 || recipe->erosion.thermal > 0;
}

// The tangent, with the same bits everywhere.
double slope_of_degrees(double degrees);

// The defaults.
Layer layer_initial(GeneratorKind kind);
LandRecipe recipe_initial(GeneratorKind kind);

// Whether the land is worked out afresh at each place, and so has no grid and never repeats.
bool recipe_is_direct(const LandRecipe *recipe);
// Whether its grid wraps.
bool recipe_repeats(const LandRecipe *recipe);
// Whether its resolution must be a power of two, plus one. Any other land's grid is the next such.
bool recipe_halves(const LandRecipe *recipe);
// The resolution that can work and is nearest to the one wanted.
int recipe_nearest_resolution(const LandRecipe *recipe, double wanted);

// The land lasts as long as the store's arena, what was recalled, and the layers' patterns.
const Land *land_build(const LandRecipe *recipe, const LandStore *store);
