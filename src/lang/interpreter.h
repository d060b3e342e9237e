// The state of one run of a scene file.
//
// The first error ends the run, by longjmp: going on would run directives in a wrong state. So
// whatever the interpreter allocates must be reachable from here before anything can fail.
#pragma once

#include <setjmp.h>

#include "base/table.h"
#include "lang/lang.h"
#include "lang/value.h"
#include "pattern/noise.h"
#include "shapes/shape.h"

// A variable in one scope.
typedef struct Binding {
    Value *slot; // `own`, unless a macro's argument was passed by reference
    Value own;
    Symbol *symbol;
    struct Binding *shadowed; // the same name in a scope further out
    struct Binding *sibling;  // the next local of the same scope
    size_t depth;             // the index of that scope in `inputs`
} Binding;

// An interned word. It points at its innermost binding, so looking a name up does no hashing.
struct Symbol {
    Binding *binding;
    Binding global;
    const char *deprecation; // a warning to give where it is used
    bool warns_once;
    uint8_t token;
    uint16_t keyword;
    const char *name;
    size_t visit; // the last walk over dependencies that came here
};

typedef struct Macro {
    Symbol *symbol;
    Token *body, *end;
    size_t parameter_count;
    Symbol *parameters[];
} Macro;

// A file or a macro that is being read. Each is also a scope.
typedef struct {
    Token *next, *end;
    Binding *locals;
    const Macro *macro; // null for a file
    Position caller;
    size_t conditionals; // how many were open when it began
    size_t serial;       // tells it from an earlier input at the same depth
} Input;

typedef enum { INSIDE_IF, INSIDE_SWITCH, INSIDE_CASE, INSIDE_WHILE, INSIDE_FOR } ConditionalKind;

// A directive that awaits its #end.
typedef struct {
    ConditionalKind kind;
    Token *directive;
    size_t serial; // of the input that it began in
    Token *again;  // where a loop goes back to
    Value *counter;
    double value, step; // `value` is what #switch compares, or where #for stops
} Conditional;

// One run of the parser. A directive or a macro call starts another while this one waits.
typedef struct Phrase {
    struct Phrase *outer;
    size_t nesting;
    int start, first, previous;          // token kinds
    const Token *token;                  // the last that was delivered
    const Token *argument;               // the first token of the macro argument being read
    int brackets, vectors, depth;        // that are open; the depth is their sum
    bool defined;                        // the value of a TOKEN_DEFINED
    size_t inputs, conditionals, drafts; // how many there were when it began
    const struct MeshMemo *memo;         // of the mesh being read,
    const Token *memo_end;               // and where its geometry ends; else null
} Phrase;

typedef struct {
    uint32_t stream, state;
} RandomState;

// What the scene has said about itself, beyond what is in the Scene.
typedef struct {
    double version;
    bool native;    // a .rms file
    bool has_gamma; // the first assumed_gamma stands
    bool has_noise_generator;
    const Texture *default_texture;
    const struct CameraSetup *default_camera; // may be null
    size_t leaves;
    Unbuilt camera, fog_attenuation; // these matter only once the scene is complete
} Settings;

typedef struct Interpreter {
    Library *library;
    const LangOptions *options;
    Stats *stats;
    Scene *scene;
    Settings settings;
    Table parts; // textures and their parts, in the scene's arena

    Failure *failure;
    jmp_buf escape;
    Arena arena; // for the length of the run
    Table noted_inputs, noted_contents;
    LIST(char) scratch;
    LIST(struct Dependency) dependencies;

    LIST(Input) inputs;
    size_t input_serial;
    Binding *spare_bindings;
    LIST(Conditional) conditionals;
    LIST(struct TextFile *) files;

    Phrase *phrase;
    LIST(struct parser_pstate *) parsers; // one for each nesting of phrases
    size_t semicolons_owed;               // by declarations that ended inside a macro
    LIST(struct Draft) drafts;

    LIST(Value) stack;               // slot 0 is unused, so that 0 can mean no block
    size_t open_block, closed_block; // slots
    struct {
        Value *slot;
        Position where;
    } last_read; // variable or element, for the one built-in function that assigns to an argument
    bool recording;
    size_t recording_serial; // changes whenever a recording is spoiled
    LIST(struct Op) recorded;

    LIST(uint32_t) streams;
    LIST(RandomState) streams_undo;
    bool replaying;
} Interpreter;
