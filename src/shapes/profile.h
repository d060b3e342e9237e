// The outline of a surface of revolution about y, put together from smooth curves in which x is the
// radius.
#pragma once

#include "shapes/samples.h"
#include "shapes/shape.h"

// Start from `(Profile){.detail = ...}`.
typedef struct {
    const Detail *detail;
    LIST(OutlinePoint) points;
    LIST(OutlineNote) notes;
} Profile;

// The solid lies to the curve's left, or if `reversed` to its right. The texture coordinate runs
// from `first_v` to `last_v`.
void profile_add(Profile *profile, Sampler *sampler, const void *context, double first_v,
                 double last_v, bool reversed);
// Frees the profile.
Mesh *profile_revolve(Profile *profile, Arena *arena);

// Where a point lies in the plane of a profile.
static inline Vec3 profile_place(Vec3 point) {
    return (Vec3){sqrt(point.x * point.x + point.z * point.z), point.y, 0};
}

static inline Bounds profile_bounds(double radius, double low, double high) {
    return (Bounds){{-radius, low, -radius}, {radius, high, radius}};
}
