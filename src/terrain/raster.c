#include "terrain/raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/simd.h"

Raster raster_new(int side, bool wraps) {
    return (Raster){side, wraps, memory_new((size_t)side * (size_t)side, sizeof(float))};
}

Raster raster_of_plot(Plot plot, float factor) {
    const Raster raster = raster_new(plot.side - plot.wraps, plot.wraps);
    for (int z = 0; z < raster.side; z++) {
        const float *from = plot.heights + (size_t)z * plot.side;
        float *to = raster_row(raster, z);
#pragma omp simd
        for (int x = 0; x < raster.side; x++)
            to[x] = from[x] * factor;
    }
    return raster;
}

void raster_to_plot(Raster raster, Plot plot, float *values) {
    for (int z = 0; z < plot.side; z++, values += plot.side) {
        memcpy(values, raster_row(raster, z), raster.side * sizeof(float));
        if (plot.wraps)
            values[raster.side] = values[0];
    }
}

// The order of the additions is fixed, whatever the width of a vector.
VECTORIZED double raster_sum(Raster raster) {
    double *columns = memory_new(raster.side, sizeof *columns), sum = 0;
    for (int z = 0; z < raster.side; z++) {
        const float *row = raster_row(raster, z);
#pragma omp simd
        for (int x = 0; x < raster.side; x++)
            columns[x] += row[x];
    }
    for (int x = 0; x < raster.side; x++)
        sum += columns[x];
    free(columns);
    return sum;
}

// Rows and columns are filtered alike: each new one is a weighted sum of `taps` old ones.
typedef struct {
    Raster from, to;
    float factor;
    int taps;
    int *firsts;
    float *weights; // for the first tap of each, then for the second
} Resampling;

static double catmull_rom(double distance) {
    const double t = fabs(distance);
    return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

VECTORIZED static void resample_row(void *context, size_t z) {
    const Resampling *job = context;
    const int taps = job->taps, from = job->from.side, to = job->to.side;
    float *padded = memory_new(from + 2 * taps, sizeof *padded), *blend = padded + taps;
    for (int tap = 0; tap < taps; tap++) {
        const float *row = raster_row(job->from, job->firsts[z] + tap);
        const float weight = job->weights[tap * to + z];
#pragma omp simd
        for (int x = 0; x < from; x++)
            blend[x] += weight * row[x];
    }
    for (int x = 0; x < taps; x++) {
        blend[-1 - x] = blend[raster_fold(job->from, -1 - x)];
        blend[from + x] = blend[raster_fold(job->from, from + x)];
    }
    float *row = raster_row(job->to, (int)z);
    for (int x = 0; x < to; x++) {
        float sum = 0;
        for (int tap = 0; tap < taps; tap++)
            sum += job->weights[tap * to + x] * blend[job->firsts[x] + tap];
        row[x] = sum * job->factor;
    }
    free(padded);
}

Raster raster_resampled(Raster raster, int side, double factor) {
    const double ratio = (double)raster.side / side, width = ratio > 1 ? ratio : 1;
    const int taps = (int)ceil(4 * width);
    Resampling job = {
        raster, raster_new(side, raster.wraps), (float)factor,
        taps,   memory_new(side, sizeof(int)),  memory_new((size_t)side * taps, sizeof(float))};
    for (int i = 0; i < side; i++) {
        const double middle = (i + 0.5) * ratio - 0.5;
        const int first = job.firsts[i] = (int)floor(middle - 2 * width) + 1;
        double sum = 0;
        for (int tap = 0; tap < taps; tap++)
            sum += catmull_rom((first + tap - middle) / width);
        for (int tap = 0; tap < taps; tap++)
            job.weights[tap * side + i] =
                (float)(catmull_rom((first + tap - middle) / width) / sum);
    }
    parallel_for(side, resample_row, &job);
    free(job.firsts);
    free(job.weights);
    return job.to;
}
