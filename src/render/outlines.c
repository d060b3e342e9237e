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

bool outlines_suffice(const Geometry *geometry) {
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const Batch *batch = &geometry->batches.items[i];
        if (batch->roles & ROLE_SEEN &&
            (batch->kind != BATCH_MESH || batch->clusters.count > 1 ||
             !geometry->materials.items[batch->instances->material].hides_facets))
            return false;
    }
    return !bounds_is_empty(geometry->seen);
}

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

static bool faces_one_way(const Point *points, const uint32_t corners[3]) {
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
    // The first half is for the triangles of one facing, and the second for the rest.
    uint32_t *fans = memory_new(2 * (size_t)mesh->vertex_count, sizeof *fans);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        uint32_t *fan = fans + faces_one_way(points, corners);
        for (int k = 0; k < 3; k++)
            fan[2 * corners[k]] += corners[(k + 1) % 3] - corners[(k + 2) % 3];
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        fans[2 * i] |= fans[2 * i + 1];
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        for (int k = 0; k < 3; k++) {
            const uint32_t from = mesh->triangles[i][k], to = mesh->triangles[i][(k + 1) % 3];
            if ((fans[2 * from] != 0) & (fans[2 * to] != 0))
                follow_edge(tracing, points[from], points[to]);
        }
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

static void follow_seams(Tracing *tracing) {
    const PlainHits *tile = tracing->tile;
    const size_t width = (size_t)tile->width, height = (size_t)tile->height;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const size_t pixel = y * width + x;
            const uint32_t material = plain_material(tile, pixel, 0);
            if (x > 0 && x + 2 < width && material != plain_material(tile, pixel + 1, 0))
                follow_seam(tracing, pixel, 0);
            if (y > 0 && y + 2 < height && material != plain_material(tile, pixel + width, 0))
                follow_seam(tracing, pixel, 1);
        }
}

typedef struct {
    int x, y;
    float share, samples[4];
} Retouch;

// Colours are weighted by their opacity.
static Retouch retouch_of(const Canvas *canvas, const int own[2], const int other[2], float share) {
    Retouch retouch = {canvas->left + own[0], canvas->top + own[1], .share = share};
    const int x[] = {retouch.x, canvas->left + other[0]}, y[] = {retouch.y, canvas->top + other[1]};
    const float exponent = (float)canvas->exponent;
    for (int i = 0; i < 2; i++) {
        const float weight =
            (i ? share : 1 - share) * (float)image_sample(canvas->image, x[i], y[i], 3);
        for (int k = 0; k < 3; k++)
            retouch.samples[k] +=
                weight * powf((float)image_sample(canvas->image, x[i], y[i], k), exponent);
        retouch.samples[3] += weight;
    }
    for (int k = 0; k < 3 && retouch.samples[3] > 0; k++)
        retouch.samples[k] = powf(retouch.samples[k] / retouch.samples[3], 1 / exponent);
    return retouch;
}

// A pixel that several outlines pass through follows the one that takes most from it.
static void blend(const Tracing *tracing, const Canvas *canvas) {
    const uint32_t width = (uint32_t)tracing->tile->width;
    LIST(Retouch) retouches = {0};
    for (size_t i = 0; i < tracing->crossings.count; i++) {
        const Crossing *crossing = &tracing->crossings.items[i];
        int pixels[2][2] = {{(int)(crossing->pixel % width), (int)(crossing->pixel / width)}};
        memcpy(pixels[1], pixels[0], sizeof *pixels);
        pixels[1][crossing->axis]++;
        if (pixels[1][0] >= canvas->width || pixels[1][1] >= canvas->height)
            continue;
        const bool is_second = crossing->place > 0.5F;
        LIST_PUSH(retouches, retouch_of(canvas, pixels[is_second], pixels[!is_second],
                                        fabsf(crossing->place - 0.5F)));
        memset(tracing->known + 2 * ((size_t)pixels[is_second][1] * width + pixels[is_second][0]),
               0, sizeof *tracing->known);
    }
    for (const Retouch *retouch = retouches.items; retouch < retouches.items + retouches.count;
         retouch++) {
        uint32_t *most = tracing->known + 2 * ((size_t)(retouch->y - canvas->top) * width +
                                               (retouch->x - canvas->left));
        const uint32_t share = (uint32_t)(65536 * retouch->share);
        for (int k = 0; k < 4 && share > *most; k++)
            image_set_sample(canvas->image, retouch->x, retouch->y, k, retouch->samples[k]);
        *most = share > *most ? share : *most;
    }
    free(retouches.items);
}

void outlines_smooth(const Canvas *canvas, const PlainHits *tile, const Geometry *geometry,
                     const Projection *view, PixelSize pixel) {
    Tracing tracing = {
        tile, (float)(1 / (1 + LEAST_GAP * pixel.per_distance)),
        .known = memory_new(2 * (size_t)tile->width * (size_t)tile->height, sizeof(uint32_t))};
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const Batch *batch = &geometry->batches.items[i];
        if (!(batch->roles & ROLE_SEEN))
            continue;
        const Affine placement = instance_transform(batch->instances);
        const Projection local = projection_after(&placement, view);
        follow_folds(&tracing, &batch->mesh, &local);
    }
    follow_seams(&tracing);
    blend(&tracing, canvas);
    free(tracing.crossings.items);
    free(tracing.known);
}
