// Conditionals and loops. The lexer has linked each clause to the next, so skipping is a jump.
#include "lang/directives/directives.h"
#include "lang/expander.h"
#include "lang/items.h"
#include "lang/machine.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "parser.h"

static bool is_true(double value) {
    return fabs(value) > EPSILON;
}

static Token *next_clause(Interpreter *in, Token *token) {
    if (token->skip == 0)
        report_error(in, token->where, "this #%s has no #end", keyword_name(token->keyword));
    return token + token->skip;
}

Token *directive_find_end(Interpreter *in, Token *token) {
    while (token->keyword != KW_end)
        token = next_clause(in, token);
    return token;
}

// Jumps only make sense within the file or macro that the directive is in.
static void jump(Interpreter *in, const Token *directive, size_t serial, Token *target) {
    if (input_top(in)->serial != serial || target > input_top(in)->end)
        report_error(in, directive->where, "this #%s must begin and end in one file or macro",
                     keyword_name(directive->keyword));
    input_top(in)->next = target;
}

static void skip_past_end(Interpreter *in, Token *token, size_t serial) {
    jump(in, token, serial, directive_find_end(in, token) + 1);
}

static Conditional *open_conditional(Interpreter *in, ConditionalKind kind, Token *token,
                                     size_t serial) {
    LIST_PUSH(in->conditionals, (Conditional){.kind = kind, .directive = token, .serial = serial});
    return &LIST_LAST(in->conditionals);
}

static Conditional *innermost(Interpreter *in, const Token *token, const char *opener) {
    if (in->conditionals.count == 0)
        report_error(in, token->where, "this #%s has no %s", keyword_name(token->keyword), opener);
    return &LIST_LAST(in->conditionals);
}

bool directive_ends_branch(const Token *token) {
    static const Keyword ENDINGS[] = {KW_else, KW_elseif, KW_end, KW_break, KW_NONE};
    return token->kind == TOKEN_DIRECTIVE && keyword_among(token->keyword, ENDINGS);
}

void directive_if(Interpreter *in, Token *token) {
    const size_t serial = input_top(in)->serial;
    bool taken = token->keyword == KW_if
                     ? is_true(expander_condition(in))
                     : directive_read_defined(in) == (token->keyword == KW_ifdef);
    Token *clause = token;
    while (!taken) {
        clause = next_clause(in, clause);
        jump(in, token, serial, clause + 1);
        if (clause->keyword == KW_end)
            return;
        taken = clause->keyword == KW_else ||
                (clause->keyword == KW_elseif && is_true(expander_condition(in)));
    }
    open_conditional(in, INSIDE_IF, token, serial);
}

// Reached from above, so the branch before it was taken.
void directive_else(Interpreter *in, Token *token) {
    Conditional *conditional = innermost(in, token, "#if");
    if (conditional->kind == INSIDE_IF) {
        in->conditionals.count--;
        skip_past_end(in, token, input_top(in)->serial);
    } else if (token->keyword == KW_else &&
               (conditional->kind == INSIDE_SWITCH || conditional->kind == INSIDE_CASE)) {
        conditional->kind = INSIDE_CASE;
    } else {
        report_error(in, token->where, "this #%s has no #if", keyword_name(token->keyword));
    }
}

void directive_switch(Interpreter *in, Token *token) {
    const size_t serial = input_top(in)->serial;
    const double value = expander_condition(in);
    open_conditional(in, INSIDE_SWITCH, token, serial)->value = value;
}

// Reads `( a, b, ... )` into `floats`, and returns how many there were.
static size_t read_floats(Interpreter *in, const Token *token, size_t count, double *floats,
                          size_t least, size_t most) {
    const Value head = {.kind = VALUE_KEYWORD, .keyword = token->keyword, .where = token->where};
    Items items = items_on_top(in, &head, count);
    for (size_t i = 0; i < least || (i < most && i < count); i++)
        floats[i] = items_float(&items);
    items_finish(&items);
    stack_cut(in, in->stack.count - count);
    return count;
}

void directive_case(Interpreter *in, Token *token) {
    const size_t serial = input_top(in)->serial;
    double range[2];
    if (token->keyword == KW_case) {
        const double value = expander_condition(in);
        range[0] = value - EPSILON;
        range[1] = value + EPSILON;
    } else {
        read_floats(in, token, expander_arguments(in), range, 2, 2);
    }
    Conditional *conditional = innermost(in, token, "#switch");
    if (conditional->kind == INSIDE_CASE) // falling through, as in C
        return;
    if (conditional->kind != INSIDE_SWITCH)
        report_error(in, token->where, "this #%s has no #switch", keyword_name(token->keyword));
    if (conditional->value >= range[0] && conditional->value <= range[1])
        conditional->kind = INSIDE_CASE;
    else
        jump(in, token, serial, next_clause(in, token));
}

void directive_while(Interpreter *in, Token *token) {
    const size_t serial = input_top(in)->serial;
    if (is_true(expander_condition(in)))
        open_conditional(in, INSIDE_WHILE, token, serial)->again = token;
    else
        skip_past_end(in, token, serial);
}

static bool is_past(double counter, double last, double step) {
    return !(step > 0 ? counter <= last + EPSILON : counter >= last - EPSILON);
}

void directive_for(Interpreter *in, Token *token) {
    const size_t serial = input_top(in)->serial;
    Token *opener = input_expect(in, TOKEN_OPEN_PAREN, "'('");
    Value *counter = scope_local(in, input_expect(in, TOKEN_NAME, "a name")->symbol);
    double floats[3] = {0, 0, 1};
    read_floats(in, token, expander_phrase(in, TOKEN_START_ARGUMENTS, opener), floats, 2, 3);
    if (!is_true(floats[2]))
        report_error(in, token->where, "the step of a #for must not be zero");
    jump(in, token, serial, input_peek(in));
    value_release(counter);
    *counter = value_float(floats[0]);
    if (is_past(floats[0], floats[1], floats[2])) {
        skip_past_end(in, token, serial);
        return;
    }
    Conditional *loop = open_conditional(in, INSIDE_FOR, token, serial);
    loop->again = input_peek(in);
    loop->counter = counter;
    loop->value = floats[1];
    loop->step = floats[2];
}

void directive_break(Interpreter *in, Token *token) {
    Input *input = input_top(in);
    while (in->conditionals.count > input->conditionals) {
        const Conditional conditional = in->conditionals.items[--in->conditionals.count];
        if (conditional.kind != INSIDE_IF) {
            skip_past_end(in, conditional.directive, conditional.serial);
            return;
        }
    }
    if (!input->macro)
        report_error(in, token->where, "this #break is not in a loop, a #switch or a macro");
    input->next = input->end;
}

void directive_end(Interpreter *in, Token *token) {
    const Conditional *conditional = innermost(in, token, "directive to close");
    Token *after = input_peek(in);
    if (conditional->kind == INSIDE_WHILE || conditional->kind == INSIDE_FOR)
        jump(in, conditional->directive, conditional->serial, conditional->again);
    if (conditional->kind == INSIDE_FOR) {
        Value *counter = conditional->counter;
        if (counter->kind != VALUE_FLOAT)
            report_error(in, conditional->directive->where,
                         "the counter of this #for is no longer a float");
        counter->terms[0] += conditional->step;
        if (!is_past(counter->terms[0], conditional->value, conditional->step))
            return;
        input_top(in)->next = after;
    }
    in->conditionals.count--;
}
