// Where rays meet one shape's true surface. Nothing here depends on a camera.
#pragma once

#include "base/cache.h"
#include "rays/ray.h"

// Keeps what has been built for each shape. A zeroed one is empty.
typedef struct {
    struct RTCDeviceTy *device;
    Cache models;
    size_t bytes; // of those added since the last sweep
} Tracer;

// Drops what has not been used since the last sweep. Shapes need last only until then.
void tracer_sweep(Tracer *tracer);
void tracer_free(Tracer *tracer);

// The first hit strictly within the span, in the shape's own space. The normal is as POV-Ray has
// it.
bool surface_hit(Tracer *tracer, const Shape *shape, Ray ray, Range span, RayHit *hit);
