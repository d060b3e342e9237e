// What pigments, normals and textures have in common: a way of varying over space, by which they
// choose among others of their own kind.
#pragma once

#include "pattern/pattern.h"
#include "pattern/picture.h"

enum {
    NEEDS_UV = 1 << 0,
    NEEDS_PATCH = 1 << 1,
    NEEDS_SAMPLING = 1 << 2, // it does not average itself over the patch, so it may alias
    NEEDS_COVER = 1 << 3,    // some pigment in it is unset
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

// A run of places at which a texture is looked up, in the space of the part that is looking.
typedef struct Spots {
    size_t count;
    const Vec3s *points;
    const Vec3s *doubts; // how far off the true surface each may be; null for not at all
    const Sites *sites;  // null off any surface
    // Null for mere points, and may be unless the texture NEEDS_PATCH.
    const Patch *const *patches;
    // How they came from the scene's space, which few textures ask: through a pattern from other
    // spots, or else by a map, which is null for texture coordinates.
    const struct Spots *outer;
    union {
        const Pattern *pattern;
        const Affine *map;
    };
} Spots;

// What spots point to when they have been moved.
typedef struct {
    Vec3s points, doubts;
} SpotStore;

static inline bool design_varies(const Design *design) {
    return design && design->kind != DESIGN_NONE;
}

Spots spots_in_uv(const Spots *spots, SpotStore *store);
// The same spots, in the design's own space. Its map's entries are looked up there. The result
// points to the arguments.
Spots design_enter(const Design *design, const Spots *spots, SpotStore *store);
// Where to look a pattern up. POV-Ray gives a face that lies exactly between two cells to the upper
// one, so each point is raised by as much as it is in doubt.
void spots_raise(const Spots *spots, Vec3s *raised);
// The pattern's values at spots that design_enter gave.
void design_values(const Design *design, const Spots *spots, double *values);

// Carries directions from the scene's space, or from texture coordinates, to that of the spots.
Affine spots_transforms(const Spots *spots);
void spots_footprints(const Spots *spots, Footprint *footprints);
// Those that the spots have once they have entered the design.
void design_footprints(const Design *design, const Spots *spots, Footprint *footprints);

// These two take null, for none.
Traits design_traits(const Design *design);
Digest design_digest(Digest digest, const Design *design);
