#include "terrain/shaping.h"

void shaper_plan(Shaper *shaper, const Shaping *shaping, const Generator *generator,
                 const Tile *tile) {
    *shaper = (Shaper){.shaping = *shaping, .tile = *tile, .gain = 1};
    for (uint32_t axis = 0; axis < 2; axis++) {
        OctaveSeries octaves;
        octaves_plan(&octaves, tile, noise_seed(~generator->seed, axis), generator->frequency,
                     INFINITY, 2.3, WARP_OCTAVES);
        memcpy(shaper->drifts[axis], octaves.items, sizeof shaper->drifts[axis]);
    }
}

INLINED void find_drift(const Shaper *shaper, int axis, const Places *places, SlopedRun *drift) {
    const Octave *octaves = shaper->drifts[axis];
    const float reach = 1.5F * (float)shaper->shaping.warp / octaves->frequency;
    SlopedRun finer;
    octave_sample(&octaves[0], places, drift);
    octave_sample(&octaves[1], places, &finer);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(drift, i,
                sloped_scale(sloped_add(run_get(drift, i), sloped_scale(run_get(&finer, i), 0.3F)),
                             reach));
}

VECTORIZED static void sample_warped(const Shaper *shaper, ElevationSource *source,
                                     const void *context, const Places *places,
                                     Elevations *elevations) {
    SlopedRun across, along;
    find_drift(shaper, 0, places, &across);
    find_drift(shaper, 1, places, &along);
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

// The mask scales heights, so the coast follows the land's own valleys. It also lifts them, so that
// the middle is dry.
VECTORIZED static void sink_edges(const Shaper *restrict shaper, const Places *restrict places,
                                  Elevations *restrict elevations) {
    const float per_x = 2 / (float)shaper->tile.width, per_z = 2 / (float)shaper->tile.depth;
    const float amount = (float)shaper->shaping.island, gain = shaper->gain;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float x = (float)places->x[i] * per_x, z = (float)places->z[i] * per_z;
        const float rest = float_max(1 - (x * x + z * z), 0);
        const Sloped mask = {rest * rest, -4 * rest * x * per_x, -4 * rest * z * per_z};
        const Sloped height = run_get(&elevations->height, i);
        const Sloped island = sloped_mul(sloped_linear(height, 0.8F, 0.2F), mask);
        run_set(&elevations->height, i, sloped_scale(sloped_mix(height, island, amount), gain));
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
        const float room = 1 / (3 * steps * float_max(places->footprint[i], spacing));
        const float steepening = float_min(float_max(room - 1, 0), most);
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
    span = (Range){span.low * shaper->gain, span.high * shaper->gain};
    const double steps = shaper->shaping.terraces;
    if (steps > 0)
        span = (Range){floor(span.low * steps) / steps, -floor(-span.high * steps) / steps};
    return span;
}
