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
    uint32_t segments;
    LIST(Ring) rings;
    PieceList near;          // the pieces that may reach the band in hand
    const Curve *last_hider; // likely to hide the next vertex too
    size_t effort;           // pieces measured so far, in trimming
    Fabric fabric;
    LIST(const Curve *) hiders; // for each vertex, the piece that it lies deep within, or null
} Tube;

// In tolerances: the surface is trimmed this deep, beyond where the triangles of any other part
// lie.
static const double TRIM_DEPTH = 2.5;

// Beyond this, the rest of a dense tangle keeps its inner surfaces, which cannot be seen from
// outside.
enum { MAX_EFFORT = 100 * 1000 * 1000 };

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

static double half_length(const Ring *from, const Ring *to) {
    return vec3_length(vec3_sub(to->ball.center, from->ball.center)) / 2;
}

static void find_near(Tube *tube, const Ring *from, const Ring *to, size_t most) {
    tube->near.count = 0;
    chain_gather(tube->chain, vec3_lerp(from->ball.center, to->ball.center, 0.5),
                 half_length(from, to) + greater(from->ball.radius, to->ball.radius), most,
                 &tube->near);
}

static bool is_crowded(Tube *tube, const Ring *from, const Ring *to, Curves own) {
    find_near(tube, from, to, own.count + 1);
    return tube->near.count &&
           (tube->near.items[0] < own.items || LIST_LAST(tube->near) >= own.items + own.count);
}

static bool has_room(const Tube *tube) {
    return tube->rings.count * tube->segments <= MESH_VERTEX_BUDGET / 2;
}

// Trimming sees only vertices, so a band is halved while it is long and other parts are near.
static void add_band(Tube *tube, const Ring *to, Curves own) {
    const Ring from = LIST_LAST(tube->rings);
    const double radius = greater(greater(from.ball.radius, to->ball.radius), 16 * tube->tolerance);
    if (half_length(&from, to) > 2 * sqrt(tube->tolerance * radius) && has_room(tube) &&
        is_crowded(tube, &from, to, own)) {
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

static void lay_rings(Tube *tube, bool is_last_try) {
    const Curves pieces = tube->chain->pieces;
    Ring ring = ring_of(&(Sample){0, pieces.items->controls[0], {.center.z = 1}}, vec3_all(0));
    Samples samples = {0};
    tube->rings.count = 0;
    tube->segments = (uint32_t)circle_segments(tube->chain->nodes->radius, tube->tolerance);
    for (size_t i = 0; i < pieces.count && (has_room(tube) || is_last_try); i++) {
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

// A vertex that trimming made must not count as hidden by the piece that it was trimmed to.
static const Curve *find_hider(Tube *tube, Vec3 point) {
    double least = -1.05 * TRIM_DEPTH * tube->tolerance;
    if (tube->last_hider && piece_distance(tube->last_hider, point) < 2 * least)
        return tube->last_hider;
    tube->last_hider = NULL;
    tube->effort += tube->near.count;
    for (size_t i = 0; i < tube->near.count; i++) {
        const double distance = piece_distance(tube->near.items[i], point);
        if (distance < least) {
            least = distance;
            tube->last_hider = tube->near.items[i];
        }
    }
    return tube->last_hider;
}

static void find_new_hiders(Tube *tube) {
    while (tube->hiders.count < tube->fabric.vertices.count) {
        const Curve *hider =
            find_hider(tube, tube->fabric.vertices.items[tube->hiders.count].position);
        LIST_PUSH(tube->hiders, hider);
    }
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
    find_new_hiders(tube);
    const Curve *hiders[3];
    for (int i = 0; i < 3; i++)
        hiders[i] = tube->hiders.items[facet.corners[i]];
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

// Returns the first. *side is carried from ring to ring, so that the tube does not twist.
static uint32_t add_vertices(Tube *tube, const Ring *ring, const Vec3 *circle, Vec3 *side) {
    *side = vec3_unit(vec3_add_scaled(*side, ring->axis, -vec3_dot(*side, ring->axis)));
    const Vec3 out = vec3_scale(*side, sin(ring->angle));
    const Affine frame = {out, vec3_cross(ring->axis, out),
                          .origin = vec3_scale(ring->axis, cos(ring->angle))};
    for (uint32_t i = 0; i < tube->segments; i++) {
        const Vec3 normal = affine_point(&frame, circle[i]),
                   position = vec3_add_scaled(ring->ball.center, normal, ring->ball.radius);
        fabric_add_vertex(&tube->fabric, (Stitch){.position = position, .normal = normal});
    }
    return (uint32_t)tube->fabric.vertices.count - tube->segments;
}

static void join_rings(Tube *tube) {
    enum { MAX_CUTS = 6 };
    Vec3 circle[MAX_CIRCLE_SEGMENTS] = {0};
    for (uint32_t i = 0; i < tube->segments; i++)
        sincos(2 * M_PI * i / tube->segments, &circle[i].y, &circle[i].x);
    Vec3 side = vec3_perpendicular(tube->rings.items->axis);
    uint32_t from = add_vertices(tube, tube->rings.items, circle, &side);
    for (const Ring *ring = tube->rings.items; ring < &LIST_LAST(tube->rings); ring++) {
        const uint32_t to = add_vertices(tube, ring + 1, circle, &side);
        const bool from_point = is_point(ring), to_point = is_point(ring + 1);
        // Bands that turn on one ball have the same neighbours.
        if (ring == tube->rings.items || !ball_equals(ring[-1].ball, ring->ball) ||
            !ball_equals(ring->ball, ring[1].ball))
            find_near(tube, ring, ring + 1, tube->effort < MAX_EFFORT ? SIZE_MAX : 0);
        for (uint32_t i = 0; i < tube->segments; i++) {
            const uint32_t next = (i + 1) % tube->segments;
            if (!from_point)
                add_trimmed(tube, (Facet){{from + i, from + next, to + i}}, MAX_CUTS);
            if (!to_point)
                add_trimmed(tube, (Facet){{from + next, to + next, to + i}}, MAX_CUTS);
        }
        find_new_hiders(tube);
        from = to;
    }
}

Mesh *tube_mesh(const Chain *chain, double tolerance, Arena *arena) {
    const double size = chain->nodes->radius + bounds_diagonal(chain_bounds(chain));
    Tube tube = {.chain = chain, .tolerance = tolerance / 2};
    for (;; tube.tolerance *= 4) {
        lay_rings(&tube, tube.tolerance >= size);
        if (has_room(&tube) || tube.tolerance >= size)
            break;
    }
    join_rings(&tube);
    free(tube.rings.items);
    free(tube.near.items);
    free(tube.hiders.items);
    Mesh *mesh = fabric_finish(&tube.fabric, arena, false);
    mesh->closed = true;
    return mesh;
}
