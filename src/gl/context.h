// An OpenGL 4.5 context with no window and no display server.
#pragma once

#include <glad/egl.h>
#include <glad/gl.h>

#include "base/failure.h"

typedef struct {
    EGLDisplay display;
    EGLContext context;
} GlContext;

// Call before any thread starts: it sets environment variables that the drivers read.
void gl_prepare_environment(void);

// Takes a hardware device if one works, and otherwise llvmpipe. The context becomes current.
bool gl_context_open(GlContext *gl, Failure *failure);
void gl_context_close(GlContext *gl);

// False if OpenGL has reported an error since the last check.
bool gl_check(Failure *failure);
