// Each step is two passes, in which a cell reads its neighbours and writes only itself, as in
// Schott and others, "Terrain amplification using multi-scale erosion", SIGGRAPH 2024.
#include "terrain/wear.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "terrain/noise.h"

// A patch takes several steps while it is in the cache. Each pass spoils a cell of its margin.
enum { STEPS_AT_ONCE = 4, MARGIN = 2 * STEPS_AT_ONCE, CORE = 128, WIDTH = CORE + 2 * MARGIN };
// The extra cache line keeps the arrays from competing for the same sets.
enum { CELLS = WIDTH * WIDTH + 16 };

typedef struct {
    _Alignas(64) float layers[SOIL_LAYERS][CELLS];
    float spare_height[CELLS], softness[CELLS];
    // What leaves a cell for each unit of a lower neighbour's pull, or for the last, of its drop.
    float water_share[CELLS], load_share[CELLS], slide_share[CELLS];
    int left, top, columns, rows; // in the soil, with the margins
} Patch;

enum { SIDES = 4, NEIGHBORS = 8 };
static const int OFFSETS[NEIGHBORS] = {-1,         1,         -WIDTH,    WIDTH,
                                       -WIDTH - 1, WIDTH + 1, 1 - WIDTH, WIDTH - 1};

// Slopes that matter.
static const float NO_SLOPE = 1e-6F, STILL_SLOPE = 0.02F, FAN_SLOPE = 0.25F;
// Beyond these shares of the drops, a step would overshoot.
static const float MOST_SLID = 0.2F, MOST_CUT = 0.4F, MOST_LAID = 0.3F;

INLINED float slope_to(int neighbor, float drop) {
    return neighbor < SIDES ? drop : drop * 0.70710678F;
}

// Water divides among all lower neighbours (Freeman 1991), so that it favours no direction.
INLINED float pull_of(int neighbor, float drop) {
    return slope_to(neighbor, drop) * slope_to(neighbor, drop);
}

INLINED void send_water(Patch *patch, int i, const float drops[NEIGHBORS]) {
    float pull = NO_SLOPE * NO_SLOPE;
#pragma GCC unroll 8
    for (int n = 0; n < NEIGHBORS; n++)
        pull += pull_of(n, drops[n]);
    const float share = 1 / pull, trapped = NO_SLOPE * NO_SLOPE * share;
    patch->water_share[i] = patch->layers[SOIL_WATER][i] * share;
    patch->load_share[i] = patch->layers[SOIL_LOAD][i] * share;
    patch->layers[SOIL_WATER][i] *= 0.9F * trapped; // a pond dries
    patch->layers[SOIL_LOAD][i] *= trapped;
}

// After Musgrave, Kolb and Mace 1989, but by the gradient's length, which makes heaps round.
INLINED void send_rock(Patch *patch, int i, const float drops[NEIGHBORS], const Wear *wear) {
    const float along_x = float_greater(drops[0], drops[1]),
                along_z = float_greater(drops[2], drops[3]);
    const float slope = sqrtf(along_x * along_x + along_z * along_z) + NO_SLOPE;
    const float fall = (drops[0] + drops[1]) + (drops[2] + drops[3]) + NO_SLOPE;
    const float excess = float_greater(slope - wear->talus, 0);
    const float loose =
        patch->layers[SOIL_LOOSE][i] + wear->crumbling * excess * patch->softness[i];
    const float wetness = float_lesser(0.05F * patch->layers[SOIL_WATER][i], 1);
    const float washed = wear->deposition.washing * wetness * float_lesser(fall, FAN_SLOPE);
    const float sliding = MOST_SLID * wear->sliding * fall * excess / slope + washed;
    const float slid = float_lesser(float_lesser(loose, sliding), MOST_SLID * fall);
    patch->slide_share[i] = slid / fall;
    patch->layers[SOIL_LOOSE][i] = loose - slid;
}

INLINED void send(Patch *patch, int i, const float *height, const Wear *wear) {
    float drops[NEIGHBORS];
#pragma GCC unroll 8
    for (int n = 0; n < NEIGHBORS; n++)
        drops[n] = float_greater(height[i] - height[i + OFFSETS[n]], 0);
    send_rock(patch, i, drops, wear);
    send_water(patch, i, drops);
}

// What a cell has from its neighbours.
typedef struct {
    float water, load, rock;
    float slope, bank; // the steepest way down, and the highest way up
    float fall;        // the sum of the drops at its sides
} Intake;

INLINED Intake intake_of(const Patch *patch, int i, const float *height) {
    Intake intake = {.water = patch->layers[SOIL_WATER][i] + 1,
                     .load = patch->layers[SOIL_LOAD][i]};
#pragma GCC unroll 8
    for (int n = 0; n < NEIGHBORS; n++) {
        const int from = i + OFFSETS[n];
        const float rise = height[from] - height[i], drop = float_greater(rise, 0);
        intake.water += pull_of(n, drop) * patch->water_share[from];
        intake.load += pull_of(n, drop) * patch->load_share[from];
        intake.slope = float_greater(intake.slope, -slope_to(n, rise));
        intake.bank = float_greater(intake.bank, rise);
        if (n < SIDES) {
            intake.rock += drop * patch->slide_share[from];
            intake.fall += drop - rise;
        }
    }
    return intake;
}

INLINED float incision_of(const Incision *law, Intake intake) {
    const float root = sqrtf(intake.water * law->most_water / (intake.water + law->most_water));
    return law->rate * float_greater(root - law->threshold, 0) *
           float_lesser(intake.slope - law->grade, law->steepest);
}

INLINED float deposition_of(const Deposition *law, Intake intake) {
    const float calm = float_greater(1 - intake.slope * (1 / FAN_SLOPE), 0);
    return intake.load * float_lesser(law->settling / intake.water + law->fanning * calm, 1);
}

// Returns what the height gains.
INLINED float receive(Patch *patch, int i, const float *height, const Wear *wear) {
    const Intake intake = intake_of(patch, i, height);
    const float loose = patch->layers[SOIL_LOOSE][i], above_sea = height[i] - wear->sea_level;
    // Water sinks into scree that is at rest, and leaves it smooth.
    const float cover =
        float_lesser(2 * loose, 1) * saturate(4 * (1.3F * wear->talus - intake.slope));
    const float wanted =
        incision_of(&wear->incision, intake) * patch->softness[i] * (1 - wear->shelter * cover);
    const float cut =
        float_greater(float_lesser(wanted, MOST_CUT * float_lesser(intake.slope, above_sea)), 0);
    const float laid =
        float_lesser(deposition_of(&wear->deposition, intake), MOST_LAID * intake.bank);
    // Still water's load would build a delta that buried the coast. It is spread more widely,
    // later.
    const float kept = float_lesser(above_sea, intake.slope - STILL_SLOPE) < 0 ? 0.6F : 1;
    const float load = (intake.load - laid + cut) * kept;
    patch->layers[SOIL_LOAD][i] = load > 1e-12F ? load : 0; // subnormal numbers are slow
    patch->layers[SOIL_WATER][i] = intake.water;
    patch->layers[SOIL_LOOSE][i] = float_greater(loose + intake.rock + (laid - cut), 0);
    return (intake.rock - intake.fall * patch->slide_share[i]) + (laid - cut);
}

INLINED void read_patch(Patch *patch, const Soil *soil, const Wear *wear) {
    const Raster shape = soil->layers[SOIL_HEIGHT];
    const bool is_inside = patch->left >= 0 && patch->left + WIDTH <= shape.side;
    int columns[WIDTH];
    for (int x = 0; x < WIDTH; x++)
        columns[x] = raster_fold(shape, patch->left + x);
    for (int z = 0; z < patch->rows; z++) {
        const int row = raster_fold(shape, patch->top + z);
        for (int layer = 0; layer < SOIL_LAYERS; layer++) {
            const float *from = raster_row(soil->layers[layer], row);
            float *to = patch->layers[layer] + z * WIDTH;
            if (is_inside)
                memcpy(to, from + patch->left, sizeof(float[WIDTH]));
            else
                for (int x = 0; x < WIDTH; x++)
                    to[x] = from[columns[x]];
        }
#pragma omp simd
        for (int x = 0; x < WIDTH; x++)
            patch->softness[z * WIDTH + x] =
                1 + wear->variety * noise_signed(noise_bits(wear->seed, columns[x], row));
    }
}

INLINED void write_patch(const Patch *patch, const Soil *soil) {
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        for (int z = MARGIN; z < patch->rows - MARGIN; z++)
            memcpy(raster_row(soil->layers[layer], patch->top + z) + patch->left + MARGIN,
                   patch->layers[layer] + z * WIDTH + MARGIN,
                   (patch->columns - 2 * MARGIN) * sizeof(float));
}

typedef struct {
    Soil from, to;
    Wear wear;   // with rates for one step
    int patches; // along a side
} Round;

VECTORIZED static void wear_patch(void *context, size_t index) {
    const Round *round = context;
    const Wear wear = round->wear;
    const int side = round->from.layers[SOIL_HEIGHT].side, patches = round->patches;
    const int column = (int)index % patches, row = (int)index / patches;
    Patch patch;
    patch.left = column * side / patches - MARGIN;
    patch.top = row * side / patches - MARGIN;
    patch.columns = (column + 1) * side / patches + MARGIN - patch.left;
    patch.rows = (row + 1) * side / patches + MARGIN - patch.top;
    read_patch(&patch, &round->from, &wear);

    // The rows are taken as one long run: where they meet is in the margin.
    int first = 0, end = patch.rows * WIDTH;
    for (int step = 0; step < STEPS_AT_ONCE; step++) {
        const float *height = step % 2 ? patch.spare_height : patch.layers[SOIL_HEIGHT];
        float *next = step % 2 ? patch.layers[SOIL_HEIGHT] : patch.spare_height;
        first += WIDTH + 1, end -= WIDTH + 1;
#pragma omp simd
        for (int i = first; i < end; i++)
            send(&patch, i, height, &wear);
        first += WIDTH + 1, end -= WIDTH + 1;
#pragma omp simd
        for (int i = first; i < end; i++)
            next[i] = height[i] + receive(&patch, i, height, &wear);
    }
    write_patch(&patch, &round->to);
}

// Streams run off the edges, where they would otherwise meet their mirror images and turn aside.
static void spill(Raster raster) {
    const int last = raster.side - 1;
    for (int i = 0; i <= last; i++) {
        raster_row(raster, 0)[i] = raster_row(raster, last)[i] = 0;
        raster_row(raster, i)[0] = raster_row(raster, i)[last] = 0;
    }
}

void soil_wear(Soil *soil, const Wear *wear) {
    const Raster shape = soil->layers[SOIL_HEIGHT];
    Round round = {.from = *soil, .wear = *wear, .patches = (shape.side + CORE - 1) / CORE};
    round.wear.incision.rate /= (float)wear->steps;
    round.wear.crumbling /= (float)wear->steps;
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        round.to.layers[layer] = raster_new(shape.side, shape.wraps);
    for (int step = 0; step < wear->steps; step += STEPS_AT_ONCE) {
        if (!shape.wraps) {
            spill(soil->layers[SOIL_WATER]);
            spill(soil->layers[SOIL_LOAD]);
        }
        parallel_for((size_t)round.patches * round.patches, wear_patch, &round);
        *soil = round.to;
        round.to = round.from;
        round.from = *soil;
    }
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        free(round.to.layers[layer].values);
}
