// The polygoniser: triangles for a surface that is known only as the zeros of a field.
#pragma once

#include "shapes/bounds.h"

// What a shape knows of a box before the field is sampled there.
typedef enum {
    SURVEY_CLEAR,   // the surface does not enter it
    SURVEY_PLAIN,   // a few samples will tell what is in it
    SURVEY_SUSPECT, // something could hide between them
} Survey;

// The field is negative inside. Several threads may use it at once, and a point must have the same
// value in any batch. Points that are next to each other in a batch are mostly close together.
typedef struct {
    const void *shape;
    void (*values)(const void *shape, const Vec3 *points, size_t count, double *values);
    // Optional. Without it, all is plain.
    Survey (*survey)(const void *shape, Bounds box);
    Bounds container; // finite
    bool is_round;    // the container is the ball that fits in that cube
    bool is_capped;   // the container's surface is drawn where it is inside
    bool is_whole;    // the surface does not reach the container's
    // Optional. Another shape for `values`, whose gradients are taken for this one's normals.
    const void *shading;
} Implicit;

// Where triangles meet, their vertices have equal positions, though not always the same index.
Mesh *implicit_mesh(const Implicit *implicit, const Detail *detail, Arena *arena);

// The survey for a field that nothing is known about.
static inline Survey implicit_survey_blindly(Bounds box, Bounds container) {
    const bool is_large = 12 * bounds_diagonal(box) > bounds_diagonal(container);
    return is_large ? SURVEY_SUSPECT : SURVEY_PLAIN;
}

// A container for an endless shape. A face that lies on the region's own is well within it.
static inline Bounds implicit_room(const Detail *detail) {
    return bounds_padded(detail->region, bounds_diagonal(detail->region) / 1024);
}
