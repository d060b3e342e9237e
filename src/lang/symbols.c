#include "lang/symbols.h"

#include <ctype.h>
#include <string.h>

#include "lang/library.h"
#include "lang/scope.h"
#include "parser.h"

#define NAME_OF(word) [KW_##word] = #word,
#define NAMES_OF(class) class##_WORDS(NAME_OF)
static const char *const NAMES[KW_COUNT] = {
    [KW_NONE] = "", [KW_ENTRY] = "[", WORD_CLASSES(NAMES_OF)};

const char *keyword_name(Keyword keyword) {
    return NAMES[keyword];
}

Symbol *symbols_intern(Interpreter *in, const char *text, size_t size) {
    Symbol *symbol = table_record(&in->library->symbols, text, size, sizeof *symbol);
    if (!symbol->name) {
        symbol->name = (const char *)(symbol + 1);
        symbol->token = TOKEN_NAME;
        symbol->binding = &symbol->global;
        symbol->global.slot = &symbol->global.own;
        LIST_PUSH(in->library->all_symbols, symbol);
    }
    return symbol;
}

static void enter_class(Interpreter *in, const Keyword *keywords, uint8_t token) {
    for (; *keywords != KW_NONE; keywords++) {
        const char *name = NAMES[*keywords];
        Symbol *symbol = symbols_intern(in, name, strlen(name));
        symbol->token = token;
        symbol->keyword = (uint16_t)*keywords;
        in->library->meanings[*keywords].math =
            token == TOKEN_MATH ? math_function_named(name) : NULL;
        in->library->meanings[*keywords].shape = shape_type_named(name);
    }
}

void symbols_init(Interpreter *in) {
#define KEYWORD_OF(word) KW_##word,
#define ENTER(class) \
    enter_class(in, (const Keyword[]){class##_WORDS(KEYWORD_OF) KW_NONE}, TOKEN_##class);
    WORD_CLASSES(ENTER)
}

enum { LONGEST_SUGGESTION = 64 };

// Edits that turn one word into the other, a swap of neighbours being one. A change of case counts
// one half. The result is in halves.
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][LONGEST_SUGGESTION + 1] = {0};
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *earlier = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                row[j] = 2 * (i + j);
                continue;
            }
            const bool alike = tolower(a[i - 1]) == tolower(b[j - 1]);
            size_t best = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : alike ? 1 : 2);
            best = above[j] + 2 < best ? above[j] + 2 : best;
            best = row[j - 1] + 2 < best ? row[j - 1] + 2 : best;
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            row[j] = swapped && earlier[j - 2] + 2 < best ? earlier[j - 2] + 2 : best;
        }
    }
    return rows[a_size % 3][b_size];
}

const char *symbols_suggest_among(Interpreter *in, const char *word, const char *const *words,
                                  size_t count) {
    const size_t size = strlen(word);
    const char *best = NULL;
    size_t limit = size < 3 ? 2 : 2 * (size / 3) + 1; // about one edit in three letters
    for (size_t i = 0; i < count && size <= LONGEST_SUGGESTION; i++) {
        const size_t other_size = strlen(words[i]);
        if (other_size > LONGEST_SUGGESTION)
            continue;
        const size_t distance =
            strcasecmp(word, words[i]) == 0 ? 1 : edit_distance(word, size, words[i], other_size);
        if (distance < limit) {
            limit = distance;
            best = words[i];
        }
    }
    return best ? arena_format(&in->arena, "; did you mean '%s'?", best) : "";
}

const char *symbols_suggest(Interpreter *in, const char *word) {
    const char **words = ARENA_NEW(&in->arena, const char *, in->library->all_symbols.count);
    size_t count = 0;
    // The scene's own names come last in the list, and first here, to win ties.
    for (size_t i = in->library->all_symbols.count; i-- > 0;) {
        const Symbol *symbol = in->library->all_symbols.items[i];
        if (symbol->keyword != KW_NONE || scope_find(symbol))
            words[count++] = symbol->name;
    }
    return symbols_suggest_among(in, word, words, count);
}
