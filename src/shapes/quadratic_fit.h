// Judges a field from a few samples of a cell: by the quadratic through them, and by how far they
// stray from it. Coordinates run from -1 to 1 across the cell.
#pragma once

#include "base/affine.h"

// The samples are a grid of 3 x 3 x 3, and then these. They show what is periodic with the grid,
// and cubes of a coordinate, which the grid cannot.
static const Vec3 FIT_PROBES[] = {{0.577, -0.382, 0.618}, {-0.414, 0.596, -0.553}};
enum { FIT_GRID = 27, FIT_SAMPLES = FIT_GRID + 2 };

typedef struct {
    Vec3 gradient;
    Affine hessian;
    double residual;
} QuadraticFit;

QuadraticFit fit_quadratic(const double samples[FIT_SAMPLES]);

static inline Vec3 fit_gradient(const QuadraticFit *fit, Vec3 point) {
    return vec3_add(fit->gradient, affine_direction(&fit->hessian, point));
}

// How much nearer to zero the field may come between points of the grid than it is at them.
double fit_dip(const QuadraticFit *fit, bool is_negative);
// How much the quadratic may differ from a constant on a flat triangle whose corners have that
// value, in a box with these sides where the gradient is about this.
double fit_sag(const QuadraticFit *fit, Vec3 gradient, Vec3 sides);
