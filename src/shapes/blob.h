// A blob's components, in a tree of boxes.
#pragma once

#include "shapes/box_tree.h"
#include "shapes/shape.h"

typedef struct {
    // Into a space where its radius is 1, and its core runs along z from the origin to `length`.
    Affine into_unit;
    double length, strength;
    double steepest; // no length grows by more than this on the way there
    Bounds bounds;
    uint32_t texture; // as in Mesh.textures
} Component;

typedef struct {
    double threshold;
    const Component *components;
    size_t count;
    BoxTree tree;
    Bounds loose_bounds; // POV-Ray's
} Blob;

typedef void ComponentVisitor(void *context, const Component *component);

// Keeps the components.
void blob_index(Blob *blob, const Component *components, size_t count, Arena *arena);
// Visits those whose bounds meet the box, always in the same order.
void blob_visit(const Blob *blob, Bounds box, ComponentVisitor *visit, void *context);

// A copy of the mesh, with each component's texture where it contributes to the field.
Mesh *blob_texture_mesh(const Blob *blob, const Mesh *mesh, Arena *arena);

// In the component's radii, and squared.
static inline double component_distance(const Component *component, Vec3 point) {
    Vec3 offset = affine_point(&component->into_unit, point);
    offset.z -= clamp(offset.z, 0, component->length);
    return vec3_dot(offset, offset);
}

static inline double component_density(const Component *component, double squared_distance) {
    const double nearness = greater(1 - squared_distance, 0);
    return component->strength * nearness * nearness;
}
