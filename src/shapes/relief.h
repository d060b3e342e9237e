// Reliefs: surfaces with one height at each place, which are terrains and height fields. They are
// meshed anew for each view, with only as many triangles as their outline and their shadows need.
// The shape of the ground within a triangle is left to each pixel.
#pragma once

#include "shapes/shape.h"
#include "terrain/ground.h"

typedef struct {
    Bounds bounds;       // endless in x and z, if it is
    const Heights *grid; // that spans the bounds; null if it has detail at every scale
    double floor;        // what lies below this is cut away; -INFINITY if nothing does
    double tolerance;    // in pixels; 0 for the finest that the view can afford
} Relief;

typedef struct ReliefType {
    Relief (*describe)(const Shape *shape);
    void (*heights)(const Shape *shape, const Places *places, float heights[GROUND_RUN]);
    void (*grounds)(const Shape *shape, const Places *places, Grounds *grounds);
} ReliefType;

// Over or under a point of its own space.
static inline double relief_height_at(const Shape *shape, Vec3 point) {
    Places place;
    places_set_one(&place, point);
    float heights[GROUND_RUN];
    shape->type->relief->heights(shape, &place, heights);
    return heights[0];
}

// A relief is divided on a square lattice, 2^RELIEF_LEVELS steps wide, into right-angled triangles.
// It takes two cuts, each through the long side, to halve the sides.
enum { RELIEF_LEVELS = 30, RELIEF_CUTS = 2 * RELIEF_LEVELS };

// How far the surface may stray from a triangle, by where its long side would be cut.
typedef struct Unevenness {
    double step_x, step_z; // of the lattice
    // For the points of a grid, 2^shift steps apart: the upper halves of floats. May be null.
    const uint16_t *local;
    int columns, rows, shift;
    float jags; // of a grid: by how much its points typically stand out from their neighbours
    float typical[RELIEF_CUTS]; // anywhere, after so many cuts
} Unevenness;

// With no arena, it has only what is typical, and takes no time. A grid needs the rest.
Unevenness relief_unevenness(const Shape *shape, Arena *arena);

// The typical error of a triangle whose long side is so long, in the relief's own space.
double unevenness_over(const Unevenness *unevenness, double length);

// Whether it is so steep from one cell to the next that the least details hide and shadow each
// other, as on stucco. No coarse mesh can stand for that. `scale` is as a ReliefView has it.
static inline bool unevenness_is_jagged(const Unevenness *unevenness, Vec3 scale) {
    const double step = lesser(unevenness->step_x * scale.x, unevenness->step_z * scale.z);
    return unevenness->jags * scale.y > 0.3 * ldexp(step, unevenness->shift);
}

static inline float unevenness_at(const Unevenness *unevenness, int column, int row) {
    const union {
        uint32_t bits;
        float number;
    } error = {(uint32_t)unevenness->local[(size_t)row * (size_t)unevenness->columns + column]
               << 16};
    return error.number;
}

// The points p with dot(outward, p) > offset.
typedef struct {
    Vec3 outward;
    double offset;
} Unseen;

// The length that counts as one pixel of error, so far beyond the view's side. It soon grows to a
// few pixels, and then by as much as the sun's width blurs a shadow.
static inline double unseen_leeway(double pixel, double outside) {
    return pixel + lesser(0.08 * outside, 3 * pixel) + 0.009 * outside;
}

// Places are in the relief's own space, and lengths in the scene's.
typedef struct {
    Vec3 scale; // the length of a unit along each of its axes
    Vec3 eye;
    double pixel, pixel_growth; // a pixel's width, and what it gains with each unit of distance
    double haze;                // the distance at which half of all contrast is lost
    double triangles;           // about how many are affordable
    int64_t is_whole; // it is seen, and nothing has been cut from it: so it hides what lies behind
    Unseen sides[4];  // of the view; beyond them it only casts shadows. May be zero.

} ReliefView;

// It has no cracks and no normals, and it changes smoothly with the view. Neighbouring triangles
// are close in its order, the nearer first.
Mesh *relief_mesh(const Shape *shape, const Unevenness *unevenness, const ReliefView *view,
                  Arena *arena);
