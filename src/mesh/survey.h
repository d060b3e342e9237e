// Finds how another leaf's surface passes through one triangle of a leaf.
//
// A triangle only stands for the leaf's true surface, so fields are read at the points of that
// surface which lie over it. A shell that is thinner than the tolerance then keeps both its faces.
#pragma once

#include "mesh/condition.h"

typedef struct {
    Vec3 position, normal;
} Probe;

static inline Probe probe_between(Probe a, Probe b, double share) {
    return (Probe){vec3_lerp(a.position, b.position, share), vec3_lerp(a.normal, b.normal, share)};
}

// In tolerances: a seam so near a vertex may go through it.
static const double SURVEY_SNAP = 1.0 / 4;

enum { SURVEY_PROBES = 7 }; // the corners, the middles of the edges, and the centre

typedef struct {
    const Part *leaf;
    Vec3 corners[3], normals[3], face, center;
    Bounds box;
    double size, radius; // its longest edge, and the farthest corner from its centre
    int longest;         // which edge that is
    double tolerance;    // to which seams are placed
    double stray;        // of the triangle from the true surface
    bool is_probed;
    Probe near_corners[3], probes[SURVEY_PROBES]; // on the triangle, and on the true surface
} Survey;

// A straight line that cuts one corner off from the other two.
typedef struct {
    Term field; // its part is null if there is no seam
    int corner;
    Sides corner_sides, other_sides;
    double shares[2]; // of the way to the next corner, and to the one before
} Seam;

void survey_begin(Survey *survey, const Part *leaf, const Probe given[3], const Detail *detail);

// These two are Judges of a Survey. The first is quick, and knows only what is far away.
Sides survey_glance(void *context, const Term *field);
// What holds at the centre.
Sides survey_guess(void *context, const Term *field);

// What holds all over the triangle. If that is unknown because one seam runs through it, and
// `seam` is not null, sets that.
Sides survey_study(Survey *survey, const Term *field, Seam *seam);
