// A shape whose surface is moved along its normals, by a pattern or a picture.
#pragma once

#include "shapes/shape.h"

typedef struct {
    Shape base;
    const Design *design; // a pattern or a picture, whose values run from 0 to 1
    bool in_uv;
    double amount;   // how far a value of 1 moves the surface outwards
    Affine to_given; // from the shape's space to the one that the design and the amount are in
} Displaced;

// The parameters must last as long as the result.
Shape displaced_shape(const Displaced *displaced);

// How far it moves a point of its base. `uv` has z zero.
double displaced_height(const Displaced *displaced, Vec3 point, Vec3 uv);
// Divides the base's triangles until they follow the displaced surface, and moves them there.
const Mesh *displaced_mesh(const Displaced *displaced, const Mesh *base, const Detail *detail,
                           Arena *arena);
