// Textures are looked up at a run of places at once. Each step is then a short loop over the run,
// which is done in vectors, and whatever the places have in common is worked out only once. No
// place's result depends on the others in its run.
#pragma once

#include <stddef.h>

#include "base/affine.h"
#include "base/simd.h"

enum { RUN = 64 }; // the most places in one

// For a function with EACH_PLACE loops. All that it calls is compiled into it, so it must not
// recurse. Clang needs no telling, and refuses to be told.
#ifdef __clang__
#define OVER_RUNS VECTORIZED
#else
#define OVER_RUNS VECTORIZED __attribute__((flatten))
#endif
#define EACH_PLACE(count) _Pragma("omp simd") for (size_t i = 0; i < (count); i++)

typedef struct {
    _Alignas(64) double x[RUN], y[RUN], z[RUN];
} Vec3s;

static inline Vec3 vec3s_get(const Vec3s *vectors, size_t index) {
    return (Vec3){vectors->x[index], vectors->y[index], vectors->z[index]};
}

static inline void vec3s_set(Vec3s *vectors, size_t index, Vec3 vector) {
    vectors->x[index] = vector.x;
    vectors->y[index] = vector.y;
    vectors->z[index] = vector.z;
}

static inline void vec3s_add_scaled(Vec3s *vectors, size_t index, Vec3 vector, double factor) {
    vec3s_set(vectors, index, vec3_add_scaled(vec3s_get(vectors, index), vector, factor));
}

// As affine_point and affine_direction. The result may take the place of the argument.
void vec3s_map_points(const Affine *map, const Vec3s *points, size_t count, Vec3s *result);
void vec3s_map_directions(const Affine *map, const Vec3s *directions, size_t count, Vec3s *result);

// Where each of a run's values falls among some stops: the one on either side, and how far it is
// from the first to the second. Beyond the ends they are the same stop.
typedef struct {
    size_t from[RUN], to[RUN];
    double share[RUN];
} Spans;

// The positions in an array of structs. One that is out of order is hidden by those before it.
typedef struct {
    const double *first;
    size_t count, stride; // at least one, so many bytes apart
} Stops;

#define STOPS(items, count) ((Stops){&(items)->position, count, sizeof *(items)})

void spans_find(Stops stops, const double *values, size_t count, Spans *spans);
