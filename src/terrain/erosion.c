// The land is eroded on a coarse raster, and then on ever finer ones, each of which adds the land's
// own detail at that scale and cuts valleys a few of its cells wide. All but the last have the same
// sides at any resolution, so the main valleys stay where they are.
#include "terrain/erosion.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "terrain/basins.h"
#include "terrain/crags.h"
#include "terrain/hypsometry.h"
#include "terrain/wear.h"

// What is done at one scale, at strengths of 1.
typedef struct {
    int steps;
    float detail;        // the share that is kept of the land's own
    float crags, breach; // in cells
    Incision incision;
    float settling, crumbling, variety;
} Scale;

// For sides of 32, 64 and so on. The last is for all that are finer. Coarse scales cut narrowly,
// since all that they remove must be laid somewhere; fine ones sharpen the crests between the cuts.
static const Scale SCALES[] = {
    {128, 1.0F, 1.0F, 1, {0.18F, 1.4F, 3000, 0.18F, 1.5F}, 0.05F, 0.5F, 0.8F},
    {128, 1.0F, 1.0F, 2, {0.42F, 1.2F, 3000, 0.18F, 1.5F}, 0.05F, 0.6F, 0.8F},
    {128, 0.8F, 0.8F, 2, {0.45F, 0.7F, 2000, 0.17F, 1.2F}, 0.1F, 0.8F, 0.6F},
    {128, 0.6F, 0.7F, 2, {0.42F, 0.1F, 1000, 0.14F, 1.0F}, 0.2F, 0.8F, 0.5F},
    {128, 0.6F, 0.5F, 0, {0.45F, -0.4F, 300, 0.1F, 1.1F}, 0.4F, 0.4F, 0.4F},
    {64, 0.6F, 0.0F, 0, {0.5F, -0.3F, 100, 0.1F, 1.0F}, 0.4F, 0.2F, 0.25F},
};

// What is laid down on a coarser raster than SILT_SIDE hardens, and is carved again.
enum { COARSEST_SIDE = 32, SILT_SIDE = 512, SILT_SCALE = 4 };

// What every scale shares. Heights are the plot's own.
typedef struct {
    float hydraulic; // levels off below 3, where little but plains is left
    float thermal, talus, sea_level;
    float wetness; // the hydraulic strength, up to 1
    float stepped; // from 0 to 1: how far hard beds of rock hold up terraces
    Limits limits;
} Climate;

// One raster's part in the work. Its lengths are in its own cells.
typedef struct {
    const Climate *climate;
    int index;  // of its scale, which may be beyond the table
    float rise; // the length of a height of 1
    bool silts; // what is laid down stays loose
    Soil soil;
} Stage;

static const Scale *scale_of(const Stage *stage) {
    const int last = COUNT_OF(SCALES) - 1;
    return &SCALES[stage->index < last ? stage->index : last];
}

typedef struct {
    const Stage *stage;
    Raster land, smooth; // before erosion: as it is, and as the coarser scale had it
} Refinement;

static void refine_row(void *context, size_t z) {
    const Refinement *job = context;
    const Stage *stage = job->stage;
    const float *land = raster_row(job->land, (int)z), *smooth = raster_row(job->smooth, (int)z);
    float *height = raster_row(stage->soil.layers[SOIL_HEIGHT], (int)z);
    float *loose = raster_row(stage->soil.layers[SOIL_LOOSE], (int)z);
    float *water = raster_row(stage->soil.layers[SOIL_WATER], (int)z);
    const float wetness = stage->climate->wetness;
    const float kept = 1 - wetness * (1 - scale_of(stage)->detail);
    const float hardened = stage->index <= SILT_SCALE ? wetness : 0;
#pragma omp simd
    for (int x = 0; x < job->land.side; x++) {
        // Resampling overshoots.
        water[x] = float_greater(water[x], 0);
        loose[x] = float_greater(loose[x], 0);
        const float detail = kept * (land[x] - smooth[x]), cover = 0.3F * loose[x];
        height[x] += detail - float_greater(float_lesser(detail, cover), -cover);
        loose[x] *= 1 - hardened;
    }
}

// Moves the soil from the coarser land to the finer, and frees the coarser.
static void refine(Stage *stage, Raster coarse, Raster land) {
    const double ratio = (double)land.side / coarse.side;
    for (int layer = 0; layer < SOIL_LAYERS; layer++) {
        const Raster old = stage->soil.layers[layer];
        // The load has been laid down already.
        stage->soil.layers[layer] = layer == SOIL_LOAD ? raster_new(land.side, land.wraps)
                                                       : raster_resampled(old, land.side, ratio);
        free(old.values);
    }
    Refinement job = {stage, land, raster_resampled(coarse, land.side, ratio)};
    parallel_for(land.side, refine_row, &job);
    free(job.smooth.values);
    free(coarse.values);
}

static Wear carving_of(const Stage *stage) {
    const Climate *climate = stage->climate;
    const Scale *scale = scale_of(stage);
    Wear wear = {.steps = scale->steps,
                 .incision = scale->incision,
                 .deposition = {scale->settling},
                 .crumbling = scale->crumbling * climate->thermal,
                 .sliding = saturate(4 * climate->thermal),
                 .variety = scale->variety,
                 .seed = noise_seed(0, stage->index),
                 .talus = climate->talus,
                 .sea_level = climate->sea_level * stage->rise};
    // Only the larger streams get through hard beds, which makes canyons between level mesas.
    wear.incision.rate *= climate->hydraulic * (1 + 0.3F * climate->stepped);
    wear.incision.threshold += (stage->silts ? 0.5F : 1.5F) * climate->stepped;
    wear.incision.grade *= 1 - 0.85F * climate->stepped;
    if (stage->silts) {
        wear.deposition.fanning = 0.015F;
        wear.deposition.washing = 0.15F * climate->wetness;
        wear.shelter = 0.9F;
    }
    return wear;
}

// Streams stop cutting and drop their loads, and scree gathers under the cliffs.
static Wear settling_of(const Stage *stage) {
    const float side = (float)stage->soil.layers[SOIL_HEIGHT].side;
    Wear wear = carving_of(stage);
    wear.steps = wear.steps * 5 / 8;
    wear.incision.rate = 0;
    wear.crumbling =
        stage->climate->thermal * (stage->index > SILT_SCALE ? 0.3F : side / SILT_SIDE);
    return wear;
}

static void weather(Stage *stage, const Hypsometry *before, double sum) {
    const Climate *climate = stage->climate;
    const Raster *heights = &stage->soil.layers[SOIL_HEIGHT];
    const Wear carving = carving_of(stage), settling = settling_of(stage);
    const float deepest = scale_of(stage)->breach * climate->hydraulic;
    const float shift = scale_of(stage)->crags * climate->wetness * (1 - 0.4F * climate->stepped);
    if (shift > 0)
        crags_raise(*heights, (COARSEST_SIDE << stage->index) / 2, shift, before->limits.high);
    if (deepest > 0)
        basins_breach(*heights, carving.sea_level, deepest);
    soil_wear(&stage->soil, &carving);
    if (climate->stepped > 0 && stage->index <= SILT_SCALE)
        heights_match(*heights, before, climate->stepped);
    if (stage->silts)
        soil_wear(&stage->soil, &settling);
    heights_silt_up(*heights, before->limits, carving.sea_level, sum);
}

static int scale_index(int side) {
    int index = 0;
    while (2 * side >= (3 * COARSEST_SIDE) << index)
        index++;
    return index;
}

// Takes the land, whose heights are in cells. `rise` is the length there of a height of 1.
static Soil eroded(const Climate *climate, Raster land, float rise, bool is_finest) {
    const int index = scale_index(land.side);
    Stage stage = {climate, index, rise, is_finest || index >= SILT_SCALE, {{{0}}}};
    const Hypsometry before =
        hypsometry_of(land, (Limits){climate->limits.low * rise, climate->limits.high * rise});
    const double sum = raster_sum(land);
    if (index == 0) {
        for (int layer = 0; layer < SOIL_LAYERS; layer++)
            stage.soil.layers[layer] =
                layer == SOIL_HEIGHT ? land : raster_new(land.side, land.wraps);
    } else {
        const int side = COARSEST_SIDE << (index - 1);
        const float ratio = (float)side / (float)land.side;
        const Raster coarse = raster_resampled(land, side, ratio);
        stage.soil = eroded(climate, raster_resampled(coarse, side, 1), rise * ratio, false);
        refine(&stage, coarse, land);
        free(land.values);
    }
    weather(&stage, &before, sum);
    return stage.soil;
}

typedef struct {
    Soil soil;
    float rise;
    Limits limits;
} Outcome;

// Turns heights, water and loose rock into what a plot has, which owes nothing to its resolution.
VECTORIZED static void express_row(void *context, size_t z) {
    const Outcome *job = context;
    const int side = job->soil.layers[SOIL_HEIGHT].side;
    float *height = raster_row(job->soil.layers[SOIL_HEIGHT], (int)z);
    float *loose = raster_row(job->soil.layers[SOIL_LOOSE], (int)z);
    float *water = raster_row(job->soil.layers[SOIL_WATER], (int)z);
#pragma omp simd
    for (int x = 0; x < side; x++) {
        height[x] =
            float_lesser(float_greater(height[x] / job->rise, job->limits.low), job->limits.high);
        loose[x] /= loose[x] + 0.002F * (float)side;
        // Of the area that drains through each unit of width, as a share of the side.
        const float root = sqrtf((water[x] - 1) / (float)side);
        water[x] = root / (root + 0.5F);
    }
}

static Limits limits_of(Plot plot) {
    Limits limits = {plot.heights[0], plot.heights[0]};
    for (size_t i = 0; i < (size_t)plot.side * plot.side; i++)
        limits = (Limits){float_lesser(limits.low, plot.heights[i]),
                          float_greater(limits.high, plot.heights[i])};
    return limits;
}

void erosion_run(const Erosion *erosion, Plot plot, float *flow, float *sediment) {
    // Beyond these bounds, floats would overflow or vanish.
    const float rise =
        float_lesser(float_greater((float)plot.relief, 1e-6F), 1e6F) * (float)(plot.side - 1);
    const Raster land = raster_of_plot(plot, rise);
    Climate climate = {.hydraulic = (float)(3 * erosion->hydraulic / (2 + erosion->hydraulic)),
                       .thermal = (float)erosion->thermal,
                       .talus = (float)erosion->talus,
                       .sea_level = (float)erosion->sea_level,
                       .wetness = saturate((float)erosion->hydraulic),
                       .limits = limits_of(plot)};
    const Hypsometry hypsometry =
        hypsometry_of(land, (Limits){climate.limits.low * rise, climate.limits.high * rise});
    climate.stepped = climate.wetness * hypsometry_steps(&hypsometry, climate.sea_level * rise);

    Outcome outcome = {eroded(&climate, land, rise, true), rise, climate.limits};
    parallel_for(land.side, express_row, &outcome);
    raster_to_plot(outcome.soil.layers[SOIL_HEIGHT], plot, plot.heights);
    raster_to_plot(outcome.soil.layers[SOIL_WATER], plot, flow);
    raster_to_plot(outcome.soil.layers[SOIL_LOOSE], plot, sediment);
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        free(outcome.soil.layers[layer].values);
}
