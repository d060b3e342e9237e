// Skips the text of a mesh when nothing that it depends on has changed since an earlier frame.
//
// What is kept is the geometry: the span from the block's brace to its first modifier, so a mesh
// that turns with the clock is kept too. The span may hold loops, macros and includes. It depends
// on the value of every name that occurs in it, or in a macro or a file that it names. It may
// assign numbers and draw random ones, and those effects are repeated. Any other effect rules it
// out.
#pragma once

#include "lang/interpreter.h"

// Call when a mesh's brace has just been parsed. Either puts the kept geometry on the stack and
// steps over its text, or sets phrase->memo, or finds that the span cannot be kept.
void mesh_memo_begin(Interpreter *in, Phrase *phrase);
// Call when the input reaches phrase->memo_end. Puts the geometry in place of its items, and keeps
// it.
void mesh_memo_end(Interpreter *in, Phrase *phrase);
