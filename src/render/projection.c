#include "render/projection.h"

#include <cglm/frustum.h>

Projection projection_crop(const Projection *projection, Window window) {
    const double width = window.right - window.left, height = window.bottom - window.top;
    Projection cropped = *projection;
    cropped.x =
        form_mix(projection->x, 2 / width, projection->w, -(window.left + window.right) / width);
    cropped.y =
        form_mix(projection->y, 2 / height, projection->w, -(window.top + window.bottom) / height);
    return cropped;
}

Projection projection_move(const Projection *projection, Vec3 eye) {
    Projection moved = *projection;
    Form *const forms[] = {&moved.x, &moved.y, &moved.z, &moved.w};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        forms[i]->constant -= vec3_dot(forms[i]->gradient, vec3_sub(eye, projection->eye));
    moved.eye = eye;
    return moved;
}

Projection projection_after(const Affine *map, const Projection *projection) {
    Projection joined = *projection;
    Form *const forms[] = {&joined.x, &joined.y, &joined.z, &joined.w};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const double constant = forms[i]->constant;
        *forms[i] = form_through(map, forms[i]->gradient);
        forms[i]->constant += constant;
    }
    const Affine back = affine_inverse(map);
    joined.eye = projection->parallel ? vec3_unit(affine_direction(&back, projection->eye))
                                      : affine_point(&back, projection->eye);
    return joined;
}

void projection_matrix(const Projection *projection, mat4 matrix) {
    const Form rows[] = {projection->x, projection->y, projection->z, projection->w};
    for (int i = 0; i < 4; i++) {
        matrix[0][i] = (float)rows[i].gradient.x;
        matrix[1][i] = (float)rows[i].gradient.y;
        matrix[2][i] = (float)rows[i].gradient.z;
        matrix[3][i] = (float)rows[i].constant;
    }
}

void projection_planes(const Projection *projection, vec4 planes[6]) {
    mat4 matrix;
    projection_matrix(projection, matrix);
    glm_frustum_planes(matrix, planes);
}

void projection_start_planes(const Projection *projection, vec4 planes[6]) {
    const Vec3 axes[] = {AFFINE_IDENTITY.x, AFFINE_IDENTITY.y, AFFINE_IDENTITY.z};
    const Form near = form_mix(projection->w, 1, projection->z, -1);
    for (int i = 0; i < 6; i++) {
        const Form form = form_scale(
            projection->parallel ? near : form_along(axes[i / 2], projection->eye), i % 2 ? -1 : 1);
        vec3_to_floats(form.gradient, planes[i]);
        planes[i][3] = (float)(form.constant + 1e-5 * (fabs(form.constant) + 1));
    }
}

bool projection_is_mirrored(const Projection *projection) {
    const Vec3 towards =
        projection->parallel ? projection->eye : vec3_scale(projection->w.gradient, -1);
    return vec3_dot(vec3_cross(projection->x.gradient, projection->y.gradient), towards) < 0;
}

Affine projection_rays(const Projection *projection) {
    const Affine transposed = {
        .x = projection->x.gradient, .y = projection->y.gradient, .z = projection->w.gradient};
    return affine_for_normals(&transposed);
}

Affine instance_transform(const Instance *instance) {
    Vec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = (Vec3){instance->rows[0][i], instance->rows[1][i], instance->rows[2][i]};
    return (Affine){columns[0], columns[1], columns[2], columns[3]};
}

PixelSize camera_pixel_size(const Camera *camera, int width, int height) {
    const double size =
        lesser(vec3_length(camera->right) / width, vec3_length(camera->up) / height);
    if (camera->orthographic)
        return (PixelSize){size, 0};
    return (PixelSize){0, size / vec3_length(camera->direction)};
}

// Parallel rays need a far plane. It lies beyond the finite objects, and beyond where the view's
// corners meet each plane, within reason: some meet it at any distance.
static double farthest(const Camera *camera, const Geometry *geometry, Form distance) {
    const double extent = vec3_length(camera->right) + vec3_length(camera->up);
    double far = extent;
    for (int i = 0; i < 8 && !bounds_is_empty(geometry->seen); i++)
        far = greater(far, form_at(distance, bounds_corner(geometry->seen, i)));
    const Vec3 ahead = vec3_unit(camera->direction);
    for (size_t i = 0; i < geometry->planes.count; i++) {
        const InfinitePlane *plane = &geometry->planes.items[i];
        const double approach = vec3_dot(plane->normal, ahead);
        if (fabs(approach) > 1e-4)
            far = greater(far, (copysign(1, approach) *
                                    (plane->offset - vec3_dot(plane->normal, geometry->eye)) +
                                extent) /
                                   fabs(approach));
    }
    return 1.01 * far;
}

Projection camera_projection(const Camera *camera, const Geometry *geometry) {
    const double length = vec3_length(camera->direction);
    const Affine frame = {.x = camera->right, .y = camera->up, .z = camera->direction};
    const Affine duals = affine_for_normals(&frame);
    const Vec3 eye = geometry->eye;
    const Form distance = form_along(vec3_scale(duals.z, length), eye), one = {.constant = 1};
    Projection projection = {.x = form_along(vec3_scale(duals.x, 2), eye),
                             .y = form_along(vec3_scale(duals.y, -2), eye),
                             .eye = eye};
    if (camera->orthographic) {
        projection.z = form_mix(one, 1, distance, -1 / farthest(camera, geometry, distance));
        projection.w = one;
        projection.parallel = true;
        projection.eye = vec3_scale(camera->direction, -1 / length);
    } else {
        projection.x = form_scale(projection.x, length);
        projection.y = form_scale(projection.y, length);
        projection.z.constant = 1e-6; // the near plane: reversed depth makes it free to be so close
        projection.w = distance;
    }
    return projection;
}
