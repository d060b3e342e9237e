// Curves through points of up to five terms.
#pragma once

#include <stddef.h>

enum { MAX_TERMS = 5 };

typedef enum { SPLINE_LINEAR, SPLINE_QUADRATIC, SPLINE_CUBIC, SPLINE_NATURAL } SplineKind;

typedef struct {
    double time;
    double terms[MAX_TERMS];
    double bends[MAX_TERMS]; // the natural spline's second derivatives
} Knot;

typedef struct {
    SplineKind kind;
    int terms;
    size_t count;
    Knot knots[];
} Spline;

static inline size_t spline_size(size_t knots) {
    return sizeof(Spline) + knots * sizeof(Knot);
}

// There must be room for one more. A knot replaces an earlier one at the same time.
void spline_insert(Spline *spline, const Knot *knot);
// Call once the last knot is in. There must be at least one.
void spline_finish(Spline *spline);
// Outside its range, a spline stays at its nearest end.
void spline_evaluate(const Spline *spline, SplineKind kind, double time, double terms[MAX_TERMS]);
