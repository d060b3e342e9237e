// GLU's tessellator fills the outlines. The walls are built on the edges that it flags as the
// region's boundary, so they face outwards however the outlines wind, nest or cross.
#include "shapes/section.h"

#include <GL/glu.h>

#include "shapes/chain.h"
#include "shapes/samples.h"

enum { MAX_CROSSINGS = 100000 };

Curves outlines_of_spline(Arena *arena, const Basis *basis, Points points) {
    Curves curves = {ARENA_NEW(arena, Curve, points.count), 0};
    size_t first = 0;
    for (size_t next = 0; next + basis->points <= points.count;) {
        Curve curve = basis_curve(basis, points.items + next);
        const bool begins = curves.count == first;
        if (!begins && !ball_snap(&curve.controls[0], curves.items[curves.count - 1].controls[3]))
            return (Curves){0};
        const bool closes =
            (!begins || basis == &BASIS_BEZIER) &&
            ball_snap(&curve.controls[3], (begins ? curve : curves.items[first]).controls[0]);
        curves.items[curves.count++] = curve;
        next += closes ? basis->points : basis->step;
        first = closes ? curves.count : first;
    }
    if (first == curves.count)
        return curves;
    if (basis != &BASIS_LINEAR)
        return (Curves){0};
    curves.items[curves.count] =
        curve_line(curves.items[curves.count - 1].controls[3], curves.items[first].controls[0]);
    curves.count++;
    return curves;
}

// Two cubics cross at most nine times.
bool outlines_may_tangle(size_t curves) {
    return 9 * curves * curves / 2 > MAX_CROSSINGS;
}

void outlines_check(ShapeReader *reader, Curves outlines) {
    if (!outlines_may_tangle(outlines.count))
        return;
    Arena scratch = {0};
    const Chain chain = chain_new(&scratch, outlines);
    const bool tangled = chain_crosses_itself(&chain, MAX_CROSSINGS);
    arena_free(&scratch);
    if (tangled)
        reader_fail(reader, "this outline is too tangled to fill (the limit is %d crossings)",
                    MAX_CROSSINGS);
}

// Numbers count from one, and are zero until they are needed.
typedef struct {
    Vec3 position;
    Vec3 headings[2];          // on arriving and on leaving; zero where outlines cross or touch
    uint32_t point, rim[2][2]; // the rim's, by heading and by whether that is reversed
} Corner;

typedef struct {
    Section section;
    Arena arena;
    Corner *triangle[3];
    bool on_rim[3], flag; // for the edge that each corner begins
    int corners;
} Filling;

static Corner *corner_new(Filling *filling, Vec3 position) {
    const Corner corner = {.position = position};
    return ARENA_COPY(&filling->arena, corner);
}

// The heading that belongs to an edge is the one that lies more nearly along it.
static uint32_t rim_point(Section *section, Corner *corner, Vec3 edge) {
    const double along[] = {vec3_dot(corner->headings[0], edge),
                            vec3_dot(corner->headings[1], edge)};
    const int which = fabs(along[1]) > fabs(along[0]) + 1e-12, reversed = along[which] < 0;
    const bool known = fabs(along[which]) > 0.5;
    if (known && corner->rim[which][reversed])
        return corner->rim[which][reversed] - 1;
    const Vec3 heading = known ? vec3_scale(corner->headings[which], reversed ? -1 : 1) : edge;
    LIST_PUSH(section->rim, (RimPoint){corner->position, {heading.y, -heading.x, 0}});
    if (known)
        corner->rim[which][reversed] = (uint32_t)section->rim.count;
    return (uint32_t)section->rim.count - 1;
}

static void add_triangle(Filling *filling) {
    Section *section = &filling->section;
    for (int i = 0; i < 3; i++) {
        Corner *here = filling->triangle[i], *next = filling->triangle[(i + 1) % 3];
        if (!here->point) {
            LIST_PUSH(section->points, here->position);
            here->point = (uint32_t)section->points.count;
        }
        LIST_PUSH(section->triangles, here->point - 1);
        if (filling->on_rim[i]) {
            const Vec3 edge = vec3_unit(vec3_sub(next->position, here->position));
            LIST_PUSH(section->edges, rim_point(section, here, edge));
            LIST_PUSH(section->edges, rim_point(section, next, edge));
        }
    }
}

static void on_edge_flag(GLboolean flag, Filling *filling) {
    filling->flag = flag;
}

static void on_vertex(Corner *corner, Filling *filling) {
    filling->triangle[filling->corners] = corner;
    filling->on_rim[filling->corners] = filling->flag;
    filling->corners = (filling->corners + 1) % 3;
    if (filling->corners == 0)
        add_triangle(filling);
}

static void on_combine(const GLdouble place[3], void *corners[4], const GLfloat weights[4],
                       Corner **made, Filling *filling) {
    (void)corners;
    (void)weights;
    *made = corner_new(filling, (Vec3){place[0], place[1], 0});
}

// Whether one short chord can stand for the samples from `first` to `last`. The bulge of the curve
// between two is judged by their headings.
static bool is_slight(const Sample *first, const Sample *last, double tolerance) {
    enum { MOST_SAMPLES = 64 };
    const Vec3 from = first->point.center, chord = vec3_sub(last->point.center, from);
    if (vec3_length(chord) > VISIBLE_LENGTH * tolerance || last - first > MOST_SAMPLES)
        return false;
    for (const Sample *sample = first; sample < last; sample++) {
        const Vec3 a = sample->point.center, b = sample[1].point.center;
        const Vec3 bulge = vec3_add_scaled(
            vec3_lerp(a, b, 0.5), vec3_sub(sample->heading.center, sample[1].heading.center),
            vec3_length(vec3_sub(b, a)) / 8);
        if (greater(chord_distance(from, chord, b), chord_distance(from, chord, bulge)) >
            tolerance / 2)
            return false;
    }
    return true;
}

// Returns the curve after the outline's last.
static const Curve *add_outline(GLUtesselator *tessellator, Filling *filling, const Curve *curve,
                                const Curve *end, double tolerance) {
    const Ball start = curve->controls[0];
    Samples samples = {0};
    do {
        if (ball_length(curve_heading(curve, 0)) > 0)
            samples_add(&samples, curve_sample, curve, (Fineness){.tolerance = tolerance});
        curve++;
    } while (curve < end && !ball_equals(curve[-1].controls[3], start));

    gluTessBeginContour(tessellator);
    for (size_t i = 0, kept = 0; i < samples.count; i++) {
        const Sample *sample = &samples.items[i];
        if (sample->t == 1 || (i > 0 && is_slight(&samples.items[kept], sample + 1, tolerance)))
            continue;
        kept = i;
        const Sample *arrival = sample->t > 0 ? sample : i ? sample - 1 : &LIST_LAST(samples);
        Corner *corner = corner_new(filling, sample->point.center);
        corner->headings[0] = arrival->heading.center;
        corner->headings[1] = sample->heading.center;
        gluTessVertex(tessellator, (GLdouble[]){corner->position.x, corner->position.y, 0}, corner);
    }
    gluTessEndContour(tessellator);
    free(samples.items);
    return curve;
}

Section section_new(Curves outlines, double tolerance) {
    if (outlines.count == 0)
        return (Section){0};
    GLUtesselator *tessellator = gluNewTess();
    if (!tessellator)
        memory_exhausted();
    typedef void (*Callback)(void);
    gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG_DATA, (Callback)on_edge_flag);
    gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, (Callback)on_vertex);
    gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (Callback)on_combine);
    gluTessNormal(tessellator, 0, 0, 1);

    Filling filling = {0};
    gluTessBeginPolygon(tessellator, &filling);
    for (const Curve *curve = outlines.items, *end = curve + outlines.count; curve < end;)
        curve = add_outline(tessellator, &filling, curve, end, tolerance);
    gluTessEndPolygon(tessellator);
    gluDeleteTess(tessellator);
    arena_free(&filling.arena);
    return filling.section;
}

void section_free(Section *section) {
    free(section->points.items);
    free(section->triangles.items);
    free(section->rim.items);
    free(section->edges.items);
}
