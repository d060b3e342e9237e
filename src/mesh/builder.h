// The state that the files of this folder share while they make a Geometry.
#pragma once

#include "mesh/geometry.h"
#include "mesh/parts.h"

typedef struct {
    Affine transform;
    uint32_t material;
} Placement;

// What is worked out once for a mesh, however many frames it is in.
typedef struct {
    Arena arena;
    Digest digest;
    const Mesh *mesh;         // null if the scene itself holds it
    uint32_t (*triangles)[3]; // in the order of the clusters; null until the mesh is instanced
    Clusters clusters;
    // In place of all the rest, for a solid: what is left when it is cut, or where it lies.
    const struct Cut *cut;
    const Reach *reach;
    const struct Unevenness *unevenness; // likewise, for a relief
} Prepared;

// A mesh, and all the places where it appears.
typedef struct {
    const Mesh *mesh;
    Prepared *prepared; // null for one too small to be worth keeping
    unsigned roles;
    bool mirrored;
    const uint32_t *vertex_materials;
    LIST(Placement) placements;
    const Bounds *hull; // of the solid that the mesh is a piece of, in the mesh's space; or null
    bool is_endless;    // it may go on to the horizon
} Prototype;

typedef struct {
    Geometry *geometry;
    const Scene *scene;
    PixelSize pixel;
    Cache *cache;
    Stats *stats;
    Table materials, tessellations, prototypes_by_mesh, stand_ins;
    bool has_only_triangles; // and no exact forms
    const struct Skyline *skyline;
    Bounds vicinity; // in which endless things count as seen, and as casters
    LIST(Prototype *) prototypes;
    LIST(Impostor) impostors[BATCH_MESH][ROLE_COMBINATIONS];
} Builder;

// geometry.c

// Makes ready a builder that has only the members before its tables.
void builder_begin(Builder *builder);
// Adds a node of the scene. `flags` are those of a node that holds it.
void builder_add(Builder *builder, const Node *node, unsigned flags);
void builder_add_exact(Builder *builder, const ExactShape *exact, bool open, uint32_t material,
                       unsigned roles);
void builder_free(Builder *builder);

// tessellate.c

// The shape's triangles, fine enough for where *transform puts it. They may be those of a standard
// shape, and then *transform is changed to suit. A graded shape is wanted only within `limit`.
const Mesh *tessellate(Builder *builder, const Shape *shape, bool uv, Bounds limit,
                       Affine *transform, Prepared **prepared);
SortedMesh tessellate_sorted(Builder *builder, const Shape *shape, Detail detail);
// What is kept under the digest, which is empty if it is new.
Prepared *tessellate_prepared(Builder *builder, Digest digest);

// batches.c

// Sets the triangles and the clusters, unless they are set.
void batches_cluster(Arena *arena, const Mesh *mesh, Prepared *prepared);

// The same, for a mesh whose triangles are in a good order already.
void batches_cluster_in_order(Arena *arena, const Mesh *mesh, Prepared *prepared);

// Turns the impostors and prototypes into batches.
void batches_build(Builder *builder);
