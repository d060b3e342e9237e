#include "terrain/hypsometry.h"

#include <math.h>

#include "base/parallel.h"
#include "base/simd.h"

enum { BANDS = HYPSOMETRY_BANDS };

// Heights are counted in bands from the lower limit.
static inline float in_bands(Limits limits, float height) {
    return saturate((height - limits.low) / (limits.high - limits.low)) * BANDS;
}

static inline int band_of(float bands) {
    return (int)float_lesser(bands, BANDS - 1);
}

Hypsometry hypsometry_of(Raster heights, Limits limits) {
    Hypsometry found = {.limits = limits};
    const int stride = 1 + heights.side / 768; // a sample of a large raster is enough
    for (int z = 0; z < heights.side; z += stride) {
        const float *row = raster_row(heights, z);
        for (int x = 0; x < heights.side; x += stride)
            found.below[1 + band_of(in_bands(limits, row[x]))]++;
    }
    for (int band = 0; band < BANDS; band++)
        found.below[band + 1] += found.below[band];
    for (int band = 0; band <= BANDS; band++)
        found.below[band] /= found.below[BANDS];
    return found;
}

// Terraces crowd the land into narrow zones, which hold more than the wider zones around them
// suggest. Noise differs from those by about 0.04, and plain terraces by 0.6.
float hypsometry_steps(const Hypsometry *hypsometry, float sea_level) {
    enum { NARROW = 4, WIDE = 19 * NARROW };
    const double *below = hypsometry->below;
    double difference = 0, sum = 0.1; // so that a little land proves nothing
    for (int band = band_of(in_bands(hypsometry->limits, sea_level)) + NARROW + WIDE;
         band + WIDE < BANDS; band += 2 * NARROW) {
        const double here = below[band + NARROW] - below[band - NARROW];
        const double around = (below[band + WIDE] - below[band - WIDE]) * NARROW / WIDE;
        difference += fabs(here - around);
        sum += here + around;
    }
    return saturate((float)(6 * (difference / sum - 0.12)));
}

typedef struct {
    Raster heights;
    Limits limits;
    float gains[BANDS + 1]; // in bands, for the bottom of each
} Regrading;

static void regrade_row(void *context, size_t z) {
    const Regrading *job = context;
    const Limits limits = job->limits;
    const float band_height = (limits.high - limits.low) / BANDS;
    float *row = raster_row(job->heights, (int)z);
    for (int x = 0; x < job->heights.side; x++) {
        const float height = float_greater(row[x], limits.low), bands = in_bands(limits, height);
        const int band = band_of(bands);
        const float gain =
            job->gains[band] + (bands - (float)band) * (job->gains[band + 1] - job->gains[band]);
        row[x] = float_lesser(height + gain * band_height, limits.high);
    }
}

void heights_match(Raster heights, const Hypsometry *wanted, float share) {
    const Hypsometry present = hypsometry_of(heights, wanted->limits);
    Regrading job = {.heights = heights, .limits = wanted->limits};
    for (int band = 0, match = 0; band <= BANDS; band++) {
        while (match < BANDS - 1 && wanted->below[match + 1] < present.below[band])
            match++;
        const double within = (present.below[band] - wanted->below[match]) /
                              (wanted->below[match + 1] - wanted->below[match] + 1e-12);
        job.gains[band] = share * (float)(match + within - band);
    }
    parallel_for(heights.side, regrade_row, &job);
}

// Fills the gains with a blanket that thins out at the band `top`, and returns its mean thickness.
// It is never steep enough to level the land under it: plains would swallow the foothills.
static double blanket(const Hypsometry *land, float shore, float top, float *gains) {
    const float steepest = 0.15F, feather = 0.2F * BANDS;
    const float shore_weight = saturate(50 * (float)land->below[band_of(shore)]);
    double thickness = 0;
    for (int band = 0; band <= BANDS; band++) {
        const float depth = float_greater(top - (float)band, 0), inland = (float)band - shore;
        const float gain = steepest * depth * depth / (depth + feather);
        const float room = steepest * float_greater(-inland, 3 * inland);
        gains[band] = gain - shore_weight * float_greater(gain - room, 0);
        if (band > 0)
            thickness +=
                (gains[band - 1] + gains[band]) / 2 * (land->below[band] - land->below[band - 1]);
    }
    return thickness;
}

void heights_silt_up(Raster heights, Limits limits, float sea_level, double sum) {
    const double count = (double)raster_count(heights);
    const double lack = (sum - raster_sum(heights)) / count / (limits.high - limits.low) * BANDS;
    const Hypsometry land = hypsometry_of(heights, limits);
    Regrading job = {.heights = heights, .limits = limits};
    float top = 0;
    for (int halving = 1; halving <= 16; halving++) {
        const float higher = top + (float)BANDS / (float)(1 << halving);
        if (blanket(&land, in_bands(limits, sea_level), higher, job.gains) < lack)
            top = higher;
    }
    blanket(&land, in_bands(limits, sea_level), top, job.gains);
    parallel_for(heights.side, regrade_row, &job);

    // What is left, of either sign, is slight unless erosion was too strong for the blanket.
    const double reached = raster_sum(heights);
    const int bound = reached < sum ? BANDS : 0;
    const double room = count * (bound ? limits.high : limits.low) - reached;
    const float share = room == 0 ? 0 : saturate((float)((sum - reached) / room));
    for (int band = 0; band <= BANDS; band++)
        job.gains[band] = share * (float)(bound - band);
    parallel_for(heights.side, regrade_row, &job);
}
