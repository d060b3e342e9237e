// Noise, and the multifractals of Musgrave's chapters in "Texturing and Modeling".
#include "pattern/internals/families.h"
#include "pattern/noise.h"

enum { MAX_OCTAVES = 256 };

// Only the lowest two bits count, and 0 is the same as 1.
static int generator_numbered(double number) {
    const int generator = (int)clamp(number, INT32_MIN, INT32_MAX) & 3;
    return generator ? generator : 1;
}

// A part of an octave counts as one.
static int octave_count(double octaves) {
    return (int)ceil(clamp(octaves, 1, MAX_OCTAVES));
}

DEFINE_FORMULA(plain_noise) {
    return noise_scalar((Vec3){x, y, z}, generator_numbered(p[0]));
}

// A fraction of an octave brings in a share of one more, as well as counting as a whole one.
DEFINE_FORMULA(hetero_mf) {
    const double falloff = pow(p[1], -p[0]), fraction = p[2] - trunc(p[2]);
    const double offset = p[3] - 1, heterogeneity = trunc(p[4]);
    const int count = octave_count(p[2]);
    float noise[MAX_OCTAVES + 1];
    noise_octaves((Vec3){x, y, z}, p[1], count + (fraction != 0), generator_numbered(p[5]), noise);
    double sum = 2 * noise[0] + offset, weight = falloff;
    for (int i = 1; i < count; i++) {
        sum += (2 * noise[i] + offset) * weight * (heterogeneity > 0 ? pow(sum, heterogeneity) : 1);
        weight *= falloff;
    }
    return fraction != 0 ? sum + fraction * (2 * noise[count] + offset) * weight * sum : sum;
}

DEFINE_FORMULA(ridged_mf) {
    const double falloff = pow(p[1], -p[0]), offset = p[3], gain = p[4];
    const int count = octave_count(p[2]);
    float noise[MAX_OCTAVES];
    noise_octaves((Vec3){x, y, z}, p[1], count, generator_numbered(p[5]), noise);
    double sum = 0, weight = 1, damping = 1;
    for (int i = 0; i < count; i++) {
        const double signal = square(offset - fabs(2.0 * noise[i] - 1)) * damping;
        sum += signal * weight;
        weight *= falloff;
        damping = clamp(signal * gain, 0, 1);
    }
    return sum;
}

DEFINE_FORMULA(ridge) {
    const double octaves = p[1] < 1 ? p[1] + 1 : p[1], offset = p[3], crest = p[4];
    const int count = octave_count(octaves);
    float noise[MAX_OCTAVES];
    noise_octaves((Vec3){x, y, z}, p[0], count, generator_numbered(p[5]), noise);
    double sum = 0, weights = 0, weight = 1;
    for (int i = 0; i < count; i++) {
        const double share = weight * lesser(octaves - i, 1);
        sum += fabs(noise[i] - crest) * share;
        weights += share;
        weight *= p[2];
    }
    return (sum / (weights * greater(crest, 1 - crest)) - offset) / greater(offset, 1 - offset);
}

const Internal FRACTAL_INTERNALS[] = {
    {29, FORM_PLAIN, 6, hetero_mf},   {58, FORM_PLAIN, 6, ridge},
    {59, FORM_PLAIN, 6, ridged_mf},   {76, FORM_SCENE_NOISE, 0, plain_noise},
    {78, FORM_PLAIN, 1, plain_noise}, {0},
};
