// Lattice noise over a run. Only the look-ups are done one place at a time, as no processor gathers
// much faster; and they are few, since each fetches all of a corner.
#include <string.h>

#include "pattern/lattice.h"

enum { PARTS = 3 };

// Four coefficients. Each is an odd multiple of 1/65535, and so takes just half a word.
typedef struct {
    uint32_t words[2];
} Corner;

// By part and by hash. Written before main, and never again.
static Corner packed[PARTS][NOISE_PERIOD];

static uint32_t half_word(float coefficient) {
    return (uint32_t)((coefficient + 1) * 32767.5F + 0.5F) ^ 0x8000;
}

// The coefficient in the upper half of a word, times this.
static const float UNPACKED_SCALE = 65535.0F * 0x8000;

static float unpacked(uint32_t word) {
    return (float)(int32_t)((word & 0xFFFF0000) | 0x8000);
}

__attribute__((constructor(NOISE_SETUP_PRIORITY + 1))) static void pack_corners(void) {
    Corner by_entry[NOISE_COEFFICIENTS - 3];
    for (int entry = 0; entry < NOISE_COEFFICIENTS - 3; entry++) {
        const vec4 four = COEFFICIENTS(entry);
        by_entry[entry] = (Corner){{half_word(four[0]) << 16 | half_word(four[1]),
                                    half_word(four[2]) << 16 | half_word(four[3])}};
    }
    for (int part = 0; part < PARTS; part++)
        for (int hash = 0; hash < NOISE_PERIOD; hash++)
            packed[part][hash] = by_entry[lattice_entry(hash, part)];
}

// Along one axis.
typedef struct {
    _Alignas(64) uint32_t sides[2][RUN]; // their lattice indices
    float within[RUN];
} Row;

static void find_row(const double *coordinates, size_t count, double scale, Row *row) {
    EACH_PLACE(count) {
        const uint64_t fixed = fixed_of(coordinates[i] * scale);
        row->sides[0][i] = lattice_index(fixed_cell(fixed));
        row->sides[1][i] = lattice_index(fixed_cell(fixed) + 1);
        row->within[i] = (float)((int32_t)fixed & (FIXED_ONE - 1)) * (1.0F / FIXED_ONE);
    }
}

static float blend_at(Corner corners[8][RUN], size_t i, float x, float y, float z) {
    float values[8];
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const uint32_t first = corners[corner][i].words[0], second = corners[corner][i].words[1];
        values[corner] =
            (0.5F * unpacked(first) + unpacked(first << 16) * (x - (float)(corner >> 2))) +
            (unpacked(second) * (y - (float)(corner >> 1 & 1)) +
             unpacked(second << 16) * (z - (float)(corner & 1)));
    }
    return LATTICE_BLEND(values, LATTICE_EASE(x), LATTICE_EASE(y), LATTICE_EASE(z)) *
           (1 / UNPACKED_SCALE);
}

// The first so many parts of the noise.
static void find_parts(const Vec3s *points, size_t count, double scale, int parts,
                       float values[][RUN]) {
    Row x, y, z;
    find_row(points->x, count, scale, &x);
    find_row(points->y, count, scale, &y);
    find_row(points->z, count, scale, &z);
    _Alignas(64) Corner corners[PARTS][8][RUN];
    for (size_t i = 0; i < count; i++) {
        const size_t xs[] = {x.sides[0][i], x.sides[1][i]}, ys[] = {y.sides[0][i], y.sides[1][i]},
                     zs[] = {z.sides[0][i], z.sides[1][i]};
#pragma GCC unroll 8
        for (int corner = 0; corner < 8; corner++) {
            const size_t hash = LATTICE_HASH(xs[corner >> 2], ys[corner >> 1 & 1], zs[corner & 1]);
#pragma GCC unroll 3
            for (int part = 0; part < parts; part++)
                corners[part][corner][i] = packed[part][hash];
        }
    }
    for (int part = 0; part < parts; part++) {
        EACH_PLACE(count) {
            values[part][i] = blend_at(corners[part], i, x.within[i], y.within[i], z.within[i]);
        }
    }
}

OVER_RUNS void noises_scalar(const Vec3s *points, size_t count, double scale, int generator,
                             float *values) {
    if (generator == 3) {
        for (size_t i = 0; i < count; i++)
            values[i] = (float)noise_scalar(vec3_scale(vec3s_get(points, i), scale), generator);
        return;
    }
    _Alignas(64) float raw[1][RUN];
    find_parts(points, count, scale, 1, raw);
    EACH_PLACE(count) {
        values[i] = noise_from_lattice(raw[0][i], generator);
    }
}

OVER_RUNS void noises_vector(const Vec3s *points, size_t count, double scale, Vec3s *vectors) {
    _Alignas(64) float parts[PARTS][RUN];
    find_parts(points, count, scale, PARTS, parts);
    EACH_PLACE(count) {
        vec3s_set(vectors, i, (Vec3){parts[0][i], parts[1][i], parts[2][i]});
    }
}

OVER_RUNS void noises_turbulence(const Vec3s *points, size_t count, Octaves octaves, int generator,
                                 double *values) {
    memset(values, 0, count * sizeof *values);
    double scale = 1, weight = 1;
    for (int octave = 0; octave < octaves.count; octave++) {
        float noise[RUN];
        noises_scalar(points, count, scale, generator, noise);
        EACH_PLACE(count) {
            values[i] += weight * turbulence_term(noise[i], octave, generator);
        }
        scale *= octaves.lambda;
        weight *= octaves.omega;
    }
}

// Wood, and much else, is not stirred along z.
OVER_RUNS void noises_add_vector_turbulence(const Vec3s *points, size_t count, Octaves octaves,
                                            Vec3 amount, Vec3s *sums) {
    _Alignas(64) float parts[PARTS][RUN], totals[PARTS][RUN];
    const int wanted = amount.z != 0 ? PARTS : PARTS - 1;
    for (int part = 0; part < PARTS; part++)
        memset(totals[part], 0, count * sizeof(float));
    double scale = 1;
    float weight = 1;
    for (int octave = 0; octave < octaves.count; octave++) {
        if (wanted == PARTS)
            find_parts(points, count, scale, PARTS, parts);
        else
            find_parts(points, count, scale, PARTS - 1, parts);
        for (int part = 0; part < wanted; part++) {
            EACH_PLACE(count) {
                totals[part][i] += weight * parts[part][i];
            }
        }
        scale *= octaves.lambda;
        weight *= (float)octaves.omega;
    }
    EACH_PLACE(count) {
        vec3s_add_scaled(sums, i,
                         vec3_mul(amount, (Vec3){totals[0][i], totals[1][i], totals[2][i]}), 1);
    }
}
