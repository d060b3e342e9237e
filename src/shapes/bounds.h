// More on boxes, among them those that have no end.
#pragma once

#include "shapes/shape.h"

static inline bool bounds_touch(const Bounds *a, const Bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

// What two boxes have in common.
static inline Bounds bounds_meet(Bounds a, Bounds b) {
    if (!bounds_touch(&a, &b))
        return bounds_empty();
    return (Bounds){
        {greater(a.low.x, b.low.x), greater(a.low.y, b.low.y), greater(a.low.z, b.low.z)},
        {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y), lesser(a.high.z, b.high.z)}};
}

static inline Bounds bounds_padded(Bounds bounds, double margin) {
    return (Bounds){vec3_sub(bounds.low, vec3_all(margin)),
                    vec3_add(bounds.high, vec3_all(margin))};
}

// In any direction.
static inline bool bounds_is_endless(Bounds bounds) {
    return !bounds_is_empty(bounds) && !(bounds_diagonal(bounds) < EVERYWHERE.high.x / 2);
}

// Unlike affine_bounds, this keeps an endless box endless. The map may be null.
static inline Bounds bounds_moved(const Affine *map, Bounds bounds) {
    if (!map)
        return bounds;
    return bounds_is_endless(bounds) ? EVERYWHERE : affine_bounds(map, bounds);
}

// The tolerance for all of a box.
static inline double detail_tolerance_in(const Detail *detail, Bounds box) {
    const double UNSEEN_SLACK = 8; // for what only casts shadows
    const Vec3 offset = vec3_sub(bounds_center(box), detail->eye);
    const double cosine = detail->sight_cosine,
                 aside = cosine * vec3_length(vec3_cross(offset, detail->sight)) -
                         sqrt(1 - cosine * cosine) * vec3_dot(offset, detail->sight);
    const double slack = aside > bounds_diagonal(box) / 2 ? UNSEEN_SLACK : 1;
    return slack * detail_tolerance_at(detail, bounds_distance(box, detail->eye));
}
