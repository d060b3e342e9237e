// Triangles that are being cut up. The one operation is to split an edge, and a split is recorded
// by where the edge lies, so the triangle on its other side follows suit and no crack opens.
#pragma once

#include "base/list.h"
#include "shapes/triangles.h"

typedef struct {
    Vec3 position;
    uint64_t place; // a hash of the position
    float normal[3], uv[2], weights[2];
} PatchVertex;

typedef struct {
    uint32_t corners[3]; // edge i runs from corner i to the next
    uint32_t source;     // the first vertex of the triangle that it is part of
} Scrap;

typedef struct {
    uint64_t edge;
    uint32_t from, to, middle; // vertices
    uint32_t next;             // one more than the index of the next in its bucket
    double share;              // of the way from `from`
} Split;

// A zeroed one is empty.
typedef struct {
    LIST(PatchVertex) vertices;
    LIST(Scrap) scraps; // those that are kept
    LIST(Split) splits;
    uint32_t *buckets;
    size_t bucket_count;
} Patchwork;

// A moment that the work can go back to.
typedef struct {
    size_t vertices, scraps, splits;
} PatchworkMark;

// The same from either end.
uint64_t patchwork_edge(const Patchwork *work, uint32_t from, uint32_t to);
// Sets its `place`.
uint32_t patchwork_add_vertex(Patchwork *work, PatchVertex vertex);
// Splits an edge that is whole. The new vertex lies at `position`, and is otherwise a mix.
uint32_t patchwork_split(Patchwork *work, uint32_t from, uint32_t to, double share, Vec3 position);
// A vertex so far along an edge, which may have been split already. One that is there will do if
// its share is within `slack`.
uint32_t patchwork_vertex_on(Patchwork *work, uint32_t from, uint32_t to, double share,
                             double slack);
// Divides all the kept scraps to match all the splits, and forgets those.
void patchwork_settle(Patchwork *work);

PatchworkMark patchwork_mark(const Patchwork *work);
void patchwork_undo(Patchwork *work, PatchworkMark mark);

// The kept scraps as a mesh, with those attributes that `source` has, or null if there are none.
Mesh *patchwork_mesh(const Patchwork *work, const Mesh *source, Vec3 origin, Arena *arena);
void patchwork_free(Patchwork *work);
