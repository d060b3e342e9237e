// The stack machine that the grammar's actions drive.
//
// Each operation runs as it is emitted. While a phrase is being recorded the operations are also
// kept, and when a loop or a macro comes round again they are replayed, with no parsing at all.
// The parse depended on what kind of thing each name held, so an operation also keeps its
// `outcome`. If a replay meets a different one it is undone, and the phrase is parsed afresh.
#pragma once

#include "lang/interpreter.h"

typedef enum {
    OP_NUMBER,
    OP_LITERAL,
    OP_STRING,
    OP_CONSTANT,
    OP_KEYWORD,
    OP_LOAD,
    OP_REFER,
    OP_INDEX, // gives a reference if `count` is set
    OP_MEMBER,
    OP_NEGATE,
    OP_BINARY,
    OP_CHOOSE,
    OP_VECTOR,
    OP_COLOR,
    OP_JOIN,
    OP_MATH,
    OP_BUILTIN,
    OP_CALL,
    OP_ENTER,
    OP_LEAVE,
    OP_OPEN,
    OP_CLOSE,
    OP_BUILD, // turns the block just closed into a value
} OpCode;

typedef struct Op {
    uint16_t code;
    uint16_t outcome;
    Position where;
    union {
        double number;
        const double *terms;
        String *string;
        Symbol *symbol;
        const Macro *macro;
        Operator operation;
        struct {
            uint32_t count;
            Keyword keyword;
        };
    };
} Op;

typedef struct Recording {
    Token *end; // the first token after the phrase
    size_t count;
    Op ops[];
} Recording;

void machine_emit(Interpreter *in, Op op);
// Lets an item add to the one before it, if there is one: a colour's component, a texture's layer.
void machine_join(Interpreter *in, const Token *previous, const Token *item);
// The value of a name that the scene uses at `where`. It must have one.
Value *machine_find(Interpreter *in, Symbol *symbol, Position where);
// False, with nothing changed, if the recording does not fit.
bool machine_replay(Interpreter *in, const Recording *recording);

// Says that something is happening which operations do not capture.
static inline void machine_spoil(Interpreter *in) {
    in->recording = false;
    in->recording_serial++;
}

static inline Value *stack_top(const Interpreter *in) {
    return &LIST_LAST(in->stack);
}

// Releases everything from that slot up.
static inline void stack_cut(Interpreter *in, size_t height) {
    while (in->stack.count > height)
        value_release(&in->stack.items[--in->stack.count]);
}

// Puts `value`, which the stack now owns, in place of everything from that slot up.
static inline void stack_replace(Interpreter *in, size_t slot, Value value, Position where) {
    stack_cut(in, slot);
    value.where = where;
    LIST_PUSH(in->stack, value);
}

// Moves the top of the stack into a variable or an element.
void stack_store(Interpreter *in, Value *slot);
