#include "shapes/chain.h"

#include "shapes/crossing.h"

typedef LIST(Curve) Pieces;

// A node of the tree, with the pieces below it.
typedef struct {
    const ChainNode *node;
    const Curve *pieces;
    size_t count;
} Branch;

static Branch root_of(const Chain *chain) {
    return (Branch){chain->nodes, chain->pieces.items, chain->pieces.count};
}

static Branch first_half(Branch branch) {
    return (Branch){branch.node + 1, branch.pieces, branch.count / 2};
}

static Branch second_half(Branch branch) {
    const size_t half = branch.count / 2;
    return (Branch){branch.node + 2 * half, branch.pieces + half, branch.count - half};
}

// The distance from a point to so straight a piece has only one minimum, wherever that matters.
static void add_straightened(Pieces *pieces, Curve curve, int halvings) {
    const Ball chord = ball_unit(ball_sub(curve.controls[3], curve.controls[0]));
    const double straightness = lesser(ball_dot(chord, ball_unit(curve_heading(&curve, 0))),
                                       ball_dot(chord, ball_unit(curve_heading(&curve, 1))));
    if (halvings > 0 && straightness < 0.95) {
        add_straightened(pieces, curve_split(&curve, 0.5), halvings - 1);
        add_straightened(pieces, curve, halvings - 1);
    } else {
        LIST_PUSH(*pieces, curve);
    }
}

// The first place where a coordinate with these controls turns back, or 1.
static double first_turn(double p, double q, double r, double s) {
    const double a = s - p + 3 * (q - r), b = (p - q) + (r - q), c = q - p;
    const double sum = -(b + copysign(sqrt(b * b - a * c), b)), roots[] = {sum / a, c / sum};
    double first = 1;
    for (int i = 0; i < 2; i++)
        if (roots[i] > 1e-7 && roots[i] < lesser(first, 1 - 1e-7))
            first = roots[i];
    return first;
}

static void add_pieces(Pieces *pieces, Curve curve) {
    enum { MAX_TURNS = 6, MAX_HALVINGS = 4 };
    const Vec3 *p = &curve.controls[0].center, *q = &curve.controls[1].center,
               *r = &curve.controls[2].center, *s = &curve.controls[3].center;
    for (int i = 0; i < MAX_TURNS; i++) {
        const double t =
            lesser(lesser(first_turn(p->x, q->x, r->x, s->x), first_turn(p->y, q->y, r->y, s->y)),
                   first_turn(p->z, q->z, r->z, s->z));
        if (t == 1)
            break;
        add_straightened(pieces, curve_split(&curve, t), MAX_HALVINGS);
    }
    const bool is_point = ball_length(curve_heading(&curve, 0)) == 0;
    add_straightened(pieces, curve, is_point ? 0 : MAX_HALVINGS);
}

static ChainNode build(ChainNode *nodes, const Curve *pieces, size_t count) {
    if (count == 1) {
        const Ball *c = pieces->controls;
        return *nodes = (ChainNode){bounds_with((Bounds){c[0].center, c[0].center}, c[3].center),
                                    greater(greater(fabs(c[0].radius), fabs(c[1].radius)),
                                            greater(fabs(c[2].radius), fabs(c[3].radius)))};
    }
    const size_t half = count / 2;
    const ChainNode a = build(nodes + 1, pieces, half),
                    b = build(nodes + 2 * half, pieces + half, count - half);
    return *nodes = (ChainNode){bounds_join(a.centers, b.centers), greater(a.radius, b.radius)};
}

Chain chain_new(Arena *arena, Curves curves) {
    Pieces pieces = {0};
    for (size_t i = 0; i < curves.count; i++)
        add_pieces(&pieces, curves.items[i]);
    if (pieces.count == 0)
        return (Chain){0};
    ChainNode *nodes = ARENA_NEW(arena, ChainNode, 2 * pieces.count - 1);
    build(nodes, pieces.items, pieces.count);
    const Chain chain = {
        {arena_copy(arena, pieces.items, pieces.count * sizeof(Curve)), pieces.count}, nodes};
    free(pieces.items);
    return chain;
}

typedef struct {
    const Curve *piece;
    Vec3 point;
} Query;

static double ball_distance(Ball ball, Vec3 point) {
    return vec3_length(vec3_sub(ball.center, point)) - fabs(ball.radius);
}

// Has the sign of the rate at which the distance to a moving ball grows.
static inline double receding(Ball ball, Ball velocity, Vec3 point) {
    const Vec3 offset = vec3_sub(ball.center, point);
    const double rate = vec3_dot(offset, velocity.center),
                 swelling = ball.radius < 0 ? -velocity.radius : velocity.radius;
    return swelling == 0 ? rate : rate - swelling * vec3_length(offset);
}

static inline double receding_at(const void *context, double t) {
    const Query *query = context;
    return receding(curve_at(query->piece, t), curve_velocity(query->piece, t), query->point);
}

double piece_distance(const Curve *piece, Vec3 point) {
    const Ball first = piece->controls[0], last = piece->controls[3];
    const double at_first = receding(first, curve_heading(piece, 0), point),
                 at_last = receding(last, curve_heading(piece, 1), point);
    if (!(at_first < 0 && at_last >= 0))
        return lesser(ball_distance(first, point), ball_distance(last, point));
    const double t = crossing_between(receding_at, &(Query){piece, point}, (Reading){0, at_first},
                                      (Reading){1, at_last}, 1e-8);
    return ball_distance(curve_at(piece, t), point);
}

static double least_distance(Branch branch, Vec3 point) {
    return bounds_distance(branch.node->centers, point) - branch.node->radius;
}

static double approach(Branch branch, Vec3 point, double limit) {
    if (branch.count == 1)
        return lesser(piece_distance(branch.pieces, point), limit);
    const Branch halves[] = {first_half(branch), second_half(branch)};
    const double least[] = {least_distance(halves[0], point), least_distance(halves[1], point)};
    const int nearer = least[1] < least[0];
    if (least[nearer] < limit)
        limit = approach(halves[nearer], point, limit);
    return least[!nearer] < limit ? approach(halves[!nearer], point, limit) : limit;
}

double chain_distance(const Chain *chain, Vec3 point, double limit) {
    return chain->pieces.count ? approach(root_of(chain), point, limit) : limit;
}

static void gather(Branch branch, Vec3 point, double limit, size_t most, PieceList *list) {
    if (list->count >= most || least_distance(branch, point) >= limit)
        return;
    if (branch.count > 1) {
        gather(first_half(branch), point, limit, most, list);
        gather(second_half(branch), point, limit, most, list);
    } else if (piece_distance(branch.pieces, point) < limit) {
        LIST_PUSH(*list, branch.pieces);
    }
}

void chain_gather(const Chain *chain, Vec3 point, double limit, size_t most, PieceList *list) {
    if (chain->pieces.count)
        gather(root_of(chain), point, limit, most, list);
}

static double height_over(const void *context, double t) {
    const Query *query = context;
    return curve_at(query->piece, t).center.y - query->point.y;
}

static bool crosses_oddly(Branch branch, Vec3 point) {
    const Bounds *box = &branch.node->centers;
    if (!(point.y >= box->low.y && point.y < box->high.y && point.x < box->high.x))
        return false;
    if (branch.count > 1)
        return crosses_oddly(first_half(branch), point) !=
               crosses_oddly(second_half(branch), point);
    if (point.x < box->low.x)
        return true;
    const Query query = {branch.pieces, point};
    const double t = crossing_between(height_over, &query, (Reading){0, height_over(&query, 0)},
                                      (Reading){1, height_over(&query, 1)}, 1e-15);
    return point.x < curve_at(branch.pieces, t).center.x;
}

bool chain_encloses(const Chain *chain, Vec3 point) {
    return chain->pieces.count && crosses_oddly(root_of(chain), point);
}

static bool separates(const Curve *line, const Curve *other) {
    const Vec3 from = line->controls[0].center, along = vec3_sub(line->controls[3].center, from);
    return vec3_cross(along, vec3_sub(other->controls[0].center, from)).z *
               vec3_cross(along, vec3_sub(other->controls[3].center, from)).z <
           0;
}

typedef struct {
    size_t crossings, visits;
} Tally;

// Counts those of the branch's pieces that come before `piece` and cross it.
static void count_crossings(Branch branch, const Curve *piece, const Bounds *box, Tally *tally) {
    const Bounds *other = &branch.node->centers;
    tally->visits++;
    if (branch.pieces >= piece || other->low.x > box->high.x || other->high.x < box->low.x ||
        other->low.y > box->high.y || other->high.y < box->low.y)
        return;
    if (branch.count == 1) {
        tally->crossings += separates(piece, branch.pieces) && separates(branch.pieces, piece);
        return;
    }
    count_crossings(first_half(branch), piece, box, tally);
    count_crossings(second_half(branch), piece, box, tally);
}

bool chain_crosses_itself(const Chain *chain, size_t most) {
    const size_t patience = 50000000 + 200 * chain->pieces.count;
    Tally tally = {0};
    for (size_t i = 0; i < chain->pieces.count; i++) {
        ChainNode alone;
        build(&alone, chain->pieces.items + i, 1);
        count_crossings(root_of(chain), chain->pieces.items + i, &alone.centers, &tally);
        if (tally.crossings > most || tally.visits > patience)
            return true;
    }
    return false;
}
