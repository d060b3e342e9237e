// A Catmull-Rom surface passes through the map's points. The detail is all finer than its cells,
// has a mean near 0, and is as high as the map is steep, so plains stay plains.
#include "terrain/amplify.h"

// The gap between the ends of a line of values is closed over the quarter that is nearest to each.
static void join_ends(float *values, int count, size_t stride) {
    float *last = values + (size_t)(count - 1) * stride;
    const float half_gap = (*last - *values) / 2;
    for (int i = 0; i < count; i++) {
        const float along = (float)i / (float)(count - 1);
        values[(size_t)i * stride] +=
            half_gap * (float_ease(0.25F, 0, along) - float_ease(0.75F, 1, along));
    }
    *last = *values;
}

static const float *joined_values(const Heights *map, Arena *arena) {
    const size_t columns = (size_t)map->columns, rows = (size_t)map->rows;
    float *values = arena_copy(arena, map->values, columns * rows * sizeof *values);
    for (size_t z = 0; z < rows; z++)
        join_ends(values + z * columns, map->columns, 1);
    for (size_t x = 0; x < columns; x++)
        join_ends(values + x, map->rows, columns);
    return values;
}

static double mean_slope(const Heights *map, const Tile *tile) {
    const size_t columns = (size_t)map->columns, rows = (size_t)map->rows;
    double across = 0, along = 0;
    for (size_t z = 1; z < rows; z++)
        for (size_t i = z * columns + 1; i < (z + 1) * columns; i++) {
            across += fabsf(map->values[i] - map->values[i - 1]);
            along += fabsf(map->values[i] - map->values[i - columns]);
        }
    return across / (double)(rows - 1) / tile->width + along / (double)(columns - 1) / tile->depth;
}

Generator amplifier_detail(const Layer *layer, const Tile *tile) {
    Generator detail = layer->generator;
    detail.kind = GENERATOR_RIDGED;
    detail.frequency = 2.2 * greater((layer->map->columns - 1) / tile->width,
                                     (layer->map->rows - 1) / tile->depth);
    return detail;
}

void amplifier_plan(Amplifier *amplifier, const Layer *layer, const Tile *tile, Arena *arena) {
    const Heights *map = layer->map;
    const Generator detail = amplifier_detail(layer, tile);
    *amplifier = (Amplifier){.tile = *tile,
                             .map = {tile->wraps ? joined_values(map, arena) : map->values,
                                     map->columns, map->rows, tile->wraps},
                             .usual_slope = (float)mean_slope(map, tile),
                             .gain = (float)(2.6 * detail.roughness / detail.frequency)};
    fractal_plan(&amplifier->detail, &detail, tile);
}

// Between the middle two of four values. Its dx is the rise for each step.
static Sloped catmull_rom(const float p[4], float t) {
    const float start = (p[2] - p[0]) / 2, end = (p[3] - p[1]) / 2, gap = p[2] - p[1];
    const float square = 3 * gap - 2 * start - end, cube = start + end - 2 * gap;
    return (Sloped){p[1] + t * (start + t * (square + t * cube)),
                    start + t * (2 * square + 3 * t * cube), 0};
}

static Sloped map_surface(const Amplifier *amplifier, double x, double z) {
    const Sheet *map = &amplifier->map;
    const double per_x = (map->columns - 1) / amplifier->tile.width,
                 per_z = (map->rows - 1) / amplifier->tile.depth;
    const Notch u = notch_of(x * per_x + (map->columns - 1) / 2.0),
                v = notch_of(z * per_z + (map->rows - 1) / 2.0);
    const int column = (int32_t)u.cell - 1, row = (int32_t)v.cell - 1;
    const bool is_inside =
        column >= 0 && row >= 0 && column + 4 <= map->columns && row + 4 <= map->rows;
    float values[4], rises[4], copy[4];
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4 && !is_inside; i++)
            copy[i] = sheet_value(map, column + i, row + j);
        const Sloped line = catmull_rom(
            is_inside ? map->values + ((row + j) * map->columns + column) : copy, u.fraction);
        values[j] = line.value;
        rises[j] = line.dx;
    }
    const Sloped along = catmull_rom(values, v.fraction);
    return (Sloped){along.value, catmull_rom(rises, v.fraction).value * (float)per_x,
                    along.dx * (float)per_z};
}

void amplifier_sample(const Amplifier *amplifier, const Places *places, Elevations *elevations) {
    fractal_sample(&amplifier->detail, places, elevations);
    const float least = 0.25F * amplifier->usual_slope;
    for (size_t i = 0; i < places->count; i++) {
        const Sloped map = map_surface(amplifier, places->x[i], places->z[i]);
        const float slope = sqrtf(map.dx * map.dx + map.dz * map.dz + least * least);
        elevations->height.value[i] =
            map.value + elevations->height.value[i] * amplifier->gain * slope;
    }
}
