#include "mesh/skyline.h"

#include "mesh/raster.h"

enum { WIDTH = 321, HEIGHT = 241 }; // the outermost samples are on the picture's edges

struct Skyline {
    Affine to_view;                // divided by its z, a point is then in samples
    float nearness[HEIGHT][WIDTH]; // 1 / z of the nearest land, or 0
};

static void keep_nearest(void *context, int x, int y, double nearness) {
    float *kept = &((Skyline *)context)->nearness[y][x];
    *kept = (float)greater(*kept, nearness);
}

static void draw(Skyline *skyline, const Mesh *mesh, const Affine *transform) {
    const Affine to_view = affine_then(transform, &skyline->to_view);
    const double handedness = affine_determinant(&to_view);
    Vec3 *points = memory_resize(NULL, mesh->vertex_count, sizeof *points);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 point = affine_point(&to_view, vec3_from_floats(mesh->positions[i]));
        points[i] = (Vec3){point.x / point.z, point.y / point.z, 1 / point.z};
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *indices = mesh->triangles[i];
        const Vec3 corners[] = {points[indices[0]], points[indices[1]], points[indices[2]]};
        // Land may not be drawn from beneath.
        if (corners[0].z > 0 && corners[1].z > 0 && corners[2].z > 0 &&
            raster_turn(corners[0], corners[1], corners[2].x, corners[2].y) * handedness < 0)
            raster_triangle(corners, WIDTH, HEIGHT, keep_nearest, skyline);
    }
    free(points);
}

const Skyline *skyline_find(Builder *builder) {
    const Camera *camera = &builder->scene->camera;
    Geometry *geometry = builder->geometry;
    if (builder->skyline || camera->orthographic)
        return builder->skyline;
    Skyline *skyline = ARENA_NEW(&geometry->arena, Skyline, 1);
    const Affine view = {
        vec3_scale(camera->right, 1.0 / (WIDTH - 1)), vec3_scale(camera->up, 1.0 / (HEIGHT - 1)),
        vec3_add_scaled(camera->direction, vec3_add(camera->right, camera->up), -0.5),
        geometry->eye};
    skyline->to_view = affine_inverse(&view);
    for (size_t i = 0; i < builder->prototypes.count; i++) {
        const Prototype *prototype = builder->prototypes.items[i];
        const Placement *first = prototype->placements.items;
        if (prototype->roles & ROLE_SEEN && geometry->materials.items[first->material].relief)
            draw(skyline, prototype->mesh, &first->transform);
    }
    return builder->skyline = skyline;
}

// The samples on either side of all that the range can be, once it is divided by a depth.
static void samples_around(Range range, Range nearness, int count, int ends[2]) {
    const double low = lesser(range.low * nearness.low, range.low * nearness.high),
                 high = greater(range.high * nearness.low, range.high * nearness.high);
    ends[0] = (int)clamp(low, 0, count - 1);
    ends[1] = (int)clamp(high + 1, 0, count - 1);
}

bool skyline_hides(const Skyline *skyline, Bounds box, const Affine *transform) {
    const Affine to_view = affine_then(transform, &skyline->to_view);
    const Vec3 half = vec3_scale(bounds_size(box), 0.5);
    const Vec3 reach = vec3_add_scaled(
        vec3_add_scaled(vec3_scale(vec3_abs(to_view.x), half.x), vec3_abs(to_view.y), half.y),
        vec3_abs(to_view.z), half.z);
    box = bounds_around(affine_point(&to_view, bounds_center(box)), reach);
    if (!(box.low.z > 0))
        return false;
    const Range nearness = {1 / box.high.z, 1 / box.low.z};
    int columns[2], rows[2];
    samples_around((Range){box.low.x, box.high.x}, nearness, WIDTH, columns);
    samples_around((Range){box.low.y, box.high.y}, nearness, HEIGHT, rows);
    for (int y = rows[1]; y >= rows[0]; y--)
        for (int x = columns[0]; x <= columns[1]; x++)
            if (skyline->nearness[y][x] <= nearness.high)
                return false;
    return true;
}
