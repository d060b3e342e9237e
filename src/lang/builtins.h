// The built-in constants and functions, and calls of the scene's own functions and splines.
// A call replaces its arguments on the stack with its result.
#pragma once

#include "lang/items.h"
#include "lang/machine.h"

// The built-in variables that are ordinary names, which a scene may declare again.
void builtins_predeclare(Interpreter *in);
Value builtins_constant(Interpreter *in, Keyword keyword);
void builtins_math(Interpreter *in, const Op *op);
void builtins_call(Interpreter *in, const Op *op);
void builtins_call_declared(Interpreter *in, const Op *op);

void builtins_require_count(Interpreter *in, const char *name, size_t count, size_t least,
                            size_t most, Position where);

// A built-in function must not fail once it has allocated its result.
typedef Value Builtin(Items *arguments);

// From strings.c.
Builtin builtin_asc, builtin_chr, builtin_concat, builtin_datetime, builtin_str, builtin_strcmp,
    builtin_strlen, builtin_strlwr, builtin_strupr, builtin_substr, builtin_val, builtin_vstr;

// `now` and datetime() count days from 2000-01-01 00:00 UTC.
#define EPOCH_SECONDS 946684800.0
#define SECONDS_PER_DAY 86400.0
