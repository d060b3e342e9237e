#include "render/painter.h"

#include "base/parallel.h"
#include "render/coats.h"

// Neighbours that differ by more than these, summed over three channels of 255, are painted again.
enum { COLOR_CONTRAST = 36, NORMAL_CONTRAST = 48 };

// Enough of how a pixel was painted to compare it with the next.
typedef struct {
    uint8_t color[3], normal[3];

} Tone;

typedef struct {
    Paint paint;
    size_t first_sample;
} Row;

typedef struct {
    const Painter *painter;
    const Band *band;
    Row *rows;
    Tone *tones;
    uint32_t *indices; // as shaders/coats.glsl has them, but counted within each row's paint
} Work;

// A hit, as textures see it.
typedef struct {
    Vec3 position; // in the geometry's space
    Site site;
    Patch patch;
    uint32_t material;
    bool is_sky, is_inside;
    double shares[3]; // of a blend's corners
} Sample;

// Carries a step of the ray on to the plane that the ray met: Igehy, "Tracing ray differentials".
static Vec3 onto_plane(Vec3 offset, const Site *site) {
    return vec3_add_scaled(offset, site->ray,
                           vec3_dot(offset, site->normal) /
                               greater(-vec3_dot(site->ray, site->normal), 1e-4));
}

// The smaller of the steps in texture coordinates to the pixels on either side, since the other may
// cross a seam.
static Vec3 uv_step(const Work *work, const Sample *sample, int x, int row, int right, int down) {
    Vec3 best = {0};
    double least = NO_UV;
    for (int side = -1; side <= 1; side += 2) {
        const int other_x = x + side * right, other_row = row + side * down;
        if (other_x < 0 || other_x >= work->painter->width || other_row < 0 ||
            other_row >= work->band->rows)
            continue;
        const size_t other = (size_t)other_row * (size_t)work->painter->width + (size_t)other_x;
        const float *uv = work->band->pixels.extras[other].uv;
        const Vec3 step =
            vec3_scale(vec3_sub((Vec3){uv[0], uv[1], 0}, sample->patch.uv.center), side);
        if (work->band->pixels.items[other].material == sample->material &&
            vec3_length(step) < least) {
            least = vec3_length(step);
            best = step;
        }
    }
    return best;
}

// `offset` is its place within the pixel.
static Sample sample_of(const Work *work, Hits hits, size_t index, int x, int row,
                        const float offset[2]) {
    const Painter *painter = work->painter;
    const Hit *hit = &hits.items[index];
    const Rays *rays = &painter->rays;
    const Vec3 pixel = {(double)x + offset[0], (double)(work->band->top + row) + offset[1], 1};
    const Vec3 direction = affine_direction(&rays->directions, pixel);
    const double length = vec3_length(direction);
    Sample sample = {.material = hit->material, .is_sky = hit->depth == 0};
    Site *site = &sample.site;
    site->ray = vec3_scale(direction, 1 / length);
    double steps = 1 / length;
    if (sample.is_sky) {
        site->position = sample.position = site->ray;
        site->normal = vec3_scale(site->ray, -1);
    } else {
        steps = painter->near ? painter->near / hit->depth : 1 - (double)hit->depth;
        sample.position =
            vec3_add_scaled(affine_direction(&rays->origins, pixel), direction, steps);
        site->position = vec3_add(sample.position, painter->geometry->origin);
        site->normal = vec3_unit((Vec3){hit->normal[0], hit->normal[1], hit->normal[2]});
        sample.is_inside = vec3_dot(site->normal, site->ray) > 0;
        site->normal = vec3_scale(site->normal, sample.is_inside ? -1 : 1);
        sample.patch.doubt =
            vec3_scale(site->normal, 2e-6 * steps * length +
                                         0.02 * pixel_size_at(painter->pixel, steps * length));
    }
    Patch *patch = &sample.patch;
    const Vec3 none = {0};
    patch->across = onto_plane(
        vec3_add_scaled(sample.is_sky ? none : rays->origins.x, rays->directions.x, steps), site);
    patch->down = onto_plane(
        vec3_add_scaled(sample.is_sky ? none : rays->origins.y, rays->directions.y, steps), site);

    // POV-Ray takes x and y for the texture coordinates of what has none.
    const Vec3 flat = {1, 1, 0};
    patch->uv = (Footprint){vec3_mul(site->position, flat), vec3_mul(patch->across, flat),
                            vec3_mul(patch->down, flat)};
    const HitExtras *extras = hits.extras && !sample.is_sky ? &hits.extras[index] : NULL;
    if (extras && extras->uv[0] < NO_UV / 2) {
        patch->uv.center = (Vec3){extras->uv[0], extras->uv[1], 0};
        patch->uv.across = uv_step(work, &sample, x, row, 1, 0);
        patch->uv.down = uv_step(work, &sample, x, row, 0, 1);
    }
    if (extras) {
        sample.shares[0] = extras->weights[0];
        sample.shares[1] = extras->weights[1];
        sample.shares[2] = 1 - sample.shares[0] - sample.shares[1];
    }
    return sample;
}

// The part of a sample that is half as wide, and so many of its widths from its centre.
static Sample sample_part(const Sample *whole, double right, double down) {
    Sample part = *whole;
    Patch *patch = &part.patch;
    const Vec3 step = vec3_add_scaled(vec3_scale(patch->across, right), patch->down, down);
    part.position = vec3_add(part.position, step);
    part.site.position = vec3_add(part.site.position, step);
    patch->uv.center = vec3_add_scaled(vec3_add_scaled(patch->uv.center, patch->uv.across, right),
                                       patch->uv.down, down);
    Vec3 *const sides[] = {&patch->across, &patch->down, &patch->uv.across, &patch->uv.down};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        *sides[i] = vec3_scale(*sides[i], 0.5);
    return part;
}

static void add_material(const Painter *painter, const Sample *sample, uint32_t material,
                         double share, Coats *coats) {
    const Surface *surface = &painter->geometry->materials.items[material];
    if (sample->is_inside && surface->inner)
        surface = &painter->geometry->materials.items[surface->inner];
    if (!surface->texture) {
        for (int i = 0; i < 3; i++)
            add_material(painter, sample, surface->corners[i], share * sample->shares[i], coats);
        return;
    }
    Spot spot = {surface->to_texture ? *surface->to_texture : AFFINE_IDENTITY, &sample->site,
                 &sample->patch, false};
    spot.local.origin = affine_point(&spot.local, sample->position);
    if (surface->in_uv)
        spot = spot_in_uv(&spot);
    if (!sample->is_sky) {
        coats_add(coats, surface->texture, &spot, share, painter->scene);
        return;
    }
    // The sky is one coat, whose gloss is its transparency.
    Coat *coat = coats->items;
    if (coats->count == 0)
        coats->items[coats->count++] = (Coat){.normal.z = 1, .finish = surface->texture->finish};
    const Color color = coats_of_sky(painter->scene, &spot, painter->background);
    coat->color = vec3_add_scaled(coat->color, color.rgb, share);
    coat->gloss = vec3_add(coat->gloss, vec3_all(share * color.transmit));
}

// A float's upper bits, rounded, above so many bits of something else.
static uint32_t packed(double value, int low_bits, uint32_t low) {
    const union {
        float number;
        uint32_t bits;
    } single = {(float)clamp(value, -1e30, 1e30)};
    return (single.bits + (1U << (low_bits - 1))) >> low_bits << low_bits | low;
}

static uint32_t unit_code(double value, int most) {
    return (uint32_t)(clamp(value, 0, 1) * most + 0.5);
}

static uint32_t color_pair(double high, double low) {
    return packed(high, 16, packed(low, 16, 0) >> 16);
}

// Returns where in the paint they begin.
static uint32_t store(const Painter *painter, const Coats *coats, Paint *paint) {
    const uint32_t start = (uint32_t)paint->count;
    if (coats->count == 0)
        LIST_PUSH(*paint, (PaintTexel){0});
    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        const uint32_t *finish =
            table_find(painter->finishes, &coat->finish, sizeof(const Finish *), sizeof(uint64_t));
        const Vec3 n = vec3_scale(
            coat->normal, 1 / (fabs(coat->normal.x) + fabs(coat->normal.y) + fabs(coat->normal.z)));
        const double folded[] = {n.z < 0 ? copysign(1 - fabs(n.y), n.x) : n.x,
                                 n.z < 0 ? copysign(1 - fabs(n.x), n.y) : n.y};
        LIST_PUSH(*paint,
                  (PaintTexel){packed(coat->color.x, 12, unit_code(0.5 + 0.5 * folded[0], 4094)),
                               packed(coat->color.y, 12, unit_code(0.5 + 0.5 * folded[1], 4094)),
                               packed(coat->color.z, 12, unit_code(coat->gloss.x, 4095)),
                               *finish | (uint32_t)coats->count << MATERIAL_BITS});
        if (painter->is_rich)
            LIST_PUSH(*paint, (PaintTexel){color_pair(coat->gloss.x, coat->tint.x),
                                           color_pair(coat->gloss.y, coat->tint.y),
                                           color_pair(coat->gloss.z, coat->tint.z),
                                           packed(coat->film, 10, unit_code(coat->grain, 1023))});
    }
    return start;
}

static Tone tone_of(const Coats *coats) {
    Vec3 color = {0}, normal = {0};

    for (const Coat *coat = coats->items; coat < coats->items + coats->count; coat++) {
        color = vec3_add_scaled(color, coat->color, 1 - coat->grain);
        normal = vec3_add_scaled(normal, coat->normal, coat->gloss.x);
    }
    const double colors[] = {color.x, color.y, color.z}, normals[] = {normal.x, normal.y, normal.z};
    Tone tone;
    for (int i = 0; i < 3; i++) {
        tone.color[i] = (uint8_t)unit_code(sqrt(greater(colors[i], 0)), 255);
        tone.normal[i] = (uint8_t)unit_code(0.5 + 0.5 * normals[i], 255);
    }
    return tone;
}

static const float CENTER[] = {0.5F, 0.5F};

// A texel of where each sample's coats begin, counted from that texel.
static uint32_t paint_samples(const Work *work, int x, int row, size_t first) {
    Paint *paint = &work->rows[row].paint;
    const uint32_t start = (uint32_t)paint->count;
    uint32_t offsets[MAX_SAMPLES] = {0};
    LIST_PUSH(*paint, (PaintTexel){0});
    for (size_t i = 0; i < MAX_SAMPLES; i++) {
        if (!work->band->samples.items[first + i].material)
            continue;
        const Sample whole = sample_of(work, work->band->samples, first + i, x, row,
                                       work->painter->sample_positions[i]);
        const Sample sample = sample_part(&whole, 0, 0);
        Coats coats;
        coats.count = 0;
        add_material(work->painter, &sample, sample.material, 1, &coats);
        offsets[i] = store(work->painter, &coats, paint) - start;
    }
    memcpy(&paint->items[start], offsets, sizeof offsets);
    return start;
}

static void paint_row(void *context, size_t task) {
    const Work *work = context;
    const Band *band = work->band;
    const int row = (int)task, width = work->painter->width;
    const bool is_own = row >= band->first && row < band->end;
    size_t next_sample = work->rows[row].first_sample;
    for (int x = 0; x < width; x++) {
        const size_t index = task * (size_t)width + (size_t)x;
        const Hit *hit = &band->pixels.items[index];
        if (hit->is_split && is_own) {
            work->indices[index] = paint_samples(work, x, row, next_sample) << 2 | PAINT_SPLIT;
            next_sample += MAX_SAMPLES;
        } else if (hit->material && !hit->is_split) {
            const Sample sample = sample_of(work, band->pixels, index, x, row, CENTER);
            Coats coats;
            coats.count = 0;
            add_material(work->painter, &sample, sample.material, 1, &coats);
            work->tones[index] = tone_of(&coats);
            work->indices[index] =
                store(work->painter, &coats, &work->rows[row].paint) << 2 | PAINT_WHOLE;
        }
    }
}

static bool contrasts(const Work *work, size_t index, size_t other) {
    const Hit *hits = work->band->pixels.items;
    if (hits[other].is_split || hits[other].material != hits[index].material)
        return false;
    const Tone *a = &work->tones[index], *b = &work->tones[other];
    int color = 0, normal = 0;
    for (int i = 0; i < 3; i++) {
        color += abs(a->color[i] - b->color[i]);
        normal += abs(a->normal[i] - b->normal[i]);
    }
    return color > COLOR_CONTRAST || normal > NORMAL_CONTRAST;
}

static void refine_row(void *context, size_t task) {
    const Work *work = context;
    const Painter *painter = work->painter;
    const int row = work->band->first + (int)task;
    const size_t width = (size_t)painter->width;
    for (size_t x = 0, index = (size_t)row * width; x < width; x++, index++) {
        if (!(work->indices[index] & PAINT_WHOLE) ||
            !((x > 0 && contrasts(work, index, index - 1)) ||
              (x + 1 < width && contrasts(work, index, index + 1)) ||
              (row > 0 && contrasts(work, index, index - width)) ||
              (row + 1 < work->band->rows && contrasts(work, index, index + width))))
            continue;
        const Sample whole = sample_of(work, work->band->pixels, index, (int)x, row, CENTER);
        Coats coats;
        coats.count = 0;
        for (int i = 0; i < MAX_SAMPLES; i++) {
            const float *position = painter->sample_positions[i];
            const Sample part = sample_part(&whole, position[0] - 0.5, position[1] - 0.5);
            add_material(painter, &part, part.material, 1.0 / MAX_SAMPLES, &coats);
        }
        work->indices[index] = store(painter, &coats, &work->rows[row].paint) << 2 | PAINT_WHOLE;
    }
}

void painter_paint(const Painter *painter, const Band *band, Paint *paint, uint32_t *indices) {
    const size_t width = (size_t)painter->width, rows = (size_t)band->rows;
    Work work = {painter, band, memory_new(rows, sizeof(Row)),
                 memory_new(rows * width, sizeof(Tone)),
                 memory_new(rows * width, sizeof(uint32_t))};
    for (size_t row = (size_t)band->first, samples = 0; row < (size_t)band->end; row++) {
        work.rows[row].first_sample = samples;
        for (size_t x = 0; x < width; x++)
            samples += band->pixels.items[row * width + x].is_split ? MAX_SAMPLES : 0;
    }
    parallel_for(rows, paint_row, &work);
    if (painter->samples > 1)
        parallel_for((size_t)(band->end - band->first), refine_row, &work);

    for (size_t row = (size_t)band->first; row < (size_t)band->end; row++) {
        const Paint *own = &work.rows[row].paint;
        for (const uint32_t *index = work.indices + row * width;
             index < work.indices + (row + 1) * width; index++)
            *indices++ = *index ? *index + ((uint32_t)paint->count << 2) : 0;
        if (own->count)
            memcpy(LIST_EXTEND(*paint, own->count), own->items, own->count * sizeof *own->items);
    }
    for (size_t row = 0; row < rows; row++)
        free(work.rows[row].paint.items);
    free(work.rows);
    free(work.tones);
    free(work.indices);
}
