// Finding and loading the files that a scene reads.
#pragma once

#include "lang/interpreter.h"

// Looks in the working folder, beside the file that holds `where`, beside the scene, in the include
// folders, and among POV-Ray's stock includes. Null if it is in none.
const char *source_find(Interpreter *in, const char *name, Position where);
// The same, but an error if it is in none.
const char *source_require(Interpreter *in, const char *name, Position where);

// A file is read and scanned once, however often it is asked for.
Source *source_load(Interpreter *in, const char *path, Position where);
Source *source_from_text(Interpreter *in, const char *name, const char *text);
// Adds to the scene's fingerprint.
void source_depend(Interpreter *in, Digest content);
// Makes the next load go to the disk, since the scene is changing that file.
void source_forget(Interpreter *in, const char *path);

const Source *source_at(const Interpreter *in, Position where);
