// Anti-aliasing for open country, where all that is seen is reliefs and planes. Their insides are
// smooth already, and only one or two pixels in a hundred lie on an outline, so four samples for
// each would mostly be wasted. The tile is drawn with one, and each pixel on an outline then takes
// its exact share of its neighbour's colour: Persson, "Geometric antialiasing methods", GPU Pro 3.
#pragma once

#include "base/simd.h"
#include "image/image.h"
#include "render/projection.h"

// A tile that was drawn with one sample a pixel, as shaders/hit_format.glsl lays it out.
typedef struct {
    int width, height;
    float *depths;
    uint32_t (*hits)[2];
} PlainHits;

INLINED uint32_t plain_material(const PlainHits *tile, size_t index, uint32_t sky) {
    const uint32_t material = tile->hits[index][1] & ((1U << MATERIAL_BITS) - 1);
    return tile->depths[index] > 0 ? material : sky;
}

// A pixel of a tile that an outline passes through, and what it takes from its neighbour.
typedef struct {
    int16_t x, y, other_x, other_y;
    float share;
} OutlinePixel;

typedef LIST(OutlinePixel) Outlines;

// `view` is the tile's, and must be a perspective. The caller frees the result.
Outlines outlines_trace(const PlainHits *tile, const Geometry *geometry, const Projection *view,
                        PixelSize pixel);

// The part of an RGBA picture that a tile has been drawn to.
typedef struct {
    Image *image;
    int left, top, width, height;
    double exponent; // that turns its samples into what may be averaged
} Canvas;

void outlines_smooth(const Outlines *outlines, const Canvas *canvas);
