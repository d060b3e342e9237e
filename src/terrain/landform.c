#include "terrain/landform.h"

#include "base/parallel.h"
#include "terrain/amplify.h"
#include "terrain/shaping.h"
#include "terrain/subdivision.h"

// Heights are scaled by a survey that is the same at every resolution, so that a higher one leaves
// the mountains as they were.
enum { SURVEY_CELLS = 128, BAND_ROWS = 16 };

// What a survey missed is squeezed to within this of 0 and 1.
#define OVERSHOOT 0.2F

typedef struct {
    Layer layer;
    Shaper shaper;
    Scaling scaling; // of the fractal
    union {
        Fractal fractal;
        Amplifier amplifier;
        const Grid *grid;
    };
} Stratum;

struct Landform {
    Tile tile;
    double unit; // in the land's own space
    bool is_direct;
    Shaper shaper;
    size_t count;
    Stratum *strata;
};

// Sampling.

VECTORIZED static void scale_elevations(Scaling scaling, const Places *restrict places,
                                        Elevations *restrict elevations) {
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const Sloped height =
            sloped_linear(run_get(&elevations->height, i), scaling.gain, scaling.offset);
        const float inside = saturate(height.value), excess = height.value - inside;
        const float squeeze = OVERSHOOT / (OVERSHOOT + fabsf(excess));
        run_set(&elevations->height, i,
                sloped_chain(height, inside + excess * squeeze, squeeze * squeeze));
        elevations->hollow[i] *= scaling.gain;
    }
}

static void sample_generator(const void *context, const Places *places, Elevations *elevations) {
    const Stratum *stratum = context;
    if (generator_is_noise(stratum->layer.generator.kind)) {
        fractal_sample(&stratum->fractal, places, elevations);
        scale_elevations(stratum->scaling, places, elevations);
    } else if (stratum->layer.generator.kind == GENERATOR_AMPLIFY) {
        amplifier_sample(&stratum->amplifier, places, elevations);
    } else {
        grid_sample(stratum->grid, places, &elevations->height);
        memset(elevations->hollow, 0, sizeof elevations->hollow);
    }
}

static double pattern_at(const Landform *landform, const Pattern *pattern, double x, double z) {
    const Vec3 point = {x * landform->unit, 0, z * landform->unit};
    return clamp(pattern_value(pattern, pattern_warp(pattern, point), NULL), 0, 1);
}

// Towards each edge of a tile that wraps, the pattern fades into what it is beyond the other.
static double wrapped_pattern_at(const Landform *landform, const Pattern *pattern, double x,
                                 double z) {
    const double width = landform->tile.width, depth = landform->tile.depth;
    x -= width * floor(x / width + 0.5);
    z -= depth * floor(z / depth + 0.5);
    const double across = float_ease(0.375F, 0.625F, (float)(fabs(x) / width)),
                 along = float_ease(0.375F, 0.625F, (float)(fabs(z) / depth));
    double sum = 0;
    for (int image = 0; image < 4; image++) {
        const double share = (image & 1 ? across : 1 - across) * (image & 2 ? along : 1 - along);
        if (share > 0)
            sum += share * pattern_at(landform, pattern, image & 1 ? x - copysign(width, x) : x,
                                      image & 2 ? z - copysign(depth, z) : z);
    }
    return sum;
}

// A pattern has no slopes of its own, so direct land looks it up three times.
static Sloped layer_share(const Landform *landform, const Layer *layer, double x, double z,
                          float footprint) {
    const Pattern *pattern = layer->pattern;
    if (!pattern)
        return (Sloped){(float)layer->weight, 0, 0};
    const double here =
        (landform->tile.wraps ? wrapped_pattern_at : pattern_at)(landform, pattern, x, z);
    Sloped share = {(float)here, 0, 0};
    if (landform->is_direct) {
        const double step = greater(footprint, 0x1p-16);
        share.dx = (float)((pattern_at(landform, pattern, x + step, z) - here) / step);
        share.dz = (float)((pattern_at(landform, pattern, x, z + step) - here) / step);
    }
    return sloped_scale(share, (float)layer->weight);
}

static void sample_layers(const void *context, const Places *places, Elevations *elevations) {
    const Landform *landform = context;
    sample_generator(landform->strata, places, elevations);
    for (size_t k = 1; k < landform->count; k++) {
        const Stratum *stratum = &landform->strata[k];
        Elevations above;
        shaper_sample(&stratum->shaper, sample_generator, stratum, places, &above);
        for (size_t i = 0; i < places->count; i++) {
            const Sloped share = layer_share(landform, &stratum->layer, places->x[i], places->z[i],
                                             places->footprint[i]);
            run_set(&elevations->height, i,
                    sloped_lerp(run_get(&elevations->height, i), run_get(&above.height, i), share));
            elevations->hollow[i] += (above.hollow[i] - elevations->hollow[i]) * share.value;
        }
    }
}

void landform_sample(const Landform *landform, const Places *places, Elevations *elevations) {
    shaper_sample(&landform->shaper, sample_layers, landform, places, elevations);
}

Range landform_span(const Landform *landform) {
    const Range first = {-OVERSHOOT, 1 + OVERSHOOT};
    Range span = first;
    for (size_t k = 1; k < landform->count; k++) {
        const Range own = shaper_span(&landform->strata[k].shaper, first);
        span = (Range){lesser(span.low, own.low), greater(span.high, own.high)};
    }
    return shaper_span(&landform->shaper, span);
}

// Filling grids.

typedef struct {
    ElevationSource *source;
    const void *context;
    float footprint;
    Grid *grid;
} Filling;

VECTORIZED static void fill_band(void *context, size_t band) {
    const Filling *filling = context;
    const Tile tile = filling->grid->tile;
    const size_t side = grid_side(filling->grid, 0), drawn = tile.wraps ? side - 1 : side;
    const double spacing = 1.0 / tile.cells;
    Places places;
    Elevations elevations;
    for (size_t z = band * BAND_ROWS; z < side && z < (band + 1) * BAND_ROWS; z++) {
        float *row = filling->grid->levels[0] + z * side;
        for (size_t first = 0; first < drawn; first += GROUND_RUN) {
            const size_t count = drawn - first < GROUND_RUN ? drawn - first : GROUND_RUN;
            const double along = ((double)(z % drawn) * spacing - 0.5) * tile.depth;
            places.count = run_padded(count);
#pragma omp simd
            for (size_t i = 0; i < places.count; i++) {
                places.x[i] = ((int32_t)(first + i) * spacing - 0.5) * tile.width;
                places.z[i] = along;
                places.footprint[i] = filling->footprint;
            }
            filling->source(filling->context, &places, &elevations);
            memcpy(row + first, elevations.height.value, count * sizeof *row);
        }
        row[side - 1] = row[(side - 1) % drawn];
    }
}

static const Grid *fill_grid(ElevationSource *source, const void *context, float footprint,
                             Tile tile, Arena *arena) {
    Filling filling = {source, context, footprint, grid_new(arena, tile)};
    parallel_for((size_t)tile.cells / BAND_ROWS + 1, fill_band, &filling);
    grid_finish(filling.grid);
    return filling.grid;
}

static void sample_whole(const void *landform, const Places *places, Elevations *elevations) {
    landform_sample(landform, places, elevations);
}

const Grid *landform_to_grid(const Landform *landform, Arena *arena) {
    return fill_grid(sample_whole, landform, 0, landform->tile, arena);
}

// Planning.

static Range survey(ElevationSource *source, const void *context, float footprint, Tile tile) {
    Arena scratch = {0};
    tile.cells = SURVEY_CELLS;
    const Range span = fill_grid(source, context, footprint, tile, &scratch)->span;
    arena_free(&scratch);
    return span;
}

static Scaling scaling_to_fill(Range span) {
    const double gain = span.high > span.low ? 1 / (span.high - span.low) : 0;
    return (Scaling){(float)gain, (float)(-span.low * gain)};
}

static void sample_fractal(const void *fractal, const Places *places, Elevations *elevations) {
    fractal_sample(fractal, places, elevations);
}

// The survey covers all of a small land, and a fair sample of a wide or an endless one.
static Scaling survey_fractal(const Generator *generator, Tile tile, bool is_direct) {
    Fractal fractal;
    tile.cells = LAND_MAX_RESOLUTION - 1;
    fractal_plan(&fractal, generator, &tile);
    if (is_direct)
        tile.width = tile.depth = 6 / generator->frequency;
    const double footprint =
        lesser(1 / generator->frequency, greater(tile.width, tile.depth)) / 256;
    return scaling_to_fill(survey(sample_fractal, &fractal, (float)footprint, tile));
}

static const Grid *subdivide(const Generator *generator, Scaling scaling, Tile tile, Arena *arena) {
    Grid *grid = grid_new(arena, tile);
    (generator->kind == GENERATOR_DIAMOND_SQUARE ? diamond_square : square_square)(generator,
                                                                                   scaling, grid);
    grid_finish(grid);
    return grid;
}

const Grid *landform_subdivide(const Generator *generator, Tile tile, Arena *arena) {
    Scaling scaling = {0.6F * (float)generator->roughness, 0};
    if (!generator->has_corners) {
        Arena scratch = {0};
        const Tile coarse = {tile.width, tile.depth, 2 * SURVEY_CELLS, tile.wraps};
        scaling = scaling_to_fill(subdivide(generator, (Scaling){1, 0}, coarse, &scratch)->span);
        arena_free(&scratch);
    }
    return subdivide(generator, scaling, tile, arena);
}

static void plan_stratum(Stratum *stratum, const Landform *landform, const Grid *grid,
                         Arena *arena) {
    const Layer *layer = &stratum->layer;
    shaper_plan(&stratum->shaper, &layer->shaping, &layer->generator, &landform->tile);
    if (generator_is_noise(layer->generator.kind)) {
        fractal_plan(&stratum->fractal, &layer->generator, &landform->tile);
        stratum->scaling = survey_fractal(&layer->generator, landform->tile, landform->is_direct);
    } else if (layer->generator.kind == GENERATOR_AMPLIFY) {
        amplifier_plan(&stratum->amplifier, layer, &landform->tile, arena);
    } else {
        stratum->grid = grid;
    }
}

// Its highest point need not have been in the middle. Heights that the scene gave are not raised.
static float island_gain(const Landform *landform) {
    const Generator *first = &landform->strata->layer.generator;
    if (first->has_corners || first->kind == GENERATOR_AMPLIFY)
        return 1;
    Landform uncut = *landform;
    uncut.shaper.shaping.terraces = 0;
    const Range span = survey(sample_whole, &uncut, 1.0F / SURVEY_CELLS, landform->tile);
    return (float)(1 / clamp(span.high, 0.25, 1));
}

const Landform *landform_new(const LandRecipe *recipe, Tile tile, const Grid *const *grids,
                             Arena *arena) {
    Landform *landform = ARENA_NEW(arena, Landform, 1);
    *landform = (Landform){.tile = tile,
                           .unit = greater(recipe->size.x, recipe->size.z),
                           .is_direct = recipe_is_direct(recipe),
                           .count = recipe->layer_count,
                           .strata = ARENA_NEW(arena, Stratum, recipe->layer_count)};
    for (size_t k = 0; k < landform->count; k++) {
        landform->strata[k].layer = recipe->layers[k];
        plan_stratum(&landform->strata[k], landform, grids[k], arena);
    }
    shaper_plan(&landform->shaper, &recipe->shaping, &recipe->layers->generator, &tile);
    if (recipe->shaping.island > 0)
        landform->shaper.gain = island_gain(landform);
    return landform;
}
