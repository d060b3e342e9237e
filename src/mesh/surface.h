// The distinct ways that a frame's surfaces look. A hit holds the number of one.
#pragma once

#include "scene/node.h"

// A hit has so many bits for its material's number. Number 0 is no material, and the sky's is next.
enum { MATERIAL_BITS = 23, SKY_MATERIAL = 1 };

typedef struct {
    const Texture *texture;   // null in a blend
    const Affine *to_texture; // from the geometry's space; null if that makes no difference
    const LightGroup *group;  // null outside any
    // Both null, unless it lies on a relief whose ground is found for each pixel.
    const Shape *relief;
    const Affine *to_relief;
    uint32_t corners[3]; // of a blend: the materials at a triangle's corners
    uint32_t inner;      // the material of its inner side, or 0 for the same
    uint32_t in_uv;      // the texture is looked up at the surface's texture coordinates
    uint16_t double_illuminate;
    uint16_t hides_facets; // its relief's ground is smooth where its triangles meet
} Surface;
