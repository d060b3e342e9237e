#include "render/horizon.h"

#include <string.h>

enum {
    COLUMNS = 256,    // the outermost two take in all that is farther to the side
    SLICE_SHIFT = 18, // of a distance's bits, which leaves 32 slices to each doubling
    SLICES = 24 * 32,
};

static const double WIDEST = 1.25; // the tangent that the columns reach on either side

// A vertex, or all that a triangle's vertices span.
typedef struct {
    int16_t left, right; // columns
    int16_t near, far;   // the last slices that are no farther off
    float low, high;     // its rise for each unit of distance
} Sighting;

typedef float Outline[COLUMNS];

static int32_t slice_at(float distance) {
    int32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits >> SLICE_SHIFT;
}

static Sighting *sight_vertices(const Mesh *mesh, Vec3 eye, Vec3 ahead) {
    const Vec3 aside = {ahead.z, 0, -ahead.x};
    double farthest = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        farthest =
            greater(farthest, vec3_dot(ahead, vec3_sub(vec3_from_floats(mesh->positions[i]), eye)));
    const int32_t first = slice_at((float)farthest) - (SLICES - 1);
    Sighting *sightings = memory_resize(NULL, mesh->vertex_count, sizeof *sightings);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 offset = vec3_sub(vec3_from_floats(mesh->positions[i]), eye);
        const double distance = vec3_dot(ahead, offset), side = vec3_dot(aside, offset);
        if (!(distance > 0)) { // what joins it to the view may come in anywhere on its side
            const bool is_left = side < WIDEST * distance, is_right = -side < WIDEST * distance;
            sightings[i] = (Sighting){
                is_right ? COLUMNS - 1 : 0, is_left ? 0 : COLUMNS - 1, 0, 0, -INFINITY, INFINITY};
            continue;
        }
        const double scale = 1 / distance;
        const int16_t column =
            (int16_t)clamp(1 + (side * scale / WIDEST + 1) * (COLUMNS - 2) / 2, 0, COLUMNS - 1);
        const int16_t slice = (int16_t)greater(slice_at((float)distance) - first, 0);
        const float rise = (float)(offset.y * scale);
        sightings[i] = (Sighting){column, column, slice, slice, rise, rise};
    }
    return sightings;
}

static inline Sighting join(Sighting a, Sighting b) {
    return (Sighting){a.left < b.left ? a.left : b.left, a.right > b.right ? a.right : b.right,
                      a.near < b.near ? a.near : b.near, a.far > b.far ? a.far : b.far,
                      a.low < b.low ? a.low : b.low,     a.high > b.high ? a.high : b.high};
}

static inline Sighting sight_triangle(const Sighting *vertices, const uint32_t corners[3]) {
    return join(vertices[corners[0]], join(vertices[corners[1]], vertices[corners[2]]));
}

// For each slice and column, the rise below which a ray has met the land by then.
static Outline *outlines_of(const Mesh *mesh, const Sighting *vertices) {
    Outline *outlines = memory_resize(NULL, SLICES, sizeof *outlines);
    for (int slice = 0; slice < SLICES; slice++)
        for (int column = 0; column < COLUMNS; column++)
            outlines[slice][column] = slice && column % (COLUMNS - 1) ? INFINITY : -INFINITY;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const Sighting seen = sight_triangle(vertices, mesh->triangles[i]);
        for (int slice = seen.near + 1; slice <= seen.far; slice++)
            for (float *at = outlines[slice] + seen.left; at <= outlines[slice] + seen.right; at++)
                *at = seen.low < *at ? seen.low : *at;
    }
    for (int slice = 1; slice < SLICES; slice++)
#pragma omp simd
        for (int column = 0; column < COLUMNS; column++) {
            const float before = outlines[slice - 1][column], here = outlines[slice][column];
            outlines[slice][column] = here > before && here < INFINITY ? here : before;
        }
    return outlines;
}

void horizon_drop_hidden(const Mesh *mesh, const Projection *view, Corners *corners) {
    const Vec3 ahead = vec3_unit((Vec3){view->w.gradient.x, 0, view->w.gradient.z});
    if (vec3_is_zero(ahead))
        return;
    Sighting *vertices = sight_vertices(mesh, view->eye, ahead);
    Outline *outlines = outlines_of(mesh, vertices);
    uint32_t *next = corners->items;
    for (size_t i = 0; i < corners->count; i += 3) {
        const Sighting seen = sight_triangle(vertices, corners->items + i);
        int column = seen.left;
        while (column <= seen.right && seen.high < outlines[seen.near][column])
            column++;
        memmove(next, corners->items + i, 3 * sizeof *next);
        next += column <= seen.right ? 3 : 0;
    }
    corners->count = (size_t)(next - corners->items);
    free(outlines);
    free(vertices);
}
