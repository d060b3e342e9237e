#include "render/painter.h"

#include "base/parallel.h"
#include "render/ground.h"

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
    Row *rows;
    Tone *tones;
    uint32_t *indices; // counted within each row's paint, until the rows are joined
    Paint paint;
    Dressings dressings; // null if there is no relief
};

Painter *painter_new(const Easel *easel, int rows) {
    const size_t pixels = (size_t)rows * (size_t)easel->width;
    Painter *painter = memory_new(1, sizeof *painter);
    *painter = (Painter){easel, .row_count = rows, memory_new((size_t)rows, sizeof(Row)),
                         memory_new(pixels, sizeof(Tone)), memory_new(pixels, sizeof(uint32_t))};
    for (size_t i = 0; i < easel->geometry->materials.count && !painter->dressings.pixels; i++)
        if (easel->needs[i] & NEEDS_GROUND)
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
    free(painter->paint.items);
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

static void add_coats(const Easel *easel, Sample *sample, const Dressing *dressing, double share,
                      Coats *coats) {
    if (dressing)
        ground_add_coats(dressing, sample, easel, share, coats);
    else
        sample_add_coats(sample, easel, share, coats);
}

static uint32_t store(const Painter *painter, const Coats *coats, const Dressing *dressing, int row) {
    return paint_add(&painter->rows[row].paint, coats, dressing ? dressing->openness : 1,
                     dressing && dressing->coat.w ? &dressing->coat : NULL,
                     painter->easel->finishes, painter->easel->is_rich);
}

static float seen_as(double light) {
    return sqrtf(fabsf((float)light));
}

static Tone tone_of(const Coats *coats) {
    Vec3 color = {0}, normal = {0};
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        color = vec3_add_scaled(color, coat->color, 1 - coat->grain);
        normal = vec3_add_scaled(normal, coat->normal, coat->gloss.x);
    }
    return (Tone){{seen_as(color.x), seen_as(color.y), seen_as(color.z)},
                  {(float)normal.x, (float)normal.y, (float)normal.z}};
}

static const float CENTER[] = {0.5F, 0.5F};

// A texel of where each sample's coats begin, counted from that texel.
static uint32_t paint_samples(const Painter *painter, Pixel pixel, size_t first) {
    const Easel *easel = painter->easel;
    const Band *band = painter->band;
    Paint *paint = &painter->rows[pixel.row].paint;
    const uint32_t start = (uint32_t)paint->count;
    uint32_t offsets[MAX_SAMPLES] = {0};
    LIST_PUSH(*paint, (PaintTexel){0});
    for (size_t i = 0; i < MAX_SAMPLES; i++) {
        if (!band->samples.items[first + i].material)
            continue;
        const Dressing *dressing = dressing_of(painter, band->samples, first + i);
        if (is_fully_dressed(dressing)) {
            offsets[i] = paint_add_texel(paint, dressing->coat, easel->is_rich) - start;
            continue;
        }
        Sample sample;
        sample_find(&sample, easel, band, pixel, band->samples, first + i,
                    easel->sample_positions[i]);
        if (easel->needs[sample.material] & NEEDS_PATCH)
            sample_narrow(&sample, 0, 0);
        Coats coats;
        coats.count = 0;
        add_coats(easel, &sample, dressing, 1, &coats);
        offsets[i] = store(painter, &coats, dressing, pixel.row) - start;
    }
    memcpy(&paint->items[start], offsets, sizeof offsets);
    return start;
}

static void paint_row(void *context, size_t task) {
    const Painter *painter = context;
    const Easel *easel = painter->easel;
    const Band *band = painter->band;
    const int row = (int)task;
    const bool is_own = row >= band->first && row < band->end;
    size_t next_sample = painter->rows[row].first_sample;
    Paint *paint = &painter->rows[row].paint;
    paint->count = 0;
    if (painter->dressings.pixels)
        ground_dress_row(easel, band, row, next_sample, painter->dressings);
    for (Pixel pixel = {0, row}; pixel.x < easel->width; pixel.x++) {
        const size_t index = task * (size_t)easel->width + (size_t)pixel.x;
        const Hit *hit = &band->pixels.items[index];
        painter->indices[index] = 0;
        if (hit->is_split && is_own) {
            painter->indices[index] =
                paint_samples(painter, pixel, next_sample) << PAINT_KIND_BITS | PAINT_SPLIT;
            next_sample += MAX_SAMPLES;
        }
        if (!hit->material || hit->is_split)
            continue;
        const Dressing *dressing = dressing_of(painter, band->pixels, index);
        uint32_t start;
        if (is_fully_dressed(dressing)) {
            painter->tones[index] = (Tone){0};
            start = paint_add_texel(paint, dressing->coat, easel->is_rich);
        } else {
            Sample sample;
            sample_find(&sample, easel, band, pixel, band->pixels, index, CENTER);
            Coats coats;
            coats.count = 0;
            add_coats(easel, &sample, dressing, 1, &coats);
            painter->tones[index] = tone_of(&coats);
            start = store(painter, &coats, dressing, row);
        }
        painter->indices[index] = start << PAINT_KIND_BITS | PAINT_WHOLE;
    }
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
    return (color >= least || normal >= least) && !hits[other].is_split &&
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

static void refine_row(void *context, size_t task) {
    const Painter *painter = context;
    const Easel *easel = painter->easel;
    const Band *band = painter->band;
    for (Pixel pixel = {0, band->first + (int)task}; pixel.x < easel->width; pixel.x++) {
        const size_t index = (size_t)pixel.row * (size_t)easel->width + (size_t)pixel.x;
        if (!(painter->indices[index] & PAINT_WHOLE) ||
            !(easel->needs[band->pixels.items[index].material] & NEEDS_SAMPLING) ||
            !stands_out(painter, pixel, index))
            continue;
        const Dressing *dressing = dressing_of(painter, band->pixels, index);
        Sample whole;
        sample_find(&whole, easel, band, pixel, band->pixels, index, CENTER);
        sample_find_patch(&whole, easel, band, pixel);
        Coats coats;
        coats.count = 0;
        for (int i = 0; i < MAX_SAMPLES; i++) {
            Sample part = whole;
            sample_narrow(&part, easel->sample_positions[i][0] - 0.5,
                          easel->sample_positions[i][1] - 0.5);
            add_coats(easel, &part, dressing, 1.0 / MAX_SAMPLES, &coats);
        }
        painter->indices[index] =
            store(painter, &coats, dressing, pixel.row) << PAINT_KIND_BITS | PAINT_WHOLE;
    }
}

const Paint *painter_paint(Painter *painter, const Band *band, const uint32_t **indices) {
    const size_t width = (size_t)painter->easel->width, first = (size_t)band->first,
                 end = (size_t)band->end;
    painter->band = band;
    for (size_t row = first, samples = 0; row < end; row++) {
        painter->rows[row].first_sample = samples;
        for (size_t x = 0; x < width; x++)
            samples += band->pixels.items[row * width + x].is_split ? MAX_SAMPLES : 0;
    }
    parallel_for((size_t)band->rows, paint_row, painter);
    if (painter->easel->samples > 1)
        parallel_for(end - first, refine_row, painter);

    Paint *paint = &painter->paint;
    paint->count = 0;
    LIST_PUSH(*paint, (PaintTexel){0}); // so that no coat begins at 0
    for (size_t row = first; row < end; row++) {
        const Paint *own = &painter->rows[row].paint;
        for (size_t i = row * width; i < (row + 1) * width; i++)
            painter->indices[i] +=
                painter->indices[i] ? (uint32_t)paint->count << PAINT_KIND_BITS : 0;
        if (own->count)
            memcpy(LIST_EXTEND(*paint, own->count), own->items, own->count * sizeof *own->items);
    }
    *indices = painter->indices + first * width;
    return paint;
}
