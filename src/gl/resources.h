// Buffers, textures and framebuffers, owned by lifetime as memory is: each belongs to a GlPool.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

#include "base/list.h"

// A zeroed pool is an empty one.
typedef struct {
    LIST(GLuint) buffers, textures, framebuffers, vertex_arrays;
} GlPool;

void gl_pool_free(GlPool *pool);

GLuint gl_buffer(GlPool *pool, const void *data, size_t size);
// A buffer texture.
GLuint gl_table(GlPool *pool, GLenum format, const void *data, size_t size);
GLuint gl_vertex_array(GlPool *pool);

enum { TARGET_MAX_COLORS = 3 };

// A framebuffer, with textures to be read by texelFetch or textureGather.
typedef struct {
    GLuint framebuffer, colors[TARGET_MAX_COLORS], depth;
    int width, height;
} GlTarget;

typedef struct {
    int width, height;
    int samples;                      // 0 or 1 for a plain target
    GLenum colors[TARGET_MAX_COLORS]; // 0 for none
    bool depth;
} GlTargetFormat;

GlTarget gl_target(GlPool *pool, GlTargetFormat format);
// Draws to all of it from now on.
void gl_target_use(const GlTarget *target);
