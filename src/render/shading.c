// Lights the hits: POV-Ray's finish model, the shadow maps, fog and the sky, in one shader.
#include "render/frame.h"

// A pass shades so many emitters in full, or one area light through so many of its maps.
enum { PASS_EMITTERS = 4, PASS_MAPS = 32 };

static bool fades(const Light *light) {
    return light->fade_power > 0 && light->fade_distance > 0;
}

// The light of an atmosphere: its sun, or its moon.
static bool is_daylight(const Frame *frame, const Light *light) {
    return frame->scene->atmosphere && light == frame->geometry.lights.items;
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
        const bool may_pass = emitter->light->parallel && !is_daylight(frame, emitter->light);
        may |= !emitter->light->shadowless && (!with_camera || may_pass);
    }
    return may;
}

void shading_prepare(Frame *frame) {
    bool *features = frame->features;
    for (size_t i = 0; i < frame->emitters.count; i++) {
        const Emitter *emitter = &frame->emitters.items[i];
        const bool shadows = light_needs_map(emitter->light, &frame->geometry);
        features[HAS_BEAMS] |= emitter->light->beam != BEAM_NONE;
        features[HAS_FADING] |= fades(emitter->light);
        features[HAS_SHADOWS] |= shadows;
        features[HAS_LIGHT_GROUPS] |= emitter->light->group != NULL;
        features[HAS_CUBE_MAPS] |= shadows && shadow_plan_needs_cube(emitter, &frame->geometry);
    }

    InfinitePlane *walls = ARENA_NEW(&frame->arena, InfinitePlane, frame->geometry.planes.count);
    for (size_t i = 0; i < frame->geometry.planes.count; i++)
        if (may_shadow(frame, &frame->geometry.planes.items[i]))
            walls[frame->wall_count++] = frame->geometry.planes.items[i];
    frame->walls = walls;
}

size_t shading_pass_size(const Frame *frame, size_t first) {
    const Emitter *emitters = frame->emitters.items;
    if (first < frame->emitters.count && emitters[first].light->projector)
        return 1;
    size_t end = first;
    for (; end < frame->emitters.count; end++) {
        const bool fits =
            emitters[first].only_shadows
                ? emitters[end].light == emitters[first].light && end - first < PASS_MAPS
                : !emitters[end].only_shadows && !emitters[end].light->projector &&
                      end - first < PASS_EMITTERS;
        if (!fits)
            break;
    }
    return end - first;
}

static void bind_map(Frame *frame, GLuint program, size_t slot, const ShadowMap *map,
                     double share) {
    mat4 matrix;
    projection_matrix(&map->view, matrix);
    const double unit = map->present ? 1 / vec3_length(map->view.y.gradient) : 0;
    uniform_mat4(program, frame_member(frame, "maps", slot, "projection"), matrix[0]);
    uniform_vec4(program, frame_member(frame, "maps", slot, "eye"), map->view.eye,
                 !map->view.parallel);
    uniform_vec4(program, frame_member(frame, "maps", slot, "facts"),
                 (Vec3){map->root, map->is_cube, unit}, share);
}

static void bind_emitter(Frame *frame, GLuint program, size_t slot, const Emitter *emitter,
                         double share) {
#define MEMBER(name) program, frame_member(frame, "emitters", slot, name)
    const Light *light = emitter->light;
    const Vec3 axis = vec3_unit(vec3_sub(light->point_at, light->location));
    const Vec3 position = light->area.illuminates ? emitter->position : light->location;
    const bool is_spot = light->beam == BEAM_SPOT;
    uniform_vec4(MEMBER("position"), position, light->parallel || light->beam == BEAM_CYLINDER);
    const Vec3 color = is_daylight(frame, light) ? frame->kept->sky.daylight.light : light->color;
    uniform_vec4(MEMBER("color"), vec3_scale(color, share), !light->shadowless);
    uniform_vec4(MEMBER("axis"), axis, light->beam);
    uniform_vec4(MEMBER("beam"),
                 (Vec3){is_spot ? cos(radians(light->radius)) : light->radius,
                        is_spot ? cos(radians(light->falloff)) : light->falloff, light->tightness},
                 0);
    uniform_vec4(
        MEMBER("fade"),
        fades(light) ? (Vec3){1 / light->fade_distance, light->fade_power, 0} : (Vec3){1, 0, 0}, 0);

    uniform_vec4(MEMBER("group"),
                 light->group ? (Vec3){light->group->number, light->group->last, 0} : vec3_all(0),
                 0);
#undef MEMBER
}

// Defines NAME as the count, and FOR_NAME(DO) as DO(0) DO(1) and so on.
static const char *define_loop(Arena *arena, const char *before, const char *name, size_t count) {
    const char *text =
        arena_format(arena, "%s#define %s %zu\n#define FOR_%s(DO)", before, name, count, name);
    for (size_t i = 0; i < count; i++)
        text = arena_format(arena, "%s DO(%zu)", text, i);
    return arena_format(arena, "%s\n", text);
}

// So that few programs need compiling, a pass has as many slots as any of its kind may fill. Those
// that it does not fill hold no light.
typedef struct {
    bool is_area, is_projected;
    bool is_moved;       // the maps differ only by place
    bool is_sky;         // it is for squares that show nothing else
    bool lacks_patterns; // as its bands do
    size_t emitters, maps;
} Slots;

static Slots slots_for(const Frame *frame, size_t first, size_t count) {
    const Emitter *emitters = frame->emitters.items;
    if (count > 0 && emitters[first].light->projector)
        return (Slots){.is_projected = true, .emitters = 1, 2};
    if (count > 0 && emitters[first].only_shadows)
        return (Slots){.is_area = true,
                       .is_moved = emitters[first].reach > 0,
                       .emitters = 1,
                       (count + 3) / 4 * 4};
    size_t plain = 0;
    for (size_t i = 0; i < frame->emitters.count && plain < PASS_EMITTERS; i++)
        plain += !emitters[i].only_shadows && !emitters[i].light->projector;
    return (Slots){.emitters = plain, plain};
}

// Whether the painter has seen to every surface, so that a pixel without paint is the sky. Only
// under an atmosphere is it made use of, since it moves the shading by a part of a pixel.
static bool is_all_painted(const Frame *frame) {
    bool is =
        frame->features[HAS_DAYLIGHT] && frame->features[HAS_PAINT] && !frame->features[HAS_SKY];
    for (size_t i = SKY_MATERIAL + 1; i < frame->geometry.materials.count && is; i++)
        is = frame->needs[i] & NEEDS_PAINT;
    return is;
}

static GLuint use_program(Frame *frame, Slots slots, bool encodes, const ShadowPlan *plan) {
    const char *defines =
        arena_format(&frame->arena,
                     "%s#define FOGS %zu\n#define WALLS %zu\n#define ENCODES %d\n#define IS_AREA "
                     "%d\n#define IS_PROJECTED %d\n",
                     frame->defines, atmosphere_fog_count(frame), frame->wall_count, encodes,
                     slots.is_area, slots.is_projected);
    // Only an area light has enough maps to be worth another program.
    defines = arena_format(&frame->arena, "%s#define IS_MOVED %d\n#define HAS_FINER_NODES %d\n",
                           defines, slots.is_moved, !slots.is_area || plan->has_finer_nodes);
    defines = arena_format(&frame->arena, "%s#define ALL_PAINTED %d\n#define ONLY_SKY %d\n",
                           defines, is_all_painted(frame), slots.is_sky);
    defines =
        define_loop(&frame->arena, define_loop(&frame->arena, defines, "EMITTERS", slots.emitters),
                    "MAPS", slots.maps);
    bool features[FEATURE_COUNT];
    memcpy(features, frame->features, sizeof features);
    if (slots.lacks_patterns)
        features[HAS_CHECKER] = features[HAS_GRADIENT] = features[HAS_SLOPE] = false;
#define DEFINE(name) \
    defines = arena_format(&frame->arena, "%s#define " #name " %d\n", defines, features[name]);
    FEATURES(DEFINE)
#undef DEFINE
    if (!strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) // see shaders/relay.glsl
        return programs_use(frame->programs, "cover.vert", "shade.frag", defines);
    return programs_use(frame->programs, "shade.vert", "shade.frag",
                        arena_format(&frame->arena, "%s#define RELAYS\n", defines));
}

static void bind_encoding(const Frame *frame, GLuint program) {
    uniform_float(program, "gamma", frame->scene->gamma);
    uniform_float(program, "file_gamma", frame->options->gamma);
    if (frame->scene->atmosphere) {
        uniform_float(program, "exposure", frame->scene->atmosphere->exposure);
        uniform_float(program, "dither", frame->options->depth == 8 ? 1.0 / 255 : 0);
    }
}

static void bind_surroundings(Frame *frame, GLuint program) {
    visibility_bind(frame, program);
    atmosphere_bind(frame, program);
    bind_encoding(frame, program);
}

// Finishes the squares that are known to be all sky, by a far shorter program.
static void draw_open_sky(Frame *frame, const ShadowPlan *plan) {
    const GLuint program = use_program(frame, (Slots){.is_sky = true}, true, plan);
    bind_surroundings(frame, program);
    painting_cover(frame, program, (BandSquares){.blank = true});
}

static void bind_lights(Frame *frame, GLuint program, Slots slots, size_t first_emitter,
                        size_t count, const ShadowPlan *plan) {
    uniform_vec4(program, "wavelengths", frame->scene->wavelengths, 0);
    for (size_t i = 0; i < slots.maps; i++) {
        const Emitter *emitter = &frame->emitters.items[first_emitter + (i < count ? i : 0)];
        const double share = i < count ? emitter->share : 0;
        const ShadowMap *map = &plan->maps.items[i < plan->maps.count ? i : 0];
        bind_map(frame, program, i, map, share);
        uniform_vec4(program, frame_member(frame, "maps", i, "move"),
                     vec3_sub(map->view.eye, plan->maps.items->view.eye), 0);
        if (i < slots.emitters)
            bind_emitter(frame, program, i, emitter, slots.is_area ? 1 : share);
    }
    for (size_t i = 0; i < frame->wall_count; i++)
        uniform_vec4(program, arena_format(&frame->arena, "walls[%zu]", i), frame->walls[i].normal,
                     -frame->walls[i].offset);
}

static bool some_band_lacks_patterns(const Frame *frame) {
    bool lacks = false;
    for (int top = 0; top < frame->kept->hits.height; top += BAND_ROWS)
        lacks |= frame->bands[top / BAND_ROWS].lacks_patterns;
    return lacks;
}

void shading_draw(Frame *frame, size_t first_emitter, size_t count, const ShadowPlan *plan) {
    const bool first = first_emitter == 0, last = first_emitter + count == frame->emitters.count;
    const bool only = first && last;

    if (!only && !frame->light.framebuffer)
        frame->light = gl_target(&frame->pool,
                                 (GlTargetFormat){frame->kept->hits.width, frame->kept->hits.height,
                                                  .colors = {GL_RGBA32F}});
    gl_target_use(only ? &frame->kept->picture : &frame->light);
    const bool has_open_sky = only && is_all_painted(frame);
    if (has_open_sky)
        draw_open_sky(frame, plan);
    if (!first)
        glEnable(GL_BLEND);
    Slots slots = slots_for(frame, first_emitter, count);
    for (int kind = 0; kind <= some_band_lacks_patterns(frame); kind++) {
        slots.lacks_patterns = kind;
        const GLuint program = use_program(frame, slots, only, plan);
        bind_surroundings(frame, program);
        uniform_float(program, "unlit_share", first);
        bind_lights(frame, program, slots, first_emitter, count, plan);
        if (frame->features[HAS_PAINT])
            painting_cover(frame, program,
                           (BandSquares){!has_open_sky, true, slots.lacks_patterns});
        else
            frame_cover(frame);
    }
    glDisable(GL_BLEND);

    if (last && !only) {
        gl_target_use(&frame->kept->picture);
        glBindTextureUnit(UNIT_LIGHT, frame->light.colors[0]);
        const char *defines = arena_format(&frame->arena, "%s#define HAS_DAYLIGHT %d\n",
                                           frame->defines, frame->features[HAS_DAYLIGHT]);
        bind_encoding(frame, programs_use(frame->programs, "cover.vert", "encode.frag", defines));
        frame_cover(frame);
    }
}
