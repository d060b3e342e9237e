#include "lang/scope.h"

#include "lang/report.h"
#include "parser.h"

Binding *scope_binding(const Symbol *symbol) {
    Binding *binding = symbol->binding;
    while (binding && binding->slot->kind == VALUE_UNDEFINED)
        binding = binding->shadowed;
    return binding;
}

static Binding *bind(Interpreter *in, Symbol *symbol) {
    Binding *binding = in->spare_bindings;
    if (binding)
        in->spare_bindings = binding->sibling;
    else
        binding = ARENA_NEW(&in->arena, Binding, 1);
    binding->slot = &binding->own;
    binding->symbol = symbol;
    binding->shadowed = symbol->binding;
    binding->sibling = input_top(in)->locals;
    binding->depth = in->inputs.count - 1;
    input_top(in)->locals = symbol->binding = binding;
    return binding;
}

Value *scope_local(Interpreter *in, Symbol *symbol) {
    return symbol->binding->depth == in->inputs.count - 1 ? symbol->binding->slot
                                                          : bind(in, symbol)->slot;
}

Value *scope_declared(Symbol *symbol) {
    const Binding *binding = scope_binding(symbol);
    return binding ? binding->slot : &symbol->global.own;
}

void scope_undefine(Symbol *symbol) {
    Binding *binding = scope_binding(symbol);
    if (binding) {
        value_release(&binding->own);
        binding->slot = &binding->own;
    }
}

static void enter(Interpreter *in, Token *first, Token *end, const Macro *macro, Position caller) {
    if (in->inputs.count > SCOPE_MAX_DEPTH)
        report_error(in, caller, "macros and includes are nested more than %d deep",
                     SCOPE_MAX_DEPTH);
    LIST_PUSH(in->inputs,
              (Input){first, end, NULL, macro, caller, in->conditionals.count, in->input_serial++});
}

void scope_enter_file(Interpreter *in, const Source *source, Position caller) {
    enter(in, source->tokens, source->tokens + source->token_count - 1, NULL, caller);
}

void scope_enter_macro(Interpreter *in, const Macro *macro, Position caller) {
    enter(in, macro->body, macro->end, macro, caller);
    in->stack.count -= macro->parameter_count;
    for (size_t i = 0; i < macro->parameter_count; i++) {
        Binding *binding = bind(in, macro->parameters[i]);
        binding->own = in->stack.items[in->stack.count + i];
        if (binding->own.kind == VALUE_REFERENCE)
            binding->slot = binding->own.slot;
        else if (binding->own.kind == VALUE_ARRAY)
            value_unshare(&binding->own);
    }
}

void scope_leave(Interpreter *in) {
    for (Binding *binding = input_top(in)->locals; binding;) {
        Binding *sibling = binding->sibling;
        binding->symbol->binding = binding->shadowed;
        value_release(&binding->own);
        binding->sibling = in->spare_bindings;
        in->spare_bindings = binding;
        binding = sibling;
    }
    in->inputs.count--;
}

bool token_is_word(const Token *token) {
    return token->kind >= TOKEN_NAME && token->kind <= TOKEN_FUNCTION;
}

Token *input_expect(Interpreter *in, int kind, const char *what) {
    Token *token = input_accept(in, kind);
    if (token)
        return token;
    const Token *found = input_peek(in);
    const bool reserved = kind == TOKEN_NAME && token_is_word(found);
    report_error(in, found->where, "expected %s, found %s%s", what,
                 reserved ? "the reserved word " : "", report_token(in, found));
}
