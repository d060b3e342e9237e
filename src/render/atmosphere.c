// Sets the uniforms of shaders/atmosphere.glsl: the fogs, the sky and the background.
#include "render/frame.h"

size_t atmosphere_fog_count(const Frame *frame) {
    return frame->geometry.camera_in_solid ? 0 : frame->scene->fogs.count;
}

// Before version 3.7, a picture with alpha had no background and no sky.
static bool hides_backdrop(const Frame *frame) {
    return !frame->scene->atmosphere && frame->options->alpha && frame->scene->version < 3.7;
}

uint32_t atmosphere_sky_material(const Frame *frame) {
    return hides_backdrop(frame) || !frame->scene->sky.count ? 0 : SKY_MATERIAL;
}

Color atmosphere_background(const Frame *frame) {
    if (frame->scene->atmosphere) // beyond which there is only the black of space
        return (Color){0};
    Color background = frame->scene->background;
    if (frame->scene->version < 3.7)
        background = (Color){background.rgb, .transmit = frame->options->alpha};
    if (!frame->options->alpha)
        background.filter = 0;
    const double clear = background.transmit + background.filter * color_gray(background.rgb);
    return (Color){vec3_scale(background.rgb, 1 - background.transmit - background.filter),
                   .transmit = frame->options->alpha ? clear : 0};
}

// The permutation, then the coefficients.
static void upload_noise(Frame *frame) {
    const NoiseTables *tables = noise_tables();
    float texels[NOISE_PERIOD + NOISE_COEFFICIENTS];
    for (size_t i = 0; i < NOISE_PERIOD; i++)
        texels[i] = tables->permutation[i];
    memcpy(texels + NOISE_PERIOD, tables->coefficients, NOISE_COEFFICIENTS * sizeof *texels);
    glBindTextureUnit(UNIT_NOISE, gl_table(&frame->pool, GL_R32F, texels, sizeof texels));
}

void atmosphere_prepare(Frame *frame) {
    bool *features = frame->features;
    features[HAS_SKY] = atmosphere_sky_material(frame) != 0;
    for (size_t i = 0; i < atmosphere_fog_count(frame); i++) {
        features[HAS_GROUND_FOG] |= frame->scene->fogs.items[i].ground;
        features[HAS_TURBULENT_FOG] |= !vec3_is_zero(frame->scene->fogs.items[i].turbulence);
    }
    if (features[HAS_TURBULENT_FOG])
        upload_noise(frame);

    const Atmosphere *atmosphere = frame->scene->atmosphere;
    if (!atmosphere)
        return;
    features[HAS_DAYLIGHT] = true;
    features[HAS_CLOUDS] = atmosphere->clouds.coverage > 0;

    KeptSky *sky = &frame->kept->sky;
    sky_update(sky, atmosphere);
    features[HAS_STARS] = sky->daylight.stars > 0;
    glBindTextureUnit(UNIT_SKY, sky->colors.texture);
    glBindTextureUnit(UNIT_CLOUDS, sky->square.texture);
    glBindTextureUnit(UNIT_CLOUD_LUMPS, sky->cube.texture);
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
    uniform_vec4(program, frame_member(frame, "fogs", index, "turbulence"), fog->turbulence,
                 fog->turbulence_depth);
    uniform_vec4(program, frame_member(frame, "fogs", index, "octaves"),
                 (Vec3){fog->octaves.lambda, fog->octaves.omega,
                        vec3_is_zero(fog->turbulence) ? 0 : (double)fog->octaves.count},
                 frame->scene->patterns->noise_generator);
}

void atmosphere_bind(Frame *frame, GLuint program) {
    const Scene *scene = frame->scene;
    for (size_t i = 0; i < atmosphere_fog_count(frame); i++)
        bind_fog(frame, program, i);

    const Color background = atmosphere_background(frame);
    uniform_vec4(program, "background", background.rgb, background.transmit);
    uniform_uint(program, "sky_material", atmosphere_sky_material(frame));
    uniform_vec4(program, "sky_emission", scene->sky.emission, 0);
    uniform_vec4(program, "scene_origin", frame->geometry.origin, 0);
    uniform_uint(program, "water_finish", frame->water_finish);
    if (scene->atmosphere)
        sky_bind(&frame->kept->sky, scene->atmosphere, &frame->geometry, program);
}
