// The directives that give names their values, and take them away.
#include "lang/arrays.h"
#include "lang/directives/directives.h"
#include "lang/expander.h"
#include "lang/library.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "parser.h"

// Pushes a reference to `slot`, or to the element of it that any subscripts pick.
static Value *read_subscripts(Interpreter *in, Value *slot, Position where) {
    stack_replace(in, in->stack.count, (Value){.kind = VALUE_REFERENCE, .slot = slot}, where);
    for (Token *bracket; (bracket = input_accept(in, TOKEN_OPEN_BRACKET));) {
        if (stack_top(in)->kind == VALUE_REFERENCE) {
            const Value array = *stack_top(in)->slot;
            if (array.kind != VALUE_ARRAY)
                report_error(in, bracket->where, "%s has no elements",
                             value_describe(&in->arena, &array));
            value_retain(&array);
            stack_replace(in, in->stack.count - 1, array, where);
        }
        expander_phrase(in, TOKEN_START_SUBSCRIPT, bracket);
        array_subscript(in);
    }
    if (stack_top(in)->kind != VALUE_REFERENCE)
        array_require_storable(in, stack_top(in));
    return stack_top(in)->slot;
}

Value *directive_read_target(Interpreter *in, bool local) {
    const Token *name = input_expect(in, TOKEN_NAME, "a name");
    if (input_peek(in)->kind != TOKEN_OPEN_BRACKET)
        return read_subscripts(
            in, local ? scope_local(in, name->symbol) : scope_declared(name->symbol), name->where);
    return read_subscripts(in, machine_find(in, name->symbol, name->where), name->where);
}

bool directive_read_defined(Interpreter *in) {
    input_expect(in, TOKEN_OPEN_PAREN, "'('");
    bool defined = false; // as POV-Ray has it for a built-in constant
    if (!input_accept(in, TOKEN_CONSTANT)) {
        const Token *name = input_expect(in, TOKEN_NAME, "a name");
        const Binding *binding = scope_binding(name->symbol);
        if (binding) {
            Value *slot = scope_find(name->symbol);
            defined = !slot || value_is_defined(read_subscripts(in, slot, name->where));
            stack_cut(in, in->stack.count - (slot != NULL));
        }
    }
    input_expect(in, TOKEN_CLOSE_PAREN, "')'");
    return defined;
}

static bool accept_keyword(Interpreter *in, Keyword keyword) {
    return input_peek(in)->kind == TOKEN_KEYWORD && input_peek(in)->keyword == keyword &&
           input_accept(in, TOKEN_KEYWORD);
}

// The warning that follows `deprecated`, or null.
static const char *read_deprecation(Interpreter *in, bool *once) {
    if (!accept_keyword(in, KW_deprecated))
        return NULL;
    *once = accept_keyword(in, KW_once);
    const Token *text = input_accept(in, TOKEN_STRING);
    return text ? text->string->text
                : arena_format(&in->arena, "%s is deprecated", report_token(in, input_peek(in)));
}

void directive_declare(Interpreter *in, Token *token) {
    bool once = false;
    const char *deprecation = read_deprecation(in, &once);
    const Token *name = input_peek(in);
    const size_t depth = in->inputs.count - 1, serial = input_top(in)->serial;
    // The target is chosen first: a macro in the value may have a local of the same name.
    Value *slot = directive_read_target(in, token->keyword == KW_local);
    if (slot->kind == VALUE_UNDEFINED)
        slot->kind = VALUE_PENDING;
    expander_value(in, input_expect(in, TOKEN_EQUAL, "'='"));
    if (in->inputs.count <= depth || in->inputs.items[depth].serial != serial)
        report_error(in, token->where,
                     "the file or macro ends before this declaration has its value");
    stack_store(in, slot);
    stack_cut(in, in->stack.count - 1);
    name->symbol->deprecation = deprecation;
    name->symbol->warns_once = once;
}

void directive_undef(Interpreter *in, Token *token) {
    (void)token;
    const Token *name = input_expect(in, TOKEN_NAME, "a name");
    if (!scope_binding(name->symbol))
        report_warning(in, name->where, "'%s' is not defined", name->symbol->name);
    scope_undefine(name->symbol);
}

static const Macro *read_macro(Interpreter *in, Symbol *symbol, Token *end) {
    size_t most = 0;
    while (input_peek(in)[most].kind == TOKEN_NAME || input_peek(in)[most].kind == TOKEN_COMMA)
        most++;
    Macro *macro = arena_new(&in->library->arena, 1, sizeof *macro + most * sizeof(Symbol *));
    while (!input_accept(in, TOKEN_CLOSE_PAREN)) {
        Symbol *parameter = input_expect(in, TOKEN_NAME, "a parameter's name or ')'")->symbol;
        macro->parameters[macro->parameter_count++] = parameter;
        input_accept(in, TOKEN_COMMA);
    }
    macro->symbol = symbol;
    macro->body = input_peek(in);
    macro->end = end;
    return macro;
}

// Macros are always global.
void directive_macro(Interpreter *in, Token *token) {
    Token *end = directive_find_end(in, token);
    Symbol *symbol = input_expect(in, TOKEN_NAME, "a name")->symbol;
    Token *opener = input_expect(in, TOKEN_OPEN_PAREN, "'('");
    if (!opener->macro)
        opener->macro = read_macro(in, symbol, end);
    value_release(&symbol->global.own);
    symbol->global.own = (Value){.kind = VALUE_MACRO, .macro = opener->macro};
    input_top(in)->next = end + 1;
}
