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
    const Bounds near = bounds_around(
        geometry->eye, vec3_all(height + height / (LOWEST_HILLS * pixel.per_distance)));
    return bounds_touch(&casters, &near) ? bounds_meet(casters, near) : casters;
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

// Whether the view meets one of the upright sides of the box that face its light.
static bool meets_lit_side(const Projection *view, Aabb box) {
    vec4 planes[6];
    projection_planes(view, planes);
    vec3 eye;
    vec3_to_floats(view->eye, eye);
    for (int axis = 0; axis < 3; axis += 2)
        for (int end = 0; end < 2; end++) {
            const float beyond = eye[axis] - (view->parallel ? 0 : box.corners[end][axis]);
            Aabb side = box;
            side.corners[!end][axis] = side.corners[end][axis];
            if ((end ? beyond > 0 : beyond < 0) && glm_aabb_frustum(side.corners, planes))
                return true;
        }
    return false;
}

static Projection local_view(const Batch *batch, const Projection *view) {
    const Affine placement = instance_transform(batch->instances);
    return projection_after(&placement, view);
}

bool landscape_is_lit_from_above(const Batch *batch, const Projection *view) {
    const Projection local = local_view(batch, view);
    const Bounds box = clusters_bounds(&batch->triangle_clusters);
    return local.eye.y > (view->parallel ? 0 : box.high.y) &&
           !meets_lit_side(&local, aabb_from(box));
}

bool landscape_is_under(const Batch *batch, const Projection *view, double least_depth) {
    if (!isfinite(least_depth) || !(batch->roles & ROLE_SEEN))
        return false;
    const Projection local = local_view(batch, view);
    const Form ahead = form_mix(local.z, 1, local.w, -least_depth);
    const Bounds box = clusters_bounds(&batch->triangle_clusters);
    // The view is convex, so its four far corners tell. They must be within the land's border.
    for (int i = 0; i < 4; i++) {
        const Form across = form_mix(local.x, 1, local.w, i & 1 ? 1 : -1),
                   down = form_mix(local.y, 1, local.w, i & 2 ? 1 : -1);
        const Affine rows = {.x = across.gradient, .y = down.gradient, .z = ahead.gradient},
                     inverse = affine_for_normals(&rows);
        const Vec3 corner =
            affine_direction(&inverse, (Vec3){-across.constant, -down.constant, -ahead.constant});
        if (!(corner.x > box.low.x && corner.x < box.high.x && corner.z > box.low.z &&
              corner.z < box.high.z))
            return false;
    }
    return true;
}
