#include "cli/heightmap.h"

#include "base/parallel.h"
#include "shapes/footing.h"

typedef struct {
    const Shape *shape;
    Bounds box;
    Range span;
    Image image;
    float *heights;
    Range *found; // in each row
} Survey;

static Range range_of(const float *heights, size_t count) {
    float low = INFINITY, high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (size_t i = 0; i < count; i++) {
        low = float_lesser(heights[i], low);
        high = float_greater(heights[i], high);
    }
    return (Range){low, high};
}

static void survey_row(void *context, size_t row) {
    const Survey *survey = context;
    const Bounds *box = &survey->box;
    const size_t width = (size_t)survey->image.width;
    const double step = (box->high.x - box->low.x) / (double)(width - 1),
                 z = lerp(box->high.z, box->low.z, (double)row / (survey->image.height - 1));
    Places places;
    for (size_t i = 0; i < GROUND_RUN; i++) {
        places.z[i] = z;
        places.footprint[i] = 0;
    }
    float *heights = survey->heights + row * width;
    for (size_t first = 0; first < width; first += GROUND_RUN) {
        places.count = width - first < GROUND_RUN ? width - first : GROUND_RUN;
        for (int i = 0; i < GROUND_RUN; i++)
            places.x[i] = box->low.x + step * ((int)first + i);
        float run[GROUND_RUN];
        survey->shape->type->relief->heights(survey->shape, &places, run);
        memcpy(heights + first, run, places.count * sizeof *run);
    }
    survey->found[row] = range_of(heights, width);
}

static void quantize_row(void *context, size_t row) {
    const Survey *survey = context;
    const size_t width = (size_t)survey->image.width;
    const double low = survey->span.low, scale = UINT16_MAX / (survey->span.high - low);
    const float *heights = survey->heights + row * width;
    uint16_t *out = (uint16_t *)survey->image.samples + row * width;
#pragma omp simd
    for (size_t i = 0; i < width; i++)
        out[i] = (uint16_t)((heights[i] - low) * scale + 0.5);
}

static Survey survey_of(const Footing *footing) {
    const Shape *shape = footing->shape;
    const Land *land = land_in(shape);
    if (land)
        return (Survey){shape,
                        footing_box(footing),
                        {0, (float)land->size.y},
                        .image = {land->resolution, land->resolution, 1, .depth = 16}};
    // A height_field reads the lightest value as just short of 1.
    const Heights *grid = shape->type->relief->describe(shape).grid;
    return (Survey){shape,
                    footing_box(footing),
                    {0, UINT16_MAX / 65536.0},
                    .image = {grid->columns, grid->rows, 1, .depth = 16}};
}

bool heightmap_make(Heightmap *heightmap, const Scene *scene) {
    const Node all = {.children = scene->nodes.items, .child_count = (uint32_t)scene->nodes.count};
    Footing footing;
    if (!footing_find(&all, &footing))
        return false;
    Survey survey = survey_of(&footing);
    const size_t rows = (size_t)survey.image.height;
    survey.image.samples = memory_resize(NULL, rows, image_row_size(&survey.image));
    survey.found = memory_new(rows, sizeof *survey.found);
    survey.heights = memory_resize(NULL, rows, (size_t)survey.image.width * sizeof(float));
    parallel_for(rows, survey_row, &survey);
    const Range own = survey.span;
    for (size_t row = 0; row < rows; row++)
        survey.span = (Range){lesser(survey.span.low, survey.found[row].low),
                              greater(survey.span.high, survey.found[row].high)};
    parallel_for(rows, quantize_row, &survey);
    free(survey.heights);
    *heightmap =
        (Heightmap){image_encode(&survey.image, (ImageFormat){IMAGE_PNG, .gamma = GAMMA_NONE}),
                    survey.span, survey.span.low < own.low || survey.span.high > own.high};
    free(survey.image.samples);
    free(survey.found);
    return true;
}
