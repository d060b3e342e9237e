// Musgrave, Kolb and Mace, "The synthesis and rendering of eroded fractal terrains", SIGGRAPH 1989,
// and Musgrave's multifractals in "Texturing and modeling". In those, each octave has a weight that
// the coarser ones set, so that heights are rough and valleys smooth. Here every octave has a mean
// near 0, so that the land neither rises nor sinks as octaves fade.
#include "terrain/fractal.h"

typedef struct {
    Sloped bump, next_weight;
} Term;

// The mean of the noise's absolute value.
#define MEAN_FOLD (0.8F * NOISE_DEVIATION)

INLINED Term ridged_term(Sloped noise, Sloped weight, float rounding) {
    const Sloped fold = sloped_fold(noise, rounding);
    const float crest = 1 - fold.value * (1 / NOISE_BOUND), square = crest * crest;
    const Sloped ridge = sloped_chain(fold, square * crest, -3 / NOISE_BOUND * square);
    const Sloped weighted = sloped_mul(ridge, sloped_linear(weight, 0.7F, 0.3F));
    return (Term){sloped_mul(sloped_linear(ridge, 1, -0.62F), weight),
                  sloped_linear(sloped_ramp(weighted, 0.05F, 0.95F), 0.62F, 0.1F)};
}

INLINED Term term_of(GeneratorKind kind, Sloped noise, Sloped weight, Sloped sum, float rounding) {
    if (kind == GENERATOR_RIDGED)
        return ridged_term(noise, weight, rounding);
    if (kind == GENERATOR_BILLOW)
        return (Term){sloped_linear(sloped_fold(noise, rounding), 1.6F, -1.6F * MEAN_FOLD), weight};
    if (kind == GENERATOR_PERLIN)
        return (Term){noise, weight};
    const Sloped bump = sloped_mul(noise, weight);
    return (Term){bump, sloped_linear(sloped_ramp(sum, -0.25F, 0.45F), 1.45F, 0.15F)};
}

INLINED void sum_octaves(GeneratorKind kind, const Fractal *restrict fractal,
                         const Places *restrict places, Elevations *restrict elevations) {
    SlopedRun noise, weights;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        run_set(&elevations->height, i, (Sloped){0, 0, 0});
        run_set(&weights, i, (Sloped){1, 0, 0});
        elevations->hollow[i] = 0;
    }
    const float finest = run_finest_footprint(places), spacing = fractal->spacing;
    float amplitude = 1;
    for (int k = 0; k < fractal->octaves.count; k++) {
        const Octave *octave = &fractal->octaves.items[k];
        if (octave_visibility(octave, finest) == 0)
            break;
        octave_sample(octave, places, &noise);
#pragma omp simd
        for (size_t i = 0; i < places->count; i++) {
            const float footprint = places->footprint[i];
            const float share = amplitude * octave_visibility(octave, footprint);
            const float rounding =
                0.5F * float_min(octave->frequency * float_max(footprint, spacing), 1);
            const Sloped sum = run_get(&elevations->height, i);
            const Term term =
                term_of(kind, run_get(&noise, i), run_get(&weights, i), sum, rounding);
            run_set(&elevations->height, i, sloped_add(sum, sloped_scale(term.bump, share)));
            run_set(&weights, i, term.next_weight);
            elevations->hollow[i] -= term.bump.value * share * octave->frequency;
        }
        amplitude *= fractal->roughness;
    }
}

VECTORIZED void fractal_sample(const Fractal *fractal, const Places *places,
                               Elevations *elevations) {
    // Each call is compiled for its own kind.
    if (fractal->kind == GENERATOR_RIDGED)
        sum_octaves(GENERATOR_RIDGED, fractal, places, elevations);
    else if (fractal->kind == GENERATOR_BILLOW)
        sum_octaves(GENERATOR_BILLOW, fractal, places, elevations);
    else if (fractal->kind == GENERATOR_HYBRID)
        sum_octaves(GENERATOR_HYBRID, fractal, places, elevations);
    else
        sum_octaves(GENERATOR_PERLIN, fractal, places, elevations);
}

double fractal_first_frequency(const Generator *generator) {
    const bool folds = generator->kind == GENERATOR_RIDGED || generator->kind == GENERATOR_BILLOW;
    return folds ? generator->frequency / 2 : generator->frequency;
}

void fractal_plan(Fractal *fractal, const Generator *generator, const Tile *tile) {
    fractal->kind = generator->kind;
    fractal->roughness = (float)generator->roughness;
    fractal->spacing = 1 / (float)tile->cells;
    octaves_plan(&fractal->octaves, tile, generator->seed, fractal_first_frequency(generator), tile->cells / 2.0,
                 generator->lacunarity, generator->octaves ? generator->octaves : LAND_MAX_OCTAVES);
}
