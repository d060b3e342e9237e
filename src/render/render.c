// The order of the passes.
#include "render/render.h"

#include "gl/context.h"
#include "render/frame.h"

enum {

    PAGE_BUDGET = 128 * 1024 * 1024, // bytes of shadow pages kept between frames
    PAGE_FRAMES = 60,                // that a page is kept for without being used
    LARGEST_TWIN = 64 * 1024 * 1024, // bytes of a geometry that the next may be made beside
};

// The build makes this from shaders/ and src/pattern/formulas.glsl.
extern const ShaderFile SHADER_FILES[];

struct Renderer {
    GlContext context;
    Programs programs;
    Kept kept;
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
    renderer->kept =
        (Kept){.meshes = geometry_cache(), .buffers = draw_cache(), .pages = shadows_cache()};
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
    Kept *kept = &renderer->kept;
    geometry_free(&kept->next.geometry);
    cache_free(&kept->meshes);
    cache_free(&kept->buffers);
    cache_free(&kept->pages);
    gl_pool_free(&kept->atlas_pool);
    gl_pool_free(&kept->target_pool);
    free(kept->fetched.depths);
    free(kept->fetched.hits);
    sky_free(&kept->sky);
    programs_free(&renderer->programs);
    gl_context_close(&renderer->context);
    free(renderer);
}

const char *renderer_device(const Renderer *renderer) {
    return renderer->device;
}

// Charges the time since *since to a stage.
static void lap(const Frame *frame, double *since, Stage stage) {
    if (frame->options->timed)
        glFinish();
    *since = stats_charge(frame->stats, stage, *since);
}

static const char *common_defines(Frame *frame) {
    const struct {
        const char *name;
        int value;
    } constants[] = {
// clang-format off
#define CONSTANT(name) {#name, name},
        TEXTURE_UNITS(CONSTANT) PATTERN_KINDS(CONSTANT) WAVE_FORMS(CONSTANT)
        CONSTANT(MATERIAL_BITS) CONSTANT(MATERIAL_TEXELS) CONSTANT(MATERIAL_BLEND)
        CONSTANT(MATERIAL_PAINTED) CONSTANT(MATERIAL_RELIEF)
        CONSTANT(PAINT_WHOLE) CONSTANT(PAINT_SPLIT) CONSTANT(NOISE_PERIOD)
        CONSTANT(TABLE_SIDE) CONSTANT(PAGE_MARGIN) CONSTANT(BEAM_SPOT) CONSTANT(BEAM_CYLINDER)
        CONSTANT(GAMMA_NONE) CONSTANT(GAMMA_SRGB) CONSTANT(SKY_COLUMNS) CONSTANT(SKY_ROWS)
        CONSTANT(CLOUDS_ACROSS) CONSTANT(CLOUD_RANGE)
#undef CONSTANT
        {"SAMPLES", frame->samples},
        {"OUTLINED", frame->is_outlined},
        // clang-format on
        {"UVS", frame->features[HAS_UV]},
        {"ORTHOGRAPHIC", frame->scene->camera.orthographic},
        {"WEIGHTS", frame->features[HAS_BLENDS]},
    };
    const char *defines = arena_format(&frame->arena, "#define NO_UV %g\n", NO_UV);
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

static int sample_count(const RenderOptions *options) {
    return options->antialias ? MAX_SAMPLES : 1;
}

static void keep_targets(Kept *kept, const RenderOptions *options, int samples, bool has_blends,
                         bool has_uv) {
    const Region *region = &options->region;
    const int width = tile_side(region->right - region->left),
              height = tile_side(region->bottom - region->top);
    const int facts[] = {width, height, samples, has_blends, has_uv, options->depth};
    if (kept->targets_digest == DIGEST_ADD(0, facts))
        return;
    kept->targets_digest = DIGEST_ADD(0, facts);
    gl_pool_free(&kept->target_pool);
    const size_t pixels = samples == 1 ? (size_t)width * (size_t)height : 0;
    kept->fetched =
        (PlainHits){width, height, memory_resize(kept->fetched.depths, pixels, sizeof(float)),
                    memory_resize(kept->fetched.hits, pixels, sizeof *kept->fetched.hits)};
    kept->hits =
        gl_target(&kept->target_pool,
                  (GlTargetFormat){width,
                                   height,
                                   samples,
                                   {GL_RG32UI, has_blends ? GL_RG8 : 0, has_uv ? GL_RG32F : 0},
                                   true});
    kept->picture = gl_target(
        &kept->target_pool,
        (GlTargetFormat){width, height, .colors = {options->depth == 8 ? GL_RGBA8 : GL_RGBA16}});
}

void renderer_expect(Renderer *renderer, const RenderOptions *options) {
    keep_targets(&renderer->kept, options, sample_count(options), false, false);
}

// Meshes that the last geometry did not use are dropped first.
static void work_ahead(const Frame *frame, const Scene *scene) {
    Kept *kept = frame->kept;
    const RenderOptions *options = frame->options;
    cache_sweep(&kept->meshes, 1, SIZE_MAX);
    kept->next = (Forework){.scene = scene};
    geometry_build(&kept->next.geometry, scene,
                   camera_pixel_size(&scene->camera, options->width, options->height),
                   &kept->meshes, frame->stats, &kept->next.failure);
}

static bool take_geometry(Frame *frame, Failure *failure) {
    Forework *next = &frame->kept->next;
    if (!next->scene)
        work_ahead(frame, frame->scene);
    frame->geometry = next->geometry;
    const bool is_built = next->failure.status == STATUS_OK;
    if (!is_built)
        *failure = next->failure;
    *next = (Forework){0};
    return is_built;
}

static bool begin_frame(Frame *frame, Failure *failure) {
    const RenderOptions *options = frame->options;
    frame->pixel = camera_pixel_size(&frame->scene->camera, options->width, options->height);

    frame->sample_positions[0][0] = frame->sample_positions[0][1] = 0.5F;
    if (!take_geometry(frame, failure) || !materials_upload(frame, failure))
        return false;
    frame->is_outlined = options->antialias && !frame->scene->camera.orthographic &&
                         !frame_has_extras(frame) &&
                         geometry_is_all_relief(&frame->geometry, ROLE_SEEN);
    frame->samples = frame->is_outlined ? 1 : sample_count(options);
    frame->emitters = emitters_from_lights(&frame->geometry, frame->pixel);
    shading_prepare(frame);
    shadows_prepare(frame);
    atmosphere_prepare(frame);
    frame->defines = common_defines(frame);
    frame->no_attributes = gl_vertex_array(&frame->pool);
    frame->buffers = draw_upload(frame, &frame->geometry);
    if (!projectors_build(frame, failure))
        return false;

    keep_targets(frame->kept, options, frame->samples, frame->features[HAS_BLENDS],
                 frame->features[HAS_UV]);

    if (frame->kept->casters_digest != frame->geometry.casters_digest)
        cache_free(&frame->kept->pages);
    frame->kept->casters_digest = frame->geometry.casters_digest;
    frame->page_allowance = options->more_frames ? PAGE_BUDGET : 0;
    return gl_check(failure);
}

static void end_frame(Frame *frame) {
    glDeleteSync(frame->last_burst);
    gl_pool_free(&frame->pool);
    gl_pool_free(&frame->table_pool);
    gl_pool_free(&frame->paint_pool);
    table_free(&frame->finishes);
    free(frame->emitters.items);
    free(frame->runs.items);
    free(frame->triangle_runs.items);
    projectors_free(frame);
    geometry_free(&frame->geometry);
    arena_free(&frame->arena);

    cache_sweep(&frame->kept->buffers, 1, SIZE_MAX);
    cache_sweep(&frame->kept->pages, PAGE_FRAMES, PAGE_BUDGET);
}

static void draw_tile(Frame *frame, double *since) {
    visibility_draw(frame);
    lap(frame, since, STAGE_visibility);
    Painting *painting = NULL;
    if (frame->features[HAS_PAINT]) {
        painting = painting_begin(frame);
        lap(frame, since, STAGE_painting);
    }
    if (frame->features[HAS_SHADOWS])
        receivers_gather(frame);
    size_t next = 0;
    do {
        const size_t first = next;
        ShadowPlan plan = {0};
        const size_t end = first + shading_pass_size(frame, first);
        const Projector *projector =
            first < end ? projectors_find(frame, &frame->emitters.items[first]) : NULL;
        const size_t scene_pages =
            projector ? projectors_plan(frame, &frame->emitters.items[next++], &plan) : 0;
        while (next < end && shadow_plan_add(&plan, &frame->emitters.items[next], &frame->geometry,
                                             &frame->receivers))
            next++;
        if (frame->features[HAS_SHADOWS]) {
            shadow_plan_pack(&plan);
            shadows_draw(frame, &plan, projector, scene_pages);
            lap(frame, since, STAGE_shadows);
        }
        glFlush();
        painting_end(painting);
        painting = NULL;
        shading_draw(frame, first, next - first, &plan);
        shadow_plan_free(&plan);
        lap(frame, since, STAGE_shading);
    } while (next < frame->emitters.count);
}

// Light is summed in the scene's gamma, and near enough, sRGB is a power.
static double averaging_exponent(const Frame *frame) {
    const double scene = frame->scene->gamma, file = frame->options->gamma;
    return scene == GAMMA_NONE
               ? 1
               : (file == GAMMA_SRGB ? 2.2 : file) / (scene == GAMMA_SRGB ? 2.2 : scene);
}

// What the CPU can do on one core, while OpenGL shades on all.
static void fill_wait(const Frame *frame, bool is_last_tile, Outlines *outlines, double *since) {
    const RenderOptions *options = frame->options;
    glFlush();
    if (frame->is_outlined)
        *outlines =
            outlines_trace(&frame->kept->fetched, &frame->geometry, &frame->view, frame->pixel);
    lap(frame, since, STAGE_visibility);
    const bool has_room = frame->geometry.arena.size <= LARGEST_TWIN;
    const Scene *next = is_last_tile && has_room && options->next_scene
                            ? options->next_scene(options->context)
                            : NULL;
    if (next)
        work_ahead(frame, next);
    lap(frame, since, STAGE_geometry);
}

static void read_tile(const Frame *frame, const Outlines *outlines, Image *image, int left,
                      int top) {
    const int width = (int)lesser(frame->kept->picture.width, frame->options->region.right - left);
    const int height =
        (int)lesser(frame->kept->picture.height, frame->options->region.bottom - top);
    glPixelStorei(GL_PACK_ROW_LENGTH, image->width);
    glReadPixels(0, 0, width, height, GL_RGBA,
                 image->depth == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                 image->samples + (size_t)top * image_row_size(image) +
                     (size_t)left * (size_t)(image->depth / 2));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    outlines_smooth(outlines,
                    &(Canvas){image, left, top, width, height, averaging_exponent(frame)});
}

static void draw_tiles(Frame *frame, Image *image, double *since) {
    const Projection whole = camera_projection(&frame->scene->camera, &frame->geometry);
    const int width = frame->kept->picture.width, height = frame->kept->picture.height;
    const double across = 2.0 / image->width, down = 2.0 / image->height;
    const Region *region = &frame->options->region;
    for (int top = region->top; top < region->bottom; top += height)
        for (int left = region->left; left < region->right; left += width) {
            frame->view = projection_crop(&whole, (Window){left * across - 1, top * down - 1,
                                                           (left + width) * across - 1,
                                                           (top + height) * down - 1});
            draw_tile(frame, since);
            Outlines outlines = {0};
            fill_wait(frame, left + width >= region->right && top + height >= region->bottom,
                      &outlines, since);
            read_tile(frame, &outlines, image, left, top);
            free(outlines.items);
            lap(frame, since, STAGE_shading);
        }
}

static Image black_image(const RenderOptions *options) {
    Image image = {options->width, options->height, 4, options->depth, false, NULL};
    image.samples = memory_new((size_t)image.height, image_row_size(&image));
    const Region *region = &options->region;
    if (region->right - region->left == image.width && region->bottom - region->top == image.height)
        return image;
    const size_t sample = (size_t)image.depth / 8,
                 size = (size_t)image.height * image_row_size(&image);
    for (size_t alpha = 3 * sample; alpha < size; alpha += 4 * sample)
        memset(image.samples + alpha, 0xFF, sample);
    return image;
}

bool renderer_draw(Renderer *renderer, const Scene *scene, const RenderOptions *options,
                   Image *image, Stats *stats, Failure *failure) {
    double since = stats_now();
    *image = black_image(options);
    renderer->shader_failure.status = STATUS_OK;
    Frame frame = {.scene = scene,
                   .options = options,
                   .kept = &renderer->kept,
                   .stats = stats,
                   .programs = &renderer->programs};
    const bool begun = begin_frame(&frame, failure);
    lap(&frame, &since, STAGE_geometry);
    if (begun)
        draw_tiles(&frame, image, &since);
    end_frame(&frame);
    const bool drawn = begun && gl_check(failure);
    if (renderer->shader_failure.status == STATUS_OK)
        return drawn;
    *failure = renderer->shader_failure; // the cause of any error that OpenGL has reported
    return false;
}
