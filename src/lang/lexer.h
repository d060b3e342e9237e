// Makes tokens of what grammar/scanner.l matches.
#pragma once

#include "base/file.h"
#include "lang/interpreter.h"

typedef struct {
    Interpreter *in;
    const Source *source;
    LIST(Token) tokens;
    const char *open_comment; // set if the text ends inside one
} Lexer;

// Fills in the source's tokens, with each conditional, loop and macro linked to its #end.
void lexer_run(Interpreter *in, Source *source);

// Between lexer.c and the scanner.
void lexer_scan(Lexer *lexer, char *text, size_t size);
void lexer_number(Lexer *lexer, const char *text, size_t size);
void lexer_vector(Lexer *lexer, const char *text, size_t size);
void lexer_word(Lexer *lexer, const char *text, size_t size);
void lexer_string(Lexer *lexer, const char *text, size_t size);

static inline Token *lexer_add(Lexer *lexer, const char *text, size_t size, uint8_t kind) {
    Token *token = LIST_EXTEND(lexer->tokens, 1);
    *token = (Token){.kind = kind,
                     .length = size < UINT8_MAX ? (uint8_t)size : UINT8_MAX,
                     .where = lexer->source->start + (Position)(text - lexer->source->text)};
    return token;
}
