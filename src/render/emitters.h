// Lights as points. A plain light is one emitter; an area light is several, each with a share of
// its colour and a shadow map of its own, so that its penumbra is the sum of true shadows.
#pragma once

#include "mesh/geometry.h"

typedef struct {
    const Light *light;
    Vec3 position; // where its shadows are cast from
    double share;
    bool only_shadows; // it shades as its whole light does, and has many fellows to blur its shadow
    double reach; // if not 0, it and its fellows are so near their light, and their maps differ
                  // only by place
} Emitter;

typedef LIST(Emitter) Emitters;

static inline bool light_needs_map(const Light *light, const Geometry *geometry) {
    return !light->shadowless && !bounds_is_empty(geometry->casters);
}

Emitters emitters_from_lights(const Geometry *geometry, PixelSize pixel);
