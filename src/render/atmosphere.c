// Sets the uniforms of shaders/atmosphere.glsl: the fogs, the sky and the background.
#include "render/frame.h"

size_t atmosphere_fog_count(const Frame *frame) {
    return frame->geometry.camera_in_solid ? 0 : frame->scene->fogs.count;
}

// Before version 3.7, a picture with alpha had no background and no sky.
static bool hides_backdrop(const Frame *frame) {
    return frame->options->alpha && frame->scene->version < 3.7;
}

size_t atmosphere_sky_layers(const Frame *frame) {
    return hides_backdrop(frame) ? 0 : frame->scene->sky.count;
}

static void bind_fog(Frame *frame, GLuint program, size_t index) {
    const Fog *fog = &frame->scene->fogs.items[index];
    // Height is counted from the offset, in units of the altitude. A constant fog is all below 0.
    Form height = {.constant = -1};
    if (fog->ground) {
        const Form above = {fog->up, vec3_dot(fog->up, frame->geometry.origin) - fog->offset};
        height = form_scale(above, 1 / greater(fog->altitude, 1e-6));
    }
    uniform_vec4(program, frame_member(frame, "fogs", index, "color"), fog->color.rgb,
                 1 / fog->distance);
    uniform_vec4(program, frame_member(frame, "fogs", index, "clarity"),
                 (Vec3){fog->color.filter, fog->color.transmit, 0}, 0);
    uniform_vec4(program, frame_member(frame, "fogs", index, "height"), height.gradient,
                 height.constant);
}

void atmosphere_bind(Frame *frame, GLuint program) {
    const Scene *scene = frame->scene;
    for (size_t i = 0; i < atmosphere_fog_count(frame); i++)
        bind_fog(frame, program, i);

    Color background = scene->background;
    if (scene->version < 3.7)
        background = (Color){background.rgb, .transmit = frame->options->alpha};
    if (!frame->options->alpha)
        background.filter = 0;
    const double clear = background.transmit + background.filter * color_gray(background.rgb);
    uniform_vec4(program, "background",
                 vec3_scale(background.rgb, 1 - background.transmit - background.filter),
                 frame->options->alpha ? clear : 0);

    uniform_uint(program, "first_sky_material", frame->geometry.first_sky_material);
    uniform_vec4(program, "sky_emission", scene->sky.emission, scene->version >= 3.7);
    for (size_t i = 0; i < atmosphere_sky_layers(frame); i++) {
        const Color *color = &scene->sky.layers[i]->color;
        uniform_vec4(program, arena_format(&frame->arena, "sky_clarity[%zu]", i),
                     (Vec3){color->filter, color->transmit, 0}, 0);
    }
}
