#include "gl/resources.h"

void gl_pool_free(GlPool *pool) {
    glDeleteFramebuffers((GLsizei)pool->framebuffers.count, pool->framebuffers.items);
    glDeleteVertexArrays((GLsizei)pool->vertex_arrays.count, pool->vertex_arrays.items);
    glDeleteTextures((GLsizei)pool->textures.count, pool->textures.items);
    glDeleteBuffers((GLsizei)pool->buffers.count, pool->buffers.items);
    free(pool->framebuffers.items);
    free(pool->vertex_arrays.items);
    free(pool->textures.items);
    free(pool->buffers.items);
    *pool = (GlPool){0};
}

GLuint gl_buffer(GlPool *pool, const void *data, size_t size) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    LIST_PUSH(pool->buffers, buffer);
    return buffer;
}

static GLuint new_texture(GlPool *pool, GLenum kind) {
    GLuint texture;
    glCreateTextures(kind, 1, &texture);
    LIST_PUSH(pool->textures, texture);
    return texture;
}

GLuint gl_table(GlPool *pool, GLenum format, const void *data, size_t size) {
    const GLuint texture = new_texture(pool, GL_TEXTURE_BUFFER);
    // llvmpipe compiles a shader again for a table whose size is a power of two, or has a second
    // byte of zero. With these bits set, no size is either.
    const GLuint buffer = gl_buffer(pool, NULL, size | 0x300);
    glNamedBufferSubData(buffer, 0, (GLsizeiptr)size, data);
    glTextureBuffer(texture, format, buffer);
    return texture;
}

GLuint gl_vertex_array(GlPool *pool) {
    GLuint array;
    glCreateVertexArrays(1, &array);
    LIST_PUSH(pool->vertex_arrays, array);
    return array;
}

static GLuint attach(GlPool *pool, GLuint framebuffer, GLenum point, GLenum texel,
                     const GlTargetFormat *format) {
    const GLuint texture =
        new_texture(pool, format->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D);
    if (format->samples > 1) {
        glTextureStorage2DMultisample(texture, format->samples, texel, format->width,
                                      format->height, GL_TRUE);
    } else {
        glTextureStorage2D(texture, 1, texel, format->width, format->height);
        // With any other filter, an integer texture is incomplete and reads as zero.
        glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        // To repeat would take llvmpipe longer.
        glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glNamedFramebufferTexture(framebuffer, point, texture, 0);
    return texture;
}

GlTarget gl_target(GlPool *pool, GlTargetFormat format) {
    GlTarget target = {.width = format.width, .height = format.height};
    glCreateFramebuffers(1, &target.framebuffer);
    LIST_PUSH(pool->framebuffers, target.framebuffer);
    GLenum points[TARGET_MAX_COLORS] = {GL_NONE};
    for (GLenum i = 0; i < TARGET_MAX_COLORS; i++) {
        if (!format.colors[i])
            continue;
        points[i] = GL_COLOR_ATTACHMENT0 + i;
        target.colors[i] = attach(pool, target.framebuffer, points[i], format.colors[i], &format);
    }
    glNamedFramebufferDrawBuffers(target.framebuffer, TARGET_MAX_COLORS, points);
    if (format.depth)
        target.depth =
            attach(pool, target.framebuffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, &format);
    return target;
}

void gl_target_use(const GlTarget *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}
