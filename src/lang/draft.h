// Writes down `function { ... }` as the grammar reads it.
#pragma once

#include "lang/interpreter.h"

// A function in the making. They nest, since a macro in one's body may declare another.
typedef struct Draft {
    Function function;
    Position where;
    LIST(Step) steps;
    LIST(struct Variable) variables; // the parameters, then the counters of the open loops
    size_t height;                   // of the function's stack, after the steps so far
} Draft;

void draft_open(Interpreter *in, const Token *keyword);
void draft_parameter(Interpreter *in, const Token *name);
// The parameters are complete. If there were none, they are x, y and z.
void draft_begin(Interpreter *in);
bool draft_has_variable(const Interpreter *in, const Token *name);

void draft_number(Interpreter *in, double number);
// A variable, or a built-in constant.
void draft_word(Interpreter *in, const Token *word);
// Takes a declared float from the interpreter's stack. It is fixed from now on.
void draft_value(Interpreter *in);
void draft_operator(Interpreter *in, Operator operation);
void draft_math(Interpreter *in, const Token *name, uint32_t count);
// Takes the callee from the interpreter's stack. `member` may be null.
void draft_call(Interpreter *in, uint32_t count, const Token *member);
void draft_loop(Interpreter *in, const Token *counter);
void draft_loop_end(Interpreter *in, const Token *keyword);

// These push the finished function. A special one is made from the block that was just closed.
void draft_close(Interpreter *in);
void draft_close_special(Interpreter *in);

// Drops the innermost draft.
void draft_discard(Interpreter *in);
