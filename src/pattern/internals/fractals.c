// Noise, and the multifractals of Musgrave's chapters in "Texturing and Modeling".
#include "pattern/internals/families.h"
#include "pattern/noise.h"

enum { MAX_OCTAVES = 256 };

// Noise at ever higher frequencies, each with a weight.
typedef struct {
    Vec3 point;
    double lacunarity, falloff, weight;
    int generator;
} Spectrum;

// Only the lowest two bits count, and 0 is the same as 1.
static int generator_numbered(double number) {
    const int generator = (int)clamp(number, INT32_MIN, INT32_MAX) & 3;
    return generator ? generator : 1;
}

static Spectrum spectrum_at(Vec3 point, double lacunarity, double falloff, double generator) {
    return (Spectrum){point, lacunarity, falloff, 1, generator_numbered(generator)};
}

static double spectrum_noise(const Spectrum *spectrum) {
    return noise_scalar(spectrum->point, spectrum->generator);
}

// Steps up an octave, and gives the noise there.
static double spectrum_next(Spectrum *spectrum) {
    spectrum->point = vec3_scale(spectrum->point, spectrum->lacunarity);
    spectrum->weight *= spectrum->falloff;
    return spectrum_noise(spectrum);
}

DEFINE_FORMULA(plain_noise) {
    return noise_scalar((Vec3){x, y, z}, generator_numbered(p[0]));
}

DEFINE_FORMULA(hetero_mf) {
    Spectrum spectrum = spectrum_at((Vec3){x, y, z}, p[1], pow(p[1], -p[0]), p[5]);
    const double octaves = lesser(p[2], MAX_OCTAVES), fraction = octaves - trunc(octaves);
    const double offset = p[3] - 1, heterogeneity = trunc(p[4]);
    double sum = 2 * spectrum_noise(&spectrum) + offset;
    for (int i = 1; i < octaves; i++) {
        const double term = 2 * spectrum_next(&spectrum) + offset;
        sum += term * spectrum.weight * (heterogeneity > 0 ? pow(sum, heterogeneity) : 1);
    }
    if (fraction == 0)
        return sum;
    const double term = 2 * spectrum_next(&spectrum) + offset;
    return sum + fraction * term * spectrum.weight * sum;
}

DEFINE_FORMULA(ridged_mf) {
    Spectrum spectrum = spectrum_at((Vec3){x, y, z}, p[1], pow(p[1], -p[0]), p[5]);
    const double octaves = lesser(p[2], MAX_OCTAVES), offset = p[3], gain = p[4];
    double signal = square(offset - fabs(2 * spectrum_noise(&spectrum) - 1)), sum = signal;
    for (int i = 1; i < octaves; i++) {
        signal =
            square(offset - fabs(2 * spectrum_next(&spectrum) - 1)) * clamp(signal * gain, 0, 1);
        sum += signal * spectrum.weight;
    }
    return sum;
}

DEFINE_FORMULA(ridge) {
    Spectrum spectrum = spectrum_at((Vec3){x, y, z}, p[0], p[2], p[5]);
    const double octaves = lesser(p[1] < 1 ? p[1] + 1 : p[1], MAX_OCTAVES), offset = p[3],
                 crest = p[4];
    double sum = fabs(spectrum_noise(&spectrum) - crest), weights = 1;
    for (int i = 1; i < octaves; i++) {
        const double term = fabs(spectrum_next(&spectrum) - crest);
        const double weight = spectrum.weight * lesser(octaves - i, 1);
        sum += term * weight;
        weights += weight;
    }
    return (sum / (weights * greater(crest, 1 - crest)) - offset) / greater(offset, 1 - offset);
}

const Internal FRACTAL_INTERNALS[] = {
    {29, FORM_PLAIN, 6, hetero_mf},   {58, FORM_PLAIN, 6, ridge},
    {59, FORM_PLAIN, 6, ridged_mf},   {76, FORM_SCENE_NOISE, 0, plain_noise},
    {78, FORM_PLAIN, 1, plain_noise}, {0},
};
