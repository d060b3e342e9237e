// Values at the points of a square grid over a tile, and a smooth surface that follows them.
#pragma once

#include "base/memory.h"
#include "terrain/heights.h"
#include "terrain/run.h"

enum { GRID_MAX_LEVELS = 13 };

// The surface blurs over two cells, so a level's may be narrower than the footprint.
#define GRID_CELL_PER_FOOTPRINT 0.5F

// Each level has half the cells of the one before, down to one, and a point more than it has cells.
typedef struct {
    Tile tile;
    int level_count;
    float *levels[GRID_MAX_LEVELS]; // in rows of rising z
    Range span;                     // holds the surface
} Grid;

static inline size_t grid_side(const Grid *grid, int level) {
    return (size_t)(grid->tile.cells >> level) + 1;
}

// The caller fills the first level, and then calls grid_finish.
Grid *grid_new(Arena *arena, Tile tile);
void grid_finish(Grid *grid);

// Places must be on the tile, unless it wraps; but a little way off it, the surface goes on.
void grid_sample(const Grid *grid, const Places *places, SlopedRun *surface);

// A rectangle of values that goes on beyond its edges. If it wraps, its last row and column repeat
// its first. If not, it is reflected through its edges, which keeps slopes.
typedef struct {
    const float *values;
    int columns, rows;
    bool wraps;
} Sheet;

float sheet_value(const Sheet *sheet, int column, int row);
