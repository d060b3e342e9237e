// Reduces the hits to the nearest and the farthest in each cell of a coarse grid. Taking those two,
// rather than one at the cell's centre, misses neither a wire nor the view through a keyhole.
#include "render/frame.h"

enum { CELLS = 12000 }; // about so many to a tile

void receivers_gather(Frame *frame) {
    const int width = frame->kept->hits.width, height = frame->kept->hits.height;
    const int cell = (int)ceil(greater(sqrt((double)width * height / CELLS), 2));
    GlTarget *target = &frame->receiver_target;
    if (!target->framebuffer) {
        *target = gl_target(&frame->pool,
                            (GlTargetFormat){(width + cell - 1) / cell, (height + cell - 1) / cell,
                                             .colors = {GL_RGBA32UI, GL_RGBA32UI}});
        const size_t count = 2 * (size_t)target->width * (size_t)target->height;
        frame->receivers = (Receivers){ARENA_NEW(&frame->arena, Receiver, count), count,
                                       frame->geometry.eye, frame->pixel, cell};
    }
    gl_target_use(target);
    const GLuint program =
        programs_use(frame->programs, "cover.vert", "receivers.frag", frame->defines);
    visibility_bind(frame, program);
    uniform_uint(program, "cell", (GLuint)cell);
    frame_cover(frame);

    const size_t half = frame->receivers.count / 2;
    for (size_t i = 0; i < 2; i++)
        glGetTextureImage(target->colors[i], 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                          (GLsizei)(half * sizeof(Receiver)), frame->receivers.items + i * half);
}
