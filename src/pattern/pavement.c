// The value is 1 at a wall and falls to 0 by the middle of the square or triangle beside it. The
// styles of corner are three ways to measure distance.
#include "pattern/pavement.h"

#include "base/vector.h"
#include "pattern/pavement_walls.h"

#include <stddef.h>
#include <stdint.h>

#define ROOT_3 1.7320508075688772

// Among squares the form has one more, in which a bend takes the exterior's and interior's styles.
enum { POINTED, BROKEN, ROUND, STYLE_COUNT, LIKE_OTHER_CORNERS = STYLE_COUNT };

typedef struct {
    int exterior, interior, form;
} Styles;

const char *pavement_fault(const Pavement *pavement) {
    const WallPatterns *by_tiles = pavement_walls(pavement->sides);
    if (!by_tiles)
        return "number_of_sides must be 3, 4 or 6";
    if (pavement->tiles < 1 || pavement->tiles > MAX_TILES || !by_tiles[pavement->tiles].count)
        return "number_of_tiles must be from 1 to 6, or to 5 with hexagons";
    if (pavement->pattern < 1 || pavement->pattern > by_tiles[pavement->tiles].count)
        return "there is no such pattern: 1 to 6 triangles have 1, 1, 1, 3, 4 and 12 of them, "
               "squares 1, 1, 2, 5, 12 and 35, and hexagons 1, 1, 3, 7 and 22";
    return NULL;
}

// A point of the grid, as the one like it in the block at the origin.
typedef struct {
    const Walls *walls;
    int column, row;
} Node;

static Node node_at(const Walls *walls, double column, double row) {
    const double course = floor(row / walls->rows);
    column -= course * walls->shift;
    column -= floor(column / walls->columns) * walls->columns;
    // The clamps are for NaN, and for numbers too large to have exact remainders.
    return (Node){walls, (int)clamp(column, 0, walls->columns - 1),
                  (int)clamp(row - course * walls->rows, 0, walls->rows - 1)};
}

// Of the point that is so many columns and rows on: from -1 to 1 of each.
static int walls_at(Node node, int columns, int rows) {
    const Walls *walls = node.walls;
    const int row = node.row + rows, course = (row >= walls->rows) - (row < 0);
    const int column =
        (node.column + columns - course * walls->shift + walls->columns) % walls->columns;
    return walls->digits[(row - course * walls->rows) * walls->columns + column] - '0';
}

static bool is_on_wall(Node node, int columns, int rows) {
    return walls_at(node, columns, rows) & (ROW_WALL | COLUMN_WALL) ||
           walls_at(node, columns - 1, rows) & (ROW_WALL | CROSS_WALL) ||
           walls_at(node, columns, rows - 1) & (COLUMN_WALL | CROSS_WALL);
}

static double square_distance(int style, double u, double v) {
    return style == BROKEN ? u + v : style == ROUND ? sqrt(u * u + v * v) : greater(u, v);
}

// (u, v) is within the square whose low corner is `node`.
static double square_value(Styles styles, Node node, double u, double v) {
    const bool u_walls[2] = {walls_at(node, 0, 0) & COLUMN_WALL,
                             walls_at(node, 1, 0) & COLUMN_WALL};
    const bool v_walls[2] = {walls_at(node, 0, 0) & ROW_WALL, walls_at(node, 0, 1) & ROW_WALL};

    // Where a strip one square wide turns, both of its walls go about the inner corner.
    if (styles.form != LIKE_OTHER_CORNERS && u_walls[0] != u_walls[1] && v_walls[0] != v_walls[1] &&
        is_on_wall(node, u_walls[0], v_walls[0])) {
        const double out = square_distance(styles.form, fabs(u - u_walls[0]), fabs(v - v_walls[0]));
        return fabs(2 * out - 1);
    }

    // Elsewhere, each quarter looks only to its own corner.
    const bool i = u > 0.5, j = v > 0.5;
    const double out_u = fabs(2 * u - 1), out_v = fabs(2 * v - 1);
    if (u_walls[i] || v_walls[j])
        return square_distance(styles.exterior, out_u * u_walls[i], out_v * v_walls[j]);
    if (is_on_wall(node, i, j))
        return 1 - square_distance(styles.interior, 1 - out_u, 1 - out_v);
    return 0;
}

// From a corner of a triangle, to the point that is u and v along its two sides.
static double triangle_distance(int style, double u, double v) {
    return style == BROKEN  ? (u + v + greater(u, v)) / 2
           : style == ROUND ? sqrt(u * u + u * v + v * v)
                            : u + v;
}

// Whether a wall leaves a point at `sixths` of a turn from its row.
static bool has_spoke(Node node, int columns, int rows, int sixths) {
    static const struct {
        int columns, rows, wall;
    } SPOKES[] = {{0, 0, ROW_WALL},  {0, 0, COLUMN_WALL},  {-1, 0, CROSS_WALL},
                  {-1, 0, ROW_WALL}, {0, -1, COLUMN_WALL}, {0, -1, CROSS_WALL}};
    const int i = (sixths + 6) % 6;
    return walls_at(node, columns + SPOKES[i].columns, rows + SPOKES[i].rows) & SPOKES[i].wall;
}

// In a corner between two walls, along which u and v are measured.
static double tip_value(int style, double u, double v) {
    const double pointed = 1 - 3 * lesser(u, v);
    if (style == BROKEN)
        return greater(pointed, 2 - 3 * (u + v));
    return style == ROUND ? 2 * ROOT_3 * triangle_distance(ROUND, 1.0 / 3 - u, 1.0 / 3 - v)
                          : pointed;
}

// Beside a wall, as a curve about the corner that faces it. Every style touches the wall's middle.
static double wall_value(int style, double u, double v) {
    return 3 * triangle_distance(style, u, v) / triangle_distance(style, 0.5, 0.5) - 2;
}

// (u, v) is within the two triangles between `node` and the next row and column.
static double triangle_value(Styles styles, Node node, double u, double v) {
    // Each third of a triangle looks only to its own corner. They are numbered anticlockwise.
    const bool far = u + v > 1;
    const double weights[3] = {fabs(1 - u - v), far ? 1 - u : u, far ? 1 - v : v};
    int corner = weights[1] > weights[0];
    if (weights[2] > weights[corner])
        corner = 2;
    const double own = weights[corner], next = weights[(corner + 1) % 3],
                 last = weights[(corner + 2) % 3];
    const int column = far != (corner == 1), row = far != (corner == 2);

    const int spoke = 2 * corner + 3 * far; // towards the next corner
    const bool to_next = has_spoke(node, column, row, spoke),
               to_last = has_spoke(node, column, row, spoke + 1);
    if (to_next && to_last)
        return tip_value(styles.exterior, next, last);
    if (to_next || to_last) {
        // The form shapes only the corners that two triangles make.
        const bool blunt = has_spoke(node, column, row, to_next ? spoke + 2 : spoke - 1);
        return wall_value(blunt ? styles.form : POINTED, own, to_next ? next : last);
    }
    if (is_on_wall(node, column, row))
        return 1 - 3 * triangle_distance(styles.interior, next, last);
    return 0;
}

double pavement_value(const Pavement *pavement, double x, double z) {
    const Walls *walls =
        &pavement_walls(pavement->sides)[pavement->tiles].patterns[pavement->pattern - 1];
    const bool squares = pavement->sides == 4;
    // As in POV-Ray, only the low byte counts, and the styles go round again after the last.
    const Styles styles = {(uint8_t)pavement->exterior % STYLE_COUNT,
                           (uint8_t)pavement->interior % STYLE_COUNT,
                           (uint8_t)pavement->form % (STYLE_COUNT + squares)};
    const double u = squares ? x : x - z / ROOT_3, v = squares ? z : z * (2 / ROOT_3);
    const double column = floor(u), row = floor(v);
    const Node node = node_at(walls, column, row);
    const double value = squares ? square_value(styles, node, u - column, v - row)
                                 : triangle_value(styles, node, u - column, v - row);
    return clamp(value, 0, 1);
}
