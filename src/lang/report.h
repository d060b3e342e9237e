// Errors and warnings, in a compiler's form: the place, the line with the token underlined, and the
// macro calls and includes that led there. A position of 0 is no place.
#pragma once

#include "lang/interpreter.h"

#define PRINTF_LIKE __attribute__((format(printf, 3, 4)))

_Noreturn void report_error(Interpreter *in, Position where, const char *format, ...) PRINTF_LIKE;
// For a file that cannot be read or written.
_Noreturn void report_file_error(Interpreter *in, Position where, const char *format,
                                 ...) PRINTF_LIKE;
// Once for each place and message, however often a loop comes round.
void report_warning(Interpreter *in, Position where, const char *format, ...) PRINTF_LIKE;

// The scene needs a value from something that is not built.
_Noreturn void report_unbuilt(Interpreter *in, Unbuilt mark, Position used);
// The scene would draw something marked so. Does nothing if the mark is empty.
void report_if_undrawable(Interpreter *in, Unbuilt mark, Position used);

// The token's text in quotes, or words for the end of the file.
const char *report_token(Interpreter *in, const Token *token);
