// Penrose's three tilings that never repeat. Each has five-fold symmetry about the origin.
#pragma once

// Where a point lies in a tiling.
typedef struct {
    int kind;     // of its tile
    double depth; // how far in from the tile's sides, which meet in mitres
} TilePlace;

// The kinds are three of pentagon, the star, the boat and the diamond. Sides are 1 long.
TilePlace penrose_pentagons(double x, double z);
// The kite and the dart, whose long sides are 1.
TilePlace penrose_kites(double x, double z);
// The thick rhombus and the thin one. Sides are 1 long.
TilePlace penrose_rhombi(double x, double z);
