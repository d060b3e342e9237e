// The # directives. Each reads its own arguments from the present input.
#pragma once

#include "lang/interpreter.h"

// `token` has just been taken from the input.
void directive_run(Interpreter *in, Token *token);

// Whether the token is a directive that ends a branch of a conditional, and so supplies no tokens.
bool directive_ends_branch(const Token *token);
// Reads `( name )` or `( element )`, and says whether it has a value.
bool directive_read_defined(Interpreter *in);
// Closes the files that the scene left open. With `report`, a failure to write is an error.
void directive_close_files(Interpreter *in, bool report);

typedef void Directive(Interpreter *in, Token *token);

// conditionals.c
Directive directive_if, directive_else, directive_switch, directive_case, directive_while,
    directive_for, directive_break, directive_end;
// The #end that closes the directive or clause at `token`.
Token *directive_find_end(Interpreter *in, Token *token);

// declarations.c
Directive directive_declare, directive_undef, directive_macro;
// Reads a name and any subscripts, and pushes a reference to that variable or element. A name that
// is not yet defined becomes local if `local`, and else global.
Value *directive_read_target(Interpreter *in, bool local);

// files.c
Directive directive_fopen, directive_fclose, directive_read, directive_write;
