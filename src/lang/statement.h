// What stands at the top level of a scene.
#pragma once

#include "lang/interpreter.h"

// Adds the block or the object at that slot to the scene, and takes it off the stack.
void statement_run(Interpreter *in, size_t slot);
