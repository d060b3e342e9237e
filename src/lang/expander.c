#include "lang/expander.h"

#include <string.h>

#include "lang/arrays.h"
#include "lang/directives/directives.h"
#include "lang/draft.h"
#include "lang/library.h"
#include "lang/machine.h"
#include "lang/mesh_memo.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/source.h"
#include "parser.h"

enum {
    MAX_NESTING = 4 * SCOPE_MAX_DEPTH,
    MAX_ATTEMPTS = 5, // to record one phrase, before it is left to the parser
};

static bool ends_operand(int kind) {
    switch (kind) {
    case TOKEN_NUMBER:
    case TOKEN_VECTOR:
    case TOKEN_STRING:
    case TOKEN_NAME:
    case TOKEN_CONSTANT:
    case TOKEN_DEFINED:
    case TOKEN_GREATER:
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
        return true;
    default:
        return false;
    }
}

// Whether the top of the stack is a name or an element that has just been read. The grammar
// reduces those without look-ahead, so it is there before the next token is classified.
static bool follows_place(const Phrase *phrase) {
    return phrase->previous == TOKEN_NAME || phrase->previous == TOKEN_CLOSE_BRACKET;
}

static bool continues_value(const Interpreter *in, const Phrase *phrase, const Token *token) {
    const Value *top = stack_top(in);
    if (phrase->first == TOKEN_ARRAY || phrase->first == TOKEN_FUNCTION)
        return phrase->previous != TOKEN_CLOSE_BRACE &&
               (token->kind == TOKEN_OPEN_BRACE || token->kind == TOKEN_OPEN_BRACKET);
    switch (token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_DOT:
    case TOKEN_CHANNEL:
        return value_is_numeric(top);
    case TOKEN_OPEN_BRACKET:
        return top->kind == VALUE_ARRAY;
    case TOKEN_OPEN_PAREN:
        return value_is_callable(top);
    case TOKEN_KEYWORD:
        return token->keyword == KW_texture && phrase->previous == TOKEN_CLOSE_BRACE &&
               value_is(top, KW_texture);
    default:
        return false;
    }
}

static void leave_input(Interpreter *in, const Phrase *phrase) {
    if (in->inputs.count <= phrase->inputs)
        machine_spoil(in);
    machine_emit(in, (Op){.code = OP_LEAVE});
}

// Most declarations have no terminator, and fetching a token to find out could run a directive too
// early. So after a complete operand this peeks. It sees through only the ends of the macros and
// conditionals that the value itself began: `M() * 2` goes on after the end of M.
static bool value_ends(Interpreter *in, const Phrase *phrase) {
    for (;;) {
        Input *input = input_top(in);
        if (input->next == input->end && in->inputs.count > phrase->inputs)
            leave_input(in, phrase);
        else if (input->next < input->end && in->conditionals.count > phrase->conditionals &&
                 value_is_numeric(stack_top(in)) && directive_ends_branch(input->next))
            directive_run(in, input->next++);
        else
            return !continues_value(in, phrase, input->next);
    }
}

static void call_macro(Interpreter *in, const Token *name, const Macro *macro) {
    const size_t count = expander_arguments(in);
    if (count != macro->parameter_count)
        report_error(in, name->where, "the macro '%s' takes %zu argument%s, but is given %zu",
                     name->symbol->name, macro->parameter_count,
                     macro->parameter_count == 1 ? "" : "s", count);
    for (size_t i = 0; i < count; i++)
        array_require_storable(in, stack_top(in) - i);
    if (in->recording)
        machine_emit(in, (Op){OP_ENTER, .where = name->where, .macro = macro});
    else // the arguments may have redefined the name, and the call stands all the same
        scope_enter_macro(in, macro, name->where);
}

static _Noreturn void reject_stray(Interpreter *in, const Token *token) {
    static const struct {
        const char *text, *cause;
    } CAUSES[] = {
        {"'\"'", "this string has no closing quote"},
        {"'\xC2\xA0'", "this is a no-break space; type a plain one"},
        {"'\xE2\x80\x9C'", "this is a typographic quote; type a plain \""},
        {"'\xE2\x80\x9D'", "this is a typographic quote; type a plain \""},
        {"'\xE2\x88\x92'", "this is a typographic minus; type a plain -"},
        {"'\xE2\x80\x93'", "this is a dash; type a plain -"},
    };
    const char *text = report_token(in, token);
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++)
        if (strcmp(text, CAUSES[i].text) == 0)
            report_error(in, token->where, "%s", CAUSES[i].cause);
    if (token->length == 1 && (unsigned char)text[1] >= 0x80)
        report_error(in, token->where,
                     "the byte 0x%02X is not allowed outside strings and comments",
                     (unsigned char)text[1]);
    report_error(in, token->where, "the character %s is not allowed outside strings and comments",
                 text);
}

// No token: what was read has been dealt with.
enum { CONSUMED = -1 };

static int classify_name(Interpreter *in, const Phrase *phrase, const Token *token) {
    if (in->drafts.count > phrase->drafts && draft_has_variable(in, token))
        return TOKEN_VARIABLE;
    const Value *value = scope_find(token->symbol);
    if (token->keyword != KW_NONE) { // soft
        machine_spoil(in);
        if (!value)
            return token->keyword == KW_height_at ? TOKEN_BUILTIN : TOKEN_KEYWORD;
    }
    if (!value || value->kind != VALUE_MACRO)
        return TOKEN_NAME;
    call_macro(in, token, value->macro);
    return CONSUMED;
}

static int classify(Interpreter *in, Phrase *phrase, Token *token) {
    switch (token->kind) {
    case TOKEN_NAME:
        return classify_name(in, phrase, token);
    case TOKEN_OPEN_BRACKET:
        return follows_place(phrase) && stack_top(in)->kind == VALUE_ARRAY ? TOKEN_SUBSCRIPT
                                                                           : token->kind;
    case TOKEN_OPEN_PAREN:
        return follows_place(phrase) && value_is_callable(stack_top(in)) ? TOKEN_CALL : token->kind;
    case TOKEN_COLOR: // `srgb` is also the name of a gamma
        return token->keyword == KW_srgb && phrase->previous == TOKEN_KEYWORD &&
                       (phrase->token->keyword == KW_gamma ||
                        phrase->token->keyword == KW_assumed_gamma)
                   ? TOKEN_KEYWORD
                   : token->kind;
    case TOKEN_DEFINED:
        machine_spoil(in);
        phrase->defined = directive_read_defined(in);
        return token->kind;
    case TOKEN_SEMICOLON:
        if (in->semicolons_owed == 0)
            return token->kind;
        machine_spoil(in);
        in->semicolons_owed--;
        return CONSUMED;
    case TOKEN_HASH:
        if (token[1].kind == TOKEN_CLOSE_BRACE) { // POV-Ray lets this slip pass
            report_warning(in, token->where, "this '#' has no directive, and is ignored");
            return CONSUMED;
        }
        __attribute__((fallthrough));
    case TOKEN_DIRECTIVE:
        directive_run(in, token);
        return CONSUMED;
    case TOKEN_STRAY:
        reject_stray(in, token);
    default:
        return token->kind;
    }
}

static int next_token(Interpreter *in, Phrase *phrase) {
    for (;;) {
        if (phrase->start == TOKEN_START_VALUE && phrase->depth == 0 &&
            ends_operand(phrase->previous) && value_ends(in, phrase))
            return TOKEN_END_OF_VALUE;
        Input *input = input_top(in);
        if (input->next == phrase->memo_end)
            mesh_memo_end(in, phrase);
        if (input->next == input->end) {
            phrase->token = input->end;
            if (in->inputs.count == 1)
                return TOKEN_END;
            leave_input(in, phrase);
            continue;
        }
        Token *token = input->next++;
        const int kind = classify(in, phrase, token);
        if (kind != CONSUMED) {
            phrase->token = token;
            return kind;
        }
    }
}

static void track(Phrase *phrase, int kind) {
    if (phrase->previous == phrase->start)
        phrase->first = kind;
    if (phrase->depth == 0 &&
        (phrase->previous == TOKEN_START_ARGUMENTS || phrase->previous == TOKEN_COMMA))
        phrase->argument = phrase->token;
    switch (kind) {
    case TOKEN_OPEN_BRACE:
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_SUBSCRIPT:
    case TOKEN_CALL:
        phrase->brackets++;
        break;
    case TOKEN_CLOSE_BRACE:
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
        phrase->brackets--;
        break;
    case TOKEN_LESS: // outside all brackets, these two can only enclose a vector
    case TOKEN_GREATER:
        phrase->vectors += phrase->brackets > 0 ? 0 : kind == TOKEN_LESS ? 1 : -1;
        break;
    default:
        break;
    }
    phrase->depth = phrase->brackets + phrase->vectors;
    // The word after a dot ends an operand, whatever it would be elsewhere.
    phrase->previous = phrase->previous == TOKEN_DOT ? TOKEN_CONSTANT : kind;
}

// A mesh is kept whole, which is far better than a recording of its every number.
static void notice_mesh(Interpreter *in, Phrase *phrase) {
    const Value *block = stack_top(in);
    if (block->kind != VALUE_BLOCK || in->open_block != in->stack.count - 1 ||
        (block->keyword != KW_mesh && block->keyword != KW_mesh2))
        return;
    machine_spoil(in);
    if (in->library->keeps_meshes)
        mesh_memo_begin(in, phrase);
}

static void parse(Interpreter *in, int start) {
    Phrase phrase = {.outer = in->phrase,
                     .nesting = in->phrase ? in->phrase->nesting + 1 : 0,
                     .start = start,
                     .previous = start,
                     .token = input_peek(in),
                     .inputs = in->inputs.count,
                     .conditionals = in->conditionals.count,
                     .drafts = in->drafts.count};
    if (phrase.nesting > MAX_NESTING)
        report_error(in, phrase.token->where, "directives and calls are nested more than %d deep",
                     MAX_NESTING);
    if (phrase.nesting == in->parsers.count)
        LIST_PUSH(in->parsers, parser_pstate_new());
    parser_pstate *parser = in->parsers.items[phrase.nesting];
    if (!parser)
        report_error(in, phrase.token->where, "out of memory");

    in->phrase = &phrase;
    PARSER_STYPE value = {.TOKEN_NAME = phrase.token};
    for (int kind = start; parser_push_parse(parser, kind, &value, in) == YYPUSH_MORE;) {
        if (kind == TOKEN_OPEN_BRACE)
            notice_mesh(in, &phrase);
        kind = next_token(in, &phrase);
        value.TOKEN_NAME = phrase.token;
        track(&phrase, kind);
    }
    in->phrase = phrase.outer;

    // A value that ends inside a macro or a conditional leaves its ';' for later.
    if (start == TOKEN_START_VALUE && !input_accept(in, TOKEN_SEMICOLON))
        in->semicolons_owed +=
            in->inputs.count > phrase.inputs || in->conditionals.count > phrase.conditionals;
}

static void record(Interpreter *in, int start, Token *opener) {
    const size_t serial = in->recording_serial, input_serial = input_top(in)->serial;
    in->recorded.count = 0;
    in->recording = true;
    parse(in, start);
    in->recording = false;
    if (serial != in->recording_serial || input_top(in)->serial != input_serial)
        return;
    const size_t size = in->recorded.count * sizeof(Op);
    Recording *recording = arena_new(&in->library->arena, 1, sizeof *recording + size);
    recording->end = input_peek(in);
    recording->count = in->recorded.count;
    if (size)
        memcpy(recording->ops, in->recorded.items, size);
    opener->recording = recording;
}

size_t expander_phrase(Interpreter *in, int start, Token *opener) {
    const size_t height = in->stack.count, open_block = in->open_block;
    // Only a macro's arguments can be part of another recording, and blocks around a call must not
    // show through to those in its arguments.
    if (open_block)
        machine_spoil(in);
    in->open_block = 0;
    if (!opener || in->recording) {
        parse(in, start);
    } else if (!opener->recording || !machine_replay(in, opener->recording)) {
        // Text that runs once is not worth recording.
        const bool worthwhile = opener->attempts > 0 && opener->attempts <= MAX_ATTEMPTS;
        if (opener->attempts <= MAX_ATTEMPTS)
            opener->attempts++;
        opener->recording = NULL;
        if (worthwhile)
            record(in, start, opener);
        else
            parse(in, start);
    }
    in->open_block = open_block;
    return in->stack.count - height;
}

Value *expander_value(Interpreter *in, Token *opener) {
    const size_t count = expander_phrase(in, TOKEN_START_VALUE, opener);
    if (count > 1) {
        const Value *first = stack_top(in) + 1 - count;
        if (first->kind == VALUE_KEYWORD)
            items_mismatch(in, first, "a value");
        items_mismatch(in, first + 1, "';'");
    }
    return stack_top(in);
}

void expander_block(Interpreter *in, const Token *directive) {
    input_expect(in, TOKEN_OPEN_BRACE, "'{'");
    const size_t slot = in->stack.count;
    stack_replace(in, slot, (Value){.kind = VALUE_BLOCK, .keyword = directive->keyword},
                  directive->where);
    const size_t count = expander_phrase(in, TOKEN_START_BLOCK, NULL);
    in->stack.items[slot].block.count = (uint32_t)count;
}

double expander_condition(Interpreter *in) {
    expander_phrase(in, TOKEN_START_CONDITION, input_expect(in, TOKEN_OPEN_PAREN, "'('"));
    const double value = items_as_float(in, stack_top(in));
    in->stack.count--;
    return value;
}

size_t expander_arguments(Interpreter *in) {
    return expander_phrase(in, TOKEN_START_ARGUMENTS, input_expect(in, TOKEN_OPEN_PAREN, "'('"));
}

bool expander_by_reference(const Interpreter *in, const Token *name) {
    const Phrase *phrase = in->phrase;
    if (phrase->start != TOKEN_START_ARGUMENTS || phrase->depth != 0 || phrase->argument != name)
        return false;
    // A name that a macro supplies may not outlive that macro.
    const int next = input_peek(in)->kind;
    return in->inputs.count == phrase->inputs && (next == TOKEN_COMMA || next == TOKEN_CLOSE_PAREN);
}

static bool has(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

// Bison's list is long, and full of operators. What helps is the bracket that is missing.
static const char *summarize(const Phrase *phrase, const char *const *expected, size_t count) {
    static const char *const TELLING[] = {"'}'", "']'", "')'", "':'", "a number", "'>'"};
    if (count == 1)
        return expected[0];
    if (has(expected, count, "the end of the file"))
        return "an object, a light, a camera or another statement";
    if (has(expected, count, "'>'") && has(expected, count, "a number"))
        return "'>'";
    for (size_t i = 0; i < COUNT_OF(TELLING); i++)
        if (has(expected, count, TELLING[i]))
            return strcmp(TELLING[i], "a number") == 0 ? "a value" : TELLING[i];
    return phrase->depth > 0 ? "a closing bracket" : expected[0];
}

void expander_reject(Interpreter *in, const char *const *expected, size_t count) {
    const Token *token = in->phrase->token;
    if (token->kind == TOKEN_END && in->open_block) {
        const Value *block = &in->stack.items[in->open_block];
        report_error(in, block->where, "this '%s' is never closed", keyword_name(block->keyword));
    }
    report_error(in, token->where, "expected %s, found %s", summarize(in->phrase, expected, count),
                 report_token(in, token));
}
