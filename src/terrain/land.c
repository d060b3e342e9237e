#include "terrain/parts.h"

// Beyond this many of its sides from the origin, endless land stays as it is there.
#define FARTHEST 0x1p28

// Into this folder's units, and padded.
INLINED void convert_places(const Land *land, const Places *restrict given,
                            Places *restrict places) {
    const double per_unit = 1 / greater(land->size.x, land->size.z);
    const double reach_x = land->is_endless ? FARTHEST : land->size.x * per_unit / 2,
                 reach_z = land->is_endless ? FARTHEST : land->size.z * per_unit / 2;
#pragma omp simd
    for (size_t i = 0; i < given->count; i++) {
        places->x[i] = clamp(given->x[i] * per_unit, -reach_x, reach_x);
        places->z[i] = clamp(given->z[i] * per_unit, -reach_z, reach_z);
        places->footprint[i] =
            float_lesser(float_greater(given->footprint[i] * (float)per_unit, 0), 1e6F);
    }
    places->count = run_padded(given->count);
    for (size_t i = given->count; i < places->count; i++) {
        places->x[i] = places->x[0];
        places->z[i] = places->z[0];
        places->footprint[i] = places->footprint[0];
    }
}

INLINED void set_surface(const Land *land, const Places *places, const SlopedRun *restrict surface,
                         Grounds *restrict grounds) {
    const float height = (float)land->size.y, relief = height / land->parts->rocks.unit;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        grounds->height[i] = surface->value[i] * height;
        grounds->slope_x[i] = surface->dx[i] * relief;
        grounds->slope_z[i] = surface->dz[i] * relief;
        grounds->sediment[i] = 0;
        grounds->openness[i] = 1;
    }
}

INLINED void read_grid(const Grid *grid, const Places *places, float *restrict values) {
    SlopedRun surface;
    grid_sample(grid, places, &surface);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        values[i] = saturate(surface.value[i]);
}

// Only sediment that erosion has laid buries rocks, so that heights need no guesses.
INLINED void survey_atlas(const Land *land, const Places *places, bool only_heights,
                          Grounds *grounds) {
    static const float NO_HOLLOWS[GROUND_RUN]; // a grid has no crest so sharp as to need them
    Atlas *atlas = land->parts->atlas;
    SlopedRun surface;
    grid_sample(atlas->heights, places, &surface);
    set_surface(land, places, &surface, grounds);
    if (atlas->is_eroded)
        read_grid(atlas->sediment, places, grounds->sediment);
    if (!only_heights) {
        atlas_complete(atlas);
        read_grid(atlas->openness, places, grounds->openness);
        read_grid(atlas->flow, places, grounds->flow);
    }
    rocks_add(&land->parts->rocks, places, NO_HOLLOWS, grounds);
    if (!only_heights && !atlas->is_eroded)
        read_grid(atlas->sediment, places, grounds->sediment);
}

INLINED void survey_landform(const Land *land, const Places *places, Grounds *grounds) {
    Elevations elevations;
    landform_sample(land->parts->landform, places, &elevations);
    set_surface(land, places, &elevations.height, grounds);
    const float scale = (float)land->size.y / land->parts->rocks.unit;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        elevations.hollow[i] *= scale;
    rocks_add(&land->parts->rocks, places, elevations.hollow, grounds);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float hollow = elevations.hollow[i], dx = elevations.height.dx[i] * scale,
                    dz = elevations.height.dz[i] * scale;
        grounds->flow[i] = guess_flow(hollow);
        grounds->sediment[i] = guess_sediment(hollow, dx * dx + dz * dz);
        grounds->openness[i] *= guess_openness(hollow);
    }
}

VECTORIZED static void survey(const Land *land, const Places *given, bool only_heights,
                              Grounds *grounds) {
    Places places;
    convert_places(land, given, &places);
    if (land->parts->atlas)
        survey_atlas(land, &places, only_heights, grounds);
    else
        survey_landform(land, &places, grounds);
}

void land_heights(const Land *land, const Places *places, float heights[GROUND_RUN]) {
    Grounds grounds;
    survey(land, places, true, &grounds);
    memcpy(heights, grounds.height, places->count * sizeof *heights);
}

void land_grounds(const Land *land, const Places *places, Grounds *grounds) {
    survey(land, places, false, grounds);
}

Range parts_span(const LandParts *parts, double height) {
    const Range span = parts->atlas ? parts->atlas->heights->span : landform_span(parts->landform);
    const double rounding = 1e-6 * height, reach = rocks_reach(&parts->rocks) + rounding;
    return (Range){span.low * height - reach, span.high * height + reach};
}
