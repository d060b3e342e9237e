#include "pattern/noise.h"

#include <string.h>

#include "base/memory.h"
#include "pattern/lattice.h"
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
NoiseTables lattice_tables;
static double randoms[NOISE_PERIOD + 2];

const NoiseTables *noise_tables(void) {
    return &lattice_tables;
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
    NoiseTables *noise = &lattice_tables;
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
    const uint16_t *permuted = lattice_tables.permutation;
    const int64_t mask = NOISE_PERIOD - 1;
    return permuted[permuted[permuted[x & mask] ^ (y & mask)] ^ (z & mask)];
}

Vec3 noise_random(unsigned hash) {
    return (Vec3){randoms[hash], randoms[hash + 1], randoms[hash + 2]};
}

typedef struct {
    int x, y, z;
    vec4 within;
} Place;

INLINED Place place_of(Vec3 point) {
    typedef int32_t Integers __attribute__((vector_size(16)));
    const uint64_t x = fixed_of(point.x), y = fixed_of(point.y), z = fixed_of(point.z);
    const Integers fractions = (Integers){0, (int32_t)x, (int32_t)y, (int32_t)z} & (FIXED_ONE - 1);
    return (Place){fixed_cell(x), fixed_cell(y), fixed_cell(z),
                   __builtin_convertvector(fractions, vec4) * (1.0F / FIXED_ONE)};
}

INLINED vec4 terms_at(Place place, int part) {
    return lattice_terms(place.x, place.y, place.z, place.within, part);
}

INLINED float scalar_at(Vec3 point, int generator) {
    if (generator == 3)
        return unit_clamp((float)(0.5 * (1.59 * perlin_noise(point) + 0.985)));
    return noise_from_lattice(lattice_total(terms_at(place_of(point), 0)), generator);
}

double noise_scalar(Vec3 point, int generator) {
    return scalar_at(point, generator);
}

void noise_octaves(Vec3 point, double lambda, int count, int generator, float *values) {
    for (int i = 0; i < count; i++) {
        values[i] = scalar_at(point, generator);
        point = vec3_scale(point, lambda);
    }
}

INLINED Vec3 vector_sum(Vec3 point, Octaves octaves) {
    vec4 x = {0}, y = {0}, z = {0};
    float weight = 1;
    for (int i = 0; i < octaves.count; i++) {
        const Place place = place_of(point);
        x += weight * terms_at(place, 0);
        y += weight * terms_at(place, 1);
        z += weight * terms_at(place, 2);
        point = vec3_scale(point, octaves.lambda);
        weight *= (float)octaves.omega;
    }
    return (Vec3){lattice_total(x), lattice_total(y), lattice_total(z)};
}

Vec3 noise_vector(Vec3 point) {
    return vector_sum(point, (Octaves){.count = 1});
}

Vec3 noise_vector_turbulence(Vec3 point, Octaves octaves) {
    return vector_sum(point, octaves);
}
