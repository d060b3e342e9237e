// Sets the textures and uniforms of shaders/daylight.glsl and clouds.glsl.
#pragma once

#include "gl/resources.h"
#include "mesh/geometry.h"
#include "render/air/cloud_map.h"
#include "render/air/daylight.h"

typedef struct {
    Digest digest; // of what it was made from
    GlPool pool;
    GLuint texture;
} KeptTexture;

// It outlasts a frame, and each part is made again only when what it comes from changes. A zeroed
// one is ready for use.
typedef struct {
    Air *air;
    Daylight daylight;
    KeptTexture colors, square, cube; // of the air, and of the clouds
} KeptSky;

void sky_update(KeptSky *sky, const Atmosphere *atmosphere);
void sky_free(KeptSky *sky);
void sky_bind(const KeptSky *sky, const Atmosphere *atmosphere, const Geometry *geometry,
              GLuint program);
