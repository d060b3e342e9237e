// The ways out are found by flooding the land from its outlets: Barnes, Lehman and Mulla,
// "Priority-flood", Computers & Geosciences 62, 2014.
#include "terrain/basins.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    float height;
    int cell;
} Spot;

// A binary heap, with the lowest first.
typedef struct {
    Spot *spots;
    int count;
} Shore;

static void shore_add(Shore *shore, Spot spot) {
    int at = shore->count++;
    for (; at > 0 && spot.height < shore->spots[(at - 1) / 2].height; at = (at - 1) / 2)
        shore->spots[at] = shore->spots[(at - 1) / 2];
    shore->spots[at] = spot;
}

static int shore_take(Shore *shore) {
    Spot *spots = shore->spots;
    const Spot lowest = spots[0], last = spots[--shore->count];
    int at = 0;
    for (int child = 1; child < shore->count; at = child, child = 2 * at + 1) {
        child += child + 1 < shore->count && spots[child + 1].height < spots[child].height;
        if (last.height <= spots[child].height)
            break;
        spots[at] = spots[child];
    }
    spots[at] = last;
    return lowest.cell;
}

static int cell_at(Raster raster, int x, int z) {
    return raster_fold(raster, z) * raster.side + raster_fold(raster, x);
}

static bool is_at_edge(Raster raster, int cell) {
    const int last = raster.side - 1;
    return !raster.wraps && (cell % raster.side % last == 0 || cell / raster.side % last == 0);
}

// Finds the cell that each drains to, and an order in which that one comes first.
static void flood(Raster heights, float sea_level, int *downstream, int *order) {
    const int side = heights.side, count = side * side;
    const float *height = heights.values;
    int lowest = 0;
    for (int cell = 0; cell < count; cell++)
        lowest = height[cell] < height[lowest] ? cell : lowest;
    Shore shore = {memory_new(count, sizeof(Spot)), 0};
    for (int cell = 0; cell < count; cell++) {
        const bool is_outlet =
            cell == lowest || height[cell] < sea_level || is_at_edge(heights, cell);
        downstream[cell] = is_outlet ? cell : -1;
        if (is_outlet)
            shore_add(&shore, (Spot){height[cell], cell});
    }
    while (shore.count > 0) {
        const int cell = *order++ = shore_take(&shore), x = cell % side, z = cell / side;
        for (int n = 0; n < 9; n++) {
            const int next = cell_at(heights, x + n % 3 - 1, z + n / 3 - 1);
            if (downstream[next] < 0) {
                downstream[next] = cell;
                shore_add(&shore, (Spot){height[next], next});
            }
        }
    }
    free(shore.spots);
}

// Deepens the cuts around a cell into a valley, whose bed is wide enough to run diagonally.
static void notch(Raster heights, int cell, float depth, float *cuts) {
    const float wall_slope = 0.8F, bed_radius = 0.7F, bed = heights.values[cell] - depth;
    const int reach = (int)(2 * depth / wall_slope + bed_radius);
    for (int dz = -reach; dz <= reach; dz++)
        for (int dx = -reach; dx <= reach; dx++) {
            const int at = cell_at(heights, cell % heights.side + dx, cell / heights.side + dz);
            const float wall =
                wall_slope * float_greater(sqrtf((float)(dx * dx + dz * dz)) - bed_radius, 0);
            // The first limit ends the valley on a hillside that is steeper than its wall.
            cuts[at] = float_greater(
                cuts[at], float_lesser(depth - wall / 2, heights.values[at] - (bed + wall)));
        }
}

void basins_breach(Raster heights, float sea_level, float deepest) {
    const int count = (int)raster_count(heights);
    int *downstream = memory_new(2 * count, sizeof *downstream), *order = downstream + count;
    float *beds = memory_new(2 * count, sizeof *beds), *cuts = beds + count;
    flood(heights, sea_level, downstream, order);
    for (int cell = 0; cell < count; cell++)
        beds[cell] = heights.values[cell];
    for (int i = count - 1; i >= 0; i--) {
        const int cell = order[i], below = downstream[cell];
        beds[below] = float_lesser(beds[below], float_greater(beds[cell], sea_level));
        if (beds[cell] < heights.values[cell])
            notch(heights, cell, float_lesser(heights.values[cell] - beds[cell], deepest), cuts);
    }
    for (int cell = 0; cell < count; cell++)
        heights.values[cell] -= cuts[cell];
    free(downstream);
    free(beds);
}
