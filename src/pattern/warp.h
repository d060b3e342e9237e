// Warps: ways to move a point, other than affine maps, before a pattern is looked up there.
#pragma once

#include "base/affine.h"
#include "base/digest.h"
#include "pattern/noise.h"

typedef struct {
    Vec3 amount;
    Octaves octaves;
} Turbulence;

typedef struct {
    Vec3 axis; // x, y or z
    double width;
    Vec3 offset, flip; // each term of `flip` is 1 or -1
} Repetition;

typedef struct {
    Vec3 center;
    double radius, falloff, strength;
    double direction;     // 1, or -1 for `inverse`
    Vec3 period, scatter; // it does not repeat along an axis whose period is 0
} BlackHole;

// For the warps that lay the x-y plane of a pattern over a shape.
typedef struct {
    Vec3 orientation;
    double distance_exponent, major_radius;
    double depth; // of the slice that a planar warp takes
} Wrapping;

typedef struct Warp Warp;
typedef void WarpFunction(const Warp *warp, Vec3s *points, size_t count);

// A link in a chain that runs from the object towards the pattern. Equal ones are shared, so one
// must start as zeros, which an initialiser of the largest member of the union sees to.
struct Warp {
    WarpFunction *move;
    union {
        BlackHole hole;
        Turbulence turbulence;
        Repetition repetition;
        Wrapping wrapping;
    };
    Affine onward;    // as far as the next warp
    const Warp *next; // may be null
};

WarpFunction warp_turbulence, warp_repeat, warp_black_hole, warp_cylindrical, warp_spherical,
    warp_toroidal, warp_planar, warp_cubic;

void turbulence_move(const Turbulence *turbulence, Vec3s *points, size_t count);

// The face of a cube about the origin that lies towards the point: +x, +y, +z, -x, -y or -z.
int cube_side_towards(Vec3 point);
