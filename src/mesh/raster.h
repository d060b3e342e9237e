// Triangles in a small picture on the CPU, whose samples lie at whole coordinates.
#pragma once

#include "base/simd.h"
#include "base/vector.h"

typedef void RasterVisit(void *context, int x, int y, double z);

// Twice the signed area of a, b and (x, y).
static inline double raster_turn(Vec3 a, Vec3 b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

// Visits each sample that the triangle covers, with the z that it has there.
INLINED void raster_triangle(const Vec3 corners[3], int width, int height, RasterVisit *visit,
                             void *context) {
    const Vec3 a = corners[0], b = corners[1], c = corners[2];
    const Bounds box = bounds_with(bounds_with((Bounds){a, a}, b), c);
    const double scale = 1 / raster_turn(a, b, c.x, c.y);
    for (int y = (int)clamp(ceil(box.low.y), 0, height); y < height && y <= box.high.y; y++)
        for (int x = (int)clamp(ceil(box.low.x), 0, width); x < width && x <= box.high.x; x++) {
            const double u = raster_turn(b, c, x, y) * scale, v = raster_turn(c, a, x, y) * scale,
                         w = raster_turn(a, b, x, y) * scale;
            if (u >= 0 && v >= 0 && w >= 0 && isfinite(scale))
                visit(context, x, y, u * a.z + v * b.z + w * c.z);
        }
}
