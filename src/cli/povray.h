// POV-Ray's ways of giving options: switches, Key=value settings, and .ini files of both.
#pragma once

#include "cli/options.h"

// Whether an argument that is no switch is a setting or an .ini file, rather than a scene.
bool povray_claims(Arena *arena, const char *argument);
// Reads a switch, a setting or an .ini file. A file's name may end in [Section].
bool povray_read(Options *options, const char *argument, Failure *failure);
