// Cumulus is round lumps upon round lumps: each octave is a grid of jostled domes, of which the
// highest counts. That is Worley's cellular noise, upside down.
#include "render/air/cloud_map.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "base/simd.h"
#include "base/vector.h"

// A list of these ends with a zeroed one.
typedef struct {
    int cells; // along a side; octaves have no common factor that would line their grids up
    float weight;
} Octave;

// Where no dome reaches, the ground is this far below their tops, which lie from 0 to 1.
static const float FLOOR = -0.9F, STEEPNESS = 1.7F;

// Sides are powers of two. Rows of domes are twice as long, so that a dome need not wrap along
// them.
typedef struct {
    int side, depth;
    size_t rows;
    float *sum, *domes;
} Field;

static size_t row_of(const Field *field, int y, int z) {
    return (size_t)(z & (field->depth - 1)) * (size_t)field->side + (size_t)(y & (field->side - 1));
}

static float unit_of(Digest bits, int index) {
    return (float)(bits >> 16 * index & 0xFFFF) / 0x10000;
}

// It falls by `curve` times the square of the distance from (x, y, z), which are positive.
VECTORIZED static void add_dome(const Field *field, float x, float y, float z, float top,
                                float curve) {
    const float reach = sqrtf((top - FLOOR) / curve), deep = field->depth > 1 ? reach : 0;
    const int left = (int)(x - reach), width = ((int)(2 * reach) + 9) & ~7;
    for (int k = (int)ceilf(z - deep); k <= (int)(z + deep); k++)
        for (int j = (int)ceilf(y - reach); j <= (int)(y + reach); j++) {
            const float dy = (float)j - y, dz = (float)k - z;
            const float crest = top - curve * (dy * dy + dz * dz);
            float *run = field->domes + row_of(field, j, k) * 2 * (size_t)field->side +
                         (left & (field->side - 1));
#pragma omp simd simdlen(8)
            for (int i = 0; i < (crest > FLOOR ? width : 0); i++) {
                const float dx = (float)(left + i) - x, height = crest - curve * dx * dx;
                run[i] = height > run[i] ? height : run[i];
            }
        }
}

static void add_octave(const Field *field, Octave octave, int32_t seed) {
    const size_t side = (size_t)field->side;
    const int cells = octave.cells, count = cells * cells * (field->depth > 1 ? cells : 1);
    const float cell = (float)side / (float)cells;
    for (size_t i = 0; i < 2 * side * field->rows; i++)
        field->domes[i] = FLOOR;
    for (int i = 0; i < count; i++) {
        const int32_t key[] = {seed, cells, i};
        const Digest bits = DIGEST_ADD(0, key);
        const int corner[] = {i % cells, i / cells % cells, i / cells / cells};
        float place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = cell * ((float)(cells + corner[axis]) + unit_of(bits, axis));
        add_dome(field, place[0], place[1], field->depth > 1 ? place[2] : 0, unit_of(bits, 3),
                 STEEPNESS / (cell * cell));
    }
    for (size_t row = 0; row < field->rows; row++) {
        const float *own = field->domes + row * 2 * side, *wrapped = own + side;
#pragma omp simd
        for (size_t x = 0; x < side; x++)
            field->sum[row * side + x] +=
                octave.weight * (own[x] > wrapped[x] ? own[x] : wrapped[x]);
    }
}

static void standardize(float *values, size_t count) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        squares += values[i] * values[i];
    }
    const double mean = sum / (double)count,
                 scale = 1 / sqrt(squares / (double)count - mean * mean);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((values[i] - mean) * scale);
}

static float value_at(const Field *field, int x, int y, int z) {
    return field->sum[row_of(field, y, z) * (size_t)field->side + (size_t)(x & (field->side - 1))];
}

static int16_t code_of(float value) {
    return (int16_t)(clamp(value, -CLOUD_RANGE, CLOUD_RANGE) * INT16_MAX / CLOUD_RANGE);
}

// It is taken across four texels, which smooths the finest lumps: rays step too far to light them.
static int16_t slope_at(const Field *field, int x, int y, int z, int axis) {
    const int dx = 2 * (axis == 0), dy = 2 * (axis == 1), dz = 2 * (axis == 2);
    return code_of(
        (value_at(field, x + dx, y + dy, z + dz) - value_at(field, x - dx, y - dy, z - dz)) / 2);
}

static CloudMap map_of(int side, int depth, const Octave *octaves, int32_t seed) {
    const size_t rows = (size_t)side * (size_t)depth, count = rows * (size_t)side;
    const Field field = {side, depth, rows, memory_new(count, sizeof(float)),
                         memory_new(count, 2 * sizeof(float))};
    for (; octaves->cells; octaves++)
        add_octave(&field, *octaves, seed);
    standardize(field.sum, count);
    const CloudMap map = {side, depth, memory_new(count, sizeof(CloudTexel))};
    CloudTexel *next = map.texels;
    for (int z = 0; z < depth; z++)
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                *next++ = (CloudTexel){{slope_at(&field, x, y, z, 0), slope_at(&field, x, y, z, 1),
                                        slope_at(&field, x, y, z, 2)},
                                       code_of(value_at(&field, x, y, z))};
    free(field.sum);
    free(field.domes);
    return map;
}

CloudMap cloud_map_square(int32_t seed) {
    static const Octave OCTAVES[] = {{5, 0.6F}, {13, 1}, {27, 0.66F}, {59, 0.3F}, {0}};
    return map_of(256, 1, OCTAVES, seed);
}

CloudMap cloud_map_cube(void) {
    static const Octave OCTAVES[] = {{5, 1}, {11, 0.6F}, {23, 0.36F}, {0}};
    return map_of(64, 64, OCTAVES, 0);
}
