#include "gl/context.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

void gl_prepare_environment(void) {
    // Mesa warns about each device that it cannot use, and we go on to the next anyway.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
}

static bool try_display(GlContext *gl, EGLDisplay display) {
    static const EGLint ATTRIBUTES[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        5,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    *gl = (GlContext){display, EGL_NO_CONTEXT};
    // Loaded again, because only an initialised display tells GLAD which EGL it has.
    if (gladLoaderLoadEGL(display) && eglBindAPI && eglBindAPI(EGL_OPENGL_API))
        gl->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, ATTRIBUTES);
    if (gl->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context) &&
        gladLoadGL((GLADloadfunc)eglGetProcAddress))
        return true;
    gl_context_close(gl);
    return false;
}

static bool try_devices(GlContext *gl, bool software) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!eglQueryDevicesEXT || !eglQueryDeviceStringEXT ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software &&
            try_display(gl, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    }
    return false;
}

bool gl_context_open(GlContext *gl, Failure *failure) {
    *gl = (GlContext){EGL_NO_DISPLAY, EGL_NO_CONTEXT};
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY))
        return fail(failure, STATUS_OPENGL,
                    "cannot load libEGL; on Debian and Ubuntu, install libegl1, libegl-mesa0 and "
                    "libgl1-mesa-dri");
    if (eglGetPlatformDisplayEXT && (try_devices(gl, false) || try_devices(gl, true)))
        return true;
    return fail(failure, STATUS_OPENGL,
                "no device offers OpenGL 4.5; for Mesa's software renderer on Debian and Ubuntu, "
                "install libegl-mesa0 and libgl1-mesa-dri");
}

void gl_context_close(GlContext *gl) {
    if (gl->display == EGL_NO_DISPLAY)
        return;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context != EGL_NO_CONTEXT)
        eglDestroyContext(gl->display, gl->context);
    eglTerminate(gl->display);
    *gl = (GlContext){EGL_NO_DISPLAY, EGL_NO_CONTEXT};
}

bool gl_check(Failure *failure) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return true;
    if (error == GL_OUT_OF_MEMORY)
        return fail(failure, STATUS_OPENGL, "the OpenGL device ran out of memory");
    return fail(failure, STATUS_OPENGL, "OpenGL reported error 0x%04X on %s", error,
                glGetString(GL_RENDERER));
}
