#include "pattern/noise.h"

#include <string.h>

#include "base/memory.h"
#include "pattern/perlin.h"

// CRC-16/ARC of `number`, written three times as a big-endian double.
static uint16_t checksum(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    unsigned crc = 0;
    for (int byte = 0; byte < 24; byte++) {
        crc ^= (unsigned)(bits >> (56 - 8 * (byte % 8))) & 0xFF;
        for (int bit = 0; bit < 8; bit++)
            crc = (crc >> 1) ^ (crc & 1 ? 0xA001 : 0);
    }
    return (uint16_t)crc;
}

// Written before main, and never again.
static NoiseTables tables;
static double randoms[NOISE_PERIOD + 2];

const NoiseTables *noise_tables(void) {
    return &tables;
}

// MT19937 from its usual seed. (Matsumoto and Nishimura, "Mersenne twister".)
static void fill_randoms(void) {
    enum { WORDS = 624, MIDDLE = 397 };
    uint32_t state[WORDS] = {5489};
    for (uint32_t i = 1; i < WORDS; i++)
        state[i] = 1812433253U * (state[i - 1] ^ state[i - 1] >> 30) + i;
    for (size_t i = 0; i < COUNT_OF(randoms); i++) {
        const uint32_t joined = (state[i % WORDS] & 1U << 31) | (state[(i + 1) % WORDS] & ~0U >> 1);
        uint32_t word = state[(i + MIDDLE) % WORDS] ^ joined >> 1 ^ (joined & 1 ? 0x9908B0DF : 0);
        state[i % WORDS] = word;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C5680;
        word ^= word << 15 & 0xEFC60000;
        randoms[i] = (word ^ word >> 18) * 0x1p-32;
    }
}

__attribute__((constructor(NOISE_SETUP_PRIORITY))) static void fill_tables(void) {
    NoiseTables *noise = &tables;
    for (int i = 0; i < NOISE_PERIOD; i++)
        noise->permutation[i] = (uint16_t)i;
    uint32_t state = 0;
    for (int i = NOISE_PERIOD - 1; i >= 0; i--) {
        state = random_step(state);
        uint16_t *other = &noise->permutation[(state >> 16) % NOISE_PERIOD];
        const uint16_t entry = *other;
        *other = noise->permutation[i];
        noise->permutation[i] = entry;
    }
    for (int i = 0; i < NOISE_COEFFICIENTS; i++)
        noise->coefficients[i] = (float)(2.0 * checksum(0.12345 * i) / 65535 - 1);
    fill_randoms();
}

unsigned noise_hash(int64_t x, int64_t y, int64_t z) {
    const uint16_t *permuted = tables.permutation;
    const int64_t mask = NOISE_PERIOD - 1;
    return permuted[permuted[permuted[x & mask] ^ (y & mask)] ^ (z & mask)];
}

Vec3 noise_random(unsigned hash) {
    return (Vec3){randoms[hash], randoms[hash + 1], randoms[hash + 2]};
}

typedef float vec4 __attribute__((vector_size(16), aligned(4)));
#define vec4(x, y, z, w) ((vec4){x, y, z, w})
#define FORMULA __attribute__((always_inline)) static inline
#define PERMUTED(index) tables.permutation[index]
#define COEFFICIENTS(index) (*(const vec4 *)&tables.coefficients[index])
#include "pattern/lattice.glsl"

// Only the place within a cell becomes a float, so no digits are lost far from the origin.
FORMULA vec4 lattice_at(Vec3 point, bool is_vector) {
    const double given[] = {point.x, point.y, point.z};
    int cell[3];
    float within[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const double value = clamp(given[i], -1e15, 1e15);
        const int64_t whole = (int64_t)value - (value < (double)(int64_t)value);
        cell[i] = (int)(whole & (NOISE_PERIOD - 1));
        within[i] = (float)(value - (double)whole);
    }
    return lattice(cell[0], cell[1], cell[2], within[0], within[1], within[2], is_vector);
}

double noise_scalar(Vec3 point, int generator) {
    if (generator == 3)
        return clamp(0.5 * (1.59 * perlin_noise(point) + 0.985), 0, 1);
    return noise_from_lattice(lattice_at(point, false)[0], generator);
}

Vec3 noise_vector(Vec3 point) {
    const vec4 values = lattice_at(point, true);
    return (Vec3){values[0], values[1], values[2]};
}

double noise_turbulence(Vec3 point, Octaves octaves, int generator) {
    double sum = 0, weight = 1;
    for (int i = 0; i < octaves.count; i++) {
        sum += weight * turbulence_term((float)noise_scalar(point, generator), i, generator);
        point = vec3_scale(point, octaves.lambda);
        weight *= octaves.omega;
    }
    return sum;
}

Vec3 noise_vector_turbulence(Vec3 point, Octaves octaves) {
    Vec3 sum = {0};
    double weight = 1;
    for (int i = 0; i < octaves.count; i++) {
        sum = vec3_add_scaled(sum, noise_vector(point), weight);
        point = vec3_scale(point, octaves.lambda);
        weight *= octaves.omega;
    }
    return sum;
}
