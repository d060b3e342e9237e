#include "shapes/sheet.h"

// A normal is found from the points a step away. It is taken a little within the rim, which may
// have shrunk to a point.
static const double STEP = 1e-5, INSET = 1e-4;

// The rim is this much finer than the rest, so that no gap shows between sheets that share it.
static const double RIM_FINENESS = 32;

enum { PLACES = 4, MAX_RIM_HALVINGS = 3 };

typedef struct {
    const Sheet *sheet;
    double tolerance;
    Fabric fabric;
} Loom;

static void write_places(double u, double v, Vec3 places[PLACES]) {
    const Vec3 within = {clamp(u, INSET, 1 - INSET), clamp(v, INSET, 1 - INSET), 0};
    places[0] = (Vec3){u, v, 0};
    places[1] = within;
    places[2] = (Vec3){within.x + STEP, within.y, 0};
    places[3] = (Vec3){within.x, within.y + STEP, 0};
}

static Stitch stitch_of(const Vec3 places[PLACES], const Vec3 points[PLACES]) {
    const Vec3 normal =
        vec3_unit(vec3_cross(vec3_sub(points[2], points[1]), vec3_sub(points[3], points[1])));
    return (Stitch){points[0], sheet_is_hole(normal) ? vec3_all(0) : normal, places->x, places->y};
}

// Where a sheet turns inside out, as at a pole that it passes through, its normals are reversed.
// Interpolating between those would give none, so each is turned to its facet's side.
static void add_facet(Fabric *fabric, Facet facet) {
    Vec3 p[3];
    for (int i = 0; i < 3; i++)
        p[i] = fabric->vertices.items[facet.corners[i]].position;
    const Vec3 facing = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
    if (sheet_is_hole(p[0]) || sheet_is_hole(p[1]) || sheet_is_hole(p[2]) || vec3_is_zero(facing))
        return;
    for (int i = 0; i < 3; i++) {
        Stitch vertex = fabric->vertices.items[facet.corners[i]];
        if (vec3_dot(vertex.normal, facing) > 0)
            continue;
        vertex.normal =
            vec3_is_zero(vertex.normal) ? vec3_unit(facing) : vec3_scale(vertex.normal, -1);
        facet.corners[i] = fabric_add_vertex(fabric, vertex);
    }
    LIST_PUSH(fabric->facets, facet);
}

static bool both_on_rim(double a, double b) {
    return a == b && (a == 0 || a == 1);
}

static void add_rimmed(Loom *loom, Facet facet, int halvings) {
    for (int i = 0; i < 3 && halvings > 0; i++) {
        const int next = (i + 1) % 3;
        const Stitch a = loom->fabric.vertices.items[facet.corners[i]],
                     b = loom->fabric.vertices.items[facet.corners[next]];
        if (!both_on_rim(a.u, b.u) && !both_on_rim(a.v, b.v))
            continue;
        Vec3 places[PLACES], points[PLACES];
        write_places((a.u + b.u) / 2, (a.v + b.v) / 2, places);
        loom->sheet->evaluate(loom->sheet->context, places, PLACES, points);
        if (sheet_is_hole(points[0]) || !(sheet_sag(loom->sheet, a.position, b.position, points[0],
                                                    0.5) > loom->tolerance / RIM_FINENESS))
            continue;
        Facet other = facet;
        facet.corners[i] = other.corners[next] =
            fabric_add_vertex(&loom->fabric, stitch_of(places, points));
        add_rimmed(loom, facet, halvings - 1);
        add_rimmed(loom, other, halvings - 1);
        return;
    }
    add_facet(&loom->fabric, facet);
}

static void add_vertices(Loom *loom, const Lines lines[2]) {
    const size_t columns = lines[0].count;
    Vec3 *places = memory_new(2 * PLACES * columns, sizeof *places),
         *points = places + PLACES * columns;
    LIST_RESERVE(loom->fabric.vertices, (columns + 8) * (lines[1].count + 8));
    for (size_t row = 0; row < lines[1].count; row++) {
        for (size_t i = 0; i < columns; i++)
            write_places(lines[0].items[i], lines[1].items[row], places + PLACES * i);
        loom->sheet->evaluate(loom->sheet->context, places, PLACES * columns, points);
        for (size_t i = 0; i < columns; i++)
            fabric_add_vertex(&loom->fabric, stitch_of(places + PLACES * i, points + PLACES * i));
    }
    free(places);
}

// Moves a vertex that is in a hole to the hole's edge, on the way to one that is not.
static void draw_to_edge(const Sheet *sheet, Stitch *vertex, const Stitch *beside) {
    if (!sheet_is_hole(vertex->position))
        return;
    Vec3 good = {beside->u, beside->v, 0}, bad = {vertex->u, vertex->v, 0};
    *vertex = *beside;
    for (int i = 0; i < 20; i++) {
        const Vec3 place = vec3_lerp(good, bad, 0.5);
        Vec3 point;
        sheet->evaluate(sheet->context, &place, 1, &point);
        if (sheet_is_hole(point)) {
            bad = place;
        } else {
            good = place;
            *vertex = (Stitch){point, beside->normal, place.x, place.y};
        }
    }
}

static void hem_holes(Loom *loom, size_t columns) {
    Stitch *vertices = loom->fabric.vertices.items;
    const size_t count = loom->fabric.vertices.count;
    bool *was_hole = memory_new(count, sizeof *was_hole);
    for (size_t i = 0; i < count; i++)
        was_hole[i] = sheet_is_hole(vertices[i].position);
    for (size_t i = 0; i < count; i++) {
        const size_t beside[] = {i % columns ? i - 1 : i, (i + 1) % columns ? i + 1 : i,
                                 i >= columns ? i - columns : i,
                                 i + columns < count ? i + columns : i};
        for (size_t k = 0; k < COUNT_OF(beside) && was_hole[i]; k++)
            if (!was_hole[beside[k]])
                draw_to_edge(loom->sheet, &vertices[i], &vertices[beside[k]]);
    }
    free(was_hole);
}

Fabric sheet_weave(const Sheet *sheet, double tolerance) {
    Lines lines[2];
    sheet_choose_lines(sheet, tolerance, lines);
    Loom loom = {.sheet = sheet, .tolerance = tolerance};
    add_vertices(&loom, lines);
    hem_holes(&loom, lines[0].count);
    const uint32_t columns = (uint32_t)lines[0].count, rows = (uint32_t)lines[1].count;
    for (uint32_t row = 0; row + 1 < rows; row++)
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t low = row * columns + column, high = low + columns;
            add_rimmed(&loom, (Facet){{low, low + 1, high + 1}}, MAX_RIM_HALVINGS);
            add_rimmed(&loom, (Facet){{low, high + 1, high}}, MAX_RIM_HALVINGS);
        }
    free(lines[0].items);
    free(lines[1].items);
    return loom.fabric;
}
