// The stack of files and macros being read, and the variables that belong to each.
#pragma once

#include "lang/interpreter.h"

enum { SCOPE_MAX_DEPTH = 10000 };

// The innermost defined value of a name, or null. A name that is being declared, or that #undef
// has removed, lets an outer one show through.
static inline Value *scope_find(const Symbol *symbol) {
    for (const Binding *binding = symbol->binding; binding; binding = binding->shadowed)
        if (value_is_defined(binding->slot))
            return binding->slot;
    return NULL;
}

// Unlike scope_find, this counts a name that is being declared.
Binding *scope_binding(const Symbol *symbol);
// Where #local puts a value. The slot lasts as long as the present input.
Value *scope_local(Interpreter *in, Symbol *symbol);
// Where #declare puts a value.
Value *scope_declared(Symbol *symbol);
void scope_undefine(Symbol *symbol);

void scope_enter_file(Interpreter *in, const Source *source, Position caller);
// Takes the macro's arguments from the stack.
void scope_enter_macro(Interpreter *in, const Macro *macro, Position caller);
void scope_leave(Interpreter *in);

// A name or a keyword of any class.
bool token_is_word(const Token *token);

// Raw tokens of the present input: no directive is run, and no macro is expanded.

static inline Input *input_top(const Interpreter *in) {
    return &LIST_LAST(in->inputs);
}

// At the input's end this is the file's TOKEN_END or the macro's #end.
static inline Token *input_peek(const Interpreter *in) {
    return input_top(in)->next;
}

// Takes the next token if it is of that kind.
static inline Token *input_accept(const Interpreter *in, int kind) {
    return input_peek(in)->kind == kind ? input_top(in)->next++ : NULL;
}

// The same, but it must be. `what` names it for the error.
Token *input_expect(Interpreter *in, int kind, const char *what);
