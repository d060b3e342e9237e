#include "render/painter.h"

#include "base/parallel.h"
#include "render/ground/ground.h"

// Enough of how a pixel was painted to compare it with the next.
typedef struct {
    float color[3], normal[3];
} Tone;

typedef struct {
    Paint paint;
    size_t first_sample;
    char gap[64]; // keeps the rows of different cores off one cache line
} Row;

struct Painter {
    const Easel *easel;
    const Band *band;
    int row_count;
    unsigned needs; // of all the materials together
    Row *rows;
    Tone *tones;
    uint32_t *indices;   // counted within each row's paint, until the rows are joined
    Dressings dressings; // null if there is no relief
};

Painter *painter_new(const Easel *easel, int rows) {
    const size_t pixels = (size_t)rows * (size_t)easel->width;
    Painter *painter = memory_new(1, sizeof *painter);
    *painter = (Painter){easel, .row_count = rows, .rows = memory_new((size_t)rows, sizeof(Row)),
                         memory_new(pixels, sizeof(Tone)), memory_new(pixels, sizeof(uint32_t))};
    for (size_t i = 0; i < easel->geometry->materials.count; i++)
        painter->needs |= easel->needs[i];
    if (painter->needs & NEEDS_GROUND)
        painter->dressings =
            (Dressings){memory_resize(NULL, pixels, sizeof(Dressing)),
                        memory_resize(NULL, pixels * MAX_SAMPLES, sizeof(Dressing))};
    return painter;
}

void painter_free(Painter *painter) {
    for (int row = 0; row < painter->row_count; row++)
        free(painter->rows[row].paint.items);
    free(painter->rows);
    free(painter->tones);
    free(painter->dressings.pixels);
    free(painter->dressings.samples);
    free(painter->indices);

    free(painter);
}

// Null unless the hit is on a relief.
static const Dressing *dressing_of(const Painter *painter, Hits hits, size_t index) {
    if (!(painter->easel->needs[hits.items[index].material] & NEEDS_GROUND))
        return NULL;
    const bool is_pixel = hits.items == painter->band->pixels.items;
    return (is_pixel ? painter->dressings.pixels : painter->dressings.samples) + index;
}

static bool is_fully_dressed(const Dressing *dressing) {
    return dressing && dressing->bare == 0 && dressing->mirror == 0;
}

static float seen_as(double light) {
    return sqrtf(fabsf((float)light));
}

// Its normal is how far the coats' are from the sample's, since more samples would all share that.
// But for highlights, bumps show only as much as the surface is bright.
static Tone tone_of(const Coats *coats, const Sample *sample) {
    const Vec3 unbent = sample->is_sky ? vec3_all(0) : sample->site.normal;
    Vec3 color = {0}, normal = {0};
    bool has_highlights = sample->is_sky; // whose gloss is its transparency
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        color = vec3_add_scaled(color, coat->color, 1 - coat->grain);
        normal = vec3_add_scaled(normal, vec3_sub(coat->normal, unbent), coat->gloss.x);
        has_highlights |= coat->finish->phong != 0 || coat->finish->specular != 0;
    }
    normal = vec3_scale(normal, has_highlights ? 1 : seen_as(color_gray(color)));
    return (Tone){{seen_as(color.x), seen_as(color.y), seen_as(color.z)},
                  {(float)normal.x, (float)normal.y, (float)normal.z}};
}

static const float CENTER[] = {0.5F, 0.5F};

typedef enum { DAB_PIXEL, DAB_REFINED_PIXEL, DAB_SAMPLE } DabKind;

// The coats of one pixel, or of one sample of a split pixel.
typedef struct {
    DabKind kind;
    size_t index;  // of the pixel; or for a sample, of the texel that lists its pixel's,
    size_t sample; // and which of those it is
    const Dressing *dressing;
    Sample *first;
    Coats coats;
} Dab;

// Holds a row's samples back until there is a run of them.
typedef struct {
    const Painter *painter;
    Paint *paint;
    size_t dab_count, sample_count;
    Sample samples[RUN];
    const Dressing *dressings[RUN];
    Dab dabs[RUN];
} Brush;

static void brush_start(Brush *brush, const Painter *painter, int row) {
    brush->painter = painter;
    brush->paint = &painter->rows[row].paint;
    brush->dab_count = brush->sample_count = 0;
}

// A split pixel has a texel of where each sample's coats begin, counted from that texel.
static void list_sample(Paint *paint, size_t list, size_t sample, uint32_t start) {
    const uint32_t offset = start - (uint32_t)list;
    memcpy((char *)&paint->items[list] + sample * sizeof offset, &offset, sizeof offset);
}

static void brush_empty(Brush *brush) {
    const Painter *painter = brush->painter;
    const Easel *easel = painter->easel;
    TerrainSetting settings[RUN];
    if (painter->dressings.pixels)
        ground_dress_samples(brush->dressings, brush->samples, brush->sample_count, settings,
                             easel);
    samples_add_coats(brush->samples, brush->sample_count, easel);
    FinishNumbers finishes = {.table = easel->finishes};
    for (const Dab *dab = brush->dabs; dab < brush->dabs + brush->dab_count; dab++) {
        const Dressing *dressing = dab->dressing;
        const uint32_t start = paint_add(
            brush->paint, &dab->coats, dressing ? dressing->openness : 1,
            dressing && dressing->coat.w ? &dressing->coat : NULL, &finishes, easel->is_rich);
        if (dab->kind == DAB_SAMPLE)
            list_sample(brush->paint, dab->index, dab->sample, start);
        else
            painter->indices[dab->index] = start << PAINT_KIND_BITS | PAINT_WHOLE;
        if (dab->kind == DAB_PIXEL)
            painter->tones[dab->index] = tone_of(&dab->coats, dab->first);
    }
    brush->dab_count = brush->sample_count = 0;
}

// Begins a dab, and gives its first sample. Each sample is to be found, and then given to
// brush_take.
static Sample *brush_dab(Brush *brush, DabKind kind, size_t index, size_t sample,
                         const Dressing *dressing) {
    if (brush->sample_count + (kind == DAB_REFINED_PIXEL ? MAX_SAMPLES : 1) > RUN)
        brush_empty(brush);
    Dab *dab = &brush->dabs[brush->dab_count++];
    dab->kind = kind;
    dab->index = index;
    dab->sample = sample;
    dab->dressing = dressing;
    dab->coats.count = 0;
    dab->first = &brush->samples[brush->sample_count];
    return dab->first;
}

static void brush_take(Brush *brush, double share) {
    Dab *dab = &brush->dabs[brush->dab_count - 1];
    Sample *sample = &brush->samples[brush->sample_count];
    sample->share = share;
    sample->coats = &dab->coats;
    brush->dressings[brush->sample_count++] = dab->dressing;
}

// Gives the texel that lists them.
static uint32_t paint_samples(Brush *brush, Pixel pixel, size_t first) {
    const Easel *easel = brush->painter->easel;
    const Band *band = brush->painter->band;
    Paint *paint = brush->paint;
    const uint32_t list = (uint32_t)paint->count;
    LIST_PUSH(*paint, (PaintTexel){0});
    for (size_t i = 0; i < MAX_SAMPLES; i++) {
        if (!band->samples.items[first + i].material)
            continue;
        const Dressing *dressing = dressing_of(brush->painter, band->samples, first + i);
        if (is_fully_dressed(dressing)) {
            list_sample(paint, list, i, paint_add_texel(paint, dressing->coat, easel->is_rich));
            continue;
        }
        Sample *sample = brush_dab(brush, DAB_SAMPLE, list, i, dressing);
        sample_find(sample, easel, band, pixel, band->samples, first + i,
                    easel->sample_positions[i]);
        if (easel->needs[sample->material] & NEEDS_PATCH)
            sample_narrow(sample, 0, 0);
        brush_take(brush, 1);
    }
    return list;
}

static void paint_pixel(Brush *brush, Pixel pixel, size_t index) {
    const Painter *painter = brush->painter;
    const Band *band = painter->band;
    const Dressing *dressing = dressing_of(painter, band->pixels, index);
    if (is_fully_dressed(dressing)) {
        const uint32_t start =
            paint_add_texel(brush->paint, dressing->coat, painter->easel->is_rich);
        if (painter->easel->needs[band->pixels.items[index].material] & NEEDS_SAMPLING)
            painter->tones[index] = (Tone){0};
        painter->indices[index] = start << PAINT_KIND_BITS | PAINT_WHOLE;
        return;
    }
    sample_find(brush_dab(brush, DAB_PIXEL, index, 0, dressing), painter->easel, band, pixel,
                band->pixels, index, CENTER);
    brush_take(brush, 1);
}

static void paint_row(void *context, size_t task) {
    const Painter *painter = context;
    const Easel *easel = painter->easel;
    const Band *band = painter->band;
    const int row = (int)task;
    const bool is_own = row >= band->first && row < band->end;
    size_t next_sample = painter->rows[row].first_sample;
    Brush brush;
    brush_start(&brush, painter, row);
    brush.paint->count = 0;
    if (painter->dressings.pixels)
        ground_dress_row(easel, band, row, next_sample, painter->dressings);
    for (Pixel pixel = {0, row}; pixel.x < easel->width; pixel.x++) {
        const size_t index = task * (size_t)easel->width + (size_t)pixel.x;
        const Hit *hit = &band->pixels.items[index];
        painter->indices[index] = 0;
        if (hit->is_split && is_own) {
            painter->indices[index] =
                paint_samples(&brush, pixel, next_sample) << PAINT_KIND_BITS | PAINT_SPLIT;
            next_sample += MAX_SAMPLES;
        }
        if (hit->material && !hit->is_split)
            paint_pixel(&brush, pixel, index);
    }
    brush_empty(&brush);
}

// A step in the normal changes the light by about as much as an equal one in the colour.
static inline bool contrasts(const Painter *painter, size_t index, size_t other, float least) {
    const Tone *a = &painter->tones[index], *b = &painter->tones[other];
    float color = 0, normal = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        color += fabsf(a->color[i] - b->color[i]);
        normal += fabsf(a->normal[i] - b->normal[i]);
    }
    const Hit *hits = painter->band->pixels.items;
    return float_greater(color, normal) >= least && !hits[other].is_split &&
           hits[other].material == hits[index].material;
}

static bool stands_out(const Painter *painter, Pixel pixel, size_t index) {
    const int width = painter->easel->width;
    const float least = (float)painter->easel->contrast;
    return (pixel.x > 0 && contrasts(painter, index, index - 1, least)) ||
           (pixel.x + 1 < width && contrasts(painter, index, index + 1, least)) ||
           (pixel.row > 0 && contrasts(painter, index, index - (size_t)width, least)) ||
           (pixel.row + 1 < painter->band->rows &&
            contrasts(painter, index, index + (size_t)width, least));
}

static void refine_pixel(Brush *brush, Pixel pixel, size_t index) {
    static const double OFFSETS[MAX_SAMPLES][2] = {
        {-0.125, -0.375}, {0.375, -0.125}, {-0.375, 0.125}, {0.125, 0.375}};
    const Easel *easel = brush->painter->easel;
    const Band *band = brush->painter->band;
    Sample whole;
    sample_find(&whole, easel, band, pixel, band->pixels, index, CENTER);
    sample_find_patch(&whole, easel, band, pixel);
    Sample *parts = brush_dab(brush, DAB_REFINED_PIXEL, index, 0,
                              dressing_of(brush->painter, band->pixels, index));
    for (int i = 0; i < MAX_SAMPLES; i++) {
        parts[i] = whole;
        sample_narrow(&parts[i], OFFSETS[i][0], OFFSETS[i][1]);
        brush_take(brush, 1.0 / MAX_SAMPLES);
    }
}

static void refine_row(void *context, size_t task) {
    const Painter *painter = context;
    const Easel *easel = painter->easel;
    const Band *band = painter->band;
    const int row = band->first + (int)task;
    Brush brush;
    brush_start(&brush, painter, row);
    for (Pixel pixel = {0, row}; pixel.x < easel->width; pixel.x++) {
        const size_t index = (size_t)row * (size_t)easel->width + (size_t)pixel.x;
        if (painter->indices[index] & PAINT_WHOLE &&
            easel->needs[band->pixels.items[index].material] & NEEDS_SAMPLING &&
            stands_out(painter, pixel, index))
            refine_pixel(&brush, pixel, index);
    }
    brush_empty(&brush);
}

Paint painter_paint(Painter *painter, const Band *band, uint32_t *indices) {
    const size_t width = (size_t)painter->easel->width, first = (size_t)band->first,
                 end = (size_t)band->end;
    painter->band = band;
    for (size_t row = first, samples = 0; row < end; row++) {
        painter->rows[row].first_sample = samples;
        for (size_t x = 0; x < width && band->samples.items; x++)
            samples += band->pixels.items[row * width + x].is_split ? MAX_SAMPLES : 0;
    }
    parallel_for((size_t)band->rows, paint_row, painter);
    if (painter->easel->refines && painter->needs & NEEDS_SAMPLING)
        parallel_for(end - first, refine_row, painter);

    size_t count = 1; // so that no coat begins at 0
    for (size_t row = first; row < end; row++)
        count += painter->rows[row].paint.count;
    Paint paint = {memory_resize(NULL, count, sizeof(PaintTexel)), 0, count};
    LIST_PUSH(paint, (PaintTexel){0});
    for (size_t row = first; row < end; row++) {
        const Paint *own = &painter->rows[row].paint;
        const uint32_t *within = painter->indices + row * width,
                       start = (uint32_t)paint.count << PAINT_KIND_BITS;
#pragma omp simd
        for (size_t x = 0; x < width; x++)
            indices[(row - first) * width + x] = within[x] + (within[x] ? start : 0);
        if (own->count)
            memcpy(LIST_EXTEND(paint, own->count), own->items, own->count * sizeof *own->items);
    }
    return paint;
}
