// Views: the camera's, and each light's. They are composed in doubles, and become floats last.
//
// Depth is reversed: z / w is 1 at the near plane and falls towards 0, where floats are densest.
#pragma once

#include <cglm/types.h>

#include "mesh/geometry.h"

// An affine function of a point.
typedef struct {
    Vec3 gradient;
    double constant;
} Form;

static inline double form_at(Form form, Vec3 point) {
    return vec3_dot(form.gradient, point) + form.constant;
}

// a * a_factor + b * b_factor
static inline Form form_mix(Form a, double a_factor, Form b, double b_factor) {
    return (Form){vec3_add_scaled(vec3_scale(a.gradient, a_factor), b.gradient, b_factor),
                  a.constant * a_factor + b.constant * b_factor};
}

static inline Form form_scale(Form form, double factor) {
    return form_mix(form, factor, form, 0);
}

// The dot product of `axis` with the image of a point under the map.
static inline Form form_through(const Affine *map, Vec3 axis) {
    return (Form){{vec3_dot(map->x, axis), vec3_dot(map->y, axis), vec3_dot(map->z, axis)},
                  vec3_dot(map->origin, axis)};
}

// The signed distance from `origin` along an axis, times the axis's length.
static inline Form form_along(Vec3 axis, Vec3 origin) {
    return (Form){axis, -vec3_dot(axis, origin)};
}

typedef struct {
    Form x, y, z, w; // clip coordinates
    bool parallel;
    Vec3 eye; // if parallel, the direction towards the viewer
} Projection;

// A rectangle of x / w and y / w, in which the whole view runs from -1 to 1.
typedef struct {
    double left, top, right, bottom;
} Window;

// The view in which that window is the whole.
Projection projection_crop(const Projection *projection, Window window);
// A perspective view, carried without turning to another eye.
Projection projection_move(const Projection *projection, Vec3 eye);
// The same view, of the space that the map comes from.
Projection projection_after(const Affine *map, const Projection *projection);
void projection_matrix(const Projection *projection, mat4 matrix);
// The planes around the view, for culling.
void projection_planes(const Projection *projection, vec4 planes[6]);
// Planes that hold just where the view's rays start: its eye, or its near plane if they are
// parallel.
void projection_start_planes(const Projection *projection, vec4 planes[6]);
// Whether a triangle that faces the viewer, by the right-hand rule, runs clockwise in the view.
bool projection_is_mirrored(const Projection *projection);
// For a perspective view: the map from (x / w, y / w, 1) to the direction along which w grows by 1.
Affine projection_rays(const Projection *projection);

Affine instance_transform(const Instance *instance);

PixelSize camera_pixel_size(const Camera *camera, int width, int height);
// The picture's top row is at y = -1, so that OpenGL's rows come back in a PNG's order.
Projection camera_projection(const Camera *camera, const Geometry *geometry);
