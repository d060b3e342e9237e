// Every octave has the same slopes, so the ground looks alike at each scale. Its forms are rounded
// over about a footprint, so that they do not shimmer.
#include "terrain/rocks.h"

#include "terrain/amplify.h"

// The finest bumps are this share of the land's side, or this many units if that is less.
#define FINEST_SHARE 0x1p-17
#define FINEST_WIDTH 0.03

// The frequency at which the scene's `octaves` end.
static double last_frequency(const Layer *layer, const Tile *tile) {
    const Generator generator = layer->map ? amplifier_detail(layer, tile) : layer->generator;
    if (!generator.octaves)
        return INFINITY;
    double frequency = generator_is_noise(generator.kind) ? fractal_first_frequency(&generator) : 2;
    for (int i = 1; i < generator.octaves; i++)
        frequency *= generator.lacunarity;
    return frequency;
}

void rocks_plan(Rocks *rocks, const LandRecipe *recipe, Tile tile) {
    const double unit = greater(recipe->size.x, recipe->size.z);
    double last = 0, roughness = 0;
    for (size_t i = 0; i < recipe->layer_count; i++) {
        last = greater(last, last_frequency(&recipe->layers[i], &tile));
        roughness = greater(roughness, recipe->layers[i].generator.roughness);
    }
    last = lesser(last, clamp(unit / FINEST_WIDTH, 1 / FINEST_SHARE, 0x1p22));
    tile.wraps = recipe->wraps; // a grid that repeats is better hidden by rocks that do not
    octaves_plan(&rocks->octaves, &tile, noise_seed(recipe->layers->generator.seed, UINT16_MAX),
                 0.55 * tile.cells, last, 2.1, LAND_MAX_OCTAVES);
    // Land that is low for its width, or smooth, has lower rocks.
    const double slope =
        0.45 * lesser(4 * roughness * roughness, 1.3) * lesser(8 * recipe->size.y / unit, 1);
    rocks->unit = (float)unit;
    for (int k = 0; k < rocks->octaves.count; k++)
        rocks->heights[k] = (float)(slope * unit / rocks->octaves.items[k].frequency);
}

double rocks_reach(const Rocks *rocks) {
    double reach = 0;
    for (int k = 0; k < rocks->octaves.count; k++)
        reach += NOISE_BOUND * rocks->heights[k];
    return reach;
}

// Where the noise is highest, a dome with steep sides stands out of the ground.
INLINED Sloped stone_of(Sloped noise, float rounding) {
    const Sloped over = sloped_linear(noise, 1, -0.52F);
    const Sloped rise = sloped_scale(sloped_add(over, sloped_fold(over, rounding)), 0.5F);
    const float easing = 1 / (0.1F + rise.value);
    return sloped_chain(rise, rise.value * easing, 0.1F * easing * easing);
}

// Bedrock breaks along the noise's contours: into an edge at one, and a ledge at another.
INLINED Sloped crag_of(Sloped noise, float rounding) {
    const Sloped edge = sloped_linear(sloped_fold(noise, rounding), -0.7F, 0.15F);
    const float rate = 0.5F / (0.06F + rounding), t = saturate((noise.value + 0.15F) * rate + 0.5F);
    return sloped_add(
        edge, sloped_chain(noise, 0.2F * t * t * (3 - 2 * t) - 0.14F, 1.2F * rate * t * (1 - t)));
}

// How much of each kind of bump there is at each place.
typedef struct {
    float soil[GROUND_RUN], crag[GROUND_RUN];
} Mixture;

INLINED void add_octave(const Rocks *rocks, int k, const Places *restrict places,
                        const SlopedRun *restrict noises, const Mixture *restrict mixture,
                        Grounds *restrict grounds) {
    const Octave *octave = &rocks->octaves.items[k];
    const float per_unit = 1 / rocks->unit;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float footprint = places->footprint[i], seen = octave_visibility(octave, footprint);
        const float rounding = 0.015F + 0.5F * saturate(octave->frequency * footprint);
        const Sloped noise = run_get(noises, i);
        const Sloped soil =
            sloped_add(sloped_scale(noise, 0.15F), sloped_scale(stone_of(noise, rounding), 0.4F));
        const Sloped bump = sloped_add(sloped_scale(soil, mixture->soil[i]),
                                       sloped_scale(crag_of(noise, rounding), mixture->crag[i]));
        const float height = rocks->heights[k] * seen;
        grounds->height[i] += bump.value * height;
        grounds->slope_x[i] += bump.dx * height * per_unit;
        grounds->slope_z[i] += bump.dz * height * per_unit;
        grounds->openness[i] *= 1 + 0.4F * seen * float_lesser(bump.value, 0);
    }
}

VECTORIZED void rocks_add(const Rocks *rocks, const Places *places, const float *hollows,
                          Grounds *grounds) {
    SlopedRun noises[LAND_MAX_OCTAVES];
    const int count = octaves_sample(&rocks->octaves, places, 0.25F, noises);
    Mixture mixture;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float dx = grounds->slope_x[i], dz = grounds->slope_z[i];
        const float crest = 2 * float_lesser(hollows[i], 0);
        const float steepness = sqrtf(dx * dx + dz * dz + crest * crest),
                    exposed = 1 - 0.8F * grounds->sediment[i];
        mixture.crag[i] = float_ease(0.2F, 1.2F, steepness) * exposed;
        // Scree is stony, but silt lies smooth.
        const float stoniness = float_greater(float_ease(0, 0.6F, steepness), 0.6F * exposed);
        mixture.soil[i] = (1 - mixture.crag[i]) * stoniness;
    }
    for (int k = 0; k < count; k++)
        add_octave(rocks, k, places, &noises[k], &mixture, grounds);
}
