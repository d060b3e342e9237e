#include "lang/lexer.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "lang/library.h"
#include "lang/report.h"
#include "lang/symbols.h"
#include "parser.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Converts the unsigned number at *cursor, and steps over it. Fifteen digits and a power of ten up
// to 1e15 are both exact as doubles, so their quotient is correctly rounded (Clinger, "How to read
// floating point numbers accurately", 1990). That is nearly every number, at a tenth of strtod's
// cost.
static double read_number(const char **cursor) {
    static const double POWERS[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *start = *cursor, *next = start;
    uint64_t digits = 0;
    for (; is_digit(*next); next++)
        digits = 10 * digits + (uint64_t)(*next - '0');
    const char *point = next;
    if (*next == '.')
        for (next++; is_digit(*next); next++)
            digits = 10 * digits + (uint64_t)(*next - '0');
    if (next - start > 15 || *next == 'e' || *next == 'E')
        return strtod(start, (char **)cursor);
    *cursor = next;
    return (double)(int64_t)digits / POWERS[next > point ? next - point - 1 : 0];
}

void lexer_number(Lexer *lexer, const char *text, size_t size) {
    Token *token = lexer_add(lexer, text, size, TOKEN_NUMBER);
    token->number = read_number(&text);
}

void lexer_vector(Lexer *lexer, const char *text, size_t size) {
    double *terms = ARENA_NEW(&lexer->in->library->arena, double, 3);
    lexer_add(lexer, text, size, TOKEN_VECTOR)->terms = terms;
    for (int i = 0; i < 3; i++) {
        while (!is_digit(*text) && *text != '.')
            text++;
        const double sign = text[-1] == '-' ? -1 : 1;
        terms[i] = sign * read_number(&text);
    }
}

void lexer_word(Lexer *lexer, const char *text, size_t size) {
    Symbol *symbol = symbols_intern(lexer->in, text, size);
    Token *token = lexer_add(lexer, text, size, symbol->token);
    token->keyword = symbol->keyword;
    token->symbol = symbol;
    // Spaces and comments may part a directive from its '#'.
    if (lexer->tokens.count > 1 && token[-1].kind == TOKEN_HASH && symbol->keyword != KW_NONE) {
        const Position length = token->where + token->length - token[-1].where;
        token[-1].kind = TOKEN_DIRECTIVE;
        token[-1].keyword = symbol->keyword;
        token[-1].length = length < UINT8_MAX ? (uint8_t)length : 1;
        lexer->tokens.count--;
    }
}

// Reads what follows a backslash. An unknown escape stands as written, as in a Windows path.
static const char *unescape(const char *text, String *string) {
    static const char LETTERS[] = "abfnrtv0\\'\"", MEANINGS[] = "\a\b\f\n\r\t\v\0\\'\"";
    const char *letter = memchr(LETTERS, *text, sizeof LETTERS - 1);
    if (letter) {
        string->text[string->size++] = MEANINGS[letter - LETTERS];
        return text + 1;
    }
    if (*text == 'u' && strspn(text + 1, "0123456789abcdefABCDEF") >= 4) {
        const char digits[] = {text[1], text[2], text[3], text[4], 0};
        string->size +=
            text_encode((uint32_t)strtoul(digits, NULL, 16), string->text + string->size);
        return text + 5;
    }
    string->text[string->size++] = '\\';
    return text;
}

// The token keeps one reference for good, so the string is never handed to free().
void lexer_string(Lexer *lexer, const char *text, size_t size) {
    String *string = arena_new(&lexer->in->library->arena, 1, sizeof *string + size);
    string->references = 1;
    lexer_add(lexer, text, size, TOKEN_STRING)->string = string;
    for (const char *next = text + 1; next < text + size - 1;) {
        if (*next == '\\')
            next = unescape(next + 1, string);
        else if (next[0] == '\r' && next[1] == '\n')
            next++;
        else
            string->text[string->size++] = *next++;
    }
}

static void link_directives(Token *tokens, size_t count) {
    // The latest clause of each open directive. The first entry is for one opened in another file.
    LIST(Token *) open = {0};
    LIST_PUSH(open, NULL);
    for (Token *token = tokens; token < tokens + count; token++) {
        if (token->kind != TOKEN_DIRECTIVE)
            continue;
        switch (token->keyword) {
        case KW_if:
        case KW_ifdef:
        case KW_ifndef:
        case KW_switch:
        case KW_while:
        case KW_for:
        case KW_macro:
            LIST_PUSH(open, token);
            break;
        case KW_else:
        case KW_elseif:
        case KW_case:
        case KW_range:
        case KW_end:
            if (LIST_LAST(open))
                LIST_LAST(open)->skip = (uint32_t)(token - LIST_LAST(open));
            LIST_LAST(open) = token->keyword == KW_end ? NULL : token;
            open.count -= token->keyword == KW_end && open.count > 1;
            break;
        default:
            break;
        }
    }
    free(open.items);
}

void lexer_run(Interpreter *in, Source *source) {
    Lexer lexer = {.in = in, .source = source};
    const size_t mark = text_mark_size(source->text);
    lexer_scan(&lexer, source->text + mark, source->size - mark);
    lexer_add(&lexer, source->text + source->size, 1, TOKEN_END);
    source->token_count = lexer.tokens.count;
    source->tokens = memory_resize(lexer.tokens.items, lexer.tokens.count, sizeof(Token));
    link_directives(source->tokens, source->token_count);
    if (lexer.open_comment)
        report_error(in, source->start + (Position)(lexer.open_comment - source->text),
                     "this comment has no '*/' (comments nest: each '/*' needs its own)");
}
