// The `pavement` pattern: copies of one shape, made of triangles, squares or hexagons, that cover
// the x-z plane.
#pragma once

// The numbers are as a scene writes them.
typedef struct {
    int sides, tiles, pattern;
    int exterior, interior, form; // of its corners: 0 is pointed, 1 cut off and 2 round
} Pavement;

#define DEFAULT_PAVEMENT ((Pavement){.sides = 3, .tiles = 1, .pattern = 1})

// Null, or what is wrong with it, in words.
const char *pavement_fault(const Pavement *pavement);
// From 0 along the middle of a shape to 1 at its edge. The pavement must have no fault.
double pavement_value(const Pavement *pavement, double x, double z);
