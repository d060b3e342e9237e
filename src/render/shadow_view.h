// How an emitter sees the casters: the view that its shadow map divides into pages.
#pragma once

#include "render/emitters.h"
#include "render/landscape.h"

typedef struct {
    Projection view;
    bool is_cube; // it has six faces, which are `view` with its x, y and w exchanged
    // It is so much wider than the nearest pixels that floats would not do. So its x, y and z are
    // all about 0 at the camera, and z runs from -0.5 to 0.5.
    bool is_vast;
} ShadowView;

bool shadow_view_needs_cube(const Emitter *emitter, const Geometry *geometry);
// `finest` is the width of the smallest pixel that will look into it.
ShadowView shadow_view_fit(const Emitter *emitter, const Geometry *geometry,
                           const Landscape *landscape, double finest);
// Its one view, unless it is a cube.
Projection shadow_view_face(const ShadowView *whole, int face);
