#include "render/landscape.h"

#include <cglm/box.h>

#include "shapes/bounds.h"
#include "shapes/terrain.h"

// Endless land has shadows as far as where its hills are so many pixels high.
static const double LOWEST_HILLS = 4;

static Bounds casters_of(const Geometry *geometry, PixelSize pixel, bool is_endless) {
    Bounds casters = geometry->casters;
    if (!is_endless || pixel.per_distance == 0 || bounds_is_empty(casters))
        return casters;
    for (size_t i = 0; i < geometry->batches.count; i++)
        if (geometry->batches.items[i].roles & ROLE_CASTS)
            casters = bounds_join(casters, clusters_bounds(&geometry->batches.items[i].clusters));
    const double height = bounds_size(bounds_with(casters, geometry->eye)).y;
    return bounds_meet(
        casters, bounds_around(geometry->eye,
                               vec3_all(height / (LOWEST_HILLS * pixel.per_distance) + height)));
}

Landscape landscape_of(const Geometry *geometry, PixelSize pixel) {
    Landscape landscape = {.up = {0, 1, 0}};
    bool is_endless = false;
    for (size_t i = 0; i < geometry->materials.count; i++) {
        const Surface *surface = &geometry->materials.items[i];
        const Shape *shape = surface->relief;
        if (!shape)
            continue;
        landscape.has_relief = true;
        landscape.up = vec3_unit(form_through(surface->to_relief, (Vec3){0, 1, 0}).gradient);
        landscape.has_terrain |= shape->type == &SHAPE_TERRAIN;
        is_endless |= bounds_is_endless(shape->type->bounds(shape, &AFFINE_IDENTITY));
    }
    landscape.casters = casters_of(geometry, pixel, is_endless);
    return landscape;
}

bool landscape_is_lit_from_above(const Batch *batch, const Projection *view) {
    const Affine placement = instance_transform(batch->instances);
    const Projection local = projection_after(&placement, view);
    const Aabb box = aabb_from(clusters_bounds(&batch->triangle_clusters));
    vec3 eye;
    vec3_to_floats(local.eye, eye);
    if (eye[1] <= (view->parallel ? 0 : box.corners[1][1]))
        return false;
    vec4 planes[6];
    projection_planes(&local, planes);
    for (int axis = 0; axis < 3; axis += 2) {
        const int end = eye[axis] > (view->parallel ? 0 : box.corners[1][axis]);
        Aabb wall = box; // the one on the light's side
        wall.corners[!end][axis] = wall.corners[end][axis];
        if (glm_aabb_frustum(wall.corners, planes))
            return false;
    }
    return true;
}
