// A picture laid over space: what image_map, image_pattern, bump_map and material_map look up.
#pragma once

#include "pattern/texels.h"

// These have POV-Ray's numbers.
typedef enum {
    MAPPING_PLANAR = 0,
    MAPPING_SPHERICAL = 1,
    MAPPING_CYLINDRICAL = 2,
    MAPPING_TOROIDAL = 5
} PictureMapping;

// What stands for a pixel where one number is wanted.
typedef enum { PICTURE_USE_COLOR, PICTURE_USE_ALPHA, PICTURE_USE_INDEX } PictureChannel;

typedef struct Picture {
    const Texels *colors;
    const Texels *filters;   // in their red; null if no pixel has one of its own
    const Texels *indices;   // in their red, over 255; only for pictures of data
    double filter, transmit; // added to those of all pixels
    PictureMapping map_type;
    Interpolation interpolation;
    PictureChannel channel;
    bool once;
} Picture;

// Where a picture is looked at, in its own space: a point, and the sides of the patch around it
// that one sample stands for, which may be zero.
typedef struct {
    Vec3 center, across, down;
} Footprint;

// In pixels, with z zero.
Vec3 picture_size(const Picture *picture);
// Whether every colour that picture_color can give is opaque.
bool picture_is_opaque(const Picture *picture);
// Of its pixels and all its settings.
Digest picture_digest(const Picture *picture);

// Where a point falls: x from the left and y from the bottom, each from 0 to 1. False if the
// picture is not there, because of `once`.
bool picture_place(const Picture *picture, Vec3 point, Vec3 *place);

// The mean over the footprint, in the scene's gamma. Clear where the picture is not.
Color picture_color(const Picture *picture, const Footprint *footprint);
// From 0 to 1, as image_pattern has it.
double picture_value(const Picture *picture, Vec3 point);
// As material_map has it.
int picture_index(const Picture *picture, Vec3 point);
// How a bump_map bends a normal. Neither it nor the result need be unit.
Vec3 picture_bend(const Picture *picture, const Footprint *footprint, Vec3 normal, double amount);
