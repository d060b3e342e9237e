// Light sources.
#pragma once

#include "base/affine.h"

typedef enum { BEAM_NONE, BEAM_SPOT, BEAM_CYLINDER } Beam;

// A grid of point lights, which spans the two axes and is centred on the light.
typedef struct {
    Vec3 axes[2];
    int counts[2];
    bool jitter, circular, orient;
    bool illuminates; // the grid shades as well as shadows
} LightArea;

// A light_group, once it has been placed. Its lights shine on the groups numbered from its own
// `number` to its `last`, which lie within it, unless their `outermost` is greater than that.
typedef struct LightGroup {
    struct LightGroup *outer;
    uint32_t number, last, outermost;
    bool has_global_lights; // as in POV-Ray, only a group that is within no other decides this
} LightGroup;

typedef struct {
    Vec3 location, point_at, color;
    Beam beam;
    double radius, falloff, tightness; // degrees for a spot, lengths for a cylinder
    double fade_distance, fade_power;
    bool parallel, shadowless;
    double angular_size; // in radians, of a sun: a parallel light from beyond everything
    LightArea area;
    const struct Node *projector; // what it is projected through, in the scene's space once placed
    const LightGroup *group;      // null until it is placed, and outside any
} Light;

static inline Light light_transform(const Light *light, const Affine *transform) {
    Light moved = *light;
    moved.location = affine_point(transform, light->location);
    moved.point_at = affine_point(transform, light->point_at);
    for (int i = 0; i < 2; i++)
        moved.area.axes[i] = affine_direction(transform, light->area.axes[i]);
    return moved;
}
