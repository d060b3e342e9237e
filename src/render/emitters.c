#include "render/emitters.h"

enum {
    LEAST_SCATTERED = 8,
    MOST_SCATTERED = 32,
    LEAST_TO_BLUR = 8,
    LARGEST_GRID = 25, // that is used as it stands, if it has no jitter and its bands would be wide
};

// Pixels of the widest penumbra for each shade in it.
static const double SHADE_WIDTH = 4;

// The fractional parts of multiples of these spread evenly: the golden ratio, and the root of 2.
static const double GOLDEN = 0.6180339887498949, SILVER = 0.4142135623730951;

static Vec3 scene_center(const Geometry *geometry) {
    return bounds_is_empty(geometry->casters) ? vec3_all(0) : bounds_center(geometry->casters);
}

// `spot` runs from -0.5 to 0.5 along each axis. Its z is used only by a light that turns to face
// each point, which is to say a ball.
static Vec3 position_on(const Light *light, const Geometry *geometry, Vec3 spot) {
    const LightArea *area = &light->area;
    const double radius = hypot(spot.x, spot.y);
    if (area->circular && radius > 0) {
        const double ring = greater(fabs(spot.x), fabs(spot.y));
        spot = (Vec3){spot.x * ring / radius, spot.y * ring / radius,
                      spot.z * sqrt(greater(1 - 4 * ring * ring, 0))};
    }
    Affine frame = {area->axes[0], area->axes[1], {0, 0, 0}, light->location};
    const Vec3 to_scene = vec3_sub(scene_center(geometry), light->location);
    if (area->orient && !vec3_is_zero(to_scene)) {
        frame = affine_facing(light->location, to_scene);
        spot = vec3_scale(spot, vec3_length(area->axes[0]));
    }
    return affine_point(&frame, spot);
}

static double grid_place(int index, int count) {
    return count > 1 ? (double)index / (count - 1) - 0.5 : 0;
}

// For shadows POV-Ray averages the corners of the grid's cells, so a point on its border counts
// half.
static double grid_share(const LightArea *area, int axis, int index) {
    const int count = area->counts[axis];
    if (count == 1 || area->illuminates)
        return 1.0 / count;
    return (index == 0 || index == count - 1 ? 0.5 : 1) / (count - 1);
}

static void add_grid(Emitters *emitters, const Light *light, const Geometry *geometry) {
    const int *counts = light->area.counts;
    for (int i = 0; i < counts[0]; i++)
        for (int j = 0; j < counts[1]; j++) {
            const Vec3 spot = {grid_place(i, counts[0]), grid_place(j, counts[1]), 0};
            LIST_PUSH(*emitters, (Emitter){light, position_on(light, geometry, spot),
                                           .share = grid_share(&light->area, 0, i) *
                                                    grid_share(&light->area, 1, j)});
        }
}

// The width of an even spread of points that has the same variance as the grid, with its jitter.
static double spread(const LightArea *area, int axis) {
    const int count = area->counts[axis];
    double variance = area->jitter && count > 1 ? 1.0 / (12 * (count - 1) * (count - 1)) : 0;
    for (int i = 0; i < count; i++)
        variance += grid_share(area, axis, i) * grid_place(i, count) * grid_place(i, count);
    return sqrt(12 * variance);
}

// About how far beyond a caster its shadow may fall: across all the casters, or on to a plane.
static double longest_throw(const Geometry *geometry, Vec3 direction) {
    const Vec3 size = bounds_size(geometry->casters), center = scene_center(geometry);
    const double half = fmin(size.x / fabs(direction.x),
                             fmin(size.y / fabs(direction.y), size.z / fabs(direction.z))) /
                        2;
    double to_plane = INFINITY;
    for (size_t i = 0; i < geometry->planes.count; i++) {
        const InfinitePlane *plane = &geometry->planes.items[i];
        const double distance =
            (plane->offset - vec3_dot(plane->normal, center)) / vec3_dot(plane->normal, direction);
        to_plane = distance > 0 ? lesser(to_plane, distance) : to_plane;
    }
    return half + greater(half, isfinite(to_plane) ? to_plane : 0);
}

// About how many pixels wide the light's widest penumbra is.
static double penumbra_pixels(const Light *light, const Geometry *geometry, PixelSize pixel) {
    if (light->projector)
        return INFINITY;
    const double size = greater(vec3_length(light->area.axes[0]), vec3_length(light->area.axes[1]));
    const Vec3 ahead = vec3_sub(scene_center(geometry), light->location);
    // From among the casters, shadows fall in every direction.
    const double throw =
        bounds_distance(geometry->casters, light->location) < bounds_diagonal(geometry->casters) / 2
            ? bounds_diagonal(geometry->casters)
            : longest_throw(geometry, vec3_unit(ahead));
    return size * lesser(throw / vec3_length(ahead), 1) /
           pixel_size_at(pixel, bounds_distance(geometry->casters, geometry->eye));
}

// In few steps, since penumbras flicker a little in an animation whenever the number changes.
static int scattered_count(const Light *light, const Geometry *geometry, PixelSize pixel) {
    const double wanted =
        light->area.illuminates ? INFINITY : penumbra_pixels(light, geometry, pixel) / SHADE_WIDTH;
    return wanted > 24 ? MOST_SCATTERED : (int)clamp(4 * ceil(wanted / 4), LEAST_SCATTERED, 16);
}

// Each point has a row and a column to itself, so an edge at any angle gives `count` shades.
static void add_scattered(Emitters *emitters, const Light *light, const Geometry *geometry,
                          int count) {
    const LightArea *area = &light->area;
    for (int i = 0; i < count; i++) {
        const double step = i - (count - 1) / 2.0;
        const double turn = area->counts[0] == 1 ? step / count : remainder(step * GOLDEN, 1);
        // On a perfect lattice, the maps' texels would line up at some depths, and show.
        const double waver = remainder(step * step * SILVER, 1) / (2 * count);
        const Vec3 spot = {(step / count + waver) * spread(area, 0),
                           (turn + GOLDEN * waver) * spread(area, 1), remainder(step * SILVER, 1)};
        LIST_PUSH(*emitters,
                  (Emitter){light, position_on(light, geometry, spot), .share = 1.0 / count});
    }
}

static void join_fellows(Emitter *emitters, size_t count) {
    const Light *light = emitters->light;
    double reach = 0;
    for (size_t i = 0; i < count && !light->parallel; i++)
        reach = greater(reach, vec3_length(vec3_sub(emitters[i].position, light->location)));
    for (size_t i = 0; i < count; i++) {
        emitters[i].only_shadows = true;
        emitters[i].reach = reach;
    }
}

Emitters emitters_from_lights(const Geometry *geometry, PixelSize pixel) {
    Emitters emitters = {0};
    for (size_t i = 0; i < geometry->lights.count; i++) {
        const Light *light = &geometry->lights.items[i];
        const int points = light->area.counts[0] * light->area.counts[1];
        const bool has_shadows = light_needs_map(light, geometry) || light->projector;
        const size_t first = emitters.count;
        if (vec3_is_zero(light->color))
            continue;
        const int scattered = scattered_count(light, geometry, pixel);
        if (points == 1 || !(has_shadows || light->area.illuminates))
            LIST_PUSH(emitters, (Emitter){light, light->location, .share = 1});
        else if (points <= lesser(scattered, LARGEST_GRID) && !light->area.jitter)
            add_grid(&emitters, light, geometry);
        else
            add_scattered(&emitters, light, geometry, scattered);
        if (emitters.count - first >= LEAST_TO_BLUR && !light->area.illuminates &&
            !light->projector)
            join_fellows(emitters.items + first, emitters.count - first);
    }
    return emitters;
}
