// Ambient occlusion from the horizon in each direction: the sky view factor of Dozier and Frew,
// "Rapid calculation of terrain parameters for radiation modeling from digital elevation data",
// 1990.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/simd.h"
#include "terrain/raster.h"

// Far horizons are found on a raster of at most this side, as they change slowly.
enum { FAR_SIDE = 1024, DIRECTIONS = 32 };

typedef struct {
    Raster heights, openness;
    float rise;   // the length of a height of 1, in cells
    double reach; // in cells
    int stride;   // one direction in so many is searched
} Survey;

// One row's points. Slopes are in heights for each cell.
typedef struct {
    int z;
    float *slope_x, *slope_z;
    float *horizon; // how much steeper it is than the ground's own plane
    float *hidden;
} Viewpoints;

INLINED void find_slopes(Raster heights, const Viewpoints *points) {
    const int side = heights.side, z = points->z;
    const float *row = raster_row(heights, z);
    const float *before = raster_row(heights, z - 1), *after = raster_row(heights, z + 1);
    // A mirror repeats the edge, which leaves a difference over one cell.
    const float at_edge = heights.wraps ? 0.5F : 1, along_z = z % (side - 1) ? 0.5F : at_edge;
#pragma omp simd
    for (int x = 0; x < side; x++)
        points->slope_z[x] = (after[x] - before[x]) * along_z;
#pragma omp simd
    for (int x = 1; x < side - 1; x++)
        points->slope_x[x] = (row[x + 1] - row[x - 1]) / 2;
    for (int x = 0; x < side; x += side - 1)
        points->slope_x[x] =
            (row[raster_fold(heights, x + 1)] - row[raster_fold(heights, x - 1)]) * at_edge;
}

// Raises each point's horizon to the land that is so many cells from it, if there is any.
INLINED void sight(Raster heights, const Viewpoints *points, int dx, int dz) {
    const int side = heights.side, z = points->z + dz;
    if (!heights.wraps && (z < 0 || z >= side))
        return;
    const float *here = raster_row(heights, points->z), *there = raster_row(heights, z);
    const float *slope_x = points->slope_x, *slope_z = points->slope_z;
    float *horizon = points->horizon;
    const float nearness = 1 / sqrtf((float)(dx * dx + dz * dz));
    for (int copy = -heights.wraps; copy <= heights.wraps; copy++) {
        const int shift = dx + copy * side;
        const int first = shift < 0 ? -shift : 0, end = shift > 0 ? side - shift : side;
#pragma omp simd
        for (int x = first; x < end; x++) {
            const float plane = here[x] + slope_x[x] * (float)dx + slope_z[x] * (float)dz;
            horizon[x] = float_greater(horizon[x], (there[x + shift] - plane) * nearness);
        }
    }
}

// Looks at ever longer intervals, but not at near cells that lie well off the line.
INLINED void search(const Survey *survey, const Viewpoints *points, double east, double north,
                    double distance) {
    while (distance <= survey->reach) {
        const double dx = floor(east * distance + 0.5), dz = floor(north * distance + 0.5);
        if (fabs(dx * north - dz * east) < 0.12 * distance)
            sight(survey->heights, points, (int)dx, (int)dz);
        distance = 1.5 * distance + 0.5;
    }
}

// The integral of the cosine to the normal over a vertical slice of sky, from the ground's own
// plane up to the horizon, but for a factor of the normal's y.
INLINED float hidden_between(float ground, float above) {
    const float horizon = ground + above, secant_squared = 1 + horizon * horizon;
    // An angle is close to 3 sin / (2 + cos).
    const float angle =
        3 * above / (2 * sqrtf((1 + ground * ground) * secant_squared) + 1 + ground * horizon);
    return horizon * above / secant_squared - ground * angle;
}

VECTORIZED static void survey_row(void *context, size_t z) {
    const Survey *survey = context;
    const int side = survey->heights.side;
    const float rise = survey->rise;
    float *rows = memory_new(4 * side, sizeof *rows);
    const Viewpoints points = {(int)z, rows, rows + side, rows + 2 * side, rows + 3 * side};
    find_slopes(survey->heights, &points);
    double east = 1, north = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (direction % survey->stride == 0) {
            // Neighbouring directions look at different distances, so that no rings show.
            search(survey, &points, east, north, 1 + 0.15 * (direction * 3 % 4));
#pragma omp simd
            for (int x = 0; x < side; x++) {
                const float ground =
                    points.slope_x[x] * (float)east + points.slope_z[x] * (float)north;
                points.hidden[x] += hidden_between(ground * rise, points.horizon[x] * rise);
                points.horizon[x] = 0;
            }
        }
        const double cosine = 0.9807852804032304, sine = 0.19509032201612825; // of 1/32 turn
        const double turned = east * cosine - north * sine;
        north = north * cosine + east * sine;
        east = turned;
    }
    float *openness = raster_row(survey->openness, (int)z);
    const float share = (float)survey->stride / DIRECTIONS;
#pragma omp simd
    for (int x = 0; x < side; x++) {
        const float along_x = points.slope_x[x] * rise, along_z = points.slope_z[x] * rise;
        const float hidden =
            share * points.hidden[x] / sqrtf(1 + along_x * along_x + along_z * along_z);
        openness[x] = saturate(openness[x] * (1 - hidden));
    }
    free(rows);
}

// `rise` is the length of a height of 1, in cells.
static Raster openness_of(Raster heights, double rise) {
    Survey survey = {heights, {0}, (float)rise, float_greater((float)heights.side / 2, 1.5F), 1};
    if (heights.side > FAR_SIDE * 5 / 4) {
        const Raster coarse = raster_resampled(heights, FAR_SIDE, 1);
        const Raster far = openness_of(coarse, rise * FAR_SIDE / heights.side);
        survey.openness = raster_resampled(far, heights.side, 1);
        survey.reach = (double)heights.side / FAR_SIDE;
        survey.stride = 4;
        free(coarse.values);
        free(far.values);
    } else {
        survey.openness = raster_new(heights.side, heights.wraps);
        for (size_t i = 0; i < raster_count(heights); i++)
            survey.openness.values[i] = 1;
    }
    parallel_for(heights.side, survey_row, &survey);
    return survey.openness;
}

void plot_openness(Plot plot, float *openness) {
    const Raster heights = raster_of_plot(plot, 1);
    const Raster found = openness_of(heights, plot.relief * (plot.side - 1));
    raster_to_plot(found, plot, openness);
    free(heights.values);
    free(found.values);
}
