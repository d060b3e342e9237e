#include "lang/arrays.h"

#include "lang/machine.h"
#include "lang/report.h"

void array_require_storable(Interpreter *in, const Value *value) {
    if (value->kind == VALUE_KEYWORD)
        items_mismatch(in, value, "a value");
    if (value->kind == VALUE_ARRAY && value->size > 0)
        report_error(in, value->where,
                     "this array has %zu dimensions, and needs a subscript for each",
                     value->array->dimensions);
}

// Checks an initializer against the sizes. With `out`, also copies the elements there.
static Value *read_row(Items row, const size_t *sizes, size_t dimensions, Value *out) {
    size_t count = 0;
    for (; !items_done(&row); count++) {
        Items inner;
        if (dimensions > 1 && items_block(&row, KW_ENTRY, &inner)) {
            out = read_row(inner, sizes + 1, dimensions - 1, out);
            continue;
        }
        const Value *item = items_take(&row, "a value");
        if (dimensions > 1 || item->kind == VALUE_BLOCK)
            report_error(row.in, item->where,
                         "the initializer's braces do not match the array's dimensions");
        array_require_storable(row.in, item);
        if (out) {
            *out = *item;
            value_retain(out);
            value_unshare(out++);
        }
    }
    if (count != sizes[0])
        report_error(row.in, row.block->where, "expected %zu elements, found %zu", sizes[0], count);
    return out;
}

Value array_read(Items *items) {
    size_t sizes[ARRAY_MAX_DIMENSIONS] = {0}, dimensions = 0;
    double total = 1;
    do {
        if (dimensions == ARRAY_MAX_DIMENSIONS)
            report_error(items->in, items_where(items), "an array has at most %d dimensions",
                         ARRAY_MAX_DIMENSIONS);
        sizes[dimensions] = (size_t)items_integer(items, 1, ARRAY_MAX_ELEMENTS);
        total *= (double)sizes[dimensions++];
    } while (!items_done(items) && items->next->kind != VALUE_BLOCK);
    if (total > ARRAY_MAX_ELEMENTS)
        report_error(items->in, items->block->where, "an array has at most %d elements",
                     ARRAY_MAX_ELEMENTS);

    Items initializer;
    const bool initialized = items_block(items, KW_ENTRY, &initializer);
    if (initialized) // first, since an error later would lose the new array
        read_row(initializer, sizes, dimensions, NULL);
    const Value array = value_array(sizes, dimensions);
    if (initialized)
        read_row(initializer, sizes, dimensions, array.array->elements);
    return array;
}

bool array_subscript(Interpreter *in) {
    const Value *subscript = stack_top(in);
    Value *slice = stack_top(in) - 1;
    const size_t size = slice->array->sizes[slice->size];
    // The nudge lets a sum of tenths reach the whole number that it was meant to.
    const double index = trunc(items_as_float(in, subscript) + EPSILON);
    if (!(index >= 0 && index < (double)size))
        report_error(in, subscript->where, "the subscript %g is outside the range 0 to %zu", index,
                     size - 1);
    in->stack.count--;
    slice->offset = slice->offset * size + (size_t)index;
    if (++slice->size < slice->array->dimensions)
        return false;
    slice->kind = VALUE_REFERENCE;
    slice->slot = &slice->array->elements[slice->offset];
    return true;
}
