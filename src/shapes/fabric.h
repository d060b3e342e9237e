// A mesh in the making: it grows, is in double precision, and can be trimmed.
#pragma once

#include "base/list.h"
#include "shapes/triangles.h"

typedef struct {
    Vec3 position, normal;
    double u, v;
} Stitch;

typedef struct {
    uint32_t corners[3];
} Facet;

// A zeroed one is empty.
typedef struct {
    LIST(Stitch) vertices;
    LIST(Facet) facets;
} Fabric;

static inline uint32_t fabric_add_vertex(Fabric *fabric, Stitch vertex) {
    LIST_PUSH(fabric->vertices, vertex);
    return (uint32_t)fabric->vertices.count - 1;
}

// Negative for what is to be cut away.
typedef double Trimmer(const void *context, Vec3 point);

// Cuts a facet along the line between the places where its edges change sign. Returns how many
// facets are left, of at most two, and does not add them.
int fabric_cut(Fabric *fabric, Facet facet, Trimmer *trimmer, const void *context, Facet left[2]);
// The same for every facet, in place.
void fabric_trim(Fabric *fabric, Trimmer *trimmer, const void *context);

// Leaves out the vertices that no facet has, and frees the fabric.
Mesh *fabric_finish(Fabric *fabric, Arena *arena, bool uv);
