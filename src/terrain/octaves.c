#include "terrain/octaves.h"

enum { TILE_STEPS = 1 << 23 }; // finer than any lattice

// A whole number of cells along each side of the tile, in both of the lattice's directions.
static void fit_to_tile(Octave *octave, const Tile *tile) {
    const double sides[2] = {tile->width, tile->depth};
    double cells[2][2];
    for (int row = 0; row < 2; row++)
        for (int axis = 0; axis < 2; axis++)
            cells[row][axis] = floor(octave->to_lattice[row][axis] * sides[axis] + 0.5);
    if (cells[0][0] * cells[1][1] == cells[0][1] * cells[1][0]) {
        cells[0][1] = cells[1][0] = 0;
        for (int axis = 0; axis < 2; axis++)
            cells[axis][axis] = greater(floor(octave->frequency * sides[axis] + 0.5), 1);
    }
    const double area = cells[0][0] * cells[1][1] - cells[0][1] * cells[1][0];
    for (int row = 0; row < 2; row++)
        for (int axis = 0; axis < 2; axis++) {
            octave->to_lattice[row][axis] = cells[row][axis] / sides[axis];
            octave->to_tile[row][axis] =
                (row == axis ? cells[1 - row][1 - axis] : -cells[row][axis]) * TILE_STEPS / area;
        }
}

Octave octave_plan(const Tile *tile, uint32_t seed, double frequency, int index) {
    // Each is turned by 33.4 degrees more, which is to a right angle nearly as the golden section.
    const double turn_cosine = 0.8348478632634065, turn_sine = 0.5504807400849956;
    double across = 0.96 * frequency, along = 0.28 * frequency;
    for (int i = 0; i < index; i++) {
        const double turned = across * turn_cosine - along * turn_sine;
        along = along * turn_cosine + across * turn_sine;
        across = turned;
    }
    const uint32_t own = noise_seed(seed, (uint32_t)index);
    Octave octave = {.seed = own,
                     .wraps = tile->wraps,
                     .frequency = (float)frequency,
                     .to_lattice = {{across, along, noise_seed(own, 0) * 0x1p-32},
                                    {-along, across, noise_seed(own, 1) * 0x1p-32}}};
    if (tile->wraps)
        fit_to_tile(&octave, tile);
    return octave;
}

void octaves_plan(OctaveSeries *octaves, const Tile *tile, uint32_t seed, double first, double last,
                  double lacunarity, int most) {
    double frequency = first;
    for (octaves->count = 0; octaves->count < most && frequency <= last; octaves->count++) {
        octaves->items[octaves->count] = octave_plan(tile, seed, frequency, octaves->count);
        frequency *= lacunarity;
    }
}

// A point of the lattice is known by where it lies within its tile, so all tiles are alike. The
// offset keeps those places, which are simple fractions, from being ties to round.
INLINED uint32_t wrapped_bits(const Octave *octave, uint32_t column, uint32_t row) {
    const double i = (int32_t)column, j = (int32_t)row, offset = 0.3183098861837907;
    const Notch x = notch_of(octave->to_tile[0][0] * i + octave->to_tile[0][1] * j + offset),
                z = notch_of(octave->to_tile[1][0] * i + octave->to_tile[1][1] * j + offset);
    return noise_mix(noise_bits(octave->seed, x.cell % TILE_STEPS, z.cell % TILE_STEPS));
}

INLINED Sloped wrapped_noise(const Octave *octave, double x, double z) {
    const Notch u = notch_of(x), v = notch_of(z);
    return noise_in_cell(wrapped_bits(octave, u.cell, v.cell),
                         wrapped_bits(octave, u.cell + 1, v.cell),
                         wrapped_bits(octave, u.cell, v.cell + 1),
                         wrapped_bits(octave, u.cell + 1, v.cell + 1), u.fraction, v.fraction);
}

INLINED Sloped noise_at(const Octave *octave, bool wraps, double x, double z) {
    const double *across = octave->to_lattice[0], *along = octave->to_lattice[1];
    const double u = across[0] * x + across[1] * z + across[2],
                 v = along[0] * x + along[1] * z + along[2];
    const Sloped noise = wraps ? wrapped_noise(octave, u, v) : noise_sloped(octave->seed, u, v);
    return (Sloped){noise.value, noise.dx * (float)across[0] + noise.dz * (float)along[0],
                    noise.dx * (float)across[1] + noise.dz * (float)along[1]};
}

INLINED void sample_run(const Octave *restrict octave, bool wraps, const Places *restrict places,
                        SlopedRun *restrict noise) {
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(noise, i, noise_at(octave, wraps, places->x[i], places->z[i]));
}

VECTORIZED void octave_sample(const Octave *octave, const Places *places, SlopedRun *noise) {
    // Each call is compiled without the other's noise.
    if (octave->wraps)
        sample_run(octave, true, places, noise);
    else
        sample_run(octave, false, places, noise);
}

VECTORIZED int octaves_sample(const OctaveSeries *octaves, const Places *places, float jaggedness,
                              SlopedRun noises[LAND_MAX_OCTAVES]) {
    const float finest = places_finest_footprint(places);
    int count = 0;
    for (; count < octaves->count && octave_visibility(&octaves->items[count], finest) > 0; count++)
        octave_sample(&octaves->items[count], places, &noises[count]);
    for (int k = count - 1; k > 0 && jaggedness > 0; k--) {
        const Octave finer = octaves->items[k];
#pragma omp simd
        for (size_t i = 0; i < places->count; i++) {
            const float share = jaggedness * octave_visibility(&finer, places->footprint[i]);
            run_set(&noises[k - 1], i,
                    sloped_add(run_get(&noises[k - 1], i),
                               sloped_scale(run_get(&noises[k], i), share)));
        }
    }
    return count;
}
