// What shadows need to know of a scene's land.
#pragma once

#include "render/projection.h"

typedef struct {
    bool has_relief;  // whose mesh is coarser than its shading
    bool has_terrain; // as against a height field, which POV-Ray has too
    Vec3 up;
    // For a parallel light. The geometry's own are for lamps, and leave out most of an endless
    // land.
    Bounds casters;
} Landscape;

Landscape landscape_of(const Geometry *geometry, PixelSize pixel);
// Whether no ray of a light's view can get under the batch, which is one open land, without passing
// through it.
bool landscape_is_lit_from_above(const Batch *batch, const Projection *view);
// Whether, as well, none gets out from under it at a side before its depth has fallen to that.
bool landscape_is_under(const Batch *batch, const Projection *view, double least_depth);
