// POV-Ray's lattice noise. Scenes place things by it, so the values must be POV-Ray's own.
#pragma once

#include <stdint.h>

#include "base/vector.h"

enum { NOISE_PERIOD = 4096, NOISE_COEFFICIENTS = 267 };

typedef struct {
    uint16_t permutation[NOISE_PERIOD];
    float coefficients[NOISE_COEFFICIENTS];
} NoiseTables;

// The generator behind the language's rand(), and behind the permutation.
static inline uint32_t random_step(uint32_t state) {
    return 1812433253U * state + 12345U;
}

const NoiseTables *noise_tables(void);

// Turbulence sums noise at lambda^i * point with weights omega^i.
typedef struct {
    double lambda, omega;
    int64_t count;
} Octaves;

static const Octaves DEFAULT_OCTAVES = {2, 0.5, 6};

// From 0 to 1. The generator is the language's noise_generator.
double noise_scalar(Vec3 point, int generator);
Vec3 noise_vector(Vec3 point);
double noise_turbulence(Vec3 point, Octaves octaves, int generator);
Vec3 noise_vector_turbulence(Vec3 point, Octaves octaves);
