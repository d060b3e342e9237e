// The shapes of clouds, as shaders/clouds.glsl reads them: a square that says where they stand, and
// a cube of the lumps on them. Both tile.
#pragma once

#include <stdint.h>

enum {
    CLOUDS_ACROSS = 16, // about how many fit along the square
    CLOUD_RANGE = 4,    // what the greatest number in a texel stands for
};

// The value has a mean of 0 and a standard deviation of 1. Its slopes are over two texels.
typedef struct {
    int16_t slope[3], value;
} CloudTexel;

typedef struct {
    int side, depth;
    CloudTexel *texels; // release with free()
} CloudMap;

CloudMap cloud_map_square(int32_t seed);
CloudMap cloud_map_cube(void);
