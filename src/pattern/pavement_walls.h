// A pavement is walls along some edges of a grid of unit squares or triangles. Its hexagons are six
// triangles each. Rows run along x, and columns along z, or at 60 degrees to x among triangles.
#pragma once

enum { MAX_TILES = 6 };

// What a point of the grid stands for: the edges to the next point in its row and in its column,
// and the edge that joins those two.
enum { ROW_WALL = 1, COLUMN_WALL = 2, CROSS_WALL = 4 };

// A block of points that repeats like a brick: each course lies `shift` columns on from the last.
typedef struct {
    int columns, rows, shift;
    const char *digits; // the sum of each point's walls, row by row from the origin
} Walls;

typedef struct {
    int count;
    const Walls *patterns;
} WallPatterns;

// Indexed by the number of tiles, up to MAX_TILES. Null unless `sides` is 3, 4 or 6.
const WallPatterns *pavement_walls(int sides);
