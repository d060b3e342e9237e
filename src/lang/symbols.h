// Interned words.
#pragma once

#include "lang/interpreter.h"

// Enters the keywords.
void symbols_init(Interpreter *in);
Symbol *symbols_intern(Interpreter *in, const char *text, size_t size);

// "; did you mean 'x'?" for the likeliest of the keywords and defined names, or "".
const char *symbols_suggest(Interpreter *in, const char *word);
// The same, among the given words.
const char *symbols_suggest_among(Interpreter *in, const char *word, const char *const *words,
                                  size_t count);
