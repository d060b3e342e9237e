// Tokens, and the files that they come from.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/digest.h"
#include "lang/keywords.h"

// A byte of scene text. All the files that a scene reads share one numbering, which starts at 1.
typedef uint32_t Position;

typedef struct Symbol Symbol;
typedef struct String String;

typedef struct Token {
    uint8_t kind;   // one of the grammar's TOKEN_ constants
    uint8_t length; // for underlining; long tokens are cut short
    union {
        uint16_t keyword;  // words and directives
        uint16_t attempts; // a token that opens a phrase: see expander_phrase
    };
    Position where;
    union {
        double number;
        const double *terms; // three of them
        String *string;
        Symbol *symbol;
        uint32_t skip; // a directive: how far on its next clause or its #end is, or 0 for nowhere
        const struct Recording *recording; // of the phrase that this token opens
        const struct Macro *macro;         // the '(' of a macro's definition
    };
} Token;

typedef struct {
    const char *name; // as messages give it
    char *text;
    size_t size;
    Position start;
    Token *tokens; // the last is TOKEN_END
    size_t token_count;
    Digest digest, stamp; // of its text, and of its file
    size_t last_run, visit;
} Source;
