#include "terrain/shaping.h"

// How far below 0 the land around an island lies, so that even a low sea hides where it ends.
#define SEA_BED 0.05F

void shaper_plan(Shaper *shaper, const Shaping *shaping, const Generator *generator,
                 const Tile *tile) {
    *shaper = (Shaper){.shaping = *shaping, .tile = *tile, .gain = 1};
    for (uint32_t axis = 0; axis < 2; axis++)
        octaves_plan(&shaper->drifts[axis], tile, noise_seed(~generator->seed, axis),
                     0.7 * generator->frequency, INFINITY, 2.5, 2);
    octaves_plan(&shaper->bays, tile, noise_seed(~generator->seed, 2), 4, INFINITY, 2.2, 4);
}

// Each octave has `roughness` times the height of the one before.
INLINED void sum_noises(const OctaveSeries *octaves, const Places *places, float roughness,
                        float gain, SlopedRun *sum) {
    SlopedRun noises[LAND_MAX_OCTAVES];
    if (octaves_sample(octaves, places, roughness, noises) == 0)
        noises[0] = (SlopedRun){0};
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(sum, i,
                sloped_scale(run_get(noises, i),
                             gain * octave_visibility(octaves->items, places->footprint[i])));
}

VECTORIZED static void sample_warped(const Shaper *shaper, ElevationSource *source,
                                     const void *context, const Places *places,
                                     Elevations *elevations) {
    const float reach =
        (float)shaper->shaping.warp / float_greater(shaper->drifts->items->frequency, 1);
    SlopedRun across, along;
    sum_noises(&shaper->drifts[0], places, 0.3F, reach, &across);
    sum_noises(&shaper->drifts[1], places, 0.3F, reach, &along);
    Places moved;
    moved.count = places->count;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        moved.x[i] = places->x[i] + across.value[i];
        moved.z[i] = places->z[i] + along.value[i];
        moved.footprint[i] = places->footprint[i];
    }
    source(context, &moved, elevations);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float dx = elevations->height.dx[i], dz = elevations->height.dz[i];
        elevations->height.dx[i] = dx + dx * across.dx[i] + dz * along.dx[i];
        elevations->height.dz[i] = dz + dx * across.dz[i] + dz * along.dz[i];
    }
}

// The mask is an ellipse that touches the tile's sides, with bays bitten out of it. It scales
// heights, so the coast follows the land's own valleys too; and it lifts them, to keep the middle
// dry.
VECTORIZED static void sink_edges(const Shaper *restrict shaper, const Places *restrict places,
                                  Elevations *restrict elevations) {
    const float per_x = 2 / (float)shaper->tile.width, per_z = 2 / (float)shaper->tile.depth;
    const float amount = (float)shaper->shaping.island, gain = shaper->gain;
    SlopedRun bays;
    sum_noises(&shaper->bays, places, 0.45F, 1, &bays);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float x = (float)places->x[i] * per_x, z = (float)places->z[i] * per_z;
        const Sloped out = {x * x + z * z, 2 * x * per_x, 2 * z * per_z};
        const Sloped bay = sloped_linear(sloped_ramp(run_get(&bays, i), -0.5F, 0.9F), 1.5F, 1);
        const Sloped mask = sloped_ramp(sloped_mul(out, bay), 1, -0.15F);
        const Sloped height = run_get(&elevations->height, i);
        const Sloped island = sloped_mul(sloped_linear(height, 0.9F, 0.1F), mask);
        const Sloped sunk = sloped_linear(mask, SEA_BED * amount, -SEA_BED * amount);
        run_set(&elevations->height, i,
                sloped_add(sloped_scale(sloped_mix(height, island, amount), gain), sunk));
        elevations->hollow[i] *= gain * (1 + amount * (mask.value - 1));
    }
}

// A riser is `1 + steepening` times as steep as the land was, and a tread as many times less.
VECTORIZED static void cut_terraces(const Shaper *restrict shaper, const Places *restrict places,
                                    Elevations *restrict elevations) {
    const float steps = (float)shaper->shaping.terraces, spacing = 1 / (float)shaper->tile.cells;
    const float most = (float)(2 * shaper->shaping.sharpness / (1.05 - shaper->shaping.sharpness));
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        // Risers are kept about a footprint wide, on land of a usual slope.
        const float room = 1 / (3 * steps * float_greater(places->footprint[i], spacing));
        const float steepening = float_lesser(float_greater(room - 1, 0), most);
        const Sloped height = run_get(&elevations->height, i);
        const float level = height.value * steps, whole = (float)(int32_t)level;
        const float below = whole > level ? whole - 1 : whole, side = 2 * (level - below) - 1;
        const float easing = 1 / (1 + steepening * fabsf(side)), rate = (1 + steepening) * easing;
        run_set(&elevations->height, i,
                sloped_chain(height, (below + 0.5F + 0.5F * side * rate) / steps, rate * easing));
    }
}

void shaper_sample(const Shaper *shaper, ElevationSource *source, const void *context,
                   const Places *places, Elevations *elevations) {
    if (shaper->shaping.warp > 0)
        sample_warped(shaper, source, context, places, elevations);
    else
        source(context, places, elevations);
    if (shaper->shaping.island > 0)
        sink_edges(shaper, places, elevations);
    if (shaper->shaping.terraces > 0)
        cut_terraces(shaper, places, elevations);
}

Range shaper_span(const Shaper *shaper, Range span) {
    span = (Range){span.low * shaper->gain - SEA_BED * shaper->shaping.island,
                   span.high * shaper->gain};
    const double steps = shaper->shaping.terraces;
    if (steps > 0)
        span = (Range){floor(span.low * steps) / steps, -floor(-span.high * steps) / steps};
    return span;
}
