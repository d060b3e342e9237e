#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

bool spline_kind_named(Keyword keyword, SplineKind *kind) {
    static const Keyword NAMES[] = {[SPLINE_LINEAR] = KW_linear_spline,
                                    [SPLINE_QUADRATIC] = KW_quadratic_spline,
                                    [SPLINE_CUBIC] = KW_cubic_spline,
                                    [SPLINE_NATURAL] = KW_natural_spline};
    for (SplineKind i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i] == keyword) {
            *kind = i;
            return true;
        }
    return false;
}

// Reads the kind and the knots, into `spline` if there is one. Returns how many knots there are.
static size_t read_knots(Items items, Spline *spline) {
    size_t count = 0;
    while (!items_done(&items)) {
        SplineKind kind;
        if (items_at(&items, VALUE_KEYWORD) && spline_kind_named(items_keyword(&items), &kind)) {
            items.next++;
            if (spline)
                spline->kind = kind;
            continue;
        }
        Knot knot = {.time = items_float(&items)};
        const Value *point = items.next;
        items_color(&items);
        count++;
        if (!spline)
            continue;
        spline->terms = point->size > spline->terms ? point->size : spline->terms;
        for (int i = 0; i < MAX_TERMS; i++)
            knot.terms[i] = value_term(point, i);
        spline_insert(spline, &knot);
    }
    return count;
}

Value spline_read(Items *items) {
    static const Spline EMPTY = {.kind = SPLINE_LINEAR, .terms = 2};
    const Spline *declared = items_declared(items, KW_spline), *base = declared ? declared : &EMPTY;
    // A dry run first, since an error after the allocation would lose it.
    const size_t count = base->count + read_knots(*items, NULL);
    if (count == 0)
        report_error(items->in, items->block->where, "a spline needs at least one point");
    const Value value = value_box(KW_spline, spline_size(count));
    Spline *spline = memcpy(value.box->data, base, spline_size(base->count));
    read_knots(*items, spline);
    spline_finish(spline);
    return value;
}
