// Patterns: a number at each point of space, which pigments, normals and textures map to their own.
#pragma once

#include "base/affine.h"
#include "base/unbuilt.h"
#include "pattern/color_map.h"
#include "pattern/warp.h"

// These lists make the C enums below and the same constants in GLSL. A shader works out the kinds
// named here for itself.
#define PATTERN_KINDS(X) X(PATTERN_OTHER) X(PATTERN_CHECKER) X(PATTERN_GRADIENT) X(PATTERN_SLOPE)
#define WAVE_FORMS(X) \
    X(WAVE_RAMP) X(WAVE_TRIANGLE) X(WAVE_SINE) X(WAVE_SCALLOP) X(WAVE_CUBIC) X(WAVE_POLY)

#define ENUMERATOR(name) name,
typedef enum { PATTERN_KINDS(ENUMERATOR) } PatternKind;
typedef enum { WAVE_FORMS(ENUMERATOR) } WaveForm;
#undef ENUMERATOR

typedef struct {
    double low, high;
} Range;

// What global_settings says of patterns. It holds for those that were declared before it too.
typedef struct {
    int noise_generator, number_of_waves;
} PatternSettings;

// What a terrain knows of a place on it.
typedef struct {
    double altitude, flow, sediment; // each from 0 to 1
    Vec3 cover;                      // its colour, if the texture NEEDS_COVER
} TerrainSetting;

// Where a ray meets a surface, in the scene's own coordinates.
typedef struct {
    Vec3 position;
    Vec3 normal, ray;              // both unit; the normal faces the ray
    const TerrainSetting *setting; // null off any terrain
} Site;

// Those of a run.
typedef struct {
    Vec3s normals; // which stand in for the sites' own, as they may have been bent
    const Site *each[RUN];
} Sites;

// Where a pattern is looked up: a run of points that have been warped.
typedef struct {
    size_t count;
    const Vec3s *points;
    const Sites *sites; // null off any surface
} PatternPlaces;

typedef struct Pattern Pattern;
typedef struct PatternDetails PatternDetails; // see patterns/types.h

typedef struct {
    const char *name; // its keyword
    // If not 0, its values are the whole numbers below this, and a list of as many colours,
    // pigments, normals or textures follows it in place of a map. Naming it sets the frequency to
    // 0, so that the values stay whole unless the scene gives a frequency or a wave form.
    int choices;
    ColorMap colors;        // that a pigment has if it is given none; with no stops, black to white
    bool needs_site;        // it is 0 off any surface, where `values` is not asked
    bool has_triangle_wave; // naming it chooses triangle_wave
    bool stirs_itself;      // plain turbulence goes into its formula, and does not move the point
    // Before the wave form. A type has one of these: the second if it needs sites, or gains by
    // runs.
    double (*value)(const Pattern *pattern, Vec3 point);
    void (*values)(const Pattern *pattern, const PatternPlaces *places, double *values);
    // Optional, for a pattern that bends normals in a way of its own rather than by its slopes. All
    // is in the pattern's space, and the results need not be unit.
    void (*bend)(const Pattern *pattern, const PatternPlaces *places, double amount,
                 Vec3s *normals);
} PatternType;

// It has no padding, since equal ones are shared. Outside this header, only `type`, `to_pattern`
// and what a shader needs are looked at.
struct Pattern {
    const PatternType *type; // null if there are only modifiers
    const PatternSettings *settings;
    const PatternDetails *details; // what its type alone takes; may be null
    Affine to_pattern;            // from the space of the object's parent, as far as the first warp
    const Warp *warps;            // may be null
    const Turbulence *turbulence; // given outside any warp, and applied after them all; may be null
    int32_t wave;                 // a WaveForm
    int32_t noise_generator;      // 0 for that of the settings
    double frequency, phase, exponent;
    Vec3 direction; // of a gradient, when it is unit, or of a slope; or what a slope points at
    Vec3 altitude;  // of a slope; the lengths of the two vectors weigh them
    Range slopes, altitudes;
    int64_t depth; // of the pigments and functions within it
    Unbuilt unbuilt;
};

// Carries points through the pattern's transforms and warps. What a map holds is looked up there.
void pattern_warps(const Pattern *pattern, const Vec3s *points, size_t count, Vec3s *warped);
// The product of just the transforms, which is what normals go through.
Affine pattern_transforms(const Pattern *pattern);
// With the wave form.
void pattern_values(const Pattern *pattern, const PatternPlaces *places, double *values);

// The same for a run of one. `site` is null off any surface.
Vec3 pattern_warp(const Pattern *pattern, Vec3 point);
double pattern_value(const Pattern *pattern, Vec3 warped, const Site *site);

static inline void sites_set(Sites *sites, size_t index, const Site *site) {
    vec3s_set(&sites->normals, index, site->normal);
    sites->each[index] = site;
}

// Whether it moves points by more than transforms.
bool pattern_has_warps(const Pattern *pattern);
// PATTERN_OTHER unless shaders/material.glsl can work all of it out.
PatternKind pattern_kind(const Pattern *pattern);
// Follows pointers and never hashes them, as a later frame may have something else there.
Digest pattern_digest(Digest digest, const Pattern *pattern);

extern const PatternType TYPE_CHECKER;
