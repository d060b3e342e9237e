// A picture's pixels as light, and their means over areas of any size.
//
// The pixels stay as the file had them, and are decoded by table. MIP levels are made a tile at a
// time, by whichever thread first looks there, so those that nothing sees take no time or memory.
#pragma once

#include "base/color.h"
#include "image/image.h"

// Red, green, blue and transmit. It needs no more alignment than an arena gives.
typedef float Texel __attribute__((vector_size(16), aligned(4)));

enum { TEXEL_TRANSMIT = 3 };

typedef struct Texels Texels;

// How stored values become light.
typedef struct {
    double from_gamma, to_gamma;
    bool premultiplied; // the stored colours are
    bool is_data;       // alpha does not hide the colours
} TexelCoding;

Texel texel_decode(const TexelCoding *coding, Vec3 stored, double alpha);

// `palette` is for an indexed image, and has IMAGE_MAX_PALETTE entries. The image must last as long
// as the arena.
const Texels *texels_new(Arena *arena, const Image *image, const TexelCoding *coding,
                         const Texel *palette, Digest digest);

const Image *texels_image(const Texels *texels);
Digest texels_digest(const Texels *texels);
bool texels_are_opaque(const Texels *texels);

// These have POV-Ray's numbers.
typedef enum {
    INTERPOLATE_NONE = 0,
    INTERPOLATE_BILINEAR = 2,
    INTERPOLATE_BICUBIC = 3,
    INTERPOLATE_BY_DISTANCE = 4,
} Interpolation;

// In pixels, rightwards and down from the top left corner.
typedef struct {
    double x, y;
} PixelVector;

// How to take a mean: by a line of probes, each between two MIP levels.
typedef struct {
    Interpolation interpolation;
    bool clamps;    // the edges go on outwards; otherwise the picture repeats
    bool has_poles; // the top and the bottom are not neighbours, for all that it repeats
    // Zeros here look at a mere point.
    int probes, level;
    float coarser;      // the share of the next level
    PixelVector step;   // from probe to probe
    float sharpness[2]; // one over a probe's width and height, where pixels are not interpolated
} TexelFilter;

// Fits the filter to a parallelogram.
void texels_fit_filter(const Texels *texels, const PixelVector sides[2], TexelFilter *filter);

// `center` must be on the picture. Each colour counts by how opaque it is, so that what is hidden
// leaves no fringe.
Texel texels_mean(const Texels *texels, const TexelFilter *filter, PixelVector center);
