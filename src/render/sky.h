// Sets the textures and uniforms of shaders/daylight.glsl and shaders/clouds.glsl.
#pragma once

#include "gl/resources.h"
#include "mesh/geometry.h"
#include "render/daylight.h"

// It outlasts a frame, and each part is made again only when what it comes from changes. A zeroed
// one is ready for use.
typedef struct {
    Air *air;
    Daylight daylight;
    Digest daylight_digest, clouds_digest;
    GlPool air_pool, clouds_pool;
    GLuint air_texture, clouds_texture;
} KeptSky;

void sky_update(KeptSky *sky, const Atmosphere *atmosphere);
void sky_free(KeptSky *sky);
void sky_bind(const KeptSky *sky, const Atmosphere *atmosphere, const Geometry *geometry,
              PixelSize pixel, GLuint program);
