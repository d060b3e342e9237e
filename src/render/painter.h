// Works textures out on all cores, for a band of a tile's hits. This file knows nothing of OpenGL.
//
// A pixel that lies on one surface is painted once, and again at four points if it then differs
// from a neighbour, which is how patterns are anti-aliased. Any other has each sample painted.
#pragma once

#include "render/paint.h"
#include "render/sample.h"

typedef struct Painter Painter;

// For bands of up to so many rows. The easel must outlast it.
Painter *painter_new(const Easel *easel, int rows);
void painter_free(Painter *painter);

// Also sets an index for each pixel of the band's own rows. The caller frees the paint.
Paint painter_paint(Painter *painter, const Band *band, uint32_t *indices);
