// Water over a terrain: its depth gives its colour, and waves tilt the mirror of its surface.
#include "render/ground/swath.h"
#include "terrain/noise.h"

// Far off, where even the longest waves are lost, longer trains stand in for them. Without those,
// the horizon would be a perfect mirror.
enum { WAVE_OCTAVES = 7, STAND_IN_OCTAVES = 7 };

// Each train of waves is so many times shorter than the one before.
static const double WAVE_RATIO = 2.3;

typedef struct {
    float depth[GROUND_RUN];
    float footprint[GROUND_RUN]; // on the water, which is seen aslant
    float slope_x[GROUND_RUN], slope_z[GROUND_RUN], crest[GROUND_RUN];
    float unseen[GROUND_RUN]; // the share of the waves that is too small to see
} Sea;

// Returns the least footprint that is wet. Beyond the land's edge, the bed curves away, since a
// crease there would outline the land's square through clear water.
VECTORIZED static float sound(Swath *swath, Sea *sea, const Terrain *terrain) {
    const Places *places = &swath->places;
    const Land *land = terrain->land;
    const float level = (float)terrain->water.level;
    const float half_x = land->is_endless ? INFINITY : (float)land->size.x / 2,
                half_z = land->is_endless ? INFINITY : (float)land->size.z / 2;
    const float bend = 0.25F / half_x;
    float least = INFINITY;
#pragma omp simd reduction(min : least)
    for (size_t i = 0; i < places->count; i++) {
        const float beyond =
            float_greater(fabsf((float)places->x[i]) - half_x, fabsf((float)places->z[i]) - half_z);
        const float depth = level - swath->grounds.height[i], footprint = places->footprint[i];
        sea->depth[i] = beyond > footprint ? fabsf(depth) + bend * beyond * beyond : depth;
        swath->wetness[i] = float_clamp(sea->depth[i] / (0.25F * footprint), 0, 1);
        sea->footprint[i] = footprint / sqrtf(fabsf(swath->rays.y[i]) + 1e-4F);
        sea->slope_x[i] = sea->slope_z[i] = sea->crest[i] = 0;
        sea->unseen[i] = 1;
        least = float_lesser(least, swath->wetness[i] > 0 ? sea->footprint[i] : INFINITY);
    }
    return least;
}

// Trains cross each other, with crests that are longer than they are wide. In deep water, a wave's
// speed goes with the root of its length.
VECTORIZED static void add_waves(Sea *sea, const Places *places, const Water *water, int octave,
                                 double length) {
    const uint32_t seed = noise_seed(3, (uint32_t)octave);
    const double heading = 1.2 + 0.6 * sin(2.4 * octave), CREST = 0.45;
    const double cosine = cos(heading) / length, sine = sin(heading) / length;
    const double travel = 2 * water->phase * sqrt(water->wavelength / length);
    const float along_x = (float)(cosine * length), along_z = (float)(sine * length);
    const float bump = (float)length;
#pragma omp simd
    for (size_t i = 0; i < places->count; i++) {
        const Sloped wave = noise_sloped(seed, cosine * places->x[i] + sine * places->z[i] + travel,
                                         CREST * (cosine * places->z[i] - sine * places->x[i]));
        const float resolved = swath_resolved(bump, sea->footprint[i]);
        const float shown = octave >= 0
                                ? resolved
                                : 0.5F * (resolved - swath_resolved(bump / 3, sea->footprint[i]));
        const float aside = (float)CREST * wave.dz;
        sea->slope_x[i] += shown * (along_x * wave.dx - along_z * aside);
        sea->slope_z[i] += shown * (along_z * wave.dx + along_x * aside);
        sea->crest[i] += shown * wave.value;
        sea->unseen[i] -= octave >= 0 ? shown / WAVE_OCTAVES : 0;
    }
}

// About exp(-x), for x from 0 on.
INLINED float dwindled(float x) {
    const float root = 1 / (1 + 0.25F * x * (1 + 0.125F * x));
    return root * root * root * root;
}

// Water takes soonest what its colour has least of.
static Float3 absorption_of(const Water *water) {
    const Vec3 color = vec3_add(vec3_abs(water->color), vec3_all(1e-6));
    const double most = greater(greater(color.x, color.y), color.z);
    const double shares[] = {color.x / most, color.y / most, color.z / most};
    float rates[3];
    for (int i = 0; i < 3; i++)
        rates[i] = (float)(1 / sqrt(greater(shares[i], 0.01)) / water->clarity);
    return (Float3){rates[0], rates[1], rates[2]};
}

VECTORIZED static void submerge(Swath *swath, const Sea *sea, const Water *water) {
    const Float3 deep = float3_from(water->color), rates = absorption_of(water);
    const float steepness = (float)water->steepness / 2,
                per_surf = (float)(1 / (0.35 * water->steepness * water->wavelength + 1e-30));
    Grounds *grounds = &swath->grounds;
#pragma omp simd
    for (size_t i = 0; i < swath->places.count; i++) {
        const float wetness = swath->wetness[i], depth = float_greater(sea->depth[i], 0);
        const Float3 ray = float3s_get(&swath->rays, i);
        // Of the waves that are too small to see, it is the sides towards the eye that show.
        const float lean = 2.5F * sea->unseen[i] * (1 - fabsf(ray.y));
        const float slope_x = steepness * (sea->slope_x[i] + lean * ray.x),
                    slope_z = steepness * (sea->slope_z[i] + lean * ray.z);
        // Schlick's approximation to Fresnel's, for an index of 1.33.
        const float grazing =
            1 - float_clamp(fabsf(ray.y) + slope_x * ray.x + slope_z * ray.z, 0, 1);
        const float fresnel = 0.02F + 0.98F * grazing * grazing * grazing * grazing * grazing;
        const float foam = 0.7F *
                           float_ease(0, 0.8F, 0.6F + 0.8F * sea->crest[i] - depth * per_surf) *
                           float_clamp(1.5F - sea->footprint[i] * per_surf * 0.1F, 0, 1);

        const Float3 clear = {dwindled(depth * rates.x), dwindled(depth * rates.y),
                              dwindled(depth * rates.z)};
        const Float3 bed = float3s_get(&swath->color, i);
        Float3 color = {float_lerp(deep.x, 0.8F * bed.x, clear.x),
                        float_lerp(deep.y, 0.8F * bed.y, clear.y),
                        float_lerp(deep.z, 0.8F * bed.z, clear.z)};
        color = float3_lerp(float3_scale(color, 1 - fresnel), (Float3){1, 1, 1}, foam);
        float3s_set(&swath->color, i, float3_lerp(bed, color, wetness));
        swath->mirror[i] = wetness * fresnel * (1 - foam);
        swath->bare[i] = float_lerp(1, 0.8F * clear.y * (1 - fresnel) * (1 - foam), wetness);
        grounds->slope_x[i] = float_lerp(grounds->slope_x[i], slope_x, wetness);
        grounds->slope_z[i] = float_lerp(grounds->slope_z[i], slope_z, wetness);
        grounds->openness[i] = float_lerp(1, grounds->openness[i], clear.y);
    }
}

void swath_flood(Swath *swath, const Terrain *terrain) {
    const Water *water = &terrain->water;
    Sea sea;
    const float footprint = sound(swath, &sea, terrain);
    if (isinf(footprint))
        return;
    float widest = 0;
    for (size_t i = 0; i < swath->places.count; i++)
        widest = float_greater(widest, sea.footprint[i]);
    double length = water->wavelength * pow(WAVE_RATIO, STAND_IN_OCTAVES);
    for (int i = -STAND_IN_OCTAVES;
         i < WAVE_OCTAVES && swath_resolved((float)length, footprint) > 0; i++) {
        if (i >= 0 || swath_resolved((float)length / 3, widest) < 1)
            add_waves(&sea, &swath->places, water, i, length);
        length /= WAVE_RATIO;
    }
    submerge(swath, &sea, water);
}
