// A square of cloud shapes that tiles, as shaders/clouds.glsl reads it.
#pragma once

#include <stdint.h>

enum {
    CLOUD_TEXELS = 512, // along a side
    CLOUDS_ACROSS = 16, // about how many fit along it
    CLOUD_RANGE = 4,    // the standard deviations that a channel's 127 stands for
};

// A cloud stands where `shape`, or from afar `outline`, is high. Both have a mean of 0 and a
// standard deviation of about 1. The slopes are the shape's, blurred, over a sixth of a cloud.
typedef struct {
    int8_t shape, outline, slope_x, slope_z;
} CloudTexel;

// Release with free().
CloudTexel *cloud_map_new(int32_t seed);
