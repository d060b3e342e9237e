// What pigments, normals and textures have in common: a way of varying over space, by which they
// choose among others of their own kind.
#pragma once

#include "pattern/pattern.h"
#include "pattern/picture.h"

// What holds of a part of a texture, or of anything within it.
typedef struct {
    Unbuilt unbuilt;
    Unbuilt transparency; // which skies, functions and upper layers may have, and objects may not
    uint32_t depth;       // of the maps within it
    uint32_t uses_uv;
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
    Vec3 doubt;   // how far off the true surface its centre may be
    Footprint uv; // the same piece in texture coordinates
} Patch;

// A place at which a texture is looked up, in the space of the part that is looking.
typedef struct {
    // Its origin is the place. On a surface, the rest carries the patch's vectors to this space.
    Affine local;
    const Site *site;   // null off any surface
    const Patch *patch; // null for a mere point
    bool in_uv;
} Spot;

static inline bool design_varies(const Design *design) {
    return design && design->kind != DESIGN_NONE;
}

// The same spot, in the design's own space. Its map's entries are looked up there.
Spot design_enter(const Design *design, const Spot *spot);
// The pattern's value at a spot that design_enter gave.
double design_value(const Design *design, const Spot *spot);

Spot spot_in_uv(const Spot *spot);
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
