// What the operators of expressions do to the top of the stack.
#pragma once

#include "lang/items.h"
#include "lang/machine.h"

void operators_general(Interpreter *in, Operator operation, Position where);

static inline void operators_binary(Interpreter *in, Operator operation, Position where) {
    Value *right = stack_top(in), *left = right - 1;
    if (left->kind == VALUE_FLOAT && right->kind == VALUE_FLOAT &&
        (operation != OPERATOR_DIVIDE || right->terms[0] != 0)) {
        left->terms[0] = operator_apply(operation, left->terms[0], right->terms[0], EPSILON);
        in->stack.count--;
    } else {
        operators_general(in, operation, where);
    }
}

void operators_negate(Interpreter *in, Value *value, Position where);
// condition ? a : b
void operators_choose(Interpreter *in);
// <a, b, ...>
void operators_vector(Interpreter *in, size_t count, Position where);
// `keyword` is color, rgb or their like, or one component such as red.
void operators_color(Interpreter *in, Value *value, Keyword keyword, Position where);

// The term that .x, .red or .gray picks, or -1 if the keyword is none of those.
int operators_term_index(Keyword keyword);
// The same, but an error unless a value of `size` terms has it.
unsigned operators_require_term(Interpreter *in, Keyword keyword, int size, Position where);
void operators_member(Interpreter *in, Value *value, Keyword keyword, Position where);
