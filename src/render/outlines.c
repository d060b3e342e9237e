#include "render/outlines.h"

#include "base/simd.h"

// What lies beyond an outline is at least so many pixels' widths farther off.
static const double LEAST_GAP = 3;

// An outline between a pixel and the next along an axis.
typedef struct {
    uint32_t pixel, axis;
    float place; // from 0 at the middle of the first, to 1 at that of the second
} Crossing;

typedef struct {
    const PlainHits *tile;
    float gap; // the ratio of depths that LEAST_GAP is
    LIST(Crossing) crossings;
    uint32_t *known; // for each pixel and axis, one more than the index of its crossing
} Tracing;

static size_t stride_of(const PlainHits *tile, uint32_t axis) {
    return axis ? (size_t)tile->width : 1;
}

// Of two outlines between the same pixels, that which is farther from the nearer pixel shows.
static void note(Tracing *tracing, Crossing crossing, bool first_is_nearer) {
    uint32_t *known = &tracing->known[2 * crossing.pixel + crossing.axis];
    if (!*known) {
        LIST_PUSH(tracing->crossings, crossing);
        *known = (uint32_t)tracing->crossings.count;
    }
    float *place = &tracing->crossings.items[*known - 1].place;
    *place = first_is_nearer ? float_greater(*place, crossing.place)
                             : float_lesser(*place, crossing.place);
}

// In pixels, with the middle of the first at 0, and before the division by w.
typedef struct {
    double xy[2], depth, w;
} Point;

static Point point_between(Point a, Point b, double t) {
    return (Point){{lerp(a.xy[0], b.xy[0], t), lerp(a.xy[1], b.xy[1], t)},
                   lerp(a.depth, b.depth, t),
                   lerp(a.w, b.w, t)};
}

// The part of an edge that is before the eye ends at this, when it is followed from `a`.
static Point on_screen(Point a, Point b) {
    const double least = 1e-6 * fabs(a.w - b.w);
    const Point point = b.w < least ? point_between(a, b, (a.w - least) / (a.w - b.w)) : b;
    return (Point){{point.xy[0] / point.w, point.xy[1] / point.w}, point.depth / point.w, 1};
}

static void follow_edge(Tracing *tracing, Point from, Point to) {
    if (!(greater(from.w, to.w) > 0))
        return;
    const PlainHits *tile = tracing->tile;
    const Point a = on_screen(to, from), b = on_screen(from, to);
    const uint32_t axis = fabs(b.xy[0] - a.xy[0]) > fabs(b.xy[1] - a.xy[1]), along = !axis;
    const double sides[] = {tile->width, tile->height}, length = b.xy[along] - a.xy[along];
    const int first = (int)ceil(clamp(lesser(a.xy[along], b.xy[along]), 0, sides[along])),
              end = (int)ceil(clamp(greater(a.xy[along], b.xy[along]), 0, sides[along]));
    for (int line = first; line < end; line++) {
        const Point point = point_between(a, b, (line - a.xy[along]) / length);
        const double place = point.xy[axis];
        if (!(place >= 0 && place < sides[axis] - 1))
            continue;
        const size_t pixel =
            (size_t)line * stride_of(tile, along) + (size_t)place * stride_of(tile, axis);
        const float before = tile->depths[pixel],
                    after = tile->depths[pixel + stride_of(tile, axis)];
        const double behind = point.depth * tracing->gap;
        if ((before < behind) != (after < behind))
            note(tracing, (Crossing){(uint32_t)pixel, axis, (float)(place - floor(place))},
                 before > after);
    }
}

static bool is_anticlockwise(const Point *points, const uint32_t corners[3]) {
    const Point *a = &points[corners[0]], *b = &points[corners[1]], *c = &points[corners[2]];
    return vec3_dot(
               (Vec3){a->xy[0], a->xy[1], a->w},
               vec3_cross((Vec3){b->xy[0], b->xy[1], b->w}, (Vec3){c->xy[0], c->xy[1], c->w})) > 0;
}

// A vertex is on a fold or a border unless the triangles around it that face the eye make a whole
// fan, in which each neighbour comes once before it and once after.
static void follow_folds(Tracing *tracing, const Mesh *mesh, const Projection *view) {
    const PlainHits *tile = tracing->tile;
    const Form x = form_mix(view->x, tile->width / 2.0, view->w, (tile->width - 1) / 2.0),
               y = form_mix(view->y, tile->height / 2.0, view->w, (tile->height - 1) / 2.0);
    Point *points = memory_resize(NULL, mesh->vertex_count, sizeof *points);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 p = vec3_from_floats(mesh->positions[i]);
        points[i] = (Point){{form_at(x, p), form_at(y, p)}, view->z.constant, form_at(view->w, p)};
    }
    // Each vertex has a sum for the triangles of either facing.
    uint32_t(*fans)[2] = memory_new(mesh->vertex_count, sizeof *fans);
    bool *facings = memory_resize(NULL, mesh->triangle_count, sizeof *facings);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        const bool facing = facings[i] = is_anticlockwise(points, corners);
        fans[corners[0]][facing] += corners[1] - corners[2];
        fans[corners[1]][facing] += corners[2] - corners[0];
        fans[corners[2]][facing] += corners[0] - corners[1];
    }
    const bool top = !projection_is_mirrored(view);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        const bool facing = facings[i];
        const int ends = (fans[corners[0]][facing] != 0) | (fans[corners[1]][facing] != 0) << 1 |
                         (fans[corners[2]][facing] != 0) << 2;
        if (((ends & (ends - 1)) == 0) | (mesh->is_upward & (facing != top)))
            continue;
        for (int k = 0; k < 3; k++)
            if (ends >> k & ends >> (k + 1) % 3 & 1)
                follow_edge(tracing, points[corners[k]], points[corners[(k + 1) % 3]]);
    }
    free(facings);
    free(fans);
    free(points);
}

// Where one surface passes through another, or a plane meets the sky, their depths are equal. Each
// is carried on from its two nearest pixels.
static void follow_seam(Tracing *tracing, size_t pixel, uint32_t axis) {
    const PlainHits *tile = tracing->tile;
    const size_t stride = stride_of(tile, axis);
    const float *depths = tile->depths + pixel;
    const float first = depths[0], second = depths[stride];
    const float lead = first - (2 * second - depths[2 * stride]),
                last_lead = 2 * first - *(depths - stride) - second;
    if (!tracing->known[2 * pixel + axis] && (lead > 0) != (last_lead > 0))
        note(tracing, (Crossing){(uint32_t)pixel, axis, lead / (lead - last_lead)}, true);
}

VECTORIZED static bool is_one_material(const PlainHits *tile, size_t first, size_t count) {
    const uint32_t material = plain_material(tile, first, 0);
    uint32_t differences = 0;
#pragma omp simd reduction(| : differences)
    for (size_t i = first; i < first + count; i++)
        differences |= (plain_material(tile, i + 1, 0) ^ material) |
                       (plain_material(tile, i + (size_t)tile->width, 0) ^ material);
    return differences == 0;
}

static void follow_seams(Tracing *tracing) {
    enum { STRETCH = 32 };
    const PlainHits *tile = tracing->tile;
    const size_t width = (size_t)tile->width, height = (size_t)tile->height;
    for (size_t y = 0; y < height; y++)
        for (size_t left = 0; left < width; left += STRETCH) {
            const size_t right = left + STRETCH < width ? left + STRETCH : width;
            if (y + 1 < height && is_one_material(tile, y * width + left, right - left))
                continue;
            for (size_t x = left, pixel = y * width + left; x < right; x++, pixel++) {
                const uint32_t material = plain_material(tile, pixel, 0);
                if (x > 0 && x + 2 < width && material != plain_material(tile, pixel + 1, 0))
                    follow_seam(tracing, pixel, 0);
                if (y > 0 && y + 2 < height && material != plain_material(tile, pixel + width, 0))
                    follow_seam(tracing, pixel, 1);
            }
        }
}

// Less than this makes no difference that can be seen.
static const float LEAST_SHARE = 1.0F / 64;

static OutlinePixel pixel_of(const Crossing *crossing, uint32_t width) {
    const int x = (int)(crossing->pixel % width), y = (int)(crossing->pixel / width);
    const int across = !crossing->axis, down = (int)crossing->axis,
              is_second = crossing->place > 0.5F;
    return (OutlinePixel){(int16_t)(x + across * is_second), (int16_t)(y + down * is_second),
                          (int16_t)(x + across * !is_second), (int16_t)(y + down * !is_second),
                          fabsf(crossing->place - 0.5F)};
}

// A pixel that several outlines pass through follows the one that takes most from it. `known`
// serves again, for each pixel's place in the list.
static Outlines gather(const Tracing *tracing) {
    const uint32_t width = (uint32_t)tracing->tile->width;
    const Crossing *first = tracing->crossings.items;
    for (size_t i = 0; i < tracing->crossings.count; i++)
        tracing->known[2 * first[i].pixel + first[i].axis] = 0;
    Outlines outlines = {0};
    for (size_t i = 0; i < tracing->crossings.count; i++) {
        const OutlinePixel pixel = pixel_of(&first[i], width);
        uint32_t *place = &tracing->known[2 * ((size_t)pixel.y * width + pixel.x)];
        if (!*place && pixel.share > LEAST_SHARE) {
            LIST_PUSH(outlines, pixel);
            *place = (uint32_t)outlines.count;
        } else if (*place && pixel.share > outlines.items[*place - 1].share) {
            outlines.items[*place - 1] = pixel;
        }
    }
    return outlines;
}

Outlines outlines_trace(const PlainHits *tile, const Geometry *geometry, const Projection *view,
                        PixelSize pixel) {
    const size_t pixels = (size_t)tile->width * (size_t)tile->height;
    Tracing tracing = {tile, (float)(1 / (1 + LEAST_GAP * pixel.per_distance)),
                       .known = memory_new(2 * pixels, sizeof(uint32_t))};
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const Batch *batch = &geometry->batches.items[i];
        if (!(batch->roles & ROLE_SEEN))
            continue;
        const Affine placement = instance_transform(batch->instances);
        const Projection local = projection_after(&placement, view);
        follow_folds(&tracing, &batch->mesh, &local);
    }
    follow_seams(&tracing);
    const Outlines outlines = gather(&tracing);
    free(tracing.crossings.items);
    free(tracing.known);
    return outlines;
}

// Colours are weighted by their opacity.
static void mix(const Canvas *canvas, const OutlinePixel *pixel, float mixed[4]) {
    const int x[] = {canvas->left + pixel->x, canvas->left + pixel->other_x},
              y[] = {canvas->top + pixel->y, canvas->top + pixel->other_y};
    const float exponent = (float)canvas->exponent, shares[] = {1 - pixel->share, pixel->share};
    for (int i = 0; i < 2; i++) {
        const float weight = shares[i] * (float)image_sample(canvas->image, x[i], y[i], 3);
        for (int k = 0; k < 3; k++)
            mixed[k] += weight * powf((float)image_sample(canvas->image, x[i], y[i], k), exponent);
        mixed[3] += weight;
    }
    for (int k = 0; k < 3 && mixed[3] > 0; k++)
        mixed[k] = powf(mixed[k] / mixed[3], 1 / exponent);
}

// The last tiles reach beyond their picture.
static bool is_on(const Canvas *canvas, const OutlinePixel *pixel) {
    return pixel->x < canvas->width && pixel->other_x < canvas->width &&
           pixel->y < canvas->height && pixel->other_y < canvas->height;
}

void outlines_smooth(const Outlines *outlines, const Canvas *canvas) {
    float(*mixed)[4] = memory_new(outlines->count, sizeof *mixed);
    for (size_t i = 0; i < outlines->count; i++)
        if (is_on(canvas, &outlines->items[i]))
            mix(canvas, &outlines->items[i], mixed[i]);
    for (size_t i = 0; i < outlines->count; i++) {
        const OutlinePixel *pixel = &outlines->items[i];
        for (int k = 0; k < 4 && is_on(canvas, pixel); k++)
            image_set_sample(canvas->image, canvas->left + pixel->x, canvas->top + pixel->y, k,
                             mixed[i][k]);
    }
    free(mixed);
}
