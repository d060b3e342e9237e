// Perlin, "An image synthesizer", with tables from the language's own random numbers.
#include "pattern/perlin.h"

#include "pattern/noise.h"

enum { PERIOD = 2048 };

// Written before main, and never again.
static uint16_t permutation[PERIOD + 1];
static Vec3 gradients[PERIOD];

static Vec3 random_direction(uint32_t *state) {
    for (;;) {
        double terms[3];
        for (int i = 0; i < 3; i++)
            terms[i] = (double)(random_bits(state) % (2 * PERIOD)) / PERIOD - 1;
        const Vec3 candidate = {terms[0], terms[1], terms[2]};
        const double square = vec3_dot(candidate, candidate);
        if (square <= 1 && square >= 1e-5)
            return vec3_unit(candidate);
    }
}

__attribute__((constructor(NOISE_SETUP_PRIORITY))) static void fill_tables(void) {
    uint32_t state = 1;
    for (int i = 0; i < PERIOD; i++) {
        gradients[i] = random_direction(&state);
        permutation[i] = (uint16_t)i;
    }
    for (int i = PERIOD; i > 0; i -= 2) {
        uint16_t *other = &permutation[random_bits(&state) % PERIOD];
        const uint16_t entry = *other;
        *other = permutation[i];
        permutation[i] = entry;
    }
}

static double weight(double within, int side) {
    const double upper = within * within * (3 - 2 * within);
    return side ? upper : 1 - upper;
}

double perlin_noise(Vec3 point) {
    point = vec3_add(point, vec3_all(10000000.023157213));
    const int64_t x = cell_of(point.x), y = cell_of(point.y), z = cell_of(point.z);
    const Vec3 within = vec3_sub(point, (Vec3){(double)x, (double)y, (double)z});
    double sum = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        const int i = corner >> 2, j = corner >> 1 & 1, k = corner & 1;
        const int row = permutation[(permutation[(x + i) & (PERIOD - 1)] + y + j) & (PERIOD - 1)];
        sum += weight(within.x, i) * weight(within.y, j) * weight(within.z, k) *
               vec3_dot(gradients[(row + z + k) & (PERIOD - 1)], vec3_sub(within, (Vec3){i, j, k}));
    }
    return sum;
}
