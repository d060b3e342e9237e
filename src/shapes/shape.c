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
