// The region that closed outlines in the plane z = 0 enclose an odd number of times, as triangles.
#pragma once

#include "shapes/curve.h"

typedef struct {
    Vec3 position, normal;
} RimPoint;

// A zeroed one is empty.
typedef struct {
    LIST(Vec3) points;
    LIST(uint32_t) triangles; // three points each, anticlockwise
    LIST(RimPoint) rim;
    LIST(uint32_t) edges; // two of the rim's points each, with the region on their left
} Section;

// The curves of a spline that closes several times, each time by coming back to where it began. A
// linear one is closed at its end if need be; any other with a gap gives no curves.
Curves outlines_of_spline(Arena *arena, const Basis *basis, Points points);
// Whether there could be anything for outlines_check to find in so many.
bool outlines_may_tangle(size_t curves);
// An error if they would take too long to triangulate.
void outlines_check(ShapeReader *reader, Curves outlines);

// Each curve begins where the last ended, unless that one came back to the start of its outline.
Section section_new(Curves outlines, double tolerance);
void section_free(Section *section);
