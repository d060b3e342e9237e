#include "lang/machine.h"

#include "lang/arrays.h"
#include "lang/blocks/blocks.h"
#include "lang/builtins.h"
#include "lang/operators.h"
#include "lang/report.h"
#include "lang/scope.h"
#include "lang/symbols.h"
#include "parser.h"

// All that the syntax can depend on.
static uint16_t syntax_class(const Value *value) {
    return (uint16_t)(value_is_numeric(value) ? VALUE_FLOAT : value->keyword << 4 | value->kind);
}

static Value *push(Interpreter *in, Value value, Position where) {
    Value *top = LIST_EXTEND(in->stack, 1);
    *top = value;
    top->where = where;
    return top;
}

Value *machine_find(Interpreter *in, Symbol *symbol, Position where) {
    Value *value = scope_find(symbol);
    if (!value)
        report_error(in, where, "'%s' is not defined%s", symbol->name,
                     symbols_suggest(in, symbol->name));
    if (symbol->deprecation) {
        report_warning(in, where, "%s", symbol->deprecation);
        symbol->deprecation = symbol->warns_once ? NULL : symbol->deprecation;
    }
    return value;
}

static uint16_t index_array(Interpreter *in, const Op *op) {
    if (!array_subscript(in))
        return VALUE_ARRAY;
    const Value *element = stack_top(in)->slot;
    if (!value_is_defined(element))
        report_error(in, op->where, "this element of the array has no value yet");
    const uint16_t outcome = syntax_class(element);
    if (!op->count) {
        in->last_read.slot = stack_top(in)->slot;
        in->last_read.where = op->where;
        value_retain(element);
        stack_replace(in, in->stack.count - 1, *element, op->where);
    }
    return outcome;
}

static bool join(Interpreter *in, Keyword keyword) {
    Value *item = stack_top(in), *previous = item - 1;
    if (keyword == KW_texture && value_is(previous, KW_texture))
        previous->part = texture_layer(in, item->part, previous->part, item->where);
    else if (keyword != KW_texture && previous->kind == VALUE_COLOR)
        previous->terms[operators_term_index(keyword)] = item->terms[operators_term_index(keyword)];
    else
        return false;
    in->stack.count--;
    return true;
}

static bool enter_macro(Interpreter *in, const Op *op) {
    const Value *value = scope_find(op->macro->symbol);
    if (!value || value->kind != VALUE_MACRO || value->macro != op->macro)
        return false;
    scope_enter_macro(in, op->macro, op->where);
    return true;
}

static void open_block(Interpreter *in, const Op *op) {
    const Value head = {.kind = VALUE_BLOCK,
                        .keyword = (uint16_t)op->keyword,
                        .block.parent = (uint32_t)in->open_block};
    in->open_block = in->stack.count;
    push(in, head, op->where);
}

static void build_block(Interpreter *in) {
    const Value *block = &in->stack.items[in->closed_block];
    if (block->kind == VALUE_BLOCK)
        stack_replace(in, in->closed_block, blocks_build(in, block), block->where);
}

// Most blocks stay on the stack as they are, because what they mean depends on what holds them: a
// finish adds to its texture's finish. Objects are built at once, so that a large union is small.
static void close_block(Interpreter *in) {
    Value *block = &in->stack.items[in->open_block];
    block->block.count = (uint32_t)(in->stack.count - in->open_block - 1);
    in->closed_block = in->open_block;
    in->open_block = block->block.parent;
    if (blocks_is_object(in, block->keyword) &&
        (!in->open_block || blocks_holds_objects(in->stack.items[in->open_block].keyword)))
        build_block(in);
}

// Returns the operation's outcome. Inlined, so that replaying is one loop around one switch.
__attribute__((always_inline)) static inline uint16_t execute(Interpreter *in, const Op *op) {
    switch ((OpCode)op->code) {
    case OP_NUMBER:
        push(in, value_float(op->number), op->where);
        break;
    case OP_LITERAL:
        push(in, value_vector((Vec3){op->terms[0], op->terms[1], op->terms[2]}), op->where);
        break;
    case OP_STRING:
        value_retain(push(in, (Value){.kind = VALUE_STRING, .string = op->string}, op->where));
        break;
    case OP_CONSTANT:
        push(in, builtins_constant(in, op->keyword), op->where);
        break;
    case OP_KEYWORD:
        push(in, (Value){.kind = VALUE_KEYWORD, .keyword = (uint16_t)op->keyword}, op->where);
        break;
    case OP_LOAD: {
        in->last_read.slot = machine_find(in, op->symbol, op->where);
        in->last_read.where = op->where;
        const Value *value = push(in, *in->last_read.slot, op->where);
        value_retain(value);
        return syntax_class(value);
    }
    case OP_REFER:
        return syntax_class(
            push(in,
                 (Value){.kind = VALUE_REFERENCE, .slot = machine_find(in, op->symbol, op->where)},
                 op->where)
                ->slot);
    case OP_INDEX:
        return index_array(in, op);
    case OP_MEMBER:
        operators_member(in, stack_top(in), op->keyword, op->where);
        break;
    case OP_NEGATE:
        operators_negate(in, stack_top(in), op->where);
        break;
    case OP_BINARY:
        operators_binary(in, op->operation, op->where);
        break;
    case OP_CHOOSE:
        operators_choose(in);
        return syntax_class(stack_top(in));
    case OP_VECTOR:
        operators_vector(in, op->count, op->where);
        break;
    case OP_COLOR:
        operators_color(in, stack_top(in), op->keyword, op->where);
        break;
    case OP_JOIN:
        return join(in, op->keyword);
    case OP_MATH:
        builtins_math(in, op);
        break;
    case OP_BUILTIN:
        builtins_call(in, op);
        break;
    case OP_CALL:
        builtins_call_declared(in, op);
        break;
    case OP_ENTER:
        return enter_macro(in, op);
    case OP_LEAVE:
        scope_leave(in);
        break;
    case OP_OPEN:
        open_block(in, op);
        break;
    case OP_CLOSE:
        close_block(in);
        break;
    case OP_BUILD:
        build_block(in);
        break;
    }
    return 0;
}

void machine_emit(Interpreter *in, Op op) {
    op.outcome = execute(in, &op);
    if (in->recording)
        LIST_PUSH(in->recorded, op);
}

void machine_join(Interpreter *in, const Token *previous, const Token *item) {
    if (previous && (item->kind == TOKEN_CHANNEL ||
                     (item->kind == TOKEN_KEYWORD && item->keyword == KW_texture)))
        machine_emit(in, (Op){OP_JOIN, .where = item->where, .keyword = item->keyword});
}

bool machine_replay(Interpreter *in, const Recording *recording) {
    const size_t height = in->stack.count, inputs = in->inputs.count, streams = in->streams.count;
    in->streams_undo.count = 0;
    in->replaying = true;
    const Op *op = recording->ops, *end = op + recording->count;
    while (op < end && execute(in, op) == op->outcome)
        op++;
    in->replaying = false;
    if (op == end) {
        input_top(in)->next = recording->end;
        return true;
    }

    // Random streams are the only state outside the stacks that an operation changes.
    while (in->streams_undo.count) {
        const RandomState undo = in->streams_undo.items[--in->streams_undo.count];
        in->streams.items[undo.stream] = undo.state;
    }
    in->streams.count = streams;
    in->open_block = 0;
    stack_cut(in, height);
    while (in->inputs.count > inputs)
        scope_leave(in);
    return false;
}

void stack_store(Interpreter *in, Value *slot) {
    Value *value = stack_top(in);
    if (!value_is_numeric(value))
        array_require_storable(in, value);
    Value old = *slot;
    value_unshare(value);
    *slot = *value;
    in->stack.count--;
    value_release(&old);
}
