#include "pattern/noise.h"

#include <string.h>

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

void noise_init(Noise *noise) {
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
        noise->coefficients[i] = 2.0 * checksum(0.12345 * i) / 65535 - 1;
}

static unsigned lattice_index(double coordinate) {
    return (unsigned)((int64_t)clamp(coordinate, -1e15, 1e15) + 10000) % NOISE_PERIOD;
}

static double falloff(double offset) {
    const double t = 1 - fabs(offset);
    return t * t * (3 - 2 * t);
}

// Four coefficients are a value and a gradient.
static double corner_value(const double *coefficients, Vec3 offset) {
    return coefficients[0] / 2 +
           vec3_dot((Vec3){coefficients[1], coefficients[2], coefficients[3]}, offset);
}

static Vec3 vector_noise(const Noise *noise, Vec3 point) {
    const Vec3 low = {floor(point.x), floor(point.y), floor(point.z)};
    const Bounds cell = {low, vec3_add(low, vec3_all(1))};
    const uint16_t *shuffle = noise->permutation;
    Vec3 sum = {0};
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = bounds_corner(cell, i), offset = vec3_sub(point, corner);
        const unsigned row = shuffle[shuffle[lattice_index(corner.x)] ^ lattice_index(corner.y)];
        const double *own = &noise->coefficients[shuffle[row ^ lattice_index(corner.z)] % 256];
        const Vec3 value = {corner_value(own, offset), corner_value(own + 4, offset),
                            corner_value(own + 8, offset)};
        sum =
            vec3_add_scaled(sum, value, falloff(offset.x) * falloff(offset.y) * falloff(offset.z));
    }
    return sum;
}

Vec3 noise_turbulence(const Noise *noise, Vec3 point, double lambda, double omega, int octaves) {
    Vec3 sum = {0};
    double weight = 1;
    for (int i = 0; i < octaves; i++) {
        sum = vec3_add_scaled(sum, vector_noise(noise, point), weight);
        point = vec3_scale(point, lambda);
        weight *= omega;
    }
    return sum;
}
