// Works textures out on the CPU, for a band of a tile's hits. This file knows nothing of OpenGL.
//
// A pixel that lies on one surface is painted once, and again at four points if it then differs
// from a neighbour, which is how textures are anti-aliased. Any other has each sample painted.
#pragma once

#include "base/table.h"
#include "mesh/geometry.h"

enum { MAX_SAMPLES = 4 };

// A pixel or a sample, laid out as shaders/survey.frag writes it.
typedef struct {
    float depth;
    int16_t normal[3];
    uint16_t is_split; // it is a pixel's first sample, and the others are on other surfaces
    uint32_t material; // 0 if it needs no paint
} Hit;

typedef struct {
    float uv[2], weights[2];
} HitExtras;

// What a mesh without texture coordinates, or any other shape, gives for them.
#define NO_UV 1e30F

// The camera's rays, from (x, y, 1) in a tile's pixels.
typedef struct {
    Affine origins, directions;
} Rays;

// A list of hits. The extras are null if the scene needs none.
typedef struct {
    Hit *items;
    HitExtras *extras;
} Hits;

typedef struct {
    const Scene *scene;
    const Geometry *geometry;
    const Table *finishes; // for each Finish pointer, the number of a material that has it
    Color background;      // as coats_of_sky takes it
    bool is_rich;          // each coat has a second texel
    PixelSize pixel;

    Rays rays;
    double near; // as shaders/hits.glsl has it; 0 for parallel rays
    int samples;
    const vec2 *sample_positions;
    int width;
} Painter;

typedef struct {
    int top, rows;  // in the tile, with a row of the neighbouring band on either side,
    int first, end; // and the rows among those that are its own
    Hits pixels;    // rows x width
    Hits samples;   // MAX_SAMPLES for each pixel of its own that is split, in order
} Band;

// Laid out as shaders/coats.glsl reads it.
typedef struct {
    uint32_t x, y, z, w;
} PaintTexel;

typedef LIST(PaintTexel) Paint;

enum { PAINT_WHOLE = 1, PAINT_SPLIT = 2 };

// Appends to `paint`, and sets an index for each pixel of the band's own rows.
void painter_paint(const Painter *painter, const Band *band, Paint *paint, uint32_t *indices);
