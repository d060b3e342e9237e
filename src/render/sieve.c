#include "render/sieve.h"

#include <cglm/box.h>
#include <string.h>

#include "base/simd.h"

enum { HANDFUL = 128 };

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

INLINED float least(float a, float b) {
    return a < b ? a : b;
}

INLINED float most(float a, float b) {
    return a > b ? a : b;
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
    return (int)least(most(low - doubt, 0), last) != (int)least(most(high + doubt, 0), last);
}

VECTORIZED static void judge(Grid grid, const Coordinates corners[3], size_t count,
                             int passes[HANDFUL]) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const Projected a = project(&grid, corners[0], i), b = project(&grid, corners[1], i),
                        c = project(&grid, corners[2], i);
        const float left = least(a.x, least(b.x, c.x)), right = most(a.x, most(b.x, c.x));
        const float top = least(a.y, least(b.y, c.y)), bottom = most(a.y, most(b.y, c.y));
        const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        passes[i] = (least(a.w, least(b.w, c.w)) <= 0) |
                    (spans_sample(left, right, grid.columns, grid.doubt) &
                     spans_sample(top, bottom, grid.rows, grid.doubt) &
                     (grid.winding * area >= -DOUBT * (right - left + bottom - top)));
    }
}

static void sift(const Grid *grid, const Mesh *mesh, Run triangles, Corners *kept) {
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
        int passes[HANDFUL];
        judge(*grid, (const Coordinates *)corners, count, passes);
        for (size_t i = 0; i < count; i++) {
            memcpy(next, some[i], sizeof *some);
            next += passes[i] ? 3 : 0;
        }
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
        span = (Span){span.low + least(first, second), span.high + most(first, second)};
    }
    return span;
}

typedef struct {
    Grid grid;
    vec4 planes[6];
    bool is_parallel;
    const Batch *batch;
    Corners kept;
} Sifting;

// To a parallel light, much of a mesh is so small that whole clusters slip between texels.
static bool may_mark(Sifting *sifting, Aabb box) {
    if (box.corners[0][0] > box.corners[1][0] || !glm_aabb_frustum(box.corners, sifting->planes))
        return false;
    if (!sifting->is_parallel)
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
        sift(&sifting->grid, &sifting->batch->mesh, clusters_node_run(clusters, node),
             &sifting->kept);
        return;
    }
    visit(sifting, 2 * node);
    visit(sifting, 2 * node + 1);
}

Corners sieve_triangles(const Sieve *sieve, const Batch *batch) {
    Sifting sifting = {grid_of(sieve), .is_parallel = sieve->view.parallel, batch};
    projection_planes(&sieve->view, sifting.planes);
    visit(&sifting, 1);
    return sifting.kept;
}
