// Whole rows and columns are divided, so the grid has no cracks. Each cell is probed a third and
// two thirds of the way along its edges and its diagonal, which no cubic can slip between.
#include "shapes/sheet.h"

enum { MAX_PASSES = 12, MAX_PARTS = 6, MAX_CELLS = MESH_VERTEX_BUDGET / 4 };

static const double NARROWEST = 1e-5;

// What is evaluated for each of a row's vertices: it, and the probes towards the next in u, in v
// and in both.
enum { CORNER, ALONG_U, ALONG_V = ALONG_U + 2, ACROSS = ALONG_V + 2, PROBES = ACROSS + 2 };

static void probe_row(const Sheet *sheet, const Lines lines[2], size_t row, Vec3 *places,
                      Vec3 *points) {
    static const int THIRDS[PROBES][2] = {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {0, 2}, {1, 1}, {2, 2}};
    const double *v = &lines[1].items[row], height = row + 1 < lines[1].count ? v[1] - *v : 0;
    Vec3 *place = places;
    for (const double *u = lines[0].items; u <= &LIST_LAST(lines[0]); u++) {
        const double width = u < &LIST_LAST(lines[0]) ? u[1] - *u : 0;
        for (int i = 0; i < PROBES; i++)
            *place++ = (Vec3){*u + width * THIRDS[i][0] / 3, *v + height * THIRDS[i][1] / 3, 0};
    }
    sheet->evaluate(sheet->context, places, (size_t)(place - places), points);
}

static double edge_sag(const Sheet *sheet, const Vec3 *from, const Vec3 *to, int probe) {
    return greater(sheet_sag(sheet, *from, *to, from[probe], 1.0 / 3),
                   sheet_sag(sheet, *from, *to, from[probe + 1], 2.0 / 3));
}

// A diagonal may bend within the surface, unless a texture would show it.
static double diagonal_sag(const Sheet *sheet, const Vec3 *low, const Vec3 *high) {
    const Vec3 *far = high + PROBES;
    if (sheet->is_mapped)
        return edge_sag(sheet, low, far, ACROSS);
    const Vec3 normal = vec3_unit(vec3_cross(vec3_sub(*far, *low), vec3_sub(*high, low[PROBES])));
    return greater(fabs(vec3_dot(vec3_sub(low[ACROSS], *low), normal)),
                   fabs(vec3_dot(vec3_sub(low[ACROSS + 1], *low), normal)));
}

// The cell's error, shared between u and v. `low` and `high` are its first corners in two rows.
static void measure_cell(const Sheet *sheet, const Vec3 *low, const Vec3 *high, double errors[2]) {
    Bounds box = bounds_empty();
    int holes = 0;
    for (int i = 0; i < PROBES + 3; i++) {
        const Vec3 point = i <= PROBES ? low[i] : high[(i - PROBES - 1) * PROBES];
        holes += sheet_is_hole(point);
        box = sheet_is_hole(point) ? box : bounds_with(box, point);
    }
    errors[0] = errors[1] = 0;
    if (bounds_is_empty(box))
        return;
    const double size = bounds_diagonal(box);
    const Container *container = sheet->container;
    const double outside = container ? container_field(container, bounds_center(box)) : -INFINITY;
    if (outside > size)
        return;
    if (holes) {
        errors[0] = errors[1] = size / 16;
        return;
    }
    const double u = greater(edge_sag(sheet, low, low + PROBES, ALONG_U),
                             edge_sag(sheet, high, high + PROBES, ALONG_U)),
                 v = greater(edge_sag(sheet, low, high, ALONG_V),
                             edge_sag(sheet, low + PROBES, high + PROBES, ALONG_V));
    double shared = greater(diagonal_sag(sheet, low, high) - u - v, 0);
    if (outside > -size && container->is_round) // the rim that it cuts must be round too
        shared += size * size / (4 * bounds_size(container->box).x);
    errors[0] = u + shared / 2;
    errors[1] = v + shared / 2;
}

// The worst error in each column and each row.
static void measure(const Sheet *sheet, const Lines lines[2], double *const worst[2]) {
    const size_t length = PROBES * lines[0].count;
    Vec3 *places = memory_new(3 * length, sizeof *places);
    Vec3 *const rows[] = {places + length, places + 2 * length};
    probe_row(sheet, lines, 0, places, rows[0]);
    for (size_t row = 0; row + 1 < lines[1].count; row++) {
        Vec3 *low = rows[row % 2], *high = rows[(row + 1) % 2];
        probe_row(sheet, lines, row + 1, places, high);
        for (size_t column = 0; column + 1 < lines[0].count; column++) {
            double errors[2];
            measure_cell(sheet, low + PROBES * column, high + PROBES * column, errors);
            worst[0][column] = greater(errors[0], worst[0][column]);
            worst[1][row] = greater(errors[1], worst[1][row]);
        }
    }
    free(places);
}

// An error falls with the square of the width. Aiming a little lower mostly saves a pass.
static void divide(const Lines *lines, const double *worst, double limit, Lines *divided) {
    divided->count = 0;
    for (size_t i = 0; i + 1 < lines->count; i++) {
        const double from = lines->items[i], to = lines->items[i + 1];
        const int parts = worst[i] > limit && to - from > NARROWEST
                              ? (int)lesser(ceil(1.1 * sqrt(worst[i] / limit)), MAX_PARTS)
                              : 1;
        for (int part = 0; part < parts; part++)
            LIST_PUSH(*divided, lerp(from, to, (double)part / parts));
    }
    LIST_PUSH(*divided, 1);
}

// Returns whether to go on: something was divided, and there was room for all that should be.
static bool refine(const Sheet *sheet, double tolerance, Lines lines[2]) {
    double *const worst[] = {memory_new(lines[0].count, sizeof(double)),
                             memory_new(lines[1].count, sizeof(double))};
    measure(sheet, lines, worst);
    Lines divided[2] = {0};
    double limit = 0.45 * tolerance;
    bool fits = true;
    for (;; limit *= 2, fits = false) {
        for (int axis = 0; axis < 2; axis++)
            divide(&lines[axis], worst[axis], limit, &divided[axis]);
        if (divided[0].count * divided[1].count <= MAX_CELLS)
            break;
    }
    const bool grew = divided[0].count + divided[1].count > lines[0].count + lines[1].count;
    void *const spent[] = {worst[0], worst[1], lines[0].items, lines[1].items};
    for (size_t i = 0; i < COUNT_OF(spent); i++)
        free(spent[i]);
    memcpy(lines, divided, sizeof divided);
    return grew && fits;
}

// The first lines are uneven, so as not to keep step with waves, or to lie exactly on a crease.
void sheet_choose_lines(const Sheet *sheet, double tolerance, Lines lines[2]) {
    for (int axis = 0; axis < 2; axis++) {
        lines[axis] = (Lines){0};
        for (int i = 0; i < sheet->first_cells; i++)
            LIST_PUSH(lines[axis], (i + 0.1 * sin(i * i)) / sheet->first_cells);
        LIST_PUSH(lines[axis], 1);
    }
    for (int pass = 0; pass < MAX_PASSES && refine(sheet, greater(tolerance, 1e-30), lines); pass++)
        continue;
}
