#include "mesh/detail.h"

#include "shapes/bounds.h"

// An endless thing ends so many times farther off than it begins, which is within a pixel or so of
// the horizon.
static const double HORIZON = 4096;
// Only so far does it cast shadows for certain, or show in a parallel view.
static const double VICINITY = 64;
// A thing is graded if it is so many times larger than it is far.
static const double LARGE = 2;
// From inside its box, the nearest part of a shape could be at any distance. It is taken to be this
// share of the box.
static const double NEAREST = 0.01;

double detail_tolerance(const Builder *builder, Bounds placed, const Affine *transform) {
    const double distance =
        greater(bounds_distance(placed, builder->geometry->eye), NEAREST * bounds_diagonal(placed));
    return power_below(DETAIL_PIXELS * pixel_size_at(builder->pixel, distance) /
                       affine_stretch(transform));
}

// How much an uneven scale must slow the growth of a tolerance, within reason.
static double evenness(const Affine *map, const Affine *inverse) {
    return greater(1 / (affine_stretch(map) * affine_stretch(inverse)), 1.0 / 8);
}

Vec3 detail_round(Vec3 point, double most) {
    const double step = power_below(most);
    const Vec3 steps = vec3_scale(point, 1 / step);
    // Adding zero turns -0 into 0, which would otherwise change digests.
    return vec3_add(vec3_scale((Vec3){round(steps.x), round(steps.y), round(steps.z)}, step),
                    vec3_all(0));
}

// About how far off, or how wide, is what the camera looks at.
static double subject_of(const Camera *camera) {
    const double width = vec3_length(camera->right) + vec3_length(camera->up);
    return greater(camera->range, camera->orthographic ? width : 0);
}

// The same, or the distance of an endless thing's own origin if that is more.
static double range_of(const Builder *builder, const Affine *transform) {
    return greater(subject_of(&builder->scene->camera),
                   vec3_length(vec3_sub(transform->origin, builder->geometry->eye)));
}

Bounds detail_vicinity(const Builder *builder, const Affine *transform) {
    return bounds_around(vec3_all(0),
                         vec3_all(power_below(2 * VICINITY * range_of(builder, transform))));
}

Unseen detail_side(const Builder *builder, int index) {
    const Camera *camera = &builder->scene->camera;
    const Vec3 out = vec3_scale(index / 2 ? camera->up : camera->right, index % 2 ? 0.5 : -0.5),
               edge = index / 2 ? camera->right : camera->up;
    const Vec3 ray = vec3_add_scaled(camera->direction, out, !camera->orthographic),
               start = vec3_add_scaled(builder->geometry->eye, out, camera->orthographic);
    Vec3 normal = vec3_unit(vec3_cross(edge, ray));
    normal = vec3_scale(normal, copysign(1, vec3_dot(normal, out)));
    return (Unseen){normal, vec3_dot(normal, start)};
}

static void set_sight(Detail *detail, const Camera *camera, const Affine *back) {
    const Vec3 sight =
        vec3_unit(detail_round(vec3_unit(affine_direction(back, camera->direction)), 1.0 / 8));
    double cosine = 1;
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 side =
                       vec3_add_scaled(camera->direction, camera->right, corner & 1 ? 0.6 : -0.6),
                   ray = vec3_add_scaled(side, camera->up, corner & 2 ? 0.6 : -0.6);
        cosine = lesser(cosine, vec3_dot(sight, vec3_unit(affine_direction(back, ray))));
    }
    if (cosine > 0 && !camera->orthographic) {
        detail->sight = sight;
        detail->sight_cosine = floor(32 * cosine) / 32;
    }
}

Detail detail_graded(const Builder *builder, Bounds box, const Affine *transform) {
    const Camera *camera = &builder->scene->camera;
    const Vec3 eye = builder->geometry->eye;
    const Bounds placed = bounds_moved(transform, box);
    const double near = bounds_distance(placed, eye), size = bounds_diagonal(placed);
    const double range = range_of(builder, transform);
    if (!bounds_is_endless(box) && size <= LARGE * (camera->orthographic ? 4 * range : near))
        return (Detail){detail_tolerance(builder, placed, transform), .region = box};

    const Affine back = affine_inverse(transform);
    const double stretch = affine_stretch(transform);
    const double step = camera->orthographic
                            ? range
                            : greater(near, lesser(NEAREST * size, subject_of(camera) / 2)) / 8;
    const double pixel = DETAIL_PIXELS * pixel_size_at(builder->pixel, step);
    const double growth = camera->orthographic ? pixel / (4 * range) : pixel / step;
    Detail detail = {.tolerance = power_below(pixel / stretch),
                     .growth = power_below(growth * evenness(transform, &back)),
                     .eye = detail_round(affine_point(&back, eye), step / stretch)};
    set_sight(&detail, camera, &back);
    const double reach = power_below(2 * HORIZON * range * affine_stretch(&back));
    detail.region =
        bounds_is_endless(box) ? bounds_meet(box, bounds_around(detail.eye, vec3_all(reach))) : box;
    return detail;
}

Detail detail_within(const Detail *detail, const Shape *shape, Bounds box,
                     const Affine *transform) {
    const Affine back = affine_inverse(transform);
    const bool is_graded = shape->type->is_graded;
    const double stretch = affine_stretch(transform), size = bounds_diagonal(box);
    const double clearance = shape->type->is_distance
                                 ? fabs(shape->type->field(shape, affine_point(&back, detail->eye)))
                                 : 0;
    const double near =
        greater(bounds_distance(box, detail->eye), clearance / affine_stretch(&back));
    // A margin, so that the mesh is sure to reach the leaves that end it.
    const Bounds region =
        is_graded ? affine_bounds(&back, bounds_padded(box, size / 64)) : (Bounds){0};
    if (!is_graded || detail->growth == 0 || size <= LARGE * near)
        return (Detail){
            power_below(detail_tolerance_at(detail, greater(near, NEAREST * size)) / stretch),
            .region = region};
    return (Detail){power_below(detail->tolerance / stretch),
                    .growth = power_below(detail->growth * evenness(transform, &back)),
                    .eye = affine_point(&back, detail->eye), .region = region};
}
