// The scene graph, flattened into a few large batches that are ready to draw.
//
// Every position here is relative to an origin near the camera, which is what lets floats hold it.
// The origin moves only in large steps, so most frames of a moving camera have the same numbers,
// and what was drawn from them can be kept.
#pragma once

#include "base/cache.h"
#include "base/failure.h"
#include "base/stats.h"
#include "mesh/clusters.h"
#include "mesh/surface.h"
#include "shapes/shape.h"

// How wide a pixel is at some distance from the camera.
typedef struct {
    double constant, per_distance;
} PixelSize;

static inline double pixel_size_at(PixelSize size, double distance) {
    return size.constant + size.per_distance * distance;
}

// A sphere, an ellipsoid or a cone, laid out as shaders/impostor.vert reads it.
typedef struct {
    vec3 base;
    float base_radius;
    union {
        struct {
            vec3 cap;
            float cap_radius, open;
        };
        float lower[6]; // by rows: the triangular matrix that makes an ellipsoid from a unit sphere
    };
    uint32_t unused, material;
} Impostor;

typedef struct {
    float rows[3][4]; // from the mesh's positions as they are stored
    uint32_t material;
} Instance;

// What something is drawn for.
enum { ROLE_SEEN = 1, ROLE_CASTS = 2, ROLE_COMBINATIONS = 4 };

typedef enum { BATCH_SPHERES, BATCH_ELLIPSOIDS, BATCH_CONES, BATCH_MESH, BATCH_KINDS } BatchKind;

typedef struct {
    BatchKind kind;
    unsigned roles;
    Clusters clusters; // of the impostors or the instances
    const Impostor *impostors;
    const Instance *instances;
    Mesh mesh;
    bool mirrored;      // by its instances' transforms
    Digest mesh_digest; // the same for the same positions, normals and triangles
    Clusters triangle_clusters;
    // Null, or one for each vertex: a material, or 0 for the instance's. Above MATERIAL_BITS it
    // says which corner of its triangle the vertex is, for blends.
    const uint32_t *vertex_materials;
} Batch;

// Carries a view's planes into the space of the instance's mesh.
void instance_planes(const Instance *instance, vec4 planes[6], vec4 local[6]);
// Whether any of the batch may lie within the planes.
bool batch_touches(const Batch *batch, vec4 planes[6]);

// The points p with dot(normal, p) = offset.
typedef struct {
    Vec3 normal;
    double offset;
    uint32_t material;
    unsigned roles;
} InfinitePlane;

typedef struct {
    Arena arena;
    Vec3 origin; // in the scene's own coordinates
    Vec3 eye;    // the camera's location
    Digest casters_digest;
    LIST(Batch) batches;
    LIST(InfinitePlane) planes;
    LIST(Light) lights;
    LIST(Surface) materials;
    Bounds seen, casters; // of the batches
    bool camera_in_solid; // where POV-Ray has no fog
} Geometry;

// Whether some batches have that role, and each of those is one relief that hides its facets.
bool geometry_is_all_relief(const Geometry *geometry, unsigned role);

// A cache for geometry_build to keep meshes in.
Cache geometry_cache(void);

// The geometry is valid until the cache is swept. Call geometry_free, whatever the result.
bool geometry_build(Geometry *geometry, const Scene *scene, PixelSize pixel, Cache *cache,
                    Stats *stats, Failure *failure);
void geometry_free(Geometry *geometry);
