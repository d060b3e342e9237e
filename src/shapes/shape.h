// The interface that every shape has. To add a shape, write one file like types/sphere.c and name
// its type in SHAPE_TYPES.
#pragma once

#include "shapes/reader.h"
#include "shapes/triangles.h"
#include "terrain/heights.h"

// The forms that are drawn from their equations, with no triangles.
typedef enum { EXACT_NONE, EXACT_SPHERE, EXACT_ELLIPSOID, EXACT_CONE, EXACT_PLANE } ExactKind;

typedef struct {
    ExactKind kind;
    Vec3 base, cap; // a sphere's centre is `base`; a plane passes through it, with `cap` as normal
    double base_radius, cap_radius;
    Affine ellipsoid; // makes it from the unit sphere
} ExactShape;

enum { SHAPE_MAX_PARAMETERS = 18 }; // doubles, in a signature

// What a mesh is wanted for. All is in the shape's own space.
typedef struct {
    double tolerance; // how far its triangles may stray from the surface
    bool uv;          // texture coordinates, if the shape has any
    // Only a graded shape heeds the rest.
    double growth; // of the tolerance, with each unit of distance from the eye
    Vec3 eye;
    Bounds region; // finite; what lies outside it may be left out
    // A cone from the eye, as a unit axis and the cosine of its half angle, that holds all that is
    // seen directly. What lies outside it may be coarser. With no axis, all may be seen.
    Vec3 sight;
    double sight_cosine;
} Detail;

static inline double detail_tolerance_at(const Detail *detail, double distance) {
    return detail->tolerance + detail->growth * distance;
}

// POV-Ray's stand-in for everywhere, which scenes can see through max_extent.
static const Bounds EVERYWHERE = {{-1e10, -1e10, -1e10}, {1e10, 1e10, 1e10}};

typedef struct ShapeType {
    const char *name; // its keyword

    // The parameters that the scene gives, a letter each: 'v' is a Vec3, 'f' a double, and 'o' a
    // double that is zero if left out. The parameters' struct has just those members, in order.
    const char *signature;
    // In place of a signature: sets the shape's parameters, and its textures if it has any. A shape
    // with neither is put together by the language.
    void (*read)(ShapeReader *reader, Shape *shape);
    bool can_open;
    bool is_curved; // its mesh depends on the tolerance
    bool is_graded; // and on the eye and the region: it may be endless, or dear to make whole
    bool
        is_distance; // no part of its surface is nearer to a point than the size of its field there

    // Optional. What is wrong with the parameters, or null.
    const char *(*fault)(const Shape *shape);
    // A box that holds the transformed shape, as POV-Ray has it; or EVERYWHERE.
    Bounds (*bounds)(const Shape *shape, const Affine *transform);
    // Optional. The transformed shape, if that has an exact form.
    ExactShape (*exact)(const Shape *shape, const Affine *transform);
    // Optional. Writes the parameters, all lengths, of a standard shape of this type, and returns
    // the map from that one to this. Shapes of like proportions can then share a mesh.
    Affine (*standardize)(const Shape *shape, void *parameters);
    // Triangles that face outwards, if it has an outside. Several threads may call this at once.
    const Mesh *(*mesh)(const Shape *shape, const Detail *detail, Arena *arena);
    // For solids: negative inside and positive outside. The sign changes at the true surface, to
    // the precision of a double. Several threads may call this at once.
    double (*field)(const Shape *shape, Vec3 point);
    const struct ReliefType *relief; // optional
} ShapeType;

#define SHAPE_TYPES(X)       \
    X(SHAPE_BICUBIC_PATCH)   \
    X(SHAPE_BLOB)            \
    X(SHAPE_BOX)             \
    X(SHAPE_CONE)            \
    X(SHAPE_CUBIC)           \
    X(SHAPE_CYLINDER)        \
    X(SHAPE_DISC)            \
    X(SHAPE_HEIGHT_FIELD)    \
    X(SHAPE_ISOSURFACE)      \
    X(SHAPE_JULIA_FRACTAL)   \
    X(SHAPE_LATHE)           \
    X(SHAPE_MESH)            \
    X(SHAPE_OVUS)            \
    X(SHAPE_PARAMETRIC)      \
    X(SHAPE_PLANE)           \
    X(SHAPE_POLY)            \
    X(SHAPE_POLYGON)         \
    X(SHAPE_POLYNOMIAL)      \
    X(SHAPE_PRISM)           \
    X(SHAPE_QUADRIC)         \
    X(SHAPE_QUARTIC)         \
    X(SHAPE_SMOOTH_TRIANGLE) \
    X(SHAPE_SOR)             \
    X(SHAPE_SPHERE)          \
    X(SHAPE_SPHERE_SWEEP)    \
    X(SHAPE_SUPERELLIPSOID)  \
    X(SHAPE_TEXT)            \
    X(SHAPE_TORUS)           \
    X(SHAPE_TRIANGLE)

#define DECLARE(type) extern const ShapeType type;
SHAPE_TYPES(DECLARE)
#undef DECLARE

extern const ShapeType SHAPE_TERRAIN;

// The parameters of the shapes that the language puts together itself.
typedef struct {
    const Mesh *mesh;
    Bounds bounds;
} GivenMesh;

// A mesh with an inside. Its parameters begin with a GivenMesh.
extern const ShapeType SHAPE_SOLID_MESH;
void shape_make_mesh_solid(Shape *shape, Vec3 inside_vector, Arena *arena);

static inline bool shape_is_given_mesh(const Shape *shape) {
    return shape->type == &SHAPE_MESH || shape->type == &SHAPE_SOLID_MESH;
}

typedef struct {
    struct {
        Vec3 position, normal;
    } corners[3];
} SmoothTriangle;

typedef struct {
    const Heights *heights;
    bool smooth;
    double water_level; // what lies below it is cut away
} HeightField;

static inline bool shape_is_triangle(const Shape *shape) {
    return shape->type == &SHAPE_TRIANGLE || shape->type == &SHAPE_SMOOTH_TRIANGLE;
}

// Whether (b - a) x (c - a) points to the inner side of its triangles, as it does for a scene's
// own.
static inline bool shape_is_left_handed(const Shape *shape) {
    return shape_is_triangle(shape) || shape_is_given_mesh(shape);
}

// A disc holds all that is behind its plane, and a relief all that is under it.
static inline bool shape_holds_more_than_its_bounds(const Shape *shape) {
    return shape->type == &SHAPE_DISC || shape->type->relief;
}

// Whether its surface is sure to be all that parts its inside from its outside.
static inline bool shape_is_sealed(const Shape *shape) {
    return shape->type->is_distance && !shape->open && !shape_holds_more_than_its_bounds(shape);
}

// For a shape with a field. As in POV-Ray, a point on a box or a plane is inside, and on a sphere
// is not.
static inline bool shape_holds(const Shape *shape, Vec3 point) {
    const double field = shape->type->field(shape, point);
    return field < 0 || (field == 0 && (shape->type == &SHAPE_BOX || shape->type == &SHAPE_PLANE));
}

// For either kind of triangle. The normals are unit, or zero if it is flat.
SmoothTriangle triangle_corners(const Shape *shape);

// Null if no shape has that keyword.
const ShapeType *shape_type_named(const char *name);
// The size in bytes of the parameters that a signature describes.
size_t shape_parameters_size(const ShapeType *type);

// A box that holds the node, in its parent's space, or EVERYWHERE.
Bounds node_bounds(const Node *node);
