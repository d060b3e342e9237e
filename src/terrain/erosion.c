#include "terrain/erosion.h"

#include <math.h>
#include <stdlib.h>

#include "terrain/wear.h"

#ifndef K
#define K(name, value) (value##F)
#endif

static double sum_of(Raster raster) {
    double sum = 0;
    for (size_t i = 0; i < raster_count(raster); i++)
        sum += raster.values[i];
    return sum;
}

static void scale(Raster raster, float factor) {
    for (size_t i = 0; i < raster_count(raster); i++)
        raster.values[i] *= factor;
}

// The land is in cells.
static Soil eroded(const Erosion *erosion, Raster land, double rise) {
    const size_t count = raster_count(land);
    const float hydraulic = (float)erosion->hydraulic, thermal = (float)erosion->thermal;
    Soil soil;
    int coarser = (int)K(coarsest, 64.);
    if (land.side < coarser * 3 / 2) {
        for (int layer = 0; layer < SOIL_LAYERS; layer++)
            soil.layers[layer] = raster_new(land.side, land.wraps);
        for (size_t i = 0; i < count; i++)
            soil.layers[SOIL_HEIGHT].values[i] = land.values[i];
    } else {
        while (coarser * 3 <= land.side)
            coarser *= 2;
        const float ratio = (float)land.side / (float)coarser;
        const Raster coarse = raster_resampled(land, coarser);
        const Raster smooth = raster_resampled(coarse, land.side);
        scale(coarse, 1 / ratio);
        soil = eroded(erosion, coarse, rise / ratio);
        for (int layer = 0; layer < SOIL_LAYERS; layer++) {
            const Raster old = soil.layers[layer];
            scale(old, ratio);
            soil.layers[layer] = raster_resampled(old, land.side);
            free(old.values);
        }
        const float shrink = K(shrink, 0.1) * least(hydraulic, 1), bury = K(bury, 0.5);
        for (size_t i = 0; i < count; i++) {
            for (int layer = SOIL_LOOSE; layer < SOIL_LAYERS; layer++)
                soil.layers[layer].values[i] = most(soil.layers[layer].values[i], 0);
            const float detail = land.values[i] - smooth.values[i];
            const float lost = shrink + bury * soil.layers[SOIL_LOOSE].values[i];
            soil.layers[SOIL_HEIGHT].values[i] += detail - most(least(detail, lost), -lost);
        }
        free(coarse.values);
        free(smooth.values);
    }
    const int steps = (int)(land.side > 700 ? K(steps, 96.) : K(csteps, 200.));
    const Wear wear = {K(inc, 0.4) * hydraulic / (float)steps,
                       K(set, 0.5),
                       K(crumble, 1.) * thermal / (float)steps,
                       0.2F * least(thermal * 4, 1),
                       K(creep, 0.1) * least(hydraulic, 1) / (float)steps,
                       (float)erosion->talus,
                       (float)(erosion->sea_level * rise),
                       {K(wetq, 0.05), K(wet, 0.15) * least(hydraulic, 1), K(sat, 0.001),
                        K(smax, 1.), K(calm, 0.05), K(wets, 3.), K(calms, 8.), K(noise, 0.5)}};
    soil_wear(&soil, &wear, steps);
    return soil;
}

void erosion_run(const Erosion *erosion, Plot plot, float *flow, float *sediment) {
    const Raster land = raster_of_plot(plot);
    const size_t count = raster_count(land);
    const float rise = (float)(plot.relief * (plot.side - 1));
    scale(land, rise);
    const Soil soil = eroded(erosion, land, rise);
    float *height = soil.layers[SOIL_HEIGHT].values, *loose = soil.layers[SOIL_LOOSE].values;
    float *water = soil.layers[SOIL_WATER].values;
    const float owed = (float)((sum_of(land) - sum_of(soil.layers[SOIL_HEIGHT])) /
                               (sum_of(soil.layers[SOIL_LOOSE]) + 1e-9));
#ifdef DEBUG
    printf("owed %g loose %g load %g\n", owed, sum_of(soil.layers[SOIL_LOOSE]) / count / rise,
           sum_of(soil.layers[SOIL_LOAD]) / count / rise);
#endif
    for (size_t i = 0; i < count; i++) {
        height[i] = (height[i] + K(pay, 1.) * owed * loose[i]) / rise;
        loose[i] = loose[i] / (loose[i] + 0.003F * (float)land.side);
        const float root = sqrtf((water[i] - 1) / (float)land.side);
        water[i] = root / (root + 0.5F);
    }
    raster_to_plot(soil.layers[SOIL_HEIGHT], plot, plot.heights);
    raster_to_plot(soil.layers[SOIL_WATER], plot, flow);
    raster_to_plot(soil.layers[SOIL_LOOSE], plot, sediment);
    for (int layer = 0; layer < SOIL_LAYERS; layer++)
        free(soil.layers[layer].values);
    free(land.values);
}
