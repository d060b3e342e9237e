#include "terrain/octaves.h"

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
                (row == axis ? cells[1 - row][1 - axis] : -cells[row][axis]) / area;
        }
}

void octaves_plan(OctaveSeries *octaves, const Tile *tile, uint32_t seed, double first, double last,
                  double lacunarity, int most) {
    // Each is turned by 33.4 degrees more, which is to a right angle nearly as the golden section.
    const double turn_cosine = 0.8348478632634065, turn_sine = 0.5504807400849956;
    double cosine = 0.96, sine = 0.28, frequency = first;
    for (octaves->count = 0; octaves->count < most && frequency <= last; octaves->count++) {
        Octave *octave = &octaves->items[octaves->count];
        const uint32_t own = noise_seed(seed, (uint32_t)octaves->count);
        *octave = (Octave){
            .seed = own,
            .wraps = tile->wraps,
            .frequency = (float)frequency,
            .to_lattice = {{frequency * cosine, frequency * sine, noise_seed(own, 0) * 0x1p-32},
                           {-frequency * sine, frequency * cosine, noise_seed(own, 1) * 0x1p-32}}};
        if (tile->wraps)
            fit_to_tile(octave, tile);
        const double turned = cosine * turn_cosine - sine * turn_sine;
        sine = sine * turn_cosine + cosine * turn_sine;
        cosine = turned;
        frequency *= lacunarity;
    }
}

// A point of the lattice is known by where it lies within its tile, so all tiles are alike. The
// offset keeps those places, which are simple fractions, from being ties to round.
INLINED uint32_t wrapped_bits(const Octave *octave, uint32_t column, uint32_t row) {
    const double i = (int32_t)column, j = (int32_t)row, offset = 0.3183098861837907;
    const uint32_t mask = (1U << NOISE_FRACTION_BITS) - 1;
    const uint64_t x = noise_fixed(octave->to_tile[0][0] * i + octave->to_tile[0][1] * j + offset),
                   z = noise_fixed(octave->to_tile[1][0] * i + octave->to_tile[1][1] * j + offset);
    return noise_mix(noise_bits(octave->seed, (uint32_t)x & mask, (uint32_t)z & mask));
}

INLINED Sloped wrapped_noise(const Octave *octave, double x, double z) {
    const uint64_t fixed_x = noise_fixed(x), fixed_z = noise_fixed(z);
    const uint32_t column = noise_cell(fixed_x), row = noise_cell(fixed_z);
    return noise_in_cell(wrapped_bits(octave, column, row), wrapped_bits(octave, column + 1, row),
                         wrapped_bits(octave, column, row + 1),
                         wrapped_bits(octave, column + 1, row + 1), noise_fraction(fixed_x),
                         noise_fraction(fixed_z));
}

INLINED Sloped noise_at(const Octave *octave, bool wraps, double x, double z) {
    const double *across = octave->to_lattice[0], *along = octave->to_lattice[1];
    const double u = across[0] * x + across[1] * z + across[2],
                 v = along[0] * x + along[1] * z + along[2];
    const Sloped noise = wraps ? wrapped_noise(octave, u, v) : noise_sloped(octave->seed, u, v);
    return (Sloped){noise.value, noise.dx * (float)across[0] + noise.dz * (float)along[0],
                    noise.dx * (float)across[1] + noise.dz * (float)along[1]};
}

VECTORIZED void octave_sample(const Octave *restrict octave, const Places *restrict places,
                              SlopedRun *restrict noise) {
    if (octave->wraps) {
#pragma omp simd
        for (size_t i = 0; i < places->count; i++)
            run_set(noise, i, noise_at(octave, true, places->x[i], places->z[i]));
    } else {
#pragma omp simd
        for (size_t i = 0; i < places->count; i++)
            run_set(noise, i, noise_at(octave, false, places->x[i], places->z[i]));
    }
}
