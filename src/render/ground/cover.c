// What bare land looks like: rock where it is steep, grass where it is low and gentle, sand at the
// shore and in river beds, and snow on the heights.
#include "render/ground/swath.h"
#include "terrain/noise.h"

// Mottles have so many sizes, each a quarter of the one before.
enum { MOTTLE_OCTAVES = 9, STRATA_OCTAVES = 4 };

// How far below its line snow may reach, in gullies, as a share of the land's height.
static const float LOWEST_SNOW = 0.25F;

// Each has a mean of 0, and is mostly within 1.
typedef struct {
    float patches[GROUND_RUN]; // mainly broad
    float grain[GROUND_RUN];   // alike at every size
    float strata[GROUND_RUN];  // in level bands
    float ledges[GROUND_RUN];  // how much steeper the bands make a cliff
} Mottles;

// Each octave slants through the ground its own way, so that cliffs are not streaked from top to
// foot.
VECTORIZED static void add_mottle(Mottles *mottles, const Swath *swath, int octave, double width) {
    const Places *places = &swath->places;
    const uint32_t seed = noise_seed(1, (uint32_t)octave);
    const double cosine = cos(2 * octave + 0.5) / width, sine = sin(2 * octave + 0.5) / width;
    const double SLANT = 0.8, rise = SLANT / width;
    const float along_x = (float)(cosine * width), along_z = (float)(sine * width);
    const float weight = 1.5F / (1 + 0.45F * (float)octave), bump = (float)width;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const Sloped noise =
            noise_sloped(seed, cosine * places->x[i] + sine * places->z[i] + rise * swath->level[i],
                         cosine * places->z[i] - sine * places->x[i]);
        const float shown = swath_resolved(bump, places->footprint[i]);
        mottles->patches[i] += shown * weight * noise.value;
        // Where the ground runs with the slant, the noise is drawn out into hairs.
        const float climb =
            along_x * swath->grounds.slope_x[i] + along_z * swath->grounds.slope_z[i];
        const float pace = 1 + (float)SLANT * climb;
        mottles->grain[i] +=
            shown * float_lesser(0.3F * pace * pace / (1 + climb * climb), 0.35F) * noise.dx;
    }
}

VECTORIZED static void add_strata(Mottles *mottles, const Swath *swath, int octave, double width) {
    const Places *places = &swath->places;
    const uint32_t seed = noise_seed(2, (uint32_t)octave);
    const double per_height = 1 / width, along = 0.2 / width;
    const float bump = (float)width;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const Sloped noise = noise_sloped(seed, per_height * swath->level[i] + along * places->x[i],
                                          along * (places->x[i] + 2 * places->z[i]));
        const float shown = swath_resolved(bump, places->footprint[i]);
        mottles->strata[i] += shown * noise.value;
        mottles->ledges[i] += shown * (noise.value < 0 ? -0.5F : 0.5F) * noise.dx;
    }
}

// Snow smooths what it lies on, and so follows the land as it would be without its smaller bumps.
static void find_drifts(const Swath *swath, const Terrain *terrain, Grounds *drifts) {
    const double top = terrain->land->size.y;
    Places places = swath->places;
    float highest = -INFINITY;
    for (size_t i = 0; i < places.count; i++) {
        places.footprint[i] = float_greater(1.5F * places.footprint[i], (float)(top / 250));
        highest = float_greater(highest, swath->grounds.height[i]);
    }
    if (highest > terrain->cover.snow_line - LOWEST_SNOW * top)
        land_grounds(terrain->land, &places, drifts);
    else
        *drifts = swath->grounds;
}

// The numbers that the loop needs, as floats.
typedef struct {
    Float3 rock, grass, sand, snow;
    float per_top; // of the land's height
    float exaggeration;
    float grass_line, snow_line, shore;
} Palette;

VECTORIZED static void mix_colors(Swath *swath, const Mottles *mottles, const Grounds *drifts,
                                  Palette palette) {
    Grounds *grounds = &swath->grounds;
    const Float3 lush = float3_mul(palette.grass, (Float3){0.4F, 0.55F, 0.55F}),
                 dry = float3_mul(palette.grass, (Float3){2.0F, 1.25F, 1.7F});
#pragma omp simd
    for (size_t i = 0; i < swath->places.count; i++) {
        const float patches = mottles->patches[i], grain = mottles->grain[i];
        const float flow = grounds->flow[i], sediment = grounds->sediment[i];
        const float even_x = grounds->slope_x[i], even_z = grounds->slope_z[i];
        const float even = palette.exaggeration * sqrtf(even_x * even_x + even_z * even_z);
        // Heights alone give a cliff no ledges or buttresses, so those are only in its shading.
        const float cliff = float_clamp(even - 0.8F, 0, 1);
        const float steeper = float_greater(
                        1 + (0.4F + 0.35F * patches) * cliff * mottles->ledges[i], 0.2F),
                    aside = 0.5F * cliff * grain, slope = steeper * even;
        const float height = grounds->height[i];
        const float over_grass = (height - palette.grass_line) * palette.per_top,
                    over_snow = (height - palette.snow_line) * palette.per_top,
                    over_shore = (height - palette.shore) * palette.per_top;

        const float bedrock = 1 - sediment;
        Float3 color = float3_scale(palette.rock, 1 + 0.35F * sediment + 0.3F * grain +
                                                      0.25F * bedrock * mottles->strata[i]);
        color = float3_mul(color, (Float3){1 + 0.12F * patches, 1, 1 - 0.14F * patches});

        const float beach =
            float_ease(0.002F, -0.002F, over_shore - 0.007F - 0.005F * patches + 0.004F * slope);
        const float dryness = 0.55F * patches + 1.6F * over_grass + 0.3F * slope - 0.6F * flow;
        const Float3 grass =
            float3_lerp(float3_lerp(lush, palette.grass, float_clamp(1.9F + 2 * dryness, 0, 1)),
                        dry, float_clamp(0.3F + dryness, 0, 1));
        const float rooting = 1.0F - slope + 0.3F * patches + 0.3F * flow + 0.15F * sediment -
                              3.5F * float_greater(over_grass + 0.1F, 0);
        color = float3_lerp(color, float3_scale(grass, 1 + 0.35F * grain),
                            (1 - beach * beach) * float_ease(-0.2F, 0.2F, rooting));

        const float bed = 0.6F * float_ease(0.8F, 0.95F, flow + 0.06F * grain);
        const float sand = float_greater(beach, bed) * float_ease(3.5F, 0.8F, even);
        color = float3_lerp(color, float3_scale(palette.sand, 1 + 0.1F * grain), sand);

        const float bank =
            float_lerp(palette.exaggeration * sqrtf(drifts->slope_x[i] * drifts->slope_x[i] +
                                                    drifts->slope_z[i] * drifts->slope_z[i]),
                       slope, 0.5F);
        const float lying =
            float_lesser(5 * (over_snow + 0.06F * patches + 0.2F * flow) + 0.7F * (0.6F - bank),
                         1.15F + 1.2F * over_snow + 0.5F * flow - bank + 0.2F * patches);
        const float snow =
            float_ease(-0.06F, 0.1F, float_lesser(lying, 5 * (over_snow + LOWEST_SNOW) - 0.06F));
        float3s_set(&swath->color, i, float3_lerp(color, palette.snow, snow));
        grounds->openness[i] = float_lerp(grounds->openness[i], 1, 0.6F * beach * sand);
        const float rough = steeper * (1 - 0.7F * sand); // sand settles between the stones
        grounds->slope_x[i] =
            float_lerp(rough * (even_x - aside * even_z), drifts->slope_x[i], 0.85F * snow);
        grounds->slope_z[i] =
            float_lerp(rough * (even_z + aside * even_x), drifts->slope_z[i], 0.85F * snow);
    }
}

void swath_cover(Swath *swath, const Terrain *terrain, float exaggeration) {
    const double top = terrain->land->size.y;
    const float footprint = places_finest_footprint(&swath->places);
    Mottles mottles = {0};
    double width = top / 3;
    for (int i = 0; i < MOTTLE_OCTAVES && swath_resolved((float)width, footprint) > 0; i++) {
        add_mottle(&mottles, swath, i, width);
        width /= 4;
    }
    width = top / 30;
    for (int i = 0; i < STRATA_OCTAVES && swath_resolved((float)width, footprint) > 0; i++) {
        add_strata(&mottles, swath, i, width);
        width /= 4;
    }
    const Cover *cover = &terrain->cover;
    Grounds drifts;
    find_drifts(swath, terrain, &drifts);
    mix_colors(swath, &mottles, &drifts,
               (Palette){float3_from(cover->rock), float3_from(cover->grass),
                         float3_from(cover->sand), float3_from(cover->snow), (float)(1 / top),
                         exaggeration, (float)cover->grass_line, (float)cover->snow_line,
                         (float)greater(terrain->water.level, -1e30)});
}
