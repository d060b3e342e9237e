// Musgrave, Kolb and Mace, "The synthesis and rendering of eroded fractal terrains", SIGGRAPH 1989,
// and Musgrave's multifractals in "Texturing and modeling". In those, each octave has a weight that
// the coarser ones set, so that heights are rough and valleys smooth. Here every octave has a mean
// near 0, so that the land neither rises nor sinks as octaves fade.
#include "terrain/fractal.h"

// The means of the noise's absolute value, of a ridge, and of a ridge times its massif.
#define MEAN_FOLD (0.82F * NOISE_DEVIATION)
#define MEAN_RIDGE 0.62F
#define MEAN_RANGE 0.39F

// An octave's part in the height, before its amplitude; and what it does to the next one's.
typedef struct {
    Sloped bump, next_weight;
} Term;

// The first octave's weight is the massifs', which sets the very height of its ridges.
INLINED Term ridged_term(Sloped fold, Sloped weight, Sloped sum, bool is_first) {
    const float crest = 1 - fold.value * (1 / NOISE_BOUND), square = crest * crest;
    const Sloped ridge = sloped_chain(fold, square * crest, -3 / NOISE_BOUND * square);
    const Sloped bump = is_first ? sloped_linear(sloped_mul(ridge, weight), 1, -MEAN_RANGE)
                                 : sloped_mul(sloped_linear(ridge, 1, -MEAN_RIDGE), weight);
    const Sloped altitude = sloped_ramp(is_first ? bump : sum, -0.4F, 0.4F);
    return (Term){
        bump, sloped_mul(sloped_linear(altitude, 0.9F, 0.1F), sloped_linear(ridge, 0.6F, 0.25F))};
}

INLINED Term hybrid_term(Sloped noise, Sloped weight, Sloped sum, bool is_first) {
    const Sloped altitude = sloped_ramp(is_first ? noise : sum, -0.25F, 0.45F);
    return (Term){sloped_mul(noise, weight), sloped_linear(altitude, 1.2F, 0.2F)};
}

INLINED Term term_of(GeneratorKind kind, Sloped noise, float rounding, Sloped weight, Sloped sum,
                     bool is_first) {
    if (kind == GENERATOR_RIDGED)
        return ridged_term(sloped_fold(noise, rounding), weight, sum, is_first);
    if (kind == GENERATOR_BILLOW)
        return (Term){sloped_linear(sloped_fold(noise, rounding), 1, -MEAN_FOLD), weight};
    return kind == GENERATOR_HYBRID ? hybrid_term(noise, weight, sum, is_first)
                                    : (Term){noise, weight};
}

// Ridges rise to peaks and sink to saddles by a noise of their own.
INLINED void weigh_massifs(const Fractal *fractal, const Places *places, SlopedRun *weights) {
    octave_sample(&fractal->massifs, places, weights);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++)
        run_set(weights, i,
                sloped_linear(sloped_ramp(run_get(weights, i), -0.6F, 0.6F), 0.65F, 0.3F));
}

INLINED void add_octave(GeneratorKind kind, bool is_first, const Fractal *fractal, int k,
                        const Places *restrict places, const SlopedRun *restrict noises,
                        SlopedRun *restrict weights, Elevations *restrict sums) {
    const Octave octave = fractal->octaves.items[k];
    const float amplitude = fractal->amplitudes[k], spacing = fractal->spacing;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const float footprint = places->footprint[i];
        const float share = amplitude * octave_visibility(&octave, footprint);
        const float rounding =
            0.5F * saturate(octave.frequency * float_greater(footprint, spacing));
        const Sloped sum = run_get(&sums->height, i);
        const Term term =
            term_of(kind, run_get(noises, i), rounding, run_get(weights, i), sum, is_first);
        run_set(&sums->height, i, sloped_add(sum, sloped_scale(term.bump, share)));
        run_set(weights, i, term.next_weight);
        // The land is back at its mean about a third of a cell away.
        sums->hollow[i] -= term.bump.value * share * (3 * octave.frequency);
    }
}

INLINED void sum_octaves(GeneratorKind kind, const Fractal *fractal, const Places *places,
                         Elevations *sums) {
    SlopedRun noises[LAND_MAX_OCTAVES], weights;
    const int count = octaves_sample(&fractal->octaves, places, fractal->jaggedness, noises);
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        run_set(&sums->height, i, (Sloped){0, 0, 0});
        run_set(&weights, i, (Sloped){1, 0, 0});
        sums->hollow[i] = 0;
    }
    if (count == 0)
        return;
    if (kind == GENERATOR_RIDGED)
        weigh_massifs(fractal, places, &weights);
    add_octave(kind, true, fractal, 0, places, &noises[0], &weights, sums);
    for (int k = 1; k < count; k++)
        add_octave(kind, false, fractal, k, places, &noises[k], &weights, sums);
}

VECTORIZED void fractal_sample(const Fractal *fractal, const Places *places, Elevations *sums) {
    // Each call is compiled for its own kind.
    if (fractal->kind == GENERATOR_RIDGED)
        sum_octaves(GENERATOR_RIDGED, fractal, places, sums);
    else if (fractal->kind == GENERATOR_BILLOW)
        sum_octaves(GENERATOR_BILLOW, fractal, places, sums);
    else if (fractal->kind == GENERATOR_HYBRID)
        sum_octaves(GENERATOR_HYBRID, fractal, places, sums);
    else
        sum_octaves(GENERATOR_PERLIN, fractal, places, sums);
}

double fractal_first_frequency(const Generator *generator) {
    static const double CELLS[] = {[GENERATOR_PERLIN] = 0.7,
                                   [GENERATOR_RIDGED] = 0.55,
                                   [GENERATOR_BILLOW] = 0.4,
                                   [GENERATOR_HYBRID] = 0.8};
    return generator->frequency * CELLS[generator->kind];
}

void fractal_plan(Fractal *fractal, const Generator *generator, const Tile *tile) {
    const double first = fractal_first_frequency(generator);
    const float roughness = (float)generator->roughness;
    fractal->kind = generator->kind;
    fractal->jaggedness = generator->kind == GENERATOR_RIDGED ? 0.55F * roughness : 0;
    fractal->spacing = 1 / (float)tile->cells;
    fractal->massifs = octave_plan(tile, noise_seed(generator->seed, UINT8_MAX), first, 0);
    octaves_plan(&fractal->octaves, tile, generator->seed, first, tile->cells / 2.0,
                 generator->lacunarity, generator->octaves ? generator->octaves : LAND_MAX_OCTAVES);
    for (int k = 0; k < fractal->octaves.count; k++)
        fractal->amplitudes[k] = k ? fractal->amplitudes[k - 1] * roughness : 1;
}
