// --export-heightmap: a scene's land as a file that other programs read.
#pragma once

#include "base/file.h"
#include "scene/scene.h"

typedef struct {
    Bytes file;
    Range span;        // the heights that its darkest and lightest values stand for
    bool is_stretched; // those are not the land's own floor and ceiling
} Heightmap;

// Of the first terrain or height_field, in its own space. False if the scene has none.
bool heightmap_make(Heightmap *heightmap, const Scene *scene);
