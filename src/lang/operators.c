#include "lang/operators.h"

#include <string.h>

#include "lang/blocks/blocks.h"
#include "lang/report.h"

static void require_numeric(Interpreter *in, const Value *value) {
    if (!value_is_numeric(value))
        items_mismatch(in, value, "a float, a vector or a colour");
}

// Turns a float into a vector of `size` equal terms, and any other vector into a longer one.
static void promote(Value *value, ValueKind kind, int size) {
    if (value->kind == VALUE_FLOAT)
        for (int i = 1; i < MAX_TERMS; i++)
            value->terms[i] = i < size ? value->terms[0] : 0;
    value->kind = (uint8_t)kind;
    value->size = (uint8_t)size;
}

static void promote_both(Value *a, Value *b) {
    const ValueKind kind = a->kind > b->kind ? a->kind : b->kind;
    const int size = a->size > b->size ? a->size : b->size;
    promote(a, kind, size);
    promote(b, kind, size);
}

void operators_general(Interpreter *in, Operator operation, Position where) {
    Value *right = stack_top(in), *left = right - 1;
    const bool compares = operation >= OPERATOR_LESS && operation <= OPERATOR_GREATER;
    if (compares && left->kind == VALUE_STRING) {
        const int order = strcmp(left->string->text, items_as_string(in, right)->text);
        stack_replace(in, in->stack.count - 2, value_float(operator_apply(operation, order, 0, 0)),
                      left->where);
        return;
    }
    require_numeric(in, left);
    require_numeric(in, right);
    promote_both(left, right);
    for (int i = 0; i < left->size; i++) {
        if (operation == OPERATOR_DIVIDE && right->terms[i] == 0) {
            // Not an error, because both sides of ?: are evaluated.
            report_warning(in, where, "division by zero");
            left->terms[i] = INFINITY;
        } else {
            left->terms[i] = operator_apply(operation, left->terms[i], right->terms[i], EPSILON);
        }
    }
    in->stack.count--;
}

void operators_negate(Interpreter *in, Value *value, Position where) {
    require_numeric(in, value);
    for (int i = 0; i < value->size; i++)
        value->terms[i] = -value->terms[i];
    value->where = where;
}

void operators_choose(Interpreter *in) {
    Value *condition = stack_top(in) - 2;
    const Value *chosen = condition + (fabs(items_as_float(in, condition)) > EPSILON ? 1 : 2);
    value_retain(chosen);
    stack_replace(in, in->stack.count - 3, *chosen, condition->where);
}

void operators_vector(Interpreter *in, size_t count, Position where) {
    if (count < 2)
        report_error(in, where,
                     "a vector needs at least two terms; is a comma missing before a sign?");
    const Value *terms = stack_top(in) + 1 - count;
    for (size_t i = 0; i < count; i++)
        items_as_float(in, &terms[i]);
    Value vector = {.kind = count < MAX_TERMS ? VALUE_VECTOR : VALUE_COLOR,
                    .size = (uint8_t)count,
                    .terms = {0}};
    double *out = vector.terms;
    if (count > MAX_TERMS) {
        vector = value_box(KW_NONE, count * sizeof *out);
        vector.kind = VALUE_LIST;
        vector.count = count;
        out = vector.box->data;
    }
    for (size_t i = 0; i < count; i++)
        out[i] = terms[i].terms[0];
    stack_replace(in, in->stack.count - count, vector, where);
}

// To the space that the scene works in. One with no gamma already holds display values.
static double from_srgb(const Interpreter *in, double value) {
    const double gamma = settings_gamma(in);
    if (gamma == GAMMA_NONE || gamma == GAMMA_SRGB)
        return value;
    const double linear = gamma_decode(GAMMA_SRGB, value);
    return copysign(pow(fabs(linear), 1 / gamma), linear);
}

void operators_color(Interpreter *in, Value *value, Keyword keyword, Position where) {
    static const struct {
        int size;
        bool srgb, fourth_transmits;
    } FORMS[KW_COUNT] = {
        [KW_color] = {5, false, false}, [KW_colour] = {5, false, false},
        [KW_rgb] = {3, false, false},   [KW_srgb] = {3, true, false},
        [KW_rgbf] = {4, false, false},  [KW_srgbf] = {4, true, false},
        [KW_rgbt] = {4, false, true},   [KW_srgbt] = {4, true, true},
        [KW_rgbft] = {5, false, false}, [KW_srgbft] = {5, true, false},
    };
    if (FORMS[keyword].size == 0) {
        double terms[MAX_TERMS] = {0};
        terms[operators_term_index(keyword)] = items_as_float(in, value);
        *value = value_from_terms(terms, MAX_TERMS);
        value->keyword = (uint16_t)keyword; // tells an image_map's `filter 0` from `transmit 0`
    } else {
        require_numeric(in, value);
        promote(value, VALUE_COLOR, FORMS[keyword].size);
        value->size = MAX_TERMS;
    }
    if (FORMS[keyword].fourth_transmits) {
        value->terms[4] = value->terms[3];
        value->terms[3] = 0;
    }
    for (int i = 0; i < 3 && FORMS[keyword].srgb; i++)
        value->terms[i] = from_srgb(in, value->terms[i]);
    value->where = where;
}

int operators_term_index(Keyword keyword) {
    static const int8_t COUNTED_FROM_ONE[KW_COUNT] = {
        [KW_x] = 1, [KW_u] = 1,      [KW_red] = 1,      [KW_y] = 2,
        [KW_v] = 2, [KW_green] = 2,  [KW_z] = 3,        [KW_blue] = 3,
        [KW_t] = 4, [KW_filter] = 4, [KW_transmit] = 5, [KW_gray] = TERM_GRAY + 1,
    };
    return COUNTED_FROM_ONE[keyword] - 1;
}

unsigned operators_require_term(Interpreter *in, Keyword keyword, int size, Position where) {
    const int index = operators_term_index(keyword);
    if (index < 0 || (index == TERM_GRAY ? 2 : index) >= size)
        report_error(in, where, "a value of %d term%s has no '.%s'", size, size == 1 ? "" : "s",
                     keyword_name(keyword));
    return (unsigned)index;
}

void operators_member(Interpreter *in, Value *value, Keyword keyword, Position where) {
    require_numeric(in, value);
    value->terms[0] =
        terms_select(value->terms, operators_require_term(in, keyword, value->size, where));
    value->kind = VALUE_FLOAT;
    value->size = 1;
}
