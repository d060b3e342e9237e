// POV-Ray's lattice noise. Scenes place things by it, so the values must be POV-Ray's own.
#pragma once

#include <stdint.h>

#include "base/vector.h"

enum { NOISE_PERIOD = 4096, NOISE_COEFFICIENTS = 267 };

typedef struct {
    uint16_t permutation[NOISE_PERIOD];
    double coefficients[NOISE_COEFFICIENTS];
} Noise;

// The generator behind the language's rand(), and behind the permutation.
static inline uint32_t random_step(uint32_t state) {
    return 1812433253U * state + 12345U;
}

void noise_init(Noise *noise);
// Sums vector noise at lambda^i * point with weights omega^i.
Vec3 noise_turbulence(const Noise *noise, Vec3 point, double lambda, double omega, int octaves);
