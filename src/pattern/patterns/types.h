// Every type of pattern, by the file that has it, and what the types take from a scene.
#pragma once

#include "pattern/pattern.h"
#include "pattern/pavement.h"

// bands.c
extern const PatternType TYPE_GRADIENT, TYPE_AGATE, TYPE_MARBLE, TYPE_WOOD, TYPE_SPIRAL1,
    TYPE_SPIRAL2, TYPE_ONION, TYPE_RADIAL;
// blocks.c, with TYPE_CHECKER
extern const PatternType TYPE_BRICK, TYPE_HEXAGON, TYPE_SQUARE, TYPE_TRIANGULAR, TYPE_CUBIC,
    TYPE_OBJECT;
// borrowed.c
extern const PatternType TYPE_FUNCTION, TYPE_PIGMENT, TYPE_IMAGE, TYPE_TILING, TYPE_PAVEMENT;
// cellular.c
extern const PatternType TYPE_CELLS, TYPE_CRACKLE, TYPE_FACETS;
// density.c
extern const PatternType TYPE_DENSITY_FILE;
// fractals.c
extern const PatternType TYPE_MANDEL, TYPE_FRACTAL;
// geometric.c
extern const PatternType TYPE_BOXED, TYPE_CYLINDRICAL, TYPE_PLANAR, TYPE_SPHERICAL, TYPE_LEOPARD,
    TYPE_QUILTED;
// noisy.c
extern const PatternType TYPE_BOZO, TYPE_SPOTTED, TYPE_BUMPS, TYPE_DENTS, TYPE_GRANITE,
    TYPE_WRINKLES;
// surface.c
extern const PatternType TYPE_SLOPE, TYPE_SLOPE_TO_POINT, TYPE_AOI;
// terrain.c
extern const PatternType TYPE_ALTITUDE, TYPE_FLOW, TYPE_SEDIMENT;
// water.c
extern const PatternType TYPE_RIPPLES, TYPE_WAVES;

enum { PATTERN_MAX_WAVES = 1000 };

typedef struct {
    Vec3 size;
    double mortar;
} Brick;

typedef struct {
    Vec3 form;
    double metric, offset;
    bool is_solid;
} Crackle;

typedef struct {
    double size;
    double coords; // how far the cells of space tilt a normal; if 0, normals snap to cells of their
                   // own
    double metric;
} Facets;

typedef struct {
    double start, end;
} Quilt;

// How the orbit of a point becomes a value.
typedef struct {
    int64_t type;
    double factor;
} Coloring;

typedef struct {
    int32_t magnet; // 1 or 2, or 0 for a power
    int32_t exponent;
    int32_t is_julia;
    int32_t iterations;
    double seed[2]; // of a Julia set
    Coloring exterior, interior;
} Fractal;

typedef struct {
    int sizes[3];
    const float *values; // x runs fastest
    Digest digest;
} Voxels;

// Equal ones are shared, so one must start as zeros, which an initialiser of the largest member of
// the union sees to.
struct PatternDetails {
    union {
        Fractal fractal;
        double agate_turbulence;
        int arms, tiling, interpolation;
        Brick brick;
        Crackle crackle;
        Facets facets;
        Quilt quilt;
        Pavement pavement;
        bool (*is_inside)(const void *object, Vec3 point);
    };
    Digest source_digest;
    const void *source; // a Function, a Pigment, a Picture, Voxels or an object
};
