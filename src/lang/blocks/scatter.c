// scatter, which stands copies of objects on a terrain or a height_field.
#include "shapes/scatter.h"

#include <limits.h>

#include "lang/blocks/blocks.h"
#include "lang/blocks/patterns.h"
#include "lang/library.h"
#include "lang/report.h"
#include "shapes/bounds.h"
#include "shapes/inside.h"

// Beyond these, doubles could not tell the squares of the finest sowing apart.
static const double FARTHEST = 1e9, NARROWEST = 1e-7;

typedef struct {
    Scatter scatter;
    SowingRules rules;
    Kind kinds[SCATTER_MOST_KINDS];
    Position amount, within; // where they were given, or 0
} Order;

static Footing read_footing(Items *items) {
    const Position where = items_where(items);
    const Node *land = object_take(items);
    Footing footing;
    if (!footing_find(land, &footing))
        report_error(items->in, where, "a scatter begins with a terrain or a height_field");
    if (!footing_is_upright(&footing))
        report_error(items->in, where,
                     "this land is tilted; tilt the scatter along with it instead");
    return footing;
}

static bool holds_light(const Node *node) {
    bool holds = node->light;
    for (uint32_t i = 0; i < node->child_count && !holds; i++)
        holds = holds_light(node->children[i]);
    return holds;
}

static void read_kind(Items *items, Order *order) {
    const Position where = items_where(items);
    const Node *node = object_take(items);
    if (order->scatter.kind_count == SCATTER_MOST_KINDS)
        report_error(items->in, where, "a scatter has at most %d objects", SCATTER_MOST_KINDS);
    if (node->flags & NODE_HOLDS_SCATTER || holds_light(node))
        report_error(items->in, where, "a light or a scatter cannot be scattered");
    if (bounds_is_endless(scatter_object_box(node)))
        report_error(items->in, where, "an endless object cannot be scattered");
    const double weight =
        items_accept(items, KW_weight) ? items_float(items) : items_float_or(items, 1);
    if (weight < 0)
        report_error(items->in, where, "this object's weight is negative");
    order->kinds[order->scatter.kind_count++] = (Kind){node, weight};
}

static Range read_range(Items *items, double least, double most) {
    const double low = items_within(items, least, most);
    return (Range){low, items_within(items, low, most)};
}

// <x, z>, or a point whose height is of no account.
static Vec3 read_corner(Items *items) {
    const Value *item = items->next;
    const Vec3 corner = items_vector(items);
    return (Vec3){corner.x, 0, item->size == 2 ? corner.y : corner.z};
}

static void read_within(Items *items, SowingRules *rules) {
    const Vec3 a = read_corner(items), b = read_corner(items);
    rules->x = (Range){lesser(a.x, b.x), greater(a.x, b.x)};
    rules->z = (Range){lesser(a.z, b.z), greater(a.z, b.z)};
}

static bool read_amount(Items *items, Order *order) {
    const Position where = items_where(items);
    if (items_accept(items, KW_count))
        order->rules.count = items_integer(items, 0, SOWING_MOST_PLOTS);
    else if (items_accept(items, KW_density))
        order->rules.density = items_within(items, 0, 1e18);
    else
        return false;
    if (order->amount)
        report_error(items->in, where, "a scatter takes just one count or density");
    order->amount = where;
    return true;
}

static bool read_setting(Items *items, Order *order) {
    SowingRules *rules = &order->rules;
    const Position where = items_where(items);
    Items inner;
    if (object_is_next(items)) {
        read_kind(items, order);
    } else if (items_accept(items, KW_altitude)) {
        rules->altitude = read_range(items, -1e30, 1e30);
    } else if (items_accept(items, KW_slope)) {
        rules->slope = read_range(items, 0, 90);
    } else if (items_accept(items, KW_seed)) {
        rules->seed = (uint32_t)items_integer(items, INT_MIN, INT_MAX);
    } else if (items_accept(items, KW_size)) {
        order->scatter.size = read_range(items, 1e-9, 1e9);
    } else if (items_accept(items, KW_lean)) {
        order->scatter.lean = items_within(items, 0, 1);
    } else if (items_accept(items, KW_variance)) {
        order->scatter.variance = items_within(items, 0, 1);
    } else if (items_block(items, KW_pattern, &inner)) {
        rules->pattern = pattern_read(&inner);
        if (rules->pattern->unbuilt.feature)
            report_unbuilt(items->in, rules->pattern->unbuilt, where);
    } else if (items_accept(items, KW_within)) {
        order->within = where;
        read_within(items, rules);
    } else {
        return read_amount(items, order);
    }
    return true;
}

static Range narrowed(const Items *items, Range range, double low, double high) {
    range = (Range){greater(range.low, low), lesser(range.high, high)};
    const double far = greater(fabs(range.low), fabs(range.high));
    if (range.low < range.high &&
        (far > FARTHEST || range.high - range.low < NARROWEST * greater(far, 1e-2)))
        report_error(items->in, items->block->where,
                     "this scatter's ground is too narrow, or too far from the origin");
    return range;
}

static void settle_rules(const Items *items, Order *order) {
    SowingRules *rules = &order->rules;
    const Shape *shape = rules->footing.shape;
    const Affine *transform = &rules->footing.transform;
    if (!order->amount)
        report_error(items->in, items->block->where, "a scatter needs a count or a density");
    if (footing_is_endless(&rules->footing) && !order->within)
        report_error(items->in, items->block->where,
                     "a scatter on an infinite terrain needs 'within <x, z>, <x, z>'");
    const Bounds box = footing_is_endless(&rules->footing)
                           ? EVERYWHERE
                           : affine_bounds(transform, footing_box(&rules->footing));
    rules->x = narrowed(items, rules->x, box.low.x, box.high.x);
    rules->z = narrowed(items, rules->z, box.low.z, box.high.z);
    // Below a height_field's water there is no ground to stand on.
    const Water *water = rules->altitude.low == -INFINITY ? terrain_water(shape) : NULL;
    const double shore = water ? water->level : shape->type->relief->describe(shape).floor;
    rules->altitude.low =
        greater(rules->altitude.low, shore * transform->y.y + transform->origin.y);
}

static const Sowing *sown(Interpreter *in, const Order *order) {
    const Digest key = sowing_digest(&order->rules);
    const Sowing *kept = library_recall(in, key);
    if (kept)
        return kept;
    Sowing *sowing = ARENA_NEW(in->scene->arena, Sowing, 1);
    const double start = stats_now();
    const SowingResult result = sowing_make(sowing, &order->rules, in->scene->arena);
    stats_charge(in->stats, STAGE_terrain, start);
    if (result == SOWN_TOO_MANY)
        report_error(in, order->amount, "this density gives about %zu copies, and the most is %d",
                     sowing->plot_count, SOWING_MOST_PLOTS);
    if (result == SOWN_TOO_DENSE)
        report_error(in, order->amount,
                     "this density gives more than %d places to try; narrow them with 'within'",
                     SOWING_MOST_TRIALS);
    if ((double)sowing->plot_count < order->rules.count)
        report_warning(in, order->amount, "the land and the limits leave room for %s",
                       sowing->plot_count ? "fewer copies than this" : "no copies");
    library_keep(in, key, sowing);
    in->stats->counts[COUNTER_shapes_read]++;
    return sowing;
}

// Turns the weights into shares, and gives the node what it derives from its objects.
static void settle_kinds(const Items *items, Order *order, Node *node) {
    Scatter *scatter = &order->scatter;
    const Node *objects[SCATTER_MOST_KINDS];
    double total = 0;
    for (size_t i = 0; i < scatter->kind_count; i++) {
        objects[i] = order->kinds[i].node;
        order->kinds[i].share = total += order->kinds[i].share;
        const Bounds box = scatter_object_box(objects[i]);
        for (int corner = 0; corner < 8 && !bounds_is_empty(box); corner++)
            scatter->reach = greater(scatter->reach,
                                     scatter->size.high * vec3_length(bounds_corner(box, corner)));
    }
    if (!isnormal(total))
        report_error(items->in, items->block->where, "a scatter needs an object with some weight");
    for (size_t i = 0; i < scatter->kind_count; i++)
        order->kinds[i].share /= total;
    scatter->kinds =
        arena_copy(items->in->scene->arena, order->kinds, scatter->kind_count * sizeof(Kind));
    *node = (Node){.flags = NODE_HOLDS_SCATTER};
    for (size_t i = 0; i < scatter->kind_count; i++)
        object_count_child(items, node, objects[i]);
}

void scatter_read(Items *items, Node *node) {
    const Range ALL = {-INFINITY, INFINITY};
    Order order = {
        .scatter = {.size = {1, 1}, .variance = 0.2},
        .rules = {read_footing(items), .x = ALL, .z = ALL, .altitude = ALL, .slope = {0, 90}}};
    while (read_setting(items, &order))
        continue;
    // What stops the reading may be a misspelt setting, and that is then the error to give.
    Items rest = *items;
    for (Node trial = *node; !items_done(&rest);)
        if (!object_modifier(&rest, &trial))
            items_reject(&rest);
    settle_kinds(items, &order, node);
    settle_rules(items, &order);
    order.scatter.sowing = sown(items->in, &order);
    const Scatter *scatter = ARENA_COPY(items->in->scene->arena, order.scatter);
    const double numbers[] = {scatter->size.low, scatter->size.high, scatter->lean};
    Digest digest = DIGEST_ADD(sowing_digest(&order.rules), numbers);
    for (size_t i = 0; i < scatter->kind_count; i++)
        digest = digest_number(digest_join(digest, node_digest(scatter->kinds[i].node)),
                               scatter->kinds[i].share);
    node->shape = (Shape){&SHAPE_SCATTER, scatter, .digest = digest};
}
