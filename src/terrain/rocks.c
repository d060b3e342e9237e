#include "terrain/rocks.h"

// The finest bumps are this share of the land's side, or this many units if that is less.
#define FINEST_SHARE 0x1p-17
#define FINEST_WIDTH 0.03

// The frequency at which the scene's `octaves` end.
static double last_frequency(const Layer *layer) {
    const Generator *generator = &layer->generator;
    if (!generator->octaves)
        return INFINITY;
    double frequency = generator_is_noise(generator->kind) ? generator->frequency : 2;
    if (layer->map)
        frequency = greater(layer->map->columns, layer->map->rows) - 1;
    for (int i = 1; i < generator->octaves; i++)
        frequency *= generator->lacunarity;
    return frequency;
}

void rocks_plan(Rocks *rocks, const LandRecipe *recipe, Tile tile) {
    const double unit = greater(recipe->size.x, recipe->size.z);
    double last = 0, roughness = 0;
    for (size_t i = 0; i < recipe->layer_count; i++) {
        last = greater(last, last_frequency(&recipe->layers[i]));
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

VECTORIZED void rocks_add(const Rocks *restrict rocks, const Places *restrict places,
                          Grounds *restrict grounds) {
    float bareness[GROUND_RUN];
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float dx = grounds->slope_x[i], dz = grounds->slope_z[i];
        bareness[i] = smooth_ramp(dx * dx + dz * dz, 0, 1) * (1 - 0.85F * grounds->sediment[i]);
    }
    const float finest = run_finest_footprint(places), per_unit = 1 / rocks->unit;
    for (int k = 0; k < rocks->octaves.count; k++) {
        const Octave *octave = &rocks->octaves.items[k];
        if (octave_visibility(octave, finest) == 0)
            break;
        SlopedRun noise;
        octave_sample(octave, places, &noise);
#pragma omp simd
        for (size_t i = 0; i < places->count; i++) {
            const float footprint = places->footprint[i],
                        seen = octave_visibility(octave, footprint);
            const Sloped soil = run_get(&noise, i);
            const Sloped fold =
                sloped_fold(soil, 0.02F + 0.5F * saturate(octave->frequency * footprint));
            const Sloped bump =
                sloped_mix(sloped_scale(soil, 0.2F), sloped_linear(fold, -1, 0.22F), bareness[i]);
            const float height = rocks->heights[k] * seen;
            grounds->height[i] += bump.value * height;
            grounds->slope_x[i] += bump.dx * height * per_unit;
            grounds->slope_z[i] += bump.dz * height * per_unit;
            grounds->openness[i] *= 1 + 0.3F * seen * float_min(bump.value, 0);
        }
    }
}
