// The order of the passes.
#include "render/render.h"

#include "gl/context.h"
#include "render/frame.h"

enum { MAX_TILE = 2048 };

// The build makes this from shaders/ and src/pattern/formulas.glsl.
extern const ShaderFile SHADER_FILES[];

struct Renderer {
    GlContext context;
    Programs programs;
    Failure shader_failure;
    char device[256];
};

void renderer_prepare(void) {
    gl_prepare_environment();
}

Renderer *renderer_open(Failure *failure) {
    Renderer *renderer = memory_new(1, sizeof *renderer);
    if (!gl_context_open(&renderer->context, failure)) {
        free(renderer);
        return NULL;
    }
    programs_init(&renderer->programs, SHADER_FILES, &renderer->shader_failure);
    snprintf(renderer->device, sizeof renderer->device, "%s, OpenGL %s", glGetString(GL_RENDERER),
             glGetString(GL_VERSION));
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
    glBlendFunc(GL_ONE, GL_ONE);
    glDisable(GL_DITHER);
    return renderer;
}

void renderer_close(Renderer *renderer) {
    programs_free(&renderer->programs);
    gl_context_close(&renderer->context);
    free(renderer);
}

const char *renderer_device(const Renderer *renderer) {
    return renderer->device;
}

// Charges the time since the last lap to a stage, once the device has done the stage's work.
typedef struct {
    Stats *stats;
    double since;
} Stopwatch;

static void lap(Stopwatch *watch, Stage stage) {
    if (!watch->stats)
        return;
    glFinish();
    watch->since = stats_charge(watch->stats, stage, watch->since);
}

static const char *common_defines(Frame *frame) {
    const struct {
        const char *name;
        int value;
    } constants[] = {
#define CONSTANT(name) {#name, name},
        TEXTURE_UNITS(CONSTANT) PATTERN_KINDS(CONSTANT) WAVE_FORMS(CONSTANT) CONSTANT(MATERIAL_BITS)
            CONSTANT(TABLE_SIDE) CONSTANT(PAGE_MARGIN) CONSTANT(BEAM_SPOT) CONSTANT(BEAM_CYLINDER)
                CONSTANT(GAMMA_NONE) CONSTANT(GAMMA_SRGB)
#undef CONSTANT
                    {"SAMPLES", frame->samples},
        {"ORTHOGRAPHIC", frame->scene->camera.orthographic},
        {"WEIGHTS", frame->features[HAS_BLENDS]},
    };
    const char *defines = "";
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        defines = arena_format(&frame->arena, "%s#define %s %d\n", defines, constants[i].name,
                               constants[i].value);
    return defines;
}

// Equal tiles, as few as will do.
static int tile_side(int side) {
    const int tiles = (side + MAX_TILE - 1) / MAX_TILE;
    return (side + tiles - 1) / tiles;
}

static bool begin_frame(Frame *frame, Failure *failure) {
    const RenderOptions *options = frame->options;
    frame->pixel = camera_pixel_size(&frame->scene->camera, options->width, options->height);
    frame->samples = options->antialias ? MAX_SAMPLES : 1;
    frame->sample_positions[0][0] = frame->sample_positions[0][1] = 0.5F;
    if (!geometry_build(&frame->geometry, frame->scene, frame->pixel, failure) ||
        !materials_upload(frame, failure))
        return false;
    frame->emitters = emitters_from_lights(&frame->geometry, frame->pixel);
    shading_prepare(frame);
    frame->defines = common_defines(frame);
    frame->no_attributes = gl_vertex_array(&frame->pool);
    draw_upload(frame);

    const int width = tile_side(options->width), height = tile_side(options->height);
    frame->hits = gl_target(&frame->pool,
                            (GlTargetFormat){width,
                                             height,
                                             frame->samples,
                                             {GL_RG32UI, frame->features[HAS_BLENDS] ? GL_RG8 : 0},
                                             true});
    frame->picture = gl_target(
        &frame->pool,
        (GlTargetFormat){width, height, .colors = {options->depth == 8 ? GL_RGBA8 : GL_RGBA16}});
    return gl_check(failure);
}

static void end_frame(Frame *frame) {
    gl_pool_free(&frame->pool);
    gl_pool_free(&frame->atlas_pool);
    gl_pool_free(&frame->table_pool);
    free(frame->emitters.items);
    free(frame->runs.items);
    free(frame->triangle_runs.items);
    geometry_free(&frame->geometry);
    arena_free(&frame->arena);
}

static void draw_tile(Frame *frame, Stopwatch *watch) {
    visibility_draw(frame);
    lap(watch, STAGE_VISIBILITY);
    if (frame->features[HAS_SHADOWS])
        receivers_gather(frame);
    size_t next = 0;
    do {
        const size_t first = next;
        ShadowPlan plan = {0};
        while (next < frame->emitters.count && next - first < PASS_EMITTERS &&
               shadow_plan_add(&plan, &frame->emitters.items[next], &frame->geometry,
                               &frame->receivers))
            next++;
        if (frame->features[HAS_SHADOWS]) {
            shadow_plan_pack(&plan);
            shadows_draw(frame, &plan);
            lap(watch, STAGE_SHADOWS);
        }
        shading_draw(frame, first, &plan);
        shadow_plan_free(&plan);
        lap(watch, STAGE_SHADING);
    } while (next < frame->emitters.count);
}

static void read_tile(const Frame *frame, Image *image, int left, int top) {
    const int width = (int)lesser(frame->picture.width, image->width - left);
    const int height = (int)lesser(frame->picture.height, image->height - top);
    glPixelStorei(GL_PACK_ROW_LENGTH, image->width);
    glReadPixels(0, 0, width, height, GL_RGBA,
                 image->depth == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                 image->samples + (size_t)top * image_row_size(image) +
                     (size_t)left * (size_t)(image->depth / 2));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

static void draw_tiles(Frame *frame, Image *image, Stopwatch *watch) {
    const Projection whole = camera_projection(&frame->scene->camera, &frame->geometry);
    const int width = frame->picture.width, height = frame->picture.height;
    const double across = 2.0 / image->width, down = 2.0 / image->height;
    for (int top = 0; top < image->height; top += height)
        for (int left = 0; left < image->width; left += width) {
            frame->view = projection_crop(&whole, (Window){left * across - 1, top * down - 1,
                                                           (left + width) * across - 1,
                                                           (top + height) * down - 1});
            draw_tile(frame, watch);
            read_tile(frame, image, left, top);
            lap(watch, STAGE_SHADING);
        }
}

bool renderer_draw(Renderer *renderer, const Scene *scene, const RenderOptions *options,
                   Image *image, Stats *stats, Failure *failure) {
    *image = (Image){options->width, options->height, 4, options->depth, false, NULL};
    image->samples = memory_new((size_t)image->height, image_row_size(image));
    Stopwatch watch = {stats, stats_now()};
    renderer->shader_failure.status = STATUS_OK;
    Frame frame = {.scene = scene, .options = options, .programs = &renderer->programs};
    const bool begun = begin_frame(&frame, failure);
    lap(&watch, STAGE_GEOMETRY);
    if (begun)
        draw_tiles(&frame, image, &watch);
    end_frame(&frame);
    const bool drawn = begun && gl_check(failure);
    if (renderer->shader_failure.status == STATUS_OK)
        return drawn;
    *failure = renderer->shader_failure; // the cause of any error that OpenGL has reported
    return false;
}
