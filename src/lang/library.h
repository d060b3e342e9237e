// What outlasts one run of a scene.
#pragma once

#include "base/cache.h"
#include "lang/interpreter.h"
#include "rays/surface.h"

struct Library {
    Arena arena; // symbols, and all that tokens point to
    Table symbols;
    LIST(Symbol *) all_symbols;
    struct {
        const MathFunction *math;
        const ShapeType *shape;
    } meanings[KW_COUNT];

    LIST(Source *) sources; // in order of position
    Table sources_by_file;
    Table warned, spans;
    size_t run, visit;

    bool keeps_meshes;
    Cache kept;
    Tracer tracer;
};

// Call before each run. Starts afresh if most of what the library holds has gone out of use.
void library_begin_run(Library *library);

// Something that an earlier run, or this one, has kept under that key; or null. It lasts as long as
// the present scene.
const void *library_recall(Interpreter *in, Digest key);
// `data`, and all that it points to, must lie in the present scene's arena or have been recalled.
void library_keep(Interpreter *in, Digest key, const void *data);
