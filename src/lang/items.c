#include "lang/items.h"

#include "lang/report.h"

void items_mismatch(Interpreter *in, const Value *found, const char *expected) {
    report_error(in, found->where, "expected %s, found %s", expected,
                 value_describe(&in->arena, found));
}

void items_reject(const Items *items) {
    report_error(items->in, items->next->where, "%s does not belong here in '%s'",
                 value_describe(&items->in->arena, items->next),
                 keyword_name(items->block->keyword));
}

void items_finish(const Items *items) {
    if (!items_done(items))
        items_reject(items);
}

const String *items_as_string(Interpreter *in, const Value *value) {
    if (value->kind != VALUE_STRING)
        items_mismatch(in, value, "a string");
    return value->string;
}

const Value *items_take(Items *items, const char *expected) {
    if (items_done(items))
        report_error(items->in, items->block->where, "'%s' ends too soon: expected %s",
                     keyword_name(items->block->keyword), expected);
    const Value *item = items->next++;
    if (item->kind == VALUE_BLOCK)
        items->next += item->block.count;
    return item->kind == VALUE_REFERENCE ? item->slot : item;
}

// Infinity and NaN may pass through expressions, but nothing can be made of them.
static const Value *take_number(Items *items, const char *expected, int most_terms) {
    const Position where = items_where(items);
    const Value *item = items_take(items, expected);
    if (!value_is_numeric(item) || item->size > most_terms)
        report_error(items->in, where, "expected %s, found %s", expected,
                     value_describe(&items->in->arena, item));
    for (int i = 0; i < item->size && items->block->kind == VALUE_BLOCK; i++)
        if (!isfinite(item->terms[i]))
            report_error(items->in, where, "expected %s, found %s", expected,
                         isnan(item->terms[i]) ? "an undefined result (NaN)" : "infinity");
    return item;
}

double items_float(Items *items) {
    return take_number(items, "a float", 1)->terms[0];
}

double items_check(const Items *items, Position where, double value, double least, double most) {
    if (!(value >= least && value <= most))
        report_error(items->in, where, "expected a number from %.10g to %.10g, found %.10g", least,
                     most, value);
    return value;
}

double items_within(Items *items, double least, double most) {
    const Position where = items_where(items);
    return items_check(items, where, items_float(items), least, most);
}

int items_integer(Items *items, int least, int most) {
    const Position where = items_where(items);
    return (int)items_check(items, where, trunc(items_float(items)), least, most);
}

static Vec3 first_terms(const Value *value) {
    return (Vec3){value_term(value, 0), value_term(value, 1), value_term(value, 2)};
}

Vec3 items_vector(Items *items) {
    return first_terms(take_number(items, "a vector", 3));
}

Color items_color(Items *items) {
    const Value *value = take_number(items, "a colour", MAX_TERMS);
    return (Color){first_terms(value), value_term(value, 3), value_term(value, 4)};
}

const String *items_string(Items *items) {
    return items_as_string(items->in, items_take(items, "a string"));
}

bool items_accept(Items *items, Keyword keyword) {
    const bool fits = items_at(items, VALUE_KEYWORD) && items->next->keyword == keyword;
    items->next += fits;
    return fits;
}

bool items_block(Items *items, Keyword keyword, Items *inner) {
    if (!items_at(items, VALUE_BLOCK) || items->next->keyword != keyword)
        return false;
    *inner = items_of(items->in, items->next);
    items->next = inner->end;
    return true;
}

const void *items_declared(Items *items, Keyword keyword) {
    return !items_done(items) && value_is(items->next, keyword) ? value_contents(items->next++)
                                                                : NULL;
}

double items_float_or(Items *items, double otherwise) {
    return items_at(items, VALUE_FLOAT) ? items_float(items) : otherwise;
}

bool items_flag(Items *items) {
    return fabs(items_float_or(items, 1)) > EPSILON;
}

void items_skip(Items *items) {
    if (items_take(items, "a keyword")->kind == VALUE_KEYWORD)
        while (items_at_number(items) || items_at(items, VALUE_STRING))
            items->next++;
}

Unbuilt items_unbuilt(const Items *items) {
    return (Unbuilt){keyword_name(items->next->keyword), items->next->where};
}

bool items_property(Items *items, const Property *table, void *target) {
    const Keyword keyword = items_keyword(items);
    while (table->keyword != KW_NONE && table->keyword != keyword)
        table++;
    if (table->keyword == KW_NONE)
        return false;
    if (table->type == PROPERTY_INERT) {
        items_skip(items);
        return true;
    }
    if (!items_accept(items, keyword))
        return false;
    void *member = (char *)target + table->offset;
    if (table->type == PROPERTY_FLOAT)
        *(double *)member = items_float(items);
    else if (table->type == PROPERTY_FLAG)
        *(bool *)member = items_flag(items);
    else
        *(Vec3 *)member =
            table->type == PROPERTY_RGB ? items_color(items).rgb : items_vector(items);
    return true;
}

bool keyword_among(Keyword keyword, const Keyword *list) {
    while (*list != KW_NONE && *list != keyword)
        list++;
    return *list != KW_NONE;
}
