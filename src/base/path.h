// File names. Results live in the arena.
#pragma once

#include <stdbool.h>

#include "base/memory.h"

// The folder that holds `path`: "." when it names none.
const char *path_folder(Arena *arena, const char *path);
// What follows the last slash.
const char *path_name(const char *path);
// The name's last dot and what follows it, or "".
const char *path_extension(const char *path);
// The path without its extension.
const char *path_stem(Arena *arena, const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name);
// Absolute, with links followed. Null, with errno set, unless it exists.
const char *path_resolve(Arena *arena, const char *path);

bool path_is_folder(const char *path);
// Whether it exists, and is not a plain file: a device, a pipe or a folder.
bool path_is_special(const char *path);
// Whether both exist and are one file, by whatever names.
bool path_same_file(const char *a, const char *b);
