// Triangle meshes, as shapes produce them.
#pragma once

#include "scene/scene.h"

typedef struct {
    Vec3 origin; // positions are relative to it, to make the most of a float's digits
    uint32_t vertex_count, triangle_count;
    float (*positions)[3];
    float (*normals)[3]; // may be null; a triangle whose normals are zero is flat
    uint32_t (*triangles)[3];
    bool closed;     // it bounds a solid, and (b - a) x (c - a) points out of it
    float (*uvs)[2]; // may be null
    // Null, or one for each vertex: 0 for the object's texture, or one more than an index into the
    // shape's own. A mesh that has them shares no vertices: triangle i is vertices 3i to 3i + 2.
    uint32_t *textures;
    // Each vertex's shares of the first two of its triangle's three textures. If this is null, a
    // vertex has just its own.
    float (*weights)[2];
    bool is_upward; // it is land that the camera stands over, and so cannot see the underside of
} Mesh;

// A shape whose mesh would have more makes it coarser than it was asked to.
enum { MESH_VERTEX_BUDGET = 1 << 22 };

// An empty mesh with room for so many vertices and triangles.
Mesh *mesh_new(Arena *arena, Vec3 origin, size_t vertices, size_t triangles, bool normals);

// Returns the vertex's index.
static inline uint32_t mesh_add_vertex(Mesh *mesh, Vec3 position, Vec3 normal) {
    vec3_to_floats(vec3_sub(position, mesh->origin), mesh->positions[mesh->vertex_count]);
    if (mesh->normals)
        vec3_to_floats(normal, mesh->normals[mesh->vertex_count]);
    return mesh->vertex_count++;
}

// Gives a mesh texture coordinates, all zero, with room for so many vertices.
void mesh_reserve_uvs(Mesh *mesh, Arena *arena, size_t vertices);

static inline void mesh_set_uv(Mesh *mesh, uint32_t vertex, double u, double v) {
    mesh->uvs[vertex][0] = (float)u;
    mesh->uvs[vertex][1] = (float)v;
}

static inline void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = mesh->triangles[mesh->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static inline Vec3 mesh_position(const Mesh *mesh, uint32_t vertex) {
    return vec3_add(mesh->origin, vec3_from_floats(mesh->positions[vertex]));
}

// Adds what of a triangle lies at or above a height: at most two new vertices and two triangles.
void mesh_add_part_above(Mesh *mesh, const uint32_t corners[3], double level);

Bounds mesh_bounds(const Mesh *mesh);
// Of all but its origin.
Digest mesh_digest(const Mesh *mesh);

// A point on the outline of a surface of revolution, with its normal.
typedef struct {
    double radius, height;
    double outward, upward;
} OutlinePoint;

enum { MAX_CIRCLE_SEGMENTS = 1024 };

// How many chords keep within `tolerance` of a circle: a multiple of four.
int circle_segments(double radius, double tolerance);

// Turns an outline about the z axis of `frame`, a rigid map. Two points at one place make a crease.
Mesh *mesh_revolve(Arena *arena, const Affine *frame, const OutlinePoint *outline, int count,
                   double tolerance);

// What else may be known of a point on an outline.
typedef struct {
    double v;    // its texture coordinate
    bool begins; // it is not joined to the point before
} OutlineNote;

// The same, with a note for each point, or null. If `uv`, u falls from 1 to 0 as the outline turns.
// Vertex i is made from point i % count.
Mesh *mesh_revolve_noted(Arena *arena, const Affine *frame, const OutlinePoint *outline,
                         const OutlineNote *notes, int count, double tolerance, bool uv);

// For revolving about y, so that u rises from x towards z, as it does in POV-Ray.
static const Affine UPRIGHT_FRAME = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
