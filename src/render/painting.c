// Fetches the hits whose textures no shader works out, has them painted, and uploads the paint.
#include "render/frame.h"

// Rows that are fetched at once. It bounds memory, and lets them stay in the processor's cache.
enum { BAND_ROWS = 128 };

typedef LIST(uint32_t) Pixels;

typedef struct {
    GlTarget target;
    Hits hits;
} Survey;

static Survey survey_new(Frame *frame, GlPool *pool, int rows) {
    const bool has_extras = frame->features[HAS_BLENDS] || frame->features[HAS_UV];
    const int width = frame->kept->hits.width;
    const size_t count = (size_t)width * (size_t)rows;
    return (Survey){
        gl_target(pool, (GlTargetFormat){width, rows,
                                         .colors = {GL_RGBA32UI, has_extras ? GL_RGBA32F : 0}}),
        {memory_new(count, sizeof(Hit)), has_extras ? memory_new(count, sizeof(HitExtras)) : NULL}};
}

// Reads so many rows from `top` on; or, with a list, that many rows of its pixels' samples.
static void survey(Frame *frame, const Survey *into, int top, int rows, GLuint list) {
    const char *defines =
        arena_format(&frame->arena, "%s#define LISTED %d\n", frame->defines, list != 0);
    const GLuint program = programs_use(frame->programs, "cover.vert", "survey.frag", defines);
    visibility_bind(frame, program);
    uniform_uint(program, "sky_material", atmosphere_sky_material(frame));
    uniform_uint(program, "top", (GLuint)top);
    uniform_uint(program, "width", (GLuint)into->target.width);
    glBindTextureUnit(UNIT_PAINT_INDICES, list);
    gl_target_use(&into->target);
    glViewport(0, 0, into->target.width, rows);
    frame_cover(frame);
    const GLsizei size = into->target.width * rows * (GLsizei)sizeof(Hit);
    glGetTextureSubImage(into->target.colors[0], 0, 0, 0, 0, into->target.width, rows, 1,
                         GL_RGBA_INTEGER, GL_UNSIGNED_INT, size, into->hits.items);
    if (into->hits.extras)
        glGetTextureSubImage(into->target.colors[1], 0, 0, 0, 0, into->target.width, rows, 1,
                             GL_RGBA, GL_FLOAT, size, into->hits.extras);
}

static void survey_split_pixels(Frame *frame, const Band *band, const Survey *into) {
    const uint32_t width = (uint32_t)into->target.width;
    Pixels split = {0};
    for (uint32_t row = (uint32_t)band->first; row < (uint32_t)band->end; row++)
        for (uint32_t x = 0; x < width; x++)
            if (band->pixels.items[row * width + x].is_split)
                LIST_PUSH(split, ((uint32_t)band->top + row) << 16 | x);
    if (split.count) {
        const size_t rows = (split.count * MAX_SAMPLES + width - 1) / width;
        while (split.count * MAX_SAMPLES < rows * width)
            LIST_PUSH(split, 0);
        GlPool pool = {0};
        survey(frame, into, 0, (int)rows,
               gl_table(&pool, GL_R32UI, split.items, split.count * sizeof *split.items));
        gl_pool_free(&pool);
    }
    free(split.items);
}

void painting_draw(Frame *frame) {
    const int width = frame->kept->hits.width, height = frame->kept->hits.height;
    const Painter painter = {frame->scene,
                             &frame->geometry,
                             &frame->finishes,
                             atmosphere_background(frame),
                             frame->features[HAS_RICH_PAINT],
                             frame->pixel,
                             visibility_rays(frame),
                             frame->view.parallel ? 0 : frame->view.z.constant,
                             frame->samples,
                             (const vec2 *)frame->sample_positions,
                             width};
    GlPool *pool = &frame->paint_pool;
    gl_pool_free(pool);
    const Survey surveys[] = {survey_new(frame, pool, BAND_ROWS + 2),
                              survey_new(frame, pool, BAND_ROWS * frame->samples)};
    uint32_t *indices = memory_new((size_t)width * (size_t)height, sizeof *indices);
    Paint paint = {0};
    LIST_PUSH(paint, (PaintTexel){0});
    for (int top = 0; top < height; top += BAND_ROWS) {
        const int above = top > 0, own = (int)lesser(BAND_ROWS, height - top),
                  below = top + own < height;
        const Band band = {top - above, above + own + below, above,
                           above + own, surveys[0].hits,     surveys[1].hits};
        survey(frame, &surveys[0], band.top, band.rows, 0);
        survey_split_pixels(frame, &band, &surveys[1]);
        painter_paint(&painter, &band, &paint, indices + (size_t)top * (size_t)width);
    }
    for (size_t i = 0; i < COUNT_OF(surveys); i++) {
        free(surveys[i].hits.items);
        free(surveys[i].hits.extras);
    }
    gl_pool_free(pool);
    glBindTextureUnit(UNIT_PAINT,
                      gl_table(pool, GL_RGBA32UI, paint.items, paint.count * sizeof *paint.items));
    free(paint.items);
    glBindTextureUnit(
        UNIT_PAINT_INDICES,
        gl_table(pool, GL_R32UI, indices, (size_t)width * (size_t)height * sizeof *indices));
    free(indices);
}
