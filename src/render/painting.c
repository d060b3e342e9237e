// Fetches the hits whose textures no shader works out, has them painted, and uploads the paint.
#include "base/parallel.h"
#include "render/frame.h"

typedef LIST(uint32_t) Pixels;

typedef struct {
    GlTarget target;
    Hits hits;
} Survey;

// With no pool, it has no target.
static Survey survey_new(Frame *frame, GlPool *pool, int rows) {
    const bool has_extras = frame_has_extras(frame);
    const int width = frame->kept->hits.width;
    const size_t count = (size_t)width * (size_t)rows;
    const GlTargetFormat format = {width, rows,
                                   .colors = {GL_RGBA32UI, has_extras ? GL_RGBA32F : 0}};
    return (Survey){
        pool ? gl_target(pool, format) : (GlTarget){0},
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

static bool sees_only_tops(const Geometry *geometry) {
    for (size_t i = 0; i < geometry->batches.count; i++)
        if (!geometry->batches.items[i].mesh.is_upward)
            return false;
    return true;
}

// The same with no shader, where the hits need no more than unpacking. Returns all that they need.
static unsigned unpack(const Frame *frame, const Band *band) {
    const PlainHits *tile = &frame->kept->fetched;
    const uint32_t sky = atmosphere_sky_material(frame);
    const size_t first = (size_t)band->top * (size_t)tile->width;
    // The ground brings its own normal, and need only be told which side is seen.
    const unsigned normal_needs =
        NEEDS_PAINT | (sees_only_tops(&frame->geometry) ? NEEDS_GROUND : 0);
    unsigned all_needs = 0;
    for (size_t i = 0; i < (size_t)band->rows * (size_t)tile->width; i++) {
        const uint32_t material = plain_material(tile, first + i, sky),
                       needs = frame->needs[material];
        Hit *hit = &band->pixels.items[i];
        *hit = (Hit){tile->depths[first + i], .material = needs & NEEDS_PAINT ? material : 0};
        if ((needs & normal_needs) == NEEDS_PAINT)
            hit_set_normal(hit, paint_normal(tile->hits[first + i][0]));
        all_needs |= needs;
    }
    return all_needs;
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

// As a BandPaint has them.
static uint32_t painted_columns(const Band *band, size_t width) {
    uint32_t columns = 0;
    for (size_t row = (size_t)band->first; row < (size_t)band->end; row++)
        for (size_t x = 0; x < width; x++) {
            const Hit *hit = &band->pixels.items[row * width + x];
            columns |= (uint32_t)(hit->material || hit->is_split) << x / BAND_ROWS;
            x |= columns >> x / BAND_ROWS & 1 ? BAND_ROWS - 1 : 0; // on to the next square
        }
    return columns;
}

// The rows of the tile that may need paint: those of the batches, unless something endless does.
static Range painted_rows(const Frame *frame) {
    const Geometry *geometry = &frame->geometry;
    const Range all = {-INFINITY, INFINITY};
    bool is_endless = frame->needs[atmosphere_sky_material(frame)] & NEEDS_PAINT;
    for (size_t i = 0; i < geometry->planes.count; i++)
        is_endless |= (frame->needs[geometry->planes.items[i].material] & NEEDS_PAINT) != 0;
    Bounds box = bounds_empty();
    for (size_t i = 0; i < geometry->batches.count; i++)
        box = bounds_join(box, clusters_bounds(&geometry->batches.items[i].clusters));
    Range rows = {INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = bounds_corner(box, i);
        const double w = form_at(frame->view.w, corner);
        if (is_endless || !(w > 0))
            return all;
        const double row = (form_at(frame->view.y, corner) / w + 1) / 2 * frame->kept->hits.height;
        rows = (Range){lesser(rows.low, row - 2), greater(rows.high, row + 2)};
    }
    return rows;
}

// A band's paint, before OpenGL has it.
typedef struct {
    Paint paint;
    uint32_t *indices;
    size_t pixels;
} WetBand;

struct Painting {
    Frame *frame;
    Easel easel;
    bool is_plain; // its hits need no shader, so it need not be on OpenGL's thread
    GlPool pool;
    Survey surveys[2]; // of pixels, and of the samples of those that are split
    WetBand bands[MAX_TILE / BAND_ROWS];
    Errand errand;
};

static void upload(Painting *painting, size_t index) {
    WetBand *wet = &painting->bands[index];
    BandPaint *band = &painting->frame->bands[index];
    GlPool *pool = &painting->frame->paint_pool;
    if (!wet->indices)
        return;
    band->paint =
        gl_table(pool, GL_RGBA32UI, wet->paint.items, wet->paint.count * sizeof(PaintTexel));
    band->indices = gl_table(pool, GL_R32UI, wet->indices, wet->pixels * sizeof *wet->indices);
    free(wet->paint.items);
    free(wet->indices);
    *wet = (WetBand){0};
}

static void paint_band(Painting *painting, Painter *painter, int top) {
    Frame *frame = painting->frame;
    const int width = frame->kept->hits.width, height = frame->kept->hits.height;
    const int above = top > 0, own = (int)lesser(BAND_ROWS, height - top),
              below = top + own < height;
    const Survey *surveys = painting->surveys;
    const Band band = {top - above, above + own + below, above,
                       above + own, surveys[0].hits,     surveys[1].hits};
    BandPaint *painted = &frame->bands[top / BAND_ROWS];
    if (painting->is_plain)
        painted->lacks_patterns =
            !(unpack(frame, &band) & NEEDS_SHADER_PATTERN) && frame_has_patterns(frame);
    else
        survey(frame, &surveys[0], band.top, band.rows, 0);
    painted->columns = painted_columns(&band, (size_t)width);
    if (!painted->columns)
        return;
    if (frame->samples > 1)
        survey_split_pixels(frame, &band, &surveys[1]);
    WetBand *wet = &painting->bands[top / BAND_ROWS];
    wet->pixels = (size_t)width * (size_t)own;
    wet->indices = memory_resize(NULL, wet->pixels, sizeof *wet->indices);
    wet->paint = painter_paint(painter, &band, wet->indices);
    if (!painting->is_plain)
        upload(painting, (size_t)top / BAND_ROWS);
}

static void paint_bands(void *context) {
    Painting *painting = context;
    const Range rows = painted_rows(painting->frame);
    Painter *painter = painter_new(&painting->easel, BAND_ROWS + 2);
    for (int top = 0; top < painting->frame->kept->hits.height; top += BAND_ROWS)
        if (top <= rows.high && top + BAND_ROWS >= rows.low)
            paint_band(painting, painter, top);
    painter_free(painter);
}

Painting *painting_begin(Frame *frame) {
    Painting *painting = memory_new(1, sizeof *painting);
    painting->frame = frame;
    painting->easel = (Easel){.scene = frame->scene,
                              .geometry = &frame->geometry,
                              .finishes = &frame->finishes,
                              .needs = frame->needs,
                              .background = atmosphere_background(frame),
                              .is_rich = frame->features[HAS_RICH_PAINT],
                              .contrast = frame->options->contrast,
                              .pixel = frame->pixel,
                              .rays = visibility_rays(frame),
                              .near = frame->view.parallel ? 0 : frame->view.z.constant,
                              .refines = frame->options->antialias,
                              .sample_positions = (const vec2 *)frame->sample_positions,
                              .width = frame->kept->hits.width};
    painting->is_plain = frame->samples == 1 && !frame_has_extras(frame);
    painting->surveys[0] =
        survey_new(frame, painting->is_plain ? NULL : &painting->pool, BAND_ROWS + 2);
    if (frame->samples > 1)
        painting->surveys[1] = survey_new(frame, &painting->pool, BAND_ROWS * frame->samples);

    // With no table at all, llvmpipe would compile the shader again.
    GlPool *pool = &frame->paint_pool;
    gl_pool_free(pool);
    const PaintTexel nothing = {0};
    const BandPaint blank = {gl_table(pool, GL_RGBA32UI, &nothing, sizeof nothing),
                             .indices = gl_table(pool, GL_R32UI, &nothing, sizeof nothing)};
    for (size_t i = 0; i < COUNT_OF(frame->bands); i++)
        frame->bands[i] = blank;

    if (painting->is_plain)
        visibility_fetch(frame);
    if (painting->is_plain && !frame->options->timed)
        errand_start(&painting->errand, paint_bands, painting);
    else
        paint_bands(painting);
    return painting;
}

void painting_end(Painting *painting) {
    if (!painting)
        return;
    errand_wait(&painting->errand);
    for (size_t i = 0; i < COUNT_OF(painting->bands); i++)
        upload(painting, i);
    for (size_t i = 0; i < COUNT_OF(painting->surveys); i++) {
        free(painting->surveys[i].hits.items);
        free(painting->surveys[i].hits.extras);
    }
    gl_pool_free(&painting->pool);
    free(painting);
}

void painting_cover(const Frame *frame, GLuint program, BandSquares squares) {
    const int width = frame->kept->hits.width;
    glEnable(GL_SCISSOR_TEST);
    for (int top = 0; top < frame->kept->hits.height; top += BAND_ROWS) {
        const BandPaint *band = &frame->bands[top / BAND_ROWS];
        uint64_t columns =
            (squares.painted ? band->columns : 0) | (squares.blank ? ~band->columns : 0);
        if (band->lacks_patterns != squares.lacks_patterns || !columns)
            continue;
        glBindTextureUnit(UNIT_PAINT, band->paint);
        glBindTextureUnit(UNIT_PAINT_INDICES, band->indices);
        uniform_uint(program, "band_top", (GLuint)top);
        uniform_uint(program, "band_width", band->columns ? (GLuint)width : 0);
        while (columns) {
            const int first = __builtin_ctzll(columns),
                      count = __builtin_ctzll(~(columns >> first));
            glScissor(first * BAND_ROWS, top, count * BAND_ROWS, BAND_ROWS);
            frame_cover(frame);
            columns &= UINT64_MAX << (first + count);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}
