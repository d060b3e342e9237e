// Triangles for a surface that is a function of two parameters, each from 0 to 1.
#pragma once

#include "shapes/container.h"
#include "shapes/curve.h"
#include "shapes/fabric.h"

typedef struct {
    // The parameters are a place's x and y. A point that is not finite is a hole.
    void (*evaluate)(const void *context, const Vec3 *places, size_t count, Vec3 *points);
    const void *context;
    int first_cells;            // each way: enough that no fold is likely to go unseen
    bool is_mapped;             // the parameters will be interpolated, as texture coordinates
    const Container *container; // what lies outside it may be coarse; null for none
} Sheet;

// The lines of a grid, in one of the parameters.
typedef LIST(double) Lines;

// sheet_grid.c: lines in u and in v, between which the sheet is flat within the tolerance.
void sheet_choose_lines(const Sheet *sheet, double tolerance, Lines lines[2]);

// The vertices' u and v are the parameters.
Fabric sheet_weave(const Sheet *sheet, double tolerance);

// How far a point is from a chord: from its place `along` it, if the sheet is mapped.
static inline double sheet_sag(const Sheet *sheet, Vec3 from, Vec3 to, Vec3 point, double along) {
    return sheet->is_mapped ? vec3_length(vec3_sub(point, vec3_lerp(from, to, along)))
                            : chord_distance(from, vec3_sub(to, from), point);
}

static inline bool sheet_is_hole(Vec3 point) {
    return !(vec3_dot(point, point) < 1e36);
}
