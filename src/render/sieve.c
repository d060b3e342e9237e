#include "render/sieve.h"

#include <cglm/box.h>
#include <string.h>

#include "base/simd.h"

enum { HANDFUL = 128 };
// Exits are noted in squares of so many cells, and count for so many cells around them.
enum { SQUARE = 4, SQUARES = 64, EXIT_REACH = 2 };

// In cells: how far from where it is put here the rasteriser may put a vertex.
static const float DOUBT = 1.0F / 16;

// x, y and w as functions of a point, so scaled that the samples lie at 1, 2, 3 and so on.
typedef struct {
    float forms[3][4];
    float columns, rows, doubt, winding;
} Grid;

static Grid grid_of(const Sieve *sieve) {
    const Projection *view = &sieve->view;
    const Form forms[] = {
        form_mix(view->x, 0.5 * sieve->columns, view->w, 0.5 * sieve->columns + 0.5),
        form_mix(view->y, 0.5 * sieve->rows, view->w, 0.5 * sieve->rows + 0.5), view->w};
    Grid grid = {.columns = (float)sieve->columns,
                 (float)sieve->rows,
                 DOUBT + (float)sieve->stray,
                 (float)sieve->winding};
    for (int i = 0; i < 3; i++) {
        vec3_to_floats(forms[i].gradient, grid.forms[i]);
        grid.forms[i][3] = (float)forms[i].constant;
    }
    return grid;
}

typedef struct {
    float x, y, w;
} Projected;

typedef float Coordinates[3][HANDFUL];

INLINED float apply(const float form[4], const Coordinates points, size_t i) {
    return form[0] * points[0][i] + form[1] * points[1][i] + form[2] * points[2][i] + form[3];
}

INLINED Projected project(const Grid *grid, const Coordinates points, size_t i) {
    const float w = apply(grid->forms[2], points, i), scale = 1 / w;
    return (Projected){apply(grid->forms[0], points, i) * scale,
                       apply(grid->forms[1], points, i) * scale, w};
}

// Whether one of the numbers from 1 to `last` lies between the two.
INLINED int spans_sample(float low, float high, float last, float doubt) {
    return (int)float_lesser(float_greater(low - doubt, 0), last) !=
           (int)float_lesser(float_greater(high + doubt, 0), last);
}

// The squares that a triangle spans, a byte each: the left, the right, the top and the bottom.
typedef uint32_t Squares;

static const Squares EVERY_SQUARE = (SQUARES - 1) << 8 | (SQUARES - 1) << 24;

INLINED Squares square_at(float place) {
    return (Squares)(int)float_lesser(float_greater(place * (1.0F / SQUARE), 0), SQUARES - 1);
}

typedef struct {
    int passes[HANDFUL], is_exit[HANDFUL];
    Squares squares[HANDFUL];
} Verdicts;

VECTORIZED static void judge(Grid grid, const Coordinates corners[3], size_t count,
                             Verdicts *verdicts) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const Projected a = project(&grid, corners[0], i), b = project(&grid, corners[1], i),
                        c = project(&grid, corners[2], i);
        const float left = float_lesser(a.x, float_lesser(b.x, c.x)),
                    right = float_greater(a.x, float_greater(b.x, c.x));
        const float top = float_lesser(a.y, float_lesser(b.y, c.y)),
                    bottom = float_greater(a.y, float_greater(b.y, c.y));
        const float area = grid.winding * ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
        const int spans = spans_sample(left, right, grid.columns, grid.doubt) &
                          spans_sample(top, bottom, grid.rows, grid.doubt);
        const int is_behind = float_lesser(a.w, float_lesser(b.w, c.w)) <= 0,
                  is_exit = spans & (area < 0);
        const float reach = is_exit ? EXIT_REACH : 0;
        verdicts->passes[i] =
            is_behind | (spans & (area >= -DOUBT * (right - left + bottom - top)));
        verdicts->is_exit[i] = is_exit | is_behind;
        verdicts->squares[i] = is_behind ? EVERY_SQUARE
                                         : square_at(left - reach) | square_at(right + reach) << 8 |
                                               square_at(top - reach) << 16 |
                                               square_at(bottom + reach) << 24;
    }
}

typedef struct {
    Grid grid;
    vec4 planes[6];
    const Sieve *sieve;
    const Batch *batch;
    Corners kept;
    LIST(Squares) spanned;   // by each that is kept
    uint64_t exits[SQUARES]; // a bit for each square
} Sifting;

static uint64_t columns_of(Squares squares) {
    return UINT64_MAX << (squares & 0xFF) & UINT64_MAX >> (SQUARES - 1 - (squares >> 8 & 0xFF));
}

static void note_exits(Sifting *sifting, const Verdicts *verdicts, size_t count) {
    LIST_RESERVE(sifting->spanned, count);
    for (size_t i = 0; i < count; i++) {
        const Squares squares = verdicts->squares[i];
        sifting->spanned.items[sifting->spanned.count] = squares;
        sifting->spanned.count += verdicts->passes[i];
        for (uint32_t row = squares >> 16 & 0xFF; verdicts->is_exit[i] && row <= squares >> 24;
             row++)
            sifting->exits[row] |= columns_of(squares);
    }
}

static void keep_near_exits(Sifting *sifting) {
    uint32_t *corners = sifting->kept.items;
    sifting->kept.count = 0;
    for (size_t i = 0; i < sifting->spanned.count; i++) {
        const Squares squares = sifting->spanned.items[i];
        uint64_t exits = 0;
        for (uint32_t row = squares >> 16 & 0xFF; row <= squares >> 24; row++)
            exits |= sifting->exits[row];
        memmove(corners + sifting->kept.count, corners + 3 * i, 3 * sizeof *corners);
        sifting->kept.count += exits & columns_of(squares) ? 3 : 0;
    }
}

static void sift(Sifting *sifting, Run triangles) {
    const Mesh *mesh = &sifting->batch->mesh;
    Corners *kept = &sifting->kept;
    LIST_RESERVE(*kept, 3 * (size_t)triangles.count);
    uint32_t *next = kept->items + kept->count;
    for (size_t done = 0; done < triangles.count; done += HANDFUL) {
        uint32_t(*some)[3] = mesh->triangles + triangles.first + done;
        const size_t count = triangles.count - done < HANDFUL ? triangles.count - done : HANDFUL;
        Coordinates corners[3];
        for (size_t i = 0; i < count; i++)
#pragma GCC unroll 3
            for (int corner = 0; corner < 3; corner++) {
                const float *position = mesh->positions[some[i][corner]];
                corners[corner][0][i] = position[0];
                corners[corner][1][i] = position[1];
                corners[corner][2][i] = position[2];
            }
        Verdicts verdicts;
        judge(sifting->grid, (const Coordinates *)corners, count, &verdicts);
        for (size_t i = 0; i < count; i++) {
            memcpy(next, some[i], sizeof *some);
            next += verdicts.passes[i] ? 3 : 0;
        }
        if (sifting->sieve->needs_exit)
            note_exits(sifting, &verdicts, count);
    }
    kept->count = (size_t)(next - kept->items);
}

typedef struct {
    float low, high;
} Span;

static Span span_over(const float form[4], const Aabb *box) {
    Span span = {form[3], form[3]};
    for (int i = 0; i < 3; i++) {
        const float first = form[i] * box->corners[0][i], second = form[i] * box->corners[1][i];
        span = (Span){span.low + float_lesser(first, second),
                      span.high + float_greater(first, second)};
    }
    return span;
}

// To a parallel light, much of a mesh is so small that whole clusters slip between texels.
static bool may_mark(Sifting *sifting, Aabb box) {
    if (box.corners[0][0] > box.corners[1][0] || !glm_aabb_frustum(box.corners, sifting->planes))
        return false;
    if (!sifting->sieve->view.parallel)
        return true;
    const Grid *grid = &sifting->grid;
    const Span x = span_over(grid->forms[0], &box), y = span_over(grid->forms[1], &box);
    return spans_sample(x.low, x.high, grid->columns, grid->doubt) &&
           spans_sample(y.low, y.high, grid->rows, grid->doubt);
}

static void visit(Sifting *sifting, uint32_t node) {
    const Clusters *clusters = &sifting->batch->triangle_clusters;
    if (!may_mark(sifting, clusters->nodes[node]))
        return;
    if (node >= clusters->leaves) {
        sift(sifting, clusters_node_run(clusters, node));
        return;
    }
    visit(sifting, 2 * node);
    visit(sifting, 2 * node + 1);
}

Corners sieve_triangles(const Sieve *sieve, const Batch *batch) {
    Sifting sifting = {grid_of(sieve), .sieve = sieve, batch};
    projection_planes(&sieve->view, sifting.planes);
    visit(&sifting, 1);
    if (sieve->needs_exit)
        keep_near_exits(&sifting);
    free(sifting.spanned.items);
    return sifting.kept;
}
