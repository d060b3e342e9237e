#include "shapes/shape.h"

typedef struct {
    double major, minor;
} Torus;

static Bounds torus_bounds(const Shape *shape, const Affine *transform) {
    const Torus *torus = shape->parameters;
    const double minor = fabs(torus->minor), reach = fabs(torus->major) + minor;
    return affine_bounds(transform, bounds_around(vec3_all(0), (Vec3){reach, minor, reach}));
}

static const Mesh *torus_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const Torus *torus = shape->parameters;
    const double major = fabs(torus->major), minor = fabs(torus->minor);
    const int bands = circle_segments(minor, detail->tolerance);
    OutlinePoint outline[MAX_CIRCLE_SEGMENTS + 1];
    OutlineNote notes[COUNT_OF(outline)];
    for (int i = 0; i <= bands; i++) {
        const double angle = 2 * M_PI * (i % bands) / bands;
        const double outward = -cos(angle), upward = -sin(angle);
        outline[i] = (OutlinePoint){major + minor * outward, minor * upward, outward, upward};
        notes[i] = (OutlineNote){.v = 1 - (double)i / bands};
    }
    // Upside down, since a torus's u rises from -x towards z.
    static const Affine FRAME = {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}, {0, 0, 0}};
    Mesh *mesh =
        mesh_revolve_noted(arena, &FRAME, outline, notes, bands + 1, detail->tolerance, detail->uv);
    mesh->closed = true;
    return mesh;
}

static Affine torus_standardize(const Shape *shape, void *parameters) {
    const Torus *torus = shape->parameters;
    const double size = greater(greater(fabs(torus->major), fabs(torus->minor)), 1e-30);
    *(Torus *)parameters = (Torus){torus->major / size, torus->minor / size};
    return affine_scaling(vec3_all(size));
}

static double torus_field(const Shape *shape, Vec3 point) {
    const Torus *torus = shape->parameters;
    const double outward = vec3_length((Vec3){point.x, 0, point.z}) - fabs(torus->major);
    return vec3_length((Vec3){outward, point.y, 0}) - fabs(torus->minor);
}

const ShapeType SHAPE_TORUS = {
    .name = "torus",
    .signature = "ff",
    .is_curved = true,
    .bounds = torus_bounds,
    .standardize = torus_standardize,
    .mesh = torus_mesh,
    .is_distance = true,
    .field = torus_field,
};
