#include "pattern/warp.h"

void turbulence_move(const Turbulence *turbulence, Vec3s *points, size_t count) {
    noises_add_vector_turbulence(points, count, turbulence->octaves, turbulence->amount, points);
}

void warp_turbulence(const Warp *warp, Vec3s *points, size_t count) {
    turbulence_move(&warp->turbulence, points, count);
}

// Begins a warp that is written for one point.
#define POINT_WARP(name)                                                    \
    static Vec3 name##_point(const Warp *warp, Vec3 point);                 \
    void name(const Warp *warp, Vec3s *points, size_t count) {              \
        for (size_t i = 0; i < count; i++)                                  \
            vec3s_set(points, i, name##_point(warp, vec3s_get(points, i))); \
    }                                                                       \
    static Vec3 name##_point(const Warp *warp, Vec3 point)

POINT_WARP(warp_repeat) {
    const Repetition *slices = &warp->repetition;
    const int64_t slice = cell_of(vec3_dot(point, slices->axis) / slices->width);
    point = vec3_add_scaled(point, slices->axis, -(double)slice * slices->width);
    if (slice & 1) {
        point = vec3_mul(point, slices->flip);
        if (vec3_dot(slices->flip, slices->axis) < 0)
            point = vec3_add_scaled(point, slices->axis, slices->width);
    }
    return vec3_add_scaled(point, slices->offset, (double)slice);
}

static int64_t block_of(double value, double period) {
    return period > 0 ? cell_of(value / period) : 0;
}

static Vec3 center_near(const BlackHole *hole, Vec3 point) {
    const int64_t x = block_of(point.x, hole->period.x), y = block_of(point.y, hole->period.y),
                  z = block_of(point.z, hole->period.z);
    const Vec3 corner = vec3_mul(hole->period, (Vec3){(double)x, (double)y, (double)z});
    return vec3_add(vec3_add(corner, hole->center),
                    vec3_mul(hole->scatter, noise_random(noise_hash(x, y, z))));
}

POINT_WARP(warp_black_hole) {
    const BlackHole *hole = &warp->hole;
    const Vec3 outward = vec3_sub(point, center_near(hole, point));
    const double distance = vec3_length(outward);
    if (!(distance < hole->radius))
        return point;
    const double force = hole->strength * pow(1 - distance / hole->radius, hole->falloff);
    return vec3_add_scaled(point, outward, hole->direction * lesser(force, 1));
}

// From 0 to 1, anticlockwise from the first axis.
static double turns(double first, double second) {
    const double angle = atan2(second + 0.0, first) / (2 * M_PI);
    return angle < 0 ? angle + 1 : angle;
}

static double stretch(const Wrapping *wrapping, double distance) {
    return wrapping->distance_exponent == 0 ? 1 : pow(distance, wrapping->distance_exponent);
}

// Turns the z axis to the orientation, if that is an axis too.
static Vec3 oriented(const Wrapping *wrapping, double x, double y, double z) {
    const Affine turned = {{z, y, -x}, {x, -z, y}, {x, y, z}, {0, 0, 0}};
    return affine_direction(&turned, wrapping->orientation);
}

static double distance_from_y(Vec3 point) {
    return sqrt(point.x * point.x + point.z * point.z);
}

POINT_WARP(warp_cylindrical) {
    const double distance = distance_from_y(point);
    if (distance == 0)
        return point;
    return oriented(&warp->wrapping, turns(point.x, point.z) * stretch(&warp->wrapping, distance),
                    point.y, distance);
}

POINT_WARP(warp_spherical) {
    const double distance = vec3_length(point);
    if (distance == 0)
        return point;
    const double scale = stretch(&warp->wrapping, distance);
    const double latitude = 0.5 + asin(clamp(point.y / distance, -1, 1)) / M_PI;
    return oriented(&warp->wrapping, turns(point.x, point.z) * scale, latitude * scale, distance);
}

POINT_WARP(warp_toroidal) {
    const double from_axis = distance_from_y(point);
    if (from_axis == 0)
        return point;
    const double outward = from_axis - warp->wrapping.major_radius;
    const double distance = sqrt(outward * outward + point.y * point.y);
    const double scale = stretch(&warp->wrapping, distance);
    return oriented(&warp->wrapping, turns(point.x, point.z) * scale,
                    turns(-outward, -point.y) * scale, distance);
}

POINT_WARP(warp_planar) {
    return oriented(&warp->wrapping, point.x, point.y, warp->wrapping.depth);
}

int cube_side_towards(Vec3 point) {
    const double heights[] = {point.x, point.y, point.z, -point.x, -point.y, -point.z};
    int face = 0;
    for (int i = 1; i < 6; i++)
        if (heights[i] > heights[face])
            face = i;
    return face;
}

// The faces lie in a cross that is four wide and three high.
POINT_WARP(warp_cubic) {
    (void)warp;
    static const struct {
        double column, row;
        Vec3 right, up;
    } FACES[] = {{2.5, 1.5, {.z = -1}, {.y = 1}}, {1.5, 2.5, {.x = 1}, {.z = -1}},
                 {1.5, 1.5, {.x = 1}, {.y = 1}},  {0.5, 1.5, {.z = 1}, {.y = 1}},
                 {1.5, 0.5, {.x = 1}, {.z = 1}},  {3.5, 1.5, {.x = -1}, {.y = 1}}};
    const int face = cube_side_towards(point);
    const double depth = greater(fabs(point.x), greater(fabs(point.y), fabs(point.z)));
    if (depth == 0)
        return point;
    return (Vec3){(FACES[face].column + vec3_dot(point, FACES[face].right) / (2 * depth)) / 4,
                  (FACES[face].row + vec3_dot(point, FACES[face].up) / (2 * depth)) / 3, depth};
}
