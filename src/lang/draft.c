#include "lang/draft.h"

#include "lang/blocks/blocks.h"
#include "lang/blocks/patterns.h"
#include "lang/builtins.h"
#include "lang/library.h"
#include "lang/operators.h"
#include "lang/report.h"
#include "lang/symbols.h"
#include "parser.h"

// Each call of a function that calls another twice doubles the work, so a short text can hold more
// than could ever be done.
static const double MAX_WORK = 1e9;

struct Variable {
    const Symbol *symbol;
    uint32_t slot;
    uint32_t loop; // for a counter, the index of its STEP_SERIES
};

static Draft *current(const Interpreter *in) {
    return &LIST_LAST(in->drafts);
}

// u is another name for x, and v for y.
static const Symbol *canonical(Interpreter *in, const Token *name) {
    if (name->keyword == KW_u || name->keyword == KW_v)
        return symbols_intern(in, name->keyword == KW_u ? "x" : "y", 1);
    return name->symbol;
}

static const struct Variable *find_variable(const Draft *draft, const Symbol *symbol) {
    for (size_t i = draft->variables.count; i-- > 0;)
        if (draft->variables.items[i].symbol == symbol)
            return &draft->variables.items[i];
    return NULL;
}

static void add_step(Interpreter *in, Step step, size_t taken, size_t given) {
    Draft *draft = current(in);
    draft->height += given - taken;
    if (draft->height > FUNCTION_MAX_STACK)
        report_error(in, draft->where, "this function holds more than %d values at once",
                     FUNCTION_MAX_STACK);
    LIST_PUSH(draft->steps, step);
}

static void add_parameter(Draft *draft, const Symbol *symbol) {
    LIST_PUSH(draft->variables, (struct Variable){symbol, (uint32_t)draft->height++, 0});
    draft->function.parameters++;
}

static const Symbol *variable_name(Interpreter *in, const Token *name) {
    const int term = operators_term_index(name->keyword);
    if (name->kind != TOKEN_NAME && (name->kind != TOKEN_CONSTANT || term < 0))
        report_error(in, name->where, "expected a name, found the reserved word '%s'",
                     name->symbol->name);
    return canonical(in, name);
}

void draft_open(Interpreter *in, const Token *keyword) {
    machine_spoil(in);
    LIST_PUSH(in->drafts, (Draft){.function.terms = 1, .where = keyword->where});
}

void draft_parameter(Interpreter *in, const Token *name) {
    Draft *draft = current(in);
    if (find_variable(draft, variable_name(in, name)))
        report_error(in, name->where, "the function already has this parameter");
    if (draft->function.parameters == FUNCTION_MAX_PARAMETERS)
        report_error(in, name->where, "a function has at most %d parameters",
                     FUNCTION_MAX_PARAMETERS);
    add_parameter(draft, canonical(in, name));
}

void draft_begin(Interpreter *in) {
    if (current(in)->function.parameters == 0)
        for (const char *letter = "xyz"; *letter; letter++)
            add_parameter(current(in), symbols_intern(in, letter, 1));
}

bool draft_has_variable(const Interpreter *in, const Token *name) {
    return find_variable(current(in), name->symbol);
}

void draft_number(Interpreter *in, double number) {
    add_step(in, (Step){STEP_CONSTANT, .constant = number}, 0, 1);
}

void draft_word(Interpreter *in, const Token *word) {
    const struct Variable *variable = find_variable(current(in), canonical(in, word));
    if (variable) {
        add_step(in, (Step){STEP_VARIABLE, .index = variable->slot}, 0, 1);
        return;
    }
    if (operators_term_index(word->keyword) >= 0)
        report_error(in, word->where, "'%s' is not a parameter of this function",
                     word->symbol->name);
    machine_emit(in, (Op){OP_CONSTANT, .where = word->where, .keyword = word->keyword});
    draft_value(in);
}

void draft_value(Interpreter *in) {
    draft_number(in, items_as_float(in, stack_top(in)));
    in->stack.count--;
}

void draft_operator(Interpreter *in, Operator operation) {
    add_step(in, (Step){STEP_OPERATOR, .index = operation}, 2, 1);
}

void draft_math(Interpreter *in, const Token *name, uint32_t count) {
    const MathFunction *math = in->library->meanings[name->keyword].math;
    builtins_require_count(in, math->name, count, math->least, math->most, name->where);
    add_step(in, (Step){STEP_MATH, count, .math = math}, count, 1);
}

// Only functions know .hf and .grey, which are not reserved words.
static unsigned member_term(Interpreter *in, const Token *member, int terms) {
    if (member->kind != TOKEN_NAME)
        return operators_require_term(in, member->keyword, terms, member->where);
    const char *name = member->symbol->name;
    const bool is_height = strcmp(name, "hf") == 0;
    if (terms < 3 || (!is_height && strcmp(name, "grey") != 0))
        report_error(in, member->where, "this function's value has no '.%s'", name);
    return is_height ? TERM_HEIGHT : TERM_GRAY;
}

void draft_call(Interpreter *in, uint32_t count, const Token *member) {
    const Value *name = stack_top(in);
    if (!value_is(name, KW_function))
        report_error(in, name->where,
                     "a function cannot call a spline; wrap it in function { spline { ... } }");
    const Function *callee = name->part;
    builtins_require_count(in, "function", count, callee->parameters, callee->parameters,
                           name->where);
    if (!member && callee->terms > 1)
        report_error(in, name->where,
                     "this function gives a vector; pick one term, as with .x or .gray");
    if (callee->nesting >= FUNCTION_MAX_NESTING)
        report_error(in, name->where, "functions are nested more than %d deep",
                     FUNCTION_MAX_NESTING);
    const unsigned term = member ? member_term(in, member, callee->terms) : 0;
    add_step(in, (Step){STEP_CALL, term, .callee = callee}, count, 1);
    in->stack.count--;
}

void draft_loop(Interpreter *in, const Token *counter) {
    Draft *draft = current(in);
    const struct Variable variable = {variable_name(in, counter), (uint32_t)draft->height - 2,
                                      (uint32_t)draft->steps.count};
    LIST_PUSH(draft->variables, variable);
    add_step(in, (Step){.kind = STEP_SERIES}, 0, 0);
}

void draft_loop_end(Interpreter *in, const Token *keyword) {
    Draft *draft = current(in);
    const uint32_t loop = draft->variables.items[--draft->variables.count].loop;
    draft->steps.items[loop].index = (uint32_t)draft->steps.count;
    add_step(in, (Step){.kind = keyword->keyword == KW_prod ? STEP_PRODUCT : STEP_SUM}, 3, 1);
}

void draft_discard(Interpreter *in) {
    free(current(in)->steps.items);
    free(current(in)->variables.items);
    in->drafts.count--;
}

static void finish(Interpreter *in, size_t slot) {
    Draft *draft = current(in);
    function_finish(&draft->function, in->scene->arena);
    if (draft->function.work > MAX_WORK)
        report_error(in, draft->where, "one call of this function would take more than %.0f steps",
                     MAX_WORK);
    stack_replace(in, slot, value_part(KW_function, ARENA_COPY(in->scene->arena, draft->function)),
                  draft->where);
    draft_discard(in);
}

void draft_close(Interpreter *in) {
    Draft *draft = current(in);
    draft->function.step_count = draft->steps.count;
    draft->function.steps =
        arena_copy(in->scene->arena, draft->steps.items, draft->steps.count * sizeof(Step));
    finish(in, in->stack.count);
}

// Their nesting counts too, or a chain of functions and patterns could be made without end.
static Function from_pigment(Interpreter *in, const Value *block) {
    Items items = items_of(in, block);
    Function function = {FUNCTION_PATTERN, 1, 3, .settings = in->scene->patterns};
    if (block->keyword == KW_pigment) {
        const Pigment *pigment = pigment_read(&items, in->settings.default_texture->pigment);
        function.kind = FUNCTION_PIGMENT;
        function.terms = MAX_TERMS;
        function.pigment = pigment;
        function.unbuilt = pigment_unbuilt(pigment);
        function.nesting = (int)pigment_traits(pigment).depth;
        return function;
    }
    const Pattern *pattern = pattern_read(&items);
    if (pattern->type && pattern->type->needs_site)
        report_error(in, block->where, "a function cannot use %s, which needs a surface",
                     pattern->type->name);
    function.pattern = pattern;
    function.unbuilt = pattern->unbuilt;
    function.nesting = (int)pattern->depth;
    return function;
}

// A transform or a spline, copied out of its box, since a function lasts as long as the scene.
static Function from_box(Interpreter *in, const Value *block) {
    Value box = blocks_build(in, block);
    Function function = {FUNCTION_TRANSFORM, 3, 3, .transform = NULL};
    if (block->keyword == KW_transform) {
        function.transform = arena_copy(in->scene->arena, value_contents(&box), sizeof(Affine));
    } else {
        const Spline *spline = value_contents(&box);
        function =
            (Function){FUNCTION_SPLINE, spline->terms, 1,
                       .spline = arena_copy(in->scene->arena, spline, spline_size(spline->count))};
    }
    value_release(&box);
    return function;
}

static Function from_internal(Interpreter *in, const Value *block) {
    Items items = items_of(in, block);
    const int number = items_integer(&items, 0, INT32_MAX);
    items_finish(&items);
    const Internal *internal = internal_numbered(number);
    if (!internal)
        report_error(in, block->where, "there is no internal function %d", number);
    return (Function){FUNCTION_INTERNAL, 1, 3 + internal->parameters, .internal = internal,
                      .settings = internal->form == FORM_SCENE_NOISE ? in->scene->patterns : NULL};
}

void draft_close_special(Interpreter *in) {
    const Value *block = &in->stack.items[in->closed_block];
    Function *function = &current(in)->function;
    if (block->keyword == KW_pattern || block->keyword == KW_pigment)
        *function = from_pigment(in, block);
    else if (block->keyword == KW_transform || block->keyword == KW_spline)
        *function = from_box(in, block);
    else if (block->keyword == KW_internal)
        *function = from_internal(in, block);
    else
        items_mismatch(in, block, "a formula, or a pattern, pigment, transform or spline");
    finish(in, in->closed_block);
}
