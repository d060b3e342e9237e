#include "shapes/footing.h"

static bool find(const Node *node, const Affine *space, Footing *footing) {
    if (node->light || (node->shape.type && !node->shape.type->relief))
        return false;
    const Affine whole = node->transform ? affine_then(node->transform, space) : *space;
    if (node->shape.type) {
        *footing = (Footing){&node->shape, whole};
        return true;
    }
    for (uint32_t i = 0; i < node->child_count; i++)
        if (find(node->children[i], &whole, footing))
            return true;
    return false;
}

bool footing_find(const Node *node, Footing *footing) {
    return find(node, &AFFINE_IDENTITY, footing);
}

bool footing_is_upright(const Footing *footing) {
    const Affine *map = &footing->transform;
    const double tilt = fabs(vec3_unit(map->x).y) + fabs(vec3_unit(map->z).y);
    return tilt < 1e-12 && fabs(map->y.x) + fabs(map->y.z) < 1e-12 * map->y.y;
}

double footing_height_at(const Footing *footing, double x, double z) {
    const Affine back = affine_inverse(&footing->transform);
    const double height = relief_height_at(footing->shape, affine_point(&back, (Vec3){x, 0, z}));
    return footing->transform.y.y * height + footing->transform.origin.y;
}

Bounds footing_box(const Footing *footing) {
    const Land *land = land_in(footing->shape);
    if (!land)
        return footing->shape->type->relief->describe(footing->shape).bounds;
    return (Bounds){{-land->size.x / 2, land->span.low, -land->size.z / 2},
                    {land->size.x / 2, land->span.high, land->size.z / 2}};
}
