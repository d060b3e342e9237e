// A moving ball touches its envelope in a ring, and the mesh is one tube of such rings. At the ends
// the ring slides over its ball to a point, and at a kink it swings round on its ball, so there are
// no seams. Then whatever lies within the solid is trimmed away.
#include "shapes/tube.h"

#include "shapes/fabric.h"
#include "shapes/samples.h"

typedef struct {
    Ball ball;
    Vec3 axis;
    double angle; // at the ball's centre, from the axis to the ring
} Ring;

typedef struct {
    const Chain *chain;
    double tolerance; // along the tube, and again around it
    LIST(Ring) rings;
    Fabric fabric;
    LIST(const Curve *) hiders; // for each vertex, the piece that it lies deep within, or null
} Tube;

// In tolerances: the surface is trimmed this deep, beyond where the triangles of any other part
// lie.
static const double TRIM_DEPTH = 2.5;

// The ring lies behind the centre while the ball swells, and shrinks to a point if that is faster
// than it moves.
static Ring ring_of(const Sample *sample, Vec3 last_axis) {
    const double speed = vec3_length(sample->heading.center),
                 swelling = sample->heading.radius * (sample->point.radius < 0 ? -1 : 1);
    return (Ring){{sample->point.center, fabs(sample->point.radius)},
                  speed > 1e-9 ? vec3_scale(sample->heading.center, 1 / speed) : last_axis,
                  acos(clamp(-swelling / speed, -1, 1))};
}

static double angle_between(Vec3 a, Vec3 b) {
    return atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static Ring ring_between(const Ring *from, const Ring *to, double t) {
    const Vec3 pivot = vec3_cross(from->axis, to->axis);
    const Vec3 aside = vec3_length(pivot) > 1e-9 ? vec3_cross(vec3_unit(pivot), from->axis)
                                                 : vec3_perpendicular(from->axis);
    const double swing = t * angle_between(from->axis, to->axis);
    return (Ring){ball_lerp(from->ball, to->ball, t),
                  vec3_add_scaled(vec3_scale(from->axis, cos(swing)), aside, sin(swing)),
                  lerp(from->angle, to->angle, t)};
}

// Trimming sees only vertices, so a band is halved while it is long and other parts are near.
static void add_band(Tube *tube, const Ring *to, Curves own) {
    const Ring from = LIST_LAST(tube->rings);
    const double half = vec3_length(vec3_sub(to->ball.center, from.ball.center)) / 2,
                 radius = greater(from.ball.radius, to->ball.radius);
    const Vec3 center = vec3_lerp(from.ball.center, to->ball.center, 0.5);
    if (half > greater(radius / 3, 8 * tube->tolerance) && tube->rings.count < MESH_VERTEX_BUDGET &&
        chain_nearest_except(tube->chain, center, half + radius, own).piece) {
        const Ring middle = ring_between(&from, to, 0.5);
        add_band(tube, &middle, own);
        add_band(tube, to, own);
    } else {
        LIST_PUSH(tube->rings, *to);
    }
}

// Moves on to a ring, by as many steps as the turn needs.
static void add_ring(Tube *tube, Ring to, Curves own) {
    if (tube->rings.count == 0)
        LIST_PUSH(tube->rings, (Ring){to.ball, to.axis, M_PI});
    const Ring from = LIST_LAST(tube->rings);
    const double turn = angle_between(from.axis, to.axis) + fabs(to.angle - from.angle);
    if (turn < 1e-3 && ball_length(ball_sub(from.ball, to.ball)) < 1e-3 * tube->tolerance)
        return;
    const int segments =
        circle_segments(greater(from.ball.radius, to.ball.radius), tube->tolerance);
    const int steps = (int)ceil(turn * segments / (2 * M_PI) - 1e-6);
    for (int i = 1; i < steps; i++) {
        const Ring step = ring_between(&from, &to, (double)i / steps);
        add_band(tube, &step, own);
    }
    add_band(tube, &to, own);
}

static bool runs_on(const Curve *piece) {
    return vec3_dot(curve_heading(piece, 1).center, curve_heading(piece + 1, 0).center) > 0;
}

// A piece, and those neighbours that can hide only the ends of its bands.
static Curves neighbourhood(Curves pieces, size_t i) {
    const bool before = i > 0 && runs_on(&pieces.items[i - 1]),
               after = i + 1 < pieces.count && runs_on(&pieces.items[i]);
    return (Curves){pieces.items + i - before, 1 + before + after};
}

static void lay_rings(Tube *tube) {
    const Curves pieces = tube->chain->pieces;
    Ring ring = ring_of(&(Sample){0, pieces.items->controls[0], {.center.z = 1}}, vec3_all(0));
    Samples samples = {0};
    tube->rings.count = 0;
    for (size_t i = 0; i < pieces.count && tube->rings.count < MESH_VERTEX_BUDGET; i++) {
        samples.count = 0;
        samples_add(&samples, curve_sample, &pieces.items[i],
                    (Fineness){.tolerance = tube->tolerance});
        for (const Sample *sample = samples.items; sample < samples.items + samples.count; sample++)
            if (ball_length(sample->heading) > 0) {
                ring = ring_of(sample, ring.axis);
                add_ring(tube, ring, neighbourhood(pieces, i));
            }
    }
    ring.angle = 0;
    add_ring(tube, ring, pieces);
    free(samples.items);
}

// Each ring's first vertex is carried over from the last ring's, so that the tube does not twist.
static void add_vertices(Tube *tube, int segments) {
    double cosines[MAX_CIRCLE_SEGMENTS], sines[MAX_CIRCLE_SEGMENTS];
    for (int i = 0; i < segments; i++)
        sincos(2 * M_PI * i / segments, &sines[i], &cosines[i]);
    Vec3 side = vec3_perpendicular(tube->rings.items->axis);
    for (const Ring *ring = tube->rings.items; ring <= &LIST_LAST(tube->rings); ring++) {
        side = vec3_unit(vec3_add_scaled(side, ring->axis, -vec3_dot(side, ring->axis)));
        const Vec3 ahead = vec3_scale(ring->axis, cos(ring->angle)),
                   first = vec3_scale(side, sin(ring->angle)),
                   second = vec3_cross(ring->axis, first);
        for (int i = 0; i < segments; i++) {
            const Vec3 normal =
                vec3_add_scaled(vec3_add_scaled(ahead, first, cosines[i]), second, sines[i]);
            const Vec3 position = vec3_add_scaled(ring->ball.center, normal, ring->ball.radius);
            fabric_add_vertex(&tube->fabric, (Stitch){.position = position, .normal = normal});
        }
    }
}

// A vertex that trimming made must not count as hidden by the piece that it was trimmed to.
static const Curve *hider_of(Tube *tube, uint32_t vertex) {
    while (tube->hiders.count <= vertex) {
        const Vec3 position = tube->fabric.vertices.items[tube->hiders.count].position;
        const Nearest nearest =
            chain_nearest(tube->chain, position, -1.05 * TRIM_DEPTH * tube->tolerance);
        LIST_PUSH(tube->hiders, nearest.piece);
    }
    return tube->hiders.items[vertex];
}

typedef struct {
    const Curve *piece;
    double depth;
} Hider;

static double exposure(const void *context, Vec3 point) {
    const Hider *hider = context;
    return piece_distance(hider->piece, point) + hider->depth;
}

// One piece at a time: each is all but convex, so a straight cut takes away only what it hides.
static void add_trimmed(Tube *tube, Facet facet, int cuts) {
    const Curve *hiders[3];
    for (int i = 0; i < 3; i++)
        hiders[i] = hider_of(tube, facet.corners[i]);
    if (hiders[0] && hiders[0] == hiders[1] && hiders[0] == hiders[2])
        return;
    const Hider hider = {hiders[0]   ? hiders[0]
                         : hiders[1] ? hiders[1]
                                     : hiders[2],
                         TRIM_DEPTH * tube->tolerance};
    if (!hider.piece || cuts == 0) {
        LIST_PUSH(tube->fabric.facets, facet);
        return;
    }
    Facet left[2];
    for (int i = fabric_cut(&tube->fabric, facet, exposure, &hider, left); i-- > 0;)
        add_trimmed(tube, left[i], cuts - 1);
}

static bool is_point(const Ring *ring) {
    return ring->ball.radius == 0 || sin(ring->angle) < 1e-12;
}

static void add_facets(Tube *tube, uint32_t segments) {
    enum { MAX_CUTS = 6 };
    for (uint32_t ring = 0; ring + 1 < tube->rings.count; ring++) {
        const bool from_point = is_point(&tube->rings.items[ring]),
                   to_point = is_point(&tube->rings.items[ring + 1]);
        for (uint32_t i = 0; i < segments; i++) {
            const uint32_t here = ring * segments + i, next = ring * segments + (i + 1) % segments;
            if (!from_point)
                add_trimmed(tube, (Facet){{here, next, here + segments}}, MAX_CUTS);
            if (!to_point)
                add_trimmed(tube, (Facet){{next, next + segments, here + segments}}, MAX_CUTS);
        }
    }
}

Mesh *tube_mesh(const Chain *chain, double tolerance, Arena *arena) {
    const double widest = chain->nodes->radius;
    const double size = widest + vec3_length(bounds_size(chain_bounds(chain)));
    Tube tube = {.chain = chain, .tolerance = tolerance / 2};
    int segments;
    for (;; tube.tolerance *= 4) {
        lay_rings(&tube);
        segments = circle_segments(widest, tube.tolerance);
        if (tube.rings.count * segments <= MESH_VERTEX_BUDGET / 2 || tube.tolerance >= size)
            break;
    }
    add_vertices(&tube, segments);
    add_facets(&tube, (uint32_t)segments);
    free(tube.rings.items);
    free(tube.hiders.items);
    Mesh *mesh = fabric_finish(&tube.fabric, arena, false);
    mesh->closed = true;
    return mesh;
}
