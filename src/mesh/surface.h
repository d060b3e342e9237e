// The distinct ways that a frame's surfaces look. A hit holds the number of one.
#pragma once

#include "scene/node.h"

// A hit has so many bits for its material's number. Number 0 is no material.
enum { MATERIAL_BITS = 23 };

typedef struct {
    const Texture *texture;   // null in a blend
    const Affine *to_pattern; // null if the pigment is plain
    uint32_t corners[3];      // of a blend: the materials at a triangle's corners
    uint32_t double_illuminate;
} Surface;
