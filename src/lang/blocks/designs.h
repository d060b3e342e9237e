// Reading what pigments, normals and textures have in common: patterns, lists and maps.
#pragma once

#include "lang/items.h"

// What a map's entries are.
typedef struct {
    Keyword block, map;
    const void *(*read)(Items *items); // what is left of a block, or of an entry
    Traits (*traits)(const void *part);
    Digest (*digest)(const void *part);
} PartKind;

extern const PartKind PIGMENTS, NORMALS, TEXTURES;

enum { MAX_CHOICES = 6 };

// A design in the making. Start from design_begin.
typedef struct {
    Design design;
    bool is_present;
} DesignDraft;

// `base` may be null.
DesignDraft design_begin(const Interpreter *in, const Design *base);
// Takes a pattern with its list of choices, `average`, a map or a pattern's modifier, if one is
// next.
bool design_item(Items *items, DesignDraft *draft, const PartKind *kind);
void design_set_picture(DesignDraft *draft, DesignKind kind, const Picture *picture);
// Null if nothing was read.
const Design *design_finish(const Items *items, const DesignDraft *draft, const PartKind *kind);

// One that looks the part up at the surface's texture coordinates.
const Design *design_in_uv(const Items *items, const void *part, const PartKind *kind);
// Takes null, for none.
const Design *design_transform(Interpreter *in, const Design *design, const Affine *transform);

// The whole of a pigment_map block or the like.
const Map *map_read(Items *items, const PartKind *kind);
const Map *map_of(const Items *items, const MapEntry *entries, size_t count, const PartKind *kind);
// The whole of a color_map or a slope_map.
const ColorMap *color_map_read(Items *items);
