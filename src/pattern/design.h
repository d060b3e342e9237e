// What pigments, normals and textures have in common: a way of varying over space, by which they
// choose among others of their own kind.
#pragma once

#include "pattern/pattern.h"
#include "pattern/picture.h"

enum {
    NEEDS_UV = 1 << 0,
    NEEDS_PATCH = 1 << 1,
    NEEDS_SAMPLING = 1 << 2, // it does not average itself over the patch, so it may alias
};

// What holds of a part of a texture, or of anything within it.
typedef struct {
    Unbuilt unbuilt;
    Unbuilt transparency; // which skies, functions and upper layers may have, and objects may not
    uint32_t depth;       // of the maps within it
    uint32_t needs;
} Traits;

Traits traits_join(Traits a, Traits b);

typedef struct {
    double position;  // or, in an average, its weight
    const void *part; // a pigment, a normal or a texture
} MapEntry;

typedef struct {
    size_t count; // at least one
    const MapEntry *entries;
    Traits traits;
    Digest digest;
} Map;

typedef enum {
    DESIGN_NONE, // there are only modifiers
    DESIGN_PATTERN,
    DESIGN_AVERAGE,
    DESIGN_PICTURE,
    DESIGN_NORMAL_IMAGE,
    DESIGN_UV, // its map's one entry is looked up at the surface's texture coordinates
} DesignKind;

typedef struct {
    Pattern pattern; // its transforms and warps apply to every kind
    const Map *map;  // may be null
    const Picture *picture;
    int64_t kind; // a DesignKind
} Design;

// The piece of a surface that one sample stands for, in the scene's coordinates.
typedef struct {
    Vec3 across, down;

    Footprint uv; // the same piece in texture coordinates
} Patch;

// A place at which a texture is looked up, in the space of the part that is looking.
typedef struct Spot {
    Vec3 point;
    Vec3 doubt;         // how far off the true surface the point may be
    const Site *site;   // null off any surface
    const Patch *patch; // null for a mere point, and may be unless the texture NEEDS_PATCH
    // How it came from the scene's space, which few textures ask: through a pattern from another
    // spot, or else by a map, which is null for texture coordinates.
    const struct Spot *outer;
    union {
        const Pattern *pattern;
        const Affine *map;
    };
} Spot;

static inline bool design_varies(const Design *design) {
    return design && design->kind != DESIGN_NONE;
}

static inline Spot spot_in_uv(const Spot *spot) {
    return (Spot){spot->patch ? spot->patch->uv.center : spot->point, .site = spot->site,
                  spot->patch};
}

// The same spot, in the design's own space. Its map's entries are looked up there. The result
// points to the argument.
static inline Spot design_enter(const Design *design, const Spot *spot) {
    if (design->kind == DESIGN_UV)
        return spot_in_uv(spot);
    const Pattern *pattern = &design->pattern;
    return (Spot){pattern_warp(pattern, spot->point),
                  affine_direction(&pattern->to_pattern, spot->doubt),
                  spot->site,
                  spot->patch,
                  spot,
                  .pattern = pattern};
}

static inline Vec3 spot_doubt(const Spot *spot) {
    return vec3_abs(spot->doubt);
}
// The pattern's value at a spot that design_enter gave. POV-Ray gives a face that lies exactly
// between two cells to the upper one, so the point is raised by as much as it is in doubt.
static inline double design_value(const Design *design, const Spot *spot) {
    return pattern_value(&design->pattern, vec3_add(spot->point, spot_doubt(spot)), spot->site);
}

// Carries directions from the scene's space, or from texture coordinates, to the spot's.
Affine spot_transforms(const Spot *spot);
Footprint spot_footprint(const Spot *spot);

// Some neighbouring entries of a map, and the share that each has at a spot.
typedef struct {
    const MapEntry *first;
    size_t count;
    double scale;  // of an average's weights; else 0
    double second; // the share of the second of two
} Choice;

// The design must have a map, and the spot be one that design_enter gave.
Choice design_choose(const Design *design, const Spot *spot);

static inline double choice_share(const Choice *choice, size_t index) {
    if (choice->scale != 0)
        return choice->first[index].position * choice->scale;
    return index ? choice->second : 1 - choice->second;
}

// These two take null, for none.
Traits design_traits(const Design *design);
Digest design_digest(Digest digest, const Design *design);
