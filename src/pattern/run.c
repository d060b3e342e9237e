#include "pattern/run.h"

OVER_RUNS void vec3s_map_points(const Affine *map, const Vec3s *points, size_t count,
                                Vec3s *result) {
    const Affine own = *map;
    EACH_PLACE(count) {
        vec3s_set(result, i, affine_point(&own, vec3s_get(points, i)));
    }
}

OVER_RUNS void vec3s_map_directions(const Affine *map, const Vec3s *directions, size_t count,
                                    Vec3s *result) {
    const Affine own = *map;
    EACH_PLACE(count) {
        vec3s_set(result, i, affine_direction(&own, vec3s_get(directions, i)));
    }
}

static double position_of(Stops stops, size_t index) {
    return *(const double *)((const char *)stops.first + index * stops.stride);
}

// It counts the stops that each value has passed, since a search would keep guessing wrong.
OVER_RUNS void spans_find(Stops stops, const double *values, size_t count, Spans *spans) {
    const size_t last = stops.count - 1;
    const double end = position_of(stops, last);
    EACH_PLACE(count) {
        spans->to[i] = 0;
    }
    double highest = -INFINITY;
    for (size_t stop = 0; stop < last; stop++) {
        highest = greater(position_of(stops, stop), highest);
        EACH_PLACE(count) {
            spans->to[i] += values[i] > highest;
        }
    }
    EACH_PLACE(count) {
        const bool is_before_end = values[i] < end;
        const size_t passed = spans->to[i], to = is_before_end ? passed : last;
        const size_t from = is_before_end && to > 0 ? to - 1 : to;
        const double low = position_of(stops, from), high = position_of(stops, to);
        spans->from[i] = from;
        spans->to[i] = to;
        spans->share[i] = from == to ? 0 : (values[i] - low) / (high - low);
    }
}
