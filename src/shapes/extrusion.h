// A section, swept along z into a solid.
#pragma once

#include "shapes/section.h"
#include "shapes/triangles.h"

typedef struct {
    double low, high; // in z
    bool open;
    bool conic; // the section is scaled by z, which must not change sign
    int bands;  // of the walls
} Extrusion;

typedef struct {
    size_t vertices, triangles;
} MeshSize;

void extrusion_count(const Extrusion *extrusion, const Section *section, MeshSize *size);
// `frame` is a rigid map.
void extrusion_add(const Extrusion *extrusion, const Section *section, const Affine *frame,
                   Mesh *mesh);
// The section alone, at height `z`, facing along z or against it.
void extrusion_add_cap(const Extrusion *extrusion, const Section *section, const Affine *frame,
                       double z, bool faces_up, Mesh *mesh);

// A bound on the distance, from one on the distance to the walls.
static inline double extrusion_field(const Extrusion *extrusion, double walls, double z) {
    return greater(walls, greater(extrusion->low - z, z - extrusion->high));
}
