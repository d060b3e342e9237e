// Lights the hits: POV-Ray's finish model, the shadow maps, fog and the sky, in one shader.
#include "render/frame.h"

static bool fades(const Light *light) {
    return light->fade_power > 0 && light->fade_distance > 0;
}

// Planes are not in the shadow maps, which are fitted to finite things. The shader tests them
// itself, and nearly always it need not: what a camera sees is on the camera's side of each plane.
static bool may_shadow(const Frame *frame, const InfinitePlane *plane) {
    bool may = false;
    for (size_t i = 0; i < frame->emitters.count && plane->roles & ROLE_CASTS; i++) {
        const Emitter *emitter = &frame->emitters.items[i];
        const double side = vec3_dot(plane->normal, emitter->position) - plane->offset;
        const double eye_side = vec3_dot(plane->normal, frame->geometry.eye) - plane->offset;
        const bool with_camera =
            side * eye_side > 0 && plane->roles & ROLE_SEEN && !frame->scene->camera.orthographic;
        may |= !emitter->light->shadowless && (!with_camera || emitter->light->parallel);
    }
    return may;
}

void shading_prepare(Frame *frame) {
    bool *features = frame->features;
    for (size_t i = 0; i < frame->emitters.count; i++) {
        const Emitter *emitter = &frame->emitters.items[i];
        const bool shadows =
            !emitter->light->shadowless && !bounds_is_empty(frame->geometry.casters);
        features[HAS_BEAMS] |= emitter->light->beam != BEAM_NONE;
        features[HAS_FADING] |= fades(emitter->light);
        features[HAS_SHADOWS] |= shadows;
        features[HAS_CUBE_MAPS] |= shadows && shadow_plan_needs_cube(emitter, &frame->geometry);
    }
    for (size_t i = 0; i < atmosphere_fog_count(frame); i++)
        features[HAS_GROUND_FOG] |= frame->scene->fogs.items[i].ground;
    for (size_t i = 0; i < atmosphere_sky_layers(frame); i++)
        features[HAS_CLEAR_SKY] |= frame->scene->sky.layers[i]->transparency.feature != NULL;

    InfinitePlane *walls = ARENA_NEW(&frame->arena, InfinitePlane, frame->geometry.planes.count);
    for (size_t i = 0; i < frame->geometry.planes.count; i++)
        if (may_shadow(frame, &frame->geometry.planes.items[i]))
            walls[frame->wall_count++] = frame->geometry.planes.items[i];
    frame->walls = walls;
}

static void bind_emitter(Frame *frame, GLuint program, size_t slot, const Emitter *emitter,
                         const ShadowMap *map) {
#define MEMBER(name) program, frame_member(frame, "emitters", slot, name)
    const Light *light = emitter->light;
    const Vec3 axis = vec3_unit(vec3_sub(light->point_at, light->location));
    const Vec3 position = light->area.illuminates ? emitter->position : light->location;
    const bool is_spot = light->beam == BEAM_SPOT;
    uniform_vec4(MEMBER("position"), position, light->parallel || light->beam == BEAM_CYLINDER);
    uniform_vec4(MEMBER("color"), vec3_scale(light->color, emitter->share), !light->shadowless);
    uniform_vec4(MEMBER("axis"), axis, light->beam);
    uniform_vec4(MEMBER("beam"),
                 (Vec3){is_spot ? cos(radians(light->radius)) : light->radius,
                        is_spot ? cos(radians(light->falloff)) : light->falloff, light->tightness},
                 0);
    uniform_vec4(
        MEMBER("fade"),
        fades(light) ? (Vec3){1 / light->fade_distance, light->fade_power, 0} : (Vec3){1, 0, 0}, 0);

    mat4 matrix;
    projection_matrix(&map->view, matrix);
    uniform_mat4(MEMBER("map.projection"), matrix[0]);
    uniform_vec4(MEMBER("map.eye"), map->view.eye, !map->view.parallel);
    uniform_vec4(MEMBER("map.layout_"),
                 (Vec3){map->root, map->is_cube, vec3_length(map->view.y.gradient)}, 0);
#undef MEMBER
}

static GLuint use_program(Frame *frame, size_t slots, bool encodes) {

    const char *defines = arena_format(&frame->arena,
                                       "%s#define EMITTERS %zu\n#define FOGS %zu\n#define "
                                       "SKY_LAYERS %zu\n#define WALLS %zu\n#define ENCODES %d\n",
                                       frame->defines, slots, atmosphere_fog_count(frame),
                                       atmosphere_sky_layers(frame), frame->wall_count, encodes);
#define DEFINE(name) \
    defines =        \
        arena_format(&frame->arena, "%s#define " #name " %d\n", defines, frame->features[name]);
    FEATURES(DEFINE)
#undef DEFINE
    return programs_use(frame->programs, "cover.vert", "shade.frag", defines);
}

static void bind_encoding(const Frame *frame, GLuint program) {
    uniform_float(program, "gamma", frame->scene->gamma);
    uniform_float(program, "file_gamma", frame->options->gamma);
}

void shading_draw(Frame *frame, size_t first_emitter, const ShadowPlan *plan) {
    const bool first = first_emitter == 0,
               last = first_emitter + plan->maps.count == frame->emitters.count;
    // One program serves all of a frame's passes. Slots that a pass does not fill hold no light.
    const size_t slots =
        frame->emitters.count < PASS_EMITTERS ? frame->emitters.count : PASS_EMITTERS;
    const bool only = first && last;
    const GLuint program = use_program(frame, slots, only);
    visibility_bind(frame, program);
    atmosphere_bind(frame, program);
    bind_encoding(frame, program);
    uniform_float(program, "unlit_share", first);
    for (size_t i = 0; i < slots; i++) {
        const bool filled = i < plan->maps.count;
        Emitter emitter = frame->emitters.items[filled ? first_emitter + i : 0];
        emitter.share *= filled;
        bind_emitter(frame, program, i, &emitter, &plan->maps.items[filled ? i : 0]);
    }
    for (size_t i = 0; i < frame->wall_count; i++)
        uniform_vec4(program, arena_format(&frame->arena, "walls[%zu]", i), frame->walls[i].normal,
                     -frame->walls[i].offset);

    if (!only && !frame->light.framebuffer)
        frame->light =
            gl_target(&frame->pool, (GlTargetFormat){frame->hits.width, frame->hits.height,
                                                     .colors = {GL_RGBA32F}});
    gl_target_use(only ? &frame->picture : &frame->light);
    if (!first)
        glEnable(GL_BLEND);
    frame_cover(frame);
    glDisable(GL_BLEND);

    if (last && !only) {
        gl_target_use(&frame->picture);
        glBindTextureUnit(UNIT_LIGHT, frame->light.colors[0]);
        bind_encoding(frame,
                      programs_use(frame->programs, "cover.vert", "encode.frag", frame->defines));
        frame_cover(frame);
    }
}
