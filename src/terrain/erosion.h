// Wears a grid of heights down by running water and by rockfall.
#pragma once

#include <stdbool.h>

// A square of land, as side x side points in rows of rising z.
typedef struct {
    int side;
    bool wraps;    // its last row and its last column repeat its first
    double relief; // the length of a height of 1, as a share of the square's side
    float *heights;
} Plot;

// It has no padding.
typedef struct {
    double hydraulic, thermal; // strengths: 0 for none, and 1 as a rule
    double talus;              // the steepest that loose rock lies: a rise for each unit across
    double sea_level;          // the height at which rivers end
} Erosion;

// Moves material, and neither makes nor loses any; no height leaves the range that they had. Fills
// the two arrays, which are laid out as the heights are, with what Grounds has under those names.
// Any number of cores gives the same bits.
void erosion_run(const Erosion *erosion, Plot plot, float *flow, float *sediment);

// Fills the array likewise.
void plot_openness(Plot plot, float *openness);
