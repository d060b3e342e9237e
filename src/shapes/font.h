// Sets a line of text in a font, as POV-Ray does. FreeType reads the font. The unit is the em.
#pragma once

#include "shapes/chain.h"

typedef struct {
    Curves outlines;
    Chain chain;
    Bounds box; // as POV-Ray has it
    double advance;
    Digest digest; // never zero
} Glyph;

typedef struct {
    const Glyph *glyph; // shared by the whole scene
    Vec3 place;
} Letter;

typedef struct {
    const Letter *letters;
    size_t count;
} Lettering;

// `text` is UTF-8, and `spacing` is added between each letter and the next. The result lies in the
// reader's arena.
Lettering font_set(ShapeReader *reader, const char *path, const char *text, Vec3 spacing);
