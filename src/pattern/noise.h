// POV-Ray's lattice noise. Scenes place things by it, so the values must be POV-Ray's own.
#pragma once

#include <stdint.h>

#include "pattern/run.h"

enum { NOISE_PERIOD = 4096, NOISE_COEFFICIENTS = 267 };
// A constructor that uses noise must have no priority, or a greater one.
enum { NOISE_SETUP_PRIORITY = 200 };

typedef struct {
    uint16_t permutation[NOISE_PERIOD];
    float coefficients[NOISE_COEFFICIENTS];
} NoiseTables;

// The generator behind the language's rand(), and behind the permutation.
static inline uint32_t random_step(uint32_t state) {
    return 1812433253U * state + 12345U;
}

// Steps the state, and gives 15 bits of it.
static inline unsigned random_bits(uint32_t *state) {
    *state = random_step(*state);
    return *state >> 16 & 0x7FFF;
}

const NoiseTables *noise_tables(void);

// A number below NOISE_PERIOD for the unit cell with that lowest corner.
unsigned noise_hash(int64_t x, int64_t y, int64_t z);
// The entries of a fixed series of random numbers from 0 to 1, from that of a hash on.
Vec3 noise_random(unsigned hash);

// floor(), as an integer. What is too large for one, or NaN, gives some other number.
static inline int64_t cell_of(double value) {
    value = clamp(value, -1e15, 1e15);
    return (int64_t)value - (value < (double)(int64_t)value);
}

// Turbulence sums noise at lambda^i * point with weights omega^i.
typedef struct {
    double lambda, omega;
    int64_t count;
} Octaves;

static const Octaves DEFAULT_OCTAVES = {2, 0.5, 6};

// From 0 to 1. The generator is the language's noise_generator.
double noise_scalar(Vec3 point, int generator);
// The same at lambda^i * point, for each i below `count`.
void noise_octaves(Vec3 point, double lambda, int count, int generator, float *values);
Vec3 noise_vector(Vec3 point);
Vec3 noise_vector_turbulence(Vec3 point, Octaves octaves);

// The same noises over a run, at a third of the price. They may differ in a float's last bits.

// These two are at `scale` times each point.
void noises_scalar(const Vec3s *points, size_t count, double scale, int generator, float *values);
void noises_vector(const Vec3s *points, size_t count, double scale, Vec3s *vectors);
void noises_turbulence(const Vec3s *points, size_t count, Octaves octaves, int generator,
                       double *values);
// Adds the turbulence times `amount`, term by term, to `sums`, which may be the points.
void noises_add_vector_turbulence(const Vec3s *points, size_t count, Octaves octaves, Vec3 amount,
                                  Vec3s *sums);
