#include "shapes/shape.h"

#include <string.h>

const ShapeType *shape_type_named(const char *name) {
#define ADDRESS(type) &(type),
    static const ShapeType *const TYPES[] = {SHAPE_TYPES(ADDRESS) NULL};
#undef ADDRESS
    const ShapeType *const *type = TYPES;
    while (*type && strcmp((*type)->name, name) != 0)
        type++;
    return *type;
}

size_t shape_parameters_size(const ShapeType *type) {
    size_t size = 0;
    for (const char *letter = type->signature; *letter; letter++)
        size += *letter == 'v' ? sizeof(Vec3) : sizeof(double);
    return size;
}

Bounds node_bounds(const Node *node) {
    const Affine *transform = node->transform ? node->transform : &AFFINE_IDENTITY;
    if (node->shape.type)
        return node->shape.type->bounds(&node->shape, transform);
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < node->child_count; i++)
        bounds = bounds_join(bounds, node_bounds(node->children[i]));
    return node->transform ? affine_bounds(transform, bounds) : bounds;
}
