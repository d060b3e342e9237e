#include "lang/blocks/blocks.h"
#include "lang/report.h"

static const Property VECTORS[] = {
    {KW_location, PROPERTY_VECTOR, offsetof(CameraSetup, camera.location)},
    {KW_direction, PROPERTY_VECTOR, offsetof(CameraSetup, camera.direction)},
    {KW_right, PROPERTY_VECTOR, offsetof(CameraSetup, camera.right)},
    {KW_up, PROPERTY_VECTOR, offsetof(CameraSetup, camera.up)},
    {KW_sky, PROPERTY_VECTOR, offsetof(CameraSetup, sky)},
    {KW_look_at, PROPERTY_VECTOR, offsetof(CameraSetup, look_at)},
    // These shape focal blur, which needs an aperture too.
    {KW_bokeh, PROPERTY_INERT, 0},
    {KW_confidence, PROPERTY_INERT, 0},
    {KW_focal_point, PROPERTY_INERT, 0},
    {KW_variance, PROPERTY_INERT, 0},
    {0},
};

// What has been asked for and not yet done. From version 3.5 on it all waits for the end of the
// block, so that the order of the items does not matter.
typedef struct {
    bool look, fit_orthographic, has_extent;
    double angle; // 0 for none
    Affine transform;
} Pending;

CameraSetup camera_initial(const Interpreter *in) {
    const double aspect =
        in->settings.native ? (double)in->options->width / in->options->height : 1.33;
    return (CameraSetup){
        .camera = {.direction = {0, 0, 1}, .right = {aspect, 0, 0}, .up = {0, 1, 0}, .range = 1},
        .sky = {0, 1, 0},
        .look_at = {0, 0, 1}};
}

// Turns the camera, keeping the lengths of its vectors and their handedness.
static void aim(const Items *items, CameraSetup *setup) {
    Camera *camera = &setup->camera;
    const Vec3 ahead = vec3_unit(vec3_sub(setup->look_at, camera->location));
    if (vec3_is_zero(ahead))
        report_error(items->in, items->block->where, "the camera's look_at is its own location");
    camera->range = vec3_length(vec3_sub(setup->look_at, camera->location));
    Vec3 right = vec3_cross(setup->sky, ahead);
    right = vec3_unit(vec3_length(right) < EPSILON ? camera->right : right); // looking along `sky`
    // Vectors that lie in one plane count as mirrored, as in POV-Ray.
    const bool mirrored = vec3_dot(vec3_cross(camera->up, camera->direction), camera->right) <= 0;
    camera->direction = vec3_scale(ahead, vec3_length(camera->direction));
    camera->up = vec3_scale(vec3_cross(ahead, right), vec3_length(camera->up));
    camera->right = vec3_scale(right, (mirrored ? -1 : 1) * vec3_length(camera->right));
}

static void settle(const Items *items, CameraSetup *setup, Pending *pending) {
    Camera *camera = &setup->camera;
    const double width_per_distance = 2 * tan(radians(pending->angle) / 2);
    if (pending->angle > 0)
        camera->direction = vec3_scale(vec3_unit(camera->direction),
                                       vec3_length(camera->right) / width_per_distance);
    // An orthographic camera with no extent of its own shows what a perspective one would show at
    // the distance of its look_at.
    if (camera->orthographic &&
        (pending->angle > 0 || (pending->fit_orthographic && !pending->has_extent))) {
        const double factor = vec3_length(vec3_sub(setup->look_at, camera->location)) /
                              vec3_length(camera->direction);
        camera->right = vec3_scale(camera->right, factor);
        camera->up = vec3_scale(camera->up, factor);
    }
    if (pending->look)
        aim(items, setup);
    camera->location = affine_point(&pending->transform, camera->location);
    camera->direction = affine_direction(&pending->transform, camera->direction);
    camera->right = affine_direction(&pending->transform, camera->right);
    camera->up = affine_direction(&pending->transform, camera->up);
    *pending = (Pending){.transform = AFFINE_IDENTITY};
}

static bool read_projection(Items *items, CameraSetup *setup, Pending *pending) {
    static const Keyword OTHERS[] = {KW_cylinder,  KW_fisheye,   KW_mesh_camera,      KW_omnimax,
                                     KW_panoramic, KW_spherical, KW_ultra_wide_angle, KW_NONE};
    const Keyword keyword = items_keyword(items);
    if (keyword == KW_perspective || keyword == KW_orthographic) {
        setup->camera.orthographic = pending->fit_orthographic = keyword == KW_orthographic;
        setup->projection = (Unbuilt){0};
    } else if (keyword_among(keyword, OTHERS)) {
        setup->projection =
            (Unbuilt){arena_format(items->in->scene->arena, "the %s camera", keyword_name(keyword)),
                      items_where(items)};
    } else {
        return false;
    }
    items_skip(items);
    return true;
}

static bool read_lens(Items *items, CameraSetup *setup) {
    const Position where = items_where(items);
    Items inner;
    if (items_accept(items, KW_aperture)) {
        setup->blur = (Unbuilt){items_float(items) != 0 ? "focal blur" : NULL, where};
    } else if (items_accept(items, KW_blur_samples)) {
        setup->has_blur_samples = items_float_or(items, items_float(items)) > 0;
    } else if (items_block(items, KW_normal, &inner)) {
        setup->normal =
            (Unbuilt){normal_bends(normal_read(&inner, NULL)) ? "a normal in a camera" : NULL,
                      inner.block->where};
    } else {
        return items_accept(items, KW_smooth); // of a mesh camera
    }
    return true;
}

static void read_item(Items *items, CameraSetup *setup, Pending *pending) {
    const Keyword keyword = items_keyword(items);
    const CameraSetup *declared = items_declared(items, KW_camera);
    Affine transform;
    if (declared) {
        *setup = *declared;
    } else if (items_accept(items, KW_angle)) {
        const Position where = items_where(items);
        pending->angle = items_float_or(items, 0);
        pending->fit_orthographic = true;
        items_float_or(items, 0); // a spherical camera's second angle
        if (pending->angle < 0 || (pending->angle >= 180 && !setup->projection.feature))
            report_error(items->in, where, "the camera's angle must be between 0 and 180");
    } else if (items_transform(items, &transform)) {
        pending->transform = affine_then(&pending->transform, &transform);
    } else if (items_property(items, VECTORS, setup)) {
        pending->look |= keyword == KW_look_at;
        pending->has_extent |= keyword == KW_right || keyword == KW_up;
    } else if (!read_projection(items, setup, pending) && !read_lens(items, setup)) {
        items_reject(items);
    }
}

const CameraSetup *camera_read(Items *items) {
    Interpreter *in = items->in;
    CameraSetup setup =
        in->settings.default_camera ? *in->settings.default_camera : camera_initial(in);
    Pending pending = {.transform = AFFINE_IDENTITY};
    while (!items_done(items)) {
        read_item(items, &setup, &pending);
        if (in->settings.version < 3.5)
            settle(items, &setup, &pending);
    }
    settle(items, &setup, &pending);
    const Affine frame = {setup.camera.right, setup.camera.up, setup.camera.direction, {0, 0, 0}};
    if (!isnormal(affine_determinant(&frame)) && !setup.projection.feature)
        report_error(in, items->block->where,
                     "the camera's right, up and direction lie in one plane");
    return ARENA_COPY(in->scene->arena, setup);
}

Unbuilt camera_unbuilt(const CameraSetup *setup) {
    return unbuilt_first(setup->projection, setup->has_blur_samples
                                                ? unbuilt_first(setup->blur, setup->normal)
                                                : setup->normal);
}
