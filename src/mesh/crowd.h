// Chooses how each copy of a scatter is drawn: in full, as a stand-in, or not at all.
#pragma once

#include "mesh/materials.h"
#include "shapes/scatter.h"

// A copy that is to be drawn in full.
typedef struct {
    const Node *node;
    Affine transform; // to the geometry's space
    Vec3 tint;
    bool is_hidden; // it only casts shadows
} Copy;

typedef void CopyAdder(Builder *builder, const Copy *copy, const void *context);

typedef struct {
    const Scatter *scatter;
    const Affine *transform; // to the geometry's space
    const Look *look;
    unsigned roles;
    CopyAdder *add;
    const void *context;
} Crowd;

// Adds the stand-ins itself.
void crowd_add(Builder *builder, const Crowd *crowd);

// A plain texture is multiplied by the tint, and any other by its brightness. Equal arguments give
// the same pointer.
const Texture *crowd_tinted(Builder *builder, const Texture *texture, Vec3 tint);
