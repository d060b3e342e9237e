// Fractal land. As a solid, it is all that lies under its surface.
#include "shapes/terrain.h"

#include "shapes/bounds.h"
#include "shapes/relief.h"

static Relief terrain_describe(const Shape *shape) {
    const Terrain *terrain = shape->parameters;
    const Land *land = terrain->land;
    const Vec3 reach = land->is_endless ? EVERYWHERE.high : vec3_scale(land->size, 0.5);
    return (Relief){{{-reach.x, land->span.low, -reach.z}, {reach.x, land->span.high, reach.z}},
                    .floor = -INFINITY,
                    .tolerance = terrain->tolerance};
}

static Bounds terrain_bounds(const Shape *shape, const Affine *transform) {
    return bounds_moved(transform, terrain_describe(shape).bounds);
}

// The sides of a pyramid around the cone of sight.
static void set_sides(ReliefView *view, const Detail *detail) {
    const Affine frame = affine_facing(detail->eye, detail->sight);
    const double cosine = detail->sight_cosine, sine = sqrt(1 - cosine * cosine);
    for (int i = 0; i < 4; i++) {
        const Vec3 outward = vec3_add_scaled(vec3_scale(frame.z, -sine), i / 2 ? frame.y : frame.x,
                                             i % 2 ? cosine : -cosine);
        view->sides[i] = (Unseen){outward, vec3_dot(outward, detail->eye)};
    }
}

// This is for cutting. A terrain that is whole is meshed for the very view.
static const Mesh *terrain_mesh(const Shape *shape, const Detail *detail, Arena *arena) {
    const double TOLERANCES_TO_A_PIXEL = 8;
    ReliefView view = {vec3_all(1),
                       detail->eye,
                       TOLERANCES_TO_A_PIXEL * detail->tolerance,
                       TOLERANCES_TO_A_PIXEL * detail->growth,
                       .haze = INFINITY,
                       .triangles = 300000};
    if (!vec3_is_zero(detail->sight))
        set_sides(&view, detail);
    const Unevenness unevenness = relief_unevenness(shape, NULL);
    return relief_mesh(shape, &unevenness, &view, arena);
}

static double terrain_field(const Shape *shape, Vec3 point) {
    const Land *land = land_in(shape);
    const bool is_beside =
        !land->is_endless && (2 * fabs(point.x) > land->size.x || 2 * fabs(point.z) > land->size.z);
    return is_beside ? land->size.y : point.y - land_height_at(land, point.x, point.z);
}

static void terrain_heights(const Shape *shape, const Places *places, float heights[GROUND_RUN]) {
    land_heights(land_in(shape), places, heights);
}

static void terrain_grounds(const Shape *shape, const Places *places, Grounds *grounds) {
    land_grounds(land_in(shape), places, grounds);
}

static const ReliefType RELIEF = {terrain_describe, terrain_heights, terrain_grounds};

const ShapeType SHAPE_TERRAIN = {
    .name = "terrain",
    .is_curved = true,
    .is_graded = true,
    .bounds = terrain_bounds,
    .mesh = terrain_mesh,
    .field = terrain_field,
    .relief = &RELIEF,
};
