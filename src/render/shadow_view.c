#include "render/shadow_view.h"

#include "mesh/detail.h"
#include "shapes/bounds.h"

// A view is vast if it reaches so many of the finest pixels from its centre. That then follows the
// camera, in so many steps to its reach.
static const double VAST = 1 << 19, VAST_STEPS = 64;

// The maps of an area light are one view from its centre, moved to each emitter. So that view must
// hold the casters as they would be if moved the other way.
static Bounds casters_for(const Emitter *emitter, const Geometry *geometry) {
    return bounds_padded(geometry->casters, emitter->reach);
}

static Vec3 center_for(const Emitter *emitter) {
    return emitter->reach > 0 ? emitter->light->location : emitter->position;
}

// The box of the casters, as seen along the z axis of `frame`: in perspective, x and y are slopes.
static Bounds casters_seen(Bounds casters, const Affine *frame, bool parallel) {
    const Affine inverse = affine_inverse(frame);
    Bounds seen = bounds_empty();
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = affine_point(&inverse, bounds_corner(casters, i));
        const double divisor = parallel ? 1 : corner.z;
        seen = bounds_with(seen, (Vec3){corner.x / divisor, corner.y / divisor, corner.z});
    }
    return seen;
}

static Affine emitter_frame(const Emitter *emitter, const Geometry *geometry) {
    const Vec3 target =
        emitter->light->parallel ? emitter->light->point_at : bounds_center(geometry->casters);
    const Vec3 ahead = vec3_sub(target, center_for(emitter));
    return affine_facing(center_for(emitter), vec3_is_zero(ahead) ? (Vec3){0, 0, 1} : ahead);
}

bool shadow_view_needs_cube(const Emitter *emitter, const Geometry *geometry) {
    if (emitter->light->parallel)
        return false;
    const Affine frame = emitter_frame(emitter, geometry);
    const Bounds seen = casters_seen(casters_for(emitter, geometry), &frame, false);
    const Vec3 size = bounds_size(seen);
    return !(seen.low.z > 0 && size.x < 4 && size.y < 4); // about 125 degrees
}

static Projection cube_view(const Affine *frame, const Geometry *geometry) {
    const double near = 1e-7 * bounds_diagonal(geometry->casters);
    return (Projection){form_along(frame->x, frame->origin),
                        form_along(frame->y, frame->origin),
                        {.constant = near},
                        form_along(frame->z, frame->origin),
                        false,
                        frame->origin};
}

// shadow.glsl picks a face in the same way.
Projection shadow_view_face(const ShadowView *whole, int face) {
    const Projection *view = &whole->view;
    if (!whole->is_cube)
        return *view;
    const Form axes[] = {view->x, view->y, view->w};
    Projection turned = *view;
    turned.x = axes[(face / 2 + 1) % 3];
    turned.y = axes[(face / 2 + 2) % 3];
    turned.w = form_scale(axes[face / 2], face % 2 ? -1 : 1);
    return turned;
}

// The depth that is 1 at the distance `near`, and 0 at `far`.
static Form depth_between(Form distance, double near, double far) {
    return form_mix((Form){.constant = 1}, far / (far - near), distance, -1 / (far - near));
}

static double slack_around(Bounds casters) {
    return 0.01 * bounds_diagonal(casters) + 1e-9;
}

// How far the box reaches from a point, in x or y.
static double reach_from(Vec3 middle, Bounds seen) {
    const Vec3 low = vec3_sub(middle, seen.low), high = vec3_sub(seen.high, middle);
    return 1.02 * greater(greater(low.x, low.y), greater(high.x, high.y)) + 1e-12;
}

static Projection crop_around(const Projection *view, Vec3 middle, double reach) {
    return projection_crop(
        view, (Window){middle.x - reach, middle.y - reach, middle.x + reach, middle.y + reach});
}

// One view that just holds the casters. Its depth is measured from their far side, so a light a
// million times farther off than they are wide costs no precision. It stays centred on its axis,
// which shadow.glsl relies on.
static Projection perspective_view(const Affine *frame, Bounds casters) {
    const Bounds seen = casters_seen(casters, frame, false);
    const double slack = slack_around(casters), near = greater(seen.low.z - slack, seen.low.z / 2);
    const Form distance = form_along(frame->z, frame->origin);
    const Projection view = {.x = form_scale(form_along(frame->x, frame->origin), 1 / near),
                             .y = form_scale(form_along(frame->y, frame->origin), 1 / near),
                             .z = depth_between(distance, near, seen.high.z + slack),
                             .w = form_scale(distance, 1 / near),
                             .eye = frame->origin};
    return crop_around(&view, vec3_all(0), reach_from(vec3_all(0), seen));
}

// Its side is a power of two, and it lies on a grid that is fixed in the scene. So its texels stay
// where they are, whatever the camera and the casters do.
static ShadowView parallel_view(const Emitter *emitter, const Geometry *geometry,
                                const Landscape *landscape, double finest) {
    Affine frame = emitter_frame(emitter, geometry);
    frame.origin = vec3_scale(geometry->origin, -1);
    const Bounds casters = landscape->casters, seen = casters_seen(casters, &frame, true);
    Projection view = {.x = form_along(frame.x, frame.origin),
                       .y = form_along(frame.y, frame.origin),
                       .w = {.constant = 1},
                       .parallel = true,
                       .eye = vec3_scale(frame.z, -1)};
    const Form distance = form_along(frame.z, frame.origin);
    const Vec3 eye = {form_at(view.x, geometry->eye), form_at(view.y, geometry->eye),
                      form_at(distance, geometry->eye)};

    // In POV-Ray, what lies behind a parallel light's plane casts no shadow.
    const double plane = emitter->light->angular_size > 0 || landscape->has_terrain
                             ? -INFINITY
                             : form_at(distance, center_for(emitter));

    double reach = power_below(reach_from(bounds_center(seen), seen));
    const bool is_vast = reach > VAST * finest && plane < seen.low.z;
    Vec3 middle;
    do {
        reach *= 2;
        middle = is_vast ? detail_round(eye, reach / VAST_STEPS)
                         : detail_round(bounds_center(seen), reach);
    } while (reach < reach_from(middle, seen));

    const double slack = slack_around(casters), near = greater(seen.low.z - slack, plane),
                 far = greater(seen.high.z, near) + slack;
    view.z = depth_between(distance, near, far);
    if (is_vast) {
        const double depth = 2 * power_below(greater(eye.z - near, far - eye.z) + reach);
        const double zero = detail_round(eye, VAST * finest / VAST_STEPS).z;
        view.z = depth_between(distance, zero - 2 * depth, zero);
    }
    return (ShadowView){crop_around(&view, middle, reach), .is_vast = is_vast};
}

ShadowView shadow_view_fit(const Emitter *emitter, const Geometry *geometry,
                           const Landscape *landscape, double finest) {
    if (emitter->light->parallel)
        return parallel_view(emitter, geometry, landscape, finest);
    const Affine frame = emitter_frame(emitter, geometry);
    const bool is_cube = shadow_view_needs_cube(emitter, geometry);
    const Projection view = is_cube ? cube_view(&frame, geometry)
                                    : perspective_view(&frame, casters_for(emitter, geometry));
    return (ShadowView){emitter->reach > 0 ? projection_move(&view, emitter->position) : view,
                        .is_cube = is_cube};
}
