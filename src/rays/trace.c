// Leaves are hit uncut, and each hit is then put to the solids above its leaf.
#include "rays/trace.h"

#include "shapes/footing.h"
#include "shapes/inside.h"
#include "shapes/scatter.h"

// As in POV-Ray, a ray passes through whatever is this near its start.
static const double NEAREST = 1e-4;

typedef struct {
    Tracer *tracer;
    double start;
    RayHit *hit; // the best so far, which is infinitely far if there is none
} Quest;

// A node that the ray has entered.
typedef struct Stage {
    BoxSearch search;
    Quest *quest;
    const struct Stage *parent;
    const Node *node;
    uint32_t child; // the one that the ray is in now
    bool is_inverted;
    Ray ray; // in the node's own space
} Stage;

typedef struct {
    BoxSearch search;
    const Stage *stage;
    bool hides_within;
} Poll;

static bool sibling_hides(BoxSearch *search, uint32_t child) {
    const Poll *poll = (const Poll *)search;
    const Stage *stage = poll->stage;
    return child != stage->child && node_holds(stage->node->children[child], stage->is_inverted,
                                               search->box.low) == poll->hides_within;
}

static bool survives(const Stage *stage, double at) {
    for (; stage; stage = stage->parent) {
        const Node *node = stage->node;
        const Vec3 point = ray_point(stage->ray, at);
        const Combination combination = node_combination(node, stage->is_inverted);
        Poll poll = {
            {.visit = sibling_hides, .box = {point, point}}, stage, combination == COMBINE_MERGE};
        if ((node->clip && !node_inside(node->clip, point)) ||
            (combination != COMBINE_UNION && node_search(node, stage->is_inverted, &poll.search)))
            return false;
    }
    return true;
}

static void keep_hit(const Stage *stage, RayHit hit) {
    if (stage->is_inverted && stage->node->shape.type->field)
        hit.normal = vec3_scale(hit.normal, -1);
    for (const Stage *each = stage; each; each = each->parent)
        if (each->node->transform) {
            const Affine normals = affine_for_normals(each->node->transform);
            hit.normal = affine_direction(&normals, hit.normal);
        }
    *stage->quest->hit = (RayHit){hit.at, vec3_unit(hit.normal)};
}

static void hit_leaf(const Stage *stage) {
    const Quest *quest = stage->quest;
    Range span = {quest->start, quest->hit->at};
    for (RayHit hit; surface_hit(quest->tracer, &stage->node->shape, stage->ray, span, &hit);
         span.low = hit.at + 1e-12 * fabs(hit.at))
        if (survives(stage, hit.at)) {
            keep_hit(stage, hit);
            return;
        }
}

static bool enters_box(const BoxSearch *search, const Bounds *box) {
    const Stage *stage = (const Stage *)search;
    const Quest *quest = stage->quest;
    const Range span = ray_within(stage->ray, box, (Range){quest->start, quest->hit->at});
    return span.low <= span.high;
}

static void enter(Quest *quest, const Stage *parent, const Node *node, Ray ray);

static bool visit_child(BoxSearch *search, uint32_t child) {
    Stage *stage = (Stage *)search;
    stage->child = child;
    enter(stage->quest, stage, stage->node->children[child], stage->ray);
    return false;
}

static bool visit_copy(BoxSearch *search, const Node *copy) {
    const Stage *stage = (const Stage *)search;
    enter(stage->quest, stage, copy, stage->ray);
    return false;
}

static bool first_hit(Tracer *tracer, const Node *node, Ray ray, double start, RayHit *hit) {
    *hit = (RayHit){.at = INFINITY};
    enter(&(Quest){tracer, start, hit}, NULL, node, ray);
    return hit->at < INFINITY;
}

static bool meets_bound(const Quest *quest, const Node *bound, Ray ray) {
    RayHit hit;
    return node_inside(bound, ray.origin) ||
           first_hit(quest->tracer, bound, ray, quest->start, &hit);
}

static void enter(Quest *quest, const Stage *parent, const Node *node, Ray ray) {
    if (node->transform) {
        const Affine back = affine_inverse(node->transform);
        ray = ray_moved(&back, ray);
    }
    if (node->bound && !meets_bound(quest, node->bound, ray))
        return;
    Stage stage = {{.enters = enters_box, .visit = visit_child},
                   quest,
                   parent,
                   node,
                   .is_inverted = node_is_inverted(node, parent && parent->is_inverted),
                   .ray = ray};
    if (node->shape.type == &SHAPE_SCATTER)
        scatter_search(node->shape.parameters, &stage.search, visit_copy);
    else if (node->shape.type)
        hit_leaf(&stage);
    else
        node_search(node, stage.is_inverted, &stage.search);
}

bool trace_node(Tracer *tracer, const Node *node, Ray ray, RayHit *hit) {
    return first_hit(tracer, node, ray, NEAREST, hit);
}

// The ray's origin is at y = 0 and its start far behind that, so that the height keeps its digits.
double trace_height(Tracer *tracer, const Node *node, double x, double z) {
    Footing footing;
    if (node->shape.type && !node->clip && footing_find(node, &footing) &&
        footing_is_upright(&footing))
        return footing_height_at(&footing, x, z);
    RayHit hit;
    if (first_hit(tracer, node, (Ray){{x, 0, z}, {0, -1, 0}}, EVERYWHERE.low.y, &hit))
        return 0 - hit.at;
    return footing_find(node, &footing) && footing_is_upright(&footing)
               ? footing_height_at(&footing, x, z)
               : 0;
}
