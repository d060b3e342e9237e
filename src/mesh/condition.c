#include "mesh/condition.h"

#define PASSES(sides) (1 << (sides))

// Of two faces that coincide and face the same way, the earlier stays. Of two that face each
// other, neither does. A face on a clip's own surface stays.
static const Sides INTERSECTION_TESTS[] = {PASSES(SIDES_BOTH),
                                           PASSES(SIDES_BOTH) | PASSES(SIDES_BEHIND)};
static const Sides MERGE_TESTS[] = {PASSES(SIDES_NEITHER),
                                    PASSES(SIDES_NEITHER) | PASSES(SIDES_BEHIND)};
static const Sides HOST_TEST = PASSES(SIDES_BOTH) | PASSES(SIDES_BEHIND);
static const Sides CLIP_TEST = PASSES(SIDES_BOTH) | PASSES(SIDES_BEHIND) | PASSES(SIDES_BEFORE);

typedef struct {
    BoxSearch search;
    Terms *terms;
    const Part *parent, *own; // `own` is the child that the leaf is in, if any
} Gathering;

static Sides sides_of(bool inside) {
    return inside ? SIDES_BOTH : SIDES_NEITHER;
}

static size_t open_term(Terms *terms, TermKind kind, Sides sides, const Part *part) {
    LIST_PUSH(*terms, (Term){(uint8_t)kind, sides, 1, part, NULL});
    return terms->count - 1;
}

static void close_term(Terms *terms, size_t first) {
    terms->items[first].size = (uint32_t)(terms->count - first);
}

static size_t open_operator(Terms *terms, bool either, const Part *part) {
    return open_term(terms, either ? TERM_ANY : TERM_ALL, sides_of(!either), part);
}

static void gather_leaf(Terms *terms, const Part *leaf) {
    if (!part_shape(leaf)->type->field) {
        open_term(terms, TERM_KNOWN, SIDES_NEITHER, NULL);
    } else if (leaf->half_count == 0) {
        open_term(terms, TERM_FIELD, SIDES_UNKNOWN, leaf);
    } else {
        const size_t first = open_operator(terms, leaf->is_inverted, NULL);
        for (int i = 0; i < leaf->half_count; i++)
            LIST_PUSH(*terms, (Term){TERM_FIELD, SIDES_UNKNOWN, 1, leaf, &leaf->halves[i]});
        close_term(terms, first);
    }
}

static bool gather_child(BoxSearch *search, uint32_t item);

static void gather_part(Terms *terms, const Part *part, Bounds box) {
    if (!bounds_touch(&part->reach.box, &box)) {
        open_term(terms, TERM_KNOWN, sides_of(part->reach.beyond), NULL);
        return;
    }
    const size_t whole = open_operator(terms, false, part);
    if (part->clip)
        gather_part(terms, part->clip, box);
    if (part_shape(part)->type) {
        gather_leaf(terms, part);
    } else {
        const size_t first = open_operator(terms, part->combination != COMBINE_INTERSECTION, NULL);
        Gathering gathering = {{.visit = gather_child, .box = box}, terms, part, NULL};
        box_tree_search(&part->tree, &gathering.search);
        close_term(terms, first);
    }
    close_term(terms, whole);
}

static void gather_test(Terms *terms, Sides test, const Part *part, Bounds box) {
    const size_t first = open_term(terms, TERM_TEST, test, NULL);
    gather_part(terms, part, box);
    close_term(terms, first);
}

static bool gather_child(BoxSearch *search, uint32_t item) {
    const Gathering *gathering = (const Gathering *)search;
    const Part *child = &gathering->parent->children[item];
    const Sides *tests =
        gathering->parent->combination == COMBINE_MERGE ? MERGE_TESTS : INTERSECTION_TESTS;
    if (!gathering->own)
        gather_part(gathering->terms, child, search->box);
    else if (child != gathering->own)
        gather_test(gathering->terms, tests[child > gathering->own], child, search->box);
    return false;
}

void condition_gather(Terms *terms, const Part *leaf, Hosts hosts, Bounds box) {
    const size_t first = open_operator(terms, false, NULL);
    for (size_t i = 0; i < COUNT_OF(hosts.within) && hosts.within[i]; i++)
        gather_test(terms, HOST_TEST, hosts.within[i], box);
    for (size_t i = 0; i < hosts.outside_count; i++)
        if (bounds_touch(&hosts.outside[i]->reach.box, &box))
            gather_test(terms, (Sides)~HOST_TEST, hosts.outside[i], box);
    for (const Part *part = leaf; part; part = part->parent) {
        if (part->clip)
            gather_test(terms, CLIP_TEST, part->clip, box);
        Gathering gathering = {{.visit = gather_child, .box = box}, terms, part->parent, part};
        if (part->parent && part->parent->combination != COMBINE_UNION)
            box_tree_search(&part->parent->tree, &gathering.search);
    }
    close_term(terms, first);
}

typedef struct {
    Terms *terms;
    const Bounds *box;
    Judge *judge;
    void *context;
} Narrowing;

static Sides narrow(const Narrowing *narrowing, size_t first);

static Sides narrow_operands(const Narrowing *narrowing, size_t first, size_t copy) {
    Terms *terms = narrowing->terms;
    const Term term = terms->items[first];
    const Sides decisive = sides_of(term.kind == TERM_ANY);
    Sides known = term.sides;
    for (size_t next = first + 1; next < first + term.size && known != decisive;
         next += terms->items[next].size) {
        const Sides sides = narrow(narrowing, next);
        if (sides != SIDES_UNKNOWN)
            known = term.kind == TERM_ANY ? known | sides : known & sides;
    }
    terms->items[copy].sides = known;
    return known == decisive || terms->count == copy + 1 ? known : SIDES_UNKNOWN;
}

static Sides narrow(const Narrowing *narrowing, size_t first) {
    Terms *terms = narrowing->terms;
    const Term term = terms->items[first];
    if (term.kind == TERM_KNOWN)
        return term.sides;
    if (term.kind != TERM_FIELD && term.part &&
        !bounds_touch(&term.part->reach.box, narrowing->box))
        return sides_of(term.part->reach.beyond);
    const size_t copy = terms->count;
    LIST_PUSH(*terms, term);
    Sides sides;
    if (term.kind == TERM_FIELD) {
        sides = narrowing->judge(narrowing->context, &term);
    } else if (term.kind == TERM_TEST) {
        sides = narrow(narrowing, first + 1);
        sides = sides == SIDES_UNKNOWN ? sides : sides_of(term.sides & PASSES(sides));
    } else {
        sides = narrow_operands(narrowing, first, copy);
    }
    if (sides == SIDES_UNKNOWN)
        close_term(terms, copy);
    else
        terms->count = copy;
    return sides;
}

Sides condition_narrow(Terms *terms, size_t first, const Bounds *box, Judge *judge, void *context) {
    return narrow(&(Narrowing){terms, box, judge, context}, first);
}

Sides condition_glance_at_box(void *box, const Term *field) {
    if (!part_shape(field->part)->type->is_distance)
        return SIDES_UNKNOWN;
    const Bounds *bounds = box;
    const Vec3 size = bounds_size(*bounds);
    const Vec3 *normal = field->half ? &field->half->normal : NULL;
    const double width =
        normal ? fabs(normal->x) * size.x + fabs(normal->y) * size.y + fabs(normal->z) * size.z
               : vec3_length(size);
    const double value = term_field(field, bounds_center(*bounds));
    return fabs(value) > 0.501 * width ? sides_of(value < 0) : SIDES_UNKNOWN;
}
