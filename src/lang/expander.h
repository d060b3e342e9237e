// Feeds the parser. A scene file is a program whose output is the token stream that the grammar
// reads: the expander runs that program, directives and macro calls, as the parser asks for tokens.
#pragma once

#include "lang/interpreter.h"

// Parses one phrase from the present input, and leaves its values on the stack. `start` is one of
// the grammar's TOKEN_START_ constants. `opener`, the bracket or '=' just before the phrase, is
// where a recording of it is kept; it may be null. Returns how many stack slots it filled.
size_t expander_phrase(Interpreter *in, int start, Token *opener);

// Reads a phrase that must be exactly one value, as after `=` or #debug.
Value *expander_value(Interpreter *in, Token *opener);
// Reads `{ items }`, and leaves it on the stack as a block with the directive's keyword.
void expander_block(Interpreter *in, const Token *directive);
// Reads `( condition )`.
double expander_condition(Interpreter *in);
// Reads `( values )`, and returns how many there are.
size_t expander_arguments(Interpreter *in);

// For the grammar: whether the name or element just read is a whole argument of a macro.
bool expander_by_reference(const Interpreter *in, const Token *name);
// For the grammar: the last token does not fit, and these would have.
_Noreturn void expander_reject(Interpreter *in, const char *const *expected, size_t count);
