#include "terrain/crags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/parallel.h"
#include "terrain/noise.h"

typedef struct {
    Raster heights;
    Raster shifts; // which become the new heights
    float ceiling;
} Crags;

// A crest counts as being as steep as its sides.
static float steepness(float before, float here, float after) {
    return (fabsf(here - before) + fabsf(after - here)) / 2;
}

static void shift_row(void *context, size_t z) {
    const Crags *crags = context;
    const Raster heights = crags->heights;
    const float *row = raster_row(heights, (int)z);
    const float *before = raster_row(heights, (int)z - 1), *after = raster_row(heights, (int)z + 1);
    float *shift = raster_row(crags->shifts, (int)z);
    for (int x = 0; x < heights.side; x++) {
        const float along_x =
            steepness(row[raster_fold(heights, x - 1)], row[x], row[raster_fold(heights, x + 1)]);
        const float along_z = steepness(before[x], row[x], after[x]);
        const float slope = float_lesser(sqrtf(along_x * along_x + along_z * along_z), 1.2F);
        shift[x] = row[x] + float_lesser(shift[x] * slope, (crags->ceiling - row[x]) / 2);
    }
}

void crags_raise(Raster heights, int masses, float shift, float ceiling) {
    const Raster hardness = raster_new(masses, heights.wraps);
    for (size_t i = 0; i < raster_count(hardness); i++)
        hardness.values[i] = noise_signed(noise_seed(masses, (uint32_t)i));
    Crags crags = {heights, raster_resampled(hardness, heights.side, shift), ceiling};
    parallel_for(heights.side, shift_row, &crags);
    memcpy(heights.values, crags.shifts.values, raster_count(heights) * sizeof(float));
    free(hardness.values);
    free(crags.shifts.values);
}
