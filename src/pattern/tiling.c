#include "pattern/tiling.h"

#include "base/vector.h"
#include "pattern/penrose.h"

// Lengths, for sides of 1.
#define ROOT_3 1.7320508075688772
#define ROW (ROOT_3 / 2)         // a triangle's height
#define INSET (ROOT_3 / 6)       // from a triangle's middle to its sides
#define HALF_8 (0.5 + M_SQRT1_2) // the same for an octagon
#define HALF_12 (1 + ROW)        // and for a dodecagon
#define STEP (0.5 + ROW)         // from the middle of a square to that of a hexagon beside it
#define STRIDE (0.5 + HALF_12)   // and to that of a dodecagon
#define SLAT (M_SQRT1_2 / 2)     // half the width of a trapezium

// Rounding must neither open a crack between tiles nor carry a value into another kind's range.
#define SLACK 1e-7

// Angles are in degrees from x towards z, and are multiples of this.
enum { TICK = 15 };
#define COS_15 0.96592582628906829
#define COS_75 (COS_15 - M_SQRT1_2)

// Sides of a convex polygon, at equal angles about its middle. A list of them ends with zeros.
typedef struct {
    int count, facing;
    double distance;
    double easing; // the share by which their bevel is less steep than the rest of the tiling's
} Sides;

static const Sides TRIANGLE[] = {{3, 0, INSET, 0}, {0}};
static const Sides SQUARE[] = {{4, 0, 0.5, 0}, {0}};
static const Sides PANE[] = {{4, 0, M_SQRT1_2, 0}, {0}};
static const Sides SLAB[] = {{4, 0, 1, 0}, {0}};
static const Sides BRICK[] = {{2, 90, 0.5, 0}, {2, 0, 1, 0}, {0}};
static const Sides RHOMBUS[] = {{2, 60, ROW / 2, 0}, {2, 120, ROW / 2, 0}, {0}};
static const Sides TRAPEZIUM[] = {{2, 0, SLAT, 0}, {1, 135, 0.75, 0}, {1, 225, 0.75, 0}, {0}};
static const Sides HEXAGON[] = {{6, 0, ROW, 0}, {0}};
static const Sides OCTAGON[] = {{8, 0, HALF_8, 0}, {0}};
static const Sides DODECAGON[] = {{12, 0, HALF_12, 0}, {0}};
// In POV-Ray's tiling 22, three sides have wider bevels than the rest.
static const Sides UNEVEN_DODECAGON[] = {
    {12, 0, HALF_12, 0}, {2, 0, HALF_12, 1 - ROW}, {1, 270, HALF_12, 1 - ROW}, {0}};

typedef struct {
    const Sides *outline; // null after the last
    int kind, turn;
    double x, z;
} Tile;

// The tiles repeat every `width` along a row, and each row is `rise` above the last and `shift`
// along from it. No tile may be wider than `width`, or reach further than `rise` from its row.
typedef struct {
    double width, rise, shift;
} Lattice;

typedef struct {
    int kinds;
    double bevel; // how far in from the sides the value stops falling
    Lattice lattice;
    const Tile *tiles;
    TilePlace (*aperiodic)(double x, double z); // in place of a lattice and tiles
} Tiling;

// clang-format off
#define TILES(...) .tiles = (const Tile[]){__VA_ARGS__, {0}}

// These come in two colourings, and take the kinds as arguments.
#define FRAMED_PANES(pane, south, north, west, east) {8 * SLAT, 8 * SLAT, 0}, TILES(    \
    {PANE, pane, 0, M_SQRT2, M_SQRT2},                                                  \
    {TRAPEZIUM, south, 270, M_SQRT2, SLAT}, {TRAPEZIUM, north, 90, M_SQRT2, -SLAT},     \
    {TRAPEZIUM, west, 180, SLAT, M_SQRT2}, {TRAPEZIUM, east, 0, -SLAT, M_SQRT2})
#define RINGED_HEXAGONS(hexagon, level, falling, rising, east, west)                    \
    {2 * STRIDE, STEP, STRIDE}, TILES(                                                  \
    {HEXAGON, hexagon, 30, STEP, STEP}, {SQUARE, level, 0, STEP, 0},                    \
    {SQUARE, falling, 30, STEP - STRIDE / 2, STEP / 2},                                 \
    {SQUARE, rising, 60, STEP + STRIDE / 2, STEP / 2},                                  \
    {TRIANGLE, east, 60, STEP + 0.5 + INSET, 0}, {TRIANGLE, west, 0, 2 * INSET, 0})
#define RINGED_DODECAGONS(dodecagon, level, falling, rising)                            \
    {2 * STRIDE, 3 * STEP, STRIDE}, TILES(                                              \
    {DODECAGON, dodecagon, 0, 0, -STEP},                                                \
    {HEXAGON, 0, 30, 0, STEP}, {HEXAGON, 0, 30, STRIDE, 0},                             \
    {SQUARE, level, 0, 0, 2 * STEP}, {SQUARE, falling, 60, STRIDE / 2, STEP / 2},       \
    {SQUARE, rising, 30, -STRIDE / 2, STEP / 2})
// This comes in two hands, 1 and -1.
#define SNUB_HEXAGONS(hand) {7, ROW, -2.5 * (hand)}, TILES(                             \
    {HEXAGON, 2, 30, 1, 2 * ROW},                                                       \
    {TRIANGLE, 0, 30, 0.5, INSET}, {TRIANGLE, 0, 30, 1 + 1.5 * (hand), INSET},          \
    {TRIANGLE, 0, 30, 1.5, INSET}, {TRIANGLE, 0, 30, 4.5, INSET},                       \
    {TRIANGLE, 1, 90, 0, 2 * INSET}, {TRIANGLE, 1, 90, 1, 2 * INSET},                   \
    {TRIANGLE, 1, 90, 2, 2 * INSET}, {TRIANGLE, 1, 90, 1 - 3 * (hand), 2 * INSET})

static const Tiling TILINGS[TILING_COUNT + 1] = {
    [1] = {1, 0.5, {1, 1, 0}, TILES({SQUARE, 0, 0, 0.5, 0.5})},
    [2] = {1, ROW, {3, ROW, 1.5}, TILES({HEXAGON, 0, 30, -1, 0})},
    [3] = {2, INSET, {1, ROW, 0.5}, TILES(
        {TRIANGLE, 0, 30, 0.5, INSET}, {TRIANGLE, 1, 90, 0.5, -INSET})},
    [4] = {1, ROW / 2, {2, ROW, 0.5}, TILES(
        {RHOMBUS, 0, 30, 0.75, ROW / 2}, {RHOMBUS, 0, 30, 1.75, ROW / 2})},
    [5] = {3, ROW / 2, {3, ROW, 1.5}, TILES(
        {RHOMBUS, 0, 30, 0.75, ROW / 2}, {RHOMBUS, 1, 90, 0, ROW},
        {RHOMBUS, 2, 150, 0.75, -ROW / 2})},
    [6] = {2, 0.5, {4, 1, 1}, TILES({BRICK, 0, 0, 2, 0.5}, {BRICK, 1, 90, 0.5, 1})},
    [7] = {2, 0.5, {2 * HALF_8, 2 * HALF_8, 0}, TILES(
        {OCTAGON, 1, 0, 0, 0}, {SQUARE, 0, 45, HALF_8, HALF_8})},
    [8] = {3, INSET, {1, 1 + ROW, 0.5}, TILES(
        {SQUARE, 2, 0, 0.5, 0.5}, {TRIANGLE, 0, 30, 0.5, 1 + INSET},
        {TRIANGLE, 1, 90, 0.5, -INSET})},
    [9] = {3, INSET, {2, ROOT_3, 1}, TILES(
        {HEXAGON, 2, 30, 0.5, ROW}, {TRIANGLE, 0, 30, 1.5, INSET},
        {TRIANGLE, 1, 90, 0.5, -INSET})},
    [10] = {1, 0.5, {1, 1, 0.5}, TILES({SQUARE, 0, 0, 0.5, 0.5})},
    [11] = {3, 0.5, {3, 3, 0}, TILES(
        {BRICK, 1, 0, 2, 0.5}, {BRICK, 1, 0, 1, 2.5}, {BRICK, 2, 90, 0.5, 1},
        {BRICK, 2, 90, 2.5, 2}, {SQUARE, 0, 0, 1.5, 1.5})},
    [12] = {3, 0.5, {6, 3, 3}, TILES(
        {BRICK, 1, 0, 2, 0.5}, {BRICK, 1, 0, 1, 2.5}, {BRICK, 2, 90, 0.5, 1},
        {BRICK, 2, 90, 2.5, 2}, {SQUARE, 0, 0, 1.5, 1.5},
        {BRICK, 1, 0, -2, 0.5}, {BRICK, 1, 0, -1, 2.5}, {BRICK, 2, 90, -0.5, 1},
        {BRICK, 2, 90, -2.5, 2}, {SQUARE, 0, 0, -1.5, 1.5})},
    [13] = {3, SLAT, FRAMED_PANES(0, 1, 1, 2, 2)},
    [14] = {5, SLAT, FRAMED_PANES(4, 2, 3, 1, 0)},
    [15] = {2, 0.5, {5, 1, 2}, TILES({SLAB, 1, 0, 2, 0}, {SQUARE, 0, 0, 0.5, 0.5})},
    [16] = {3, INSET, RINGED_HEXAGONS(2, 0, 0, 0, 1, 1)},
    [17] = {6, INSET, RINGED_HEXAGONS(5, 0, 1, 2, 3, 4)},
    [18] = {2, 0.5, {4, 2, 2}, TILES(
        {BRICK, 0, 0, 3, 0.5}, {BRICK, 0, 0, 3, 1.5}, {BRICK, 1, 90, 0.5, 1},
        {BRICK, 1, 90, 1.5, 1})},
    [19] = {3, INSET, SNUB_HEXAGONS(1)},
    [20] = {3, INSET, SNUB_HEXAGONS(-1)},
    [21] = {6, INSET, {2 * STEP, STEP, STEP}, TILES(
        {SQUARE, 4, 60, STEP / 2, STEP / 2}, {SQUARE, 5, 30, -STEP / 2, STEP / 2},
        {TRIANGLE, 0, 60, INSET, 0}, {TRIANGLE, 1, 90, STEP, -INSET},
        {TRIANGLE, 2, 0, -INSET, 0}, {TRIANGLE, 3, 30, STEP, INSET})},
    [22] = {3, INSET, {2 * HALF_12, ROOT_3 * HALF_12, HALF_12}, TILES(
        {UNEVEN_DODECAGON, 2, 0, HALF_12, HALF_12}, {TRIANGLE, 0, 30, 0, 0.5 + INSET},
        {TRIANGLE, 1, 90, HALF_12, -INSET})},
    [23] = {3, 0.5, RINGED_DODECAGONS(2, 1, 1, 1)},
    [24] = {5, 0.5, RINGED_DODECAGONS(4, 1, 2, 3)},
    [25] = {6, 1 / 3.43, .aperiodic = penrose_pentagons},
    [26] = {2, 1 / 4.46, .aperiodic = penrose_kites},
    [27] = {2, 1 / 3.43, .aperiodic = penrose_rhombi},
};
// clang-format on

// (x, z) is from the tile's middle. Outside, the result is just some negative number.
static double tile_depth(const Tile *tile, double x, double z) {
    static const double COSINES[] = {
        1,  COS_15,  ROW,  M_SQRT1_2,  0.5,  COS_75,  0, -COS_75, -0.5, -M_SQRT1_2, -ROW, -COS_15,
        -1, -COS_15, -ROW, -M_SQRT1_2, -0.5, -COS_75, 0, COS_75,  0.5,  M_SQRT1_2,  ROW,  COS_15};
    double depth = INFINITY;
    for (const Sides *sides = tile->outline; sides->count; sides++)
        for (int i = 0; i < sides->count && depth > -SLACK; i++) {
            const unsigned angle = tile->turn + sides->facing + i * (360 / sides->count);
            const double out =
                x * COSINES[angle % 360 / TICK] + z * COSINES[(angle + 270) % 360 / TICK];
            depth = lesser(depth, (sides->distance - out) * (1 - sides->easing));
        }
    return depth;
}

static TilePlace periodic_place(const Tiling *tiling, double x, double z) {
    const Lattice lattice = tiling->lattice;
    for (const Tile *tile = tiling->tiles; tile->outline; tile++) {
        const double below = floor((z - tile->z) / lattice.rise);
        for (int above = 0; above <= 1; above++) {
            const double row = below + above, along = x - tile->x - row * lattice.shift;
            const double depth =
                tile_depth(tile, along - rint(along / lattice.width) * lattice.width,
                           z - tile->z - row * lattice.rise);
            if (depth > -SLACK)
                return (TilePlace){tile->kind, depth};
        }
    }
    return (TilePlace){0}; // only where doubles are too coarse to tell
}

double tiling_value(int number, double x, double z) {
    const Tiling *tiling = &TILINGS[number];
    const TilePlace place =
        tiling->aperiodic ? tiling->aperiodic(x, z) : periodic_place(tiling, x, z);
    return (place.kind + clamp(1 - place.depth / tiling->bevel, SLACK, 1 - SLACK)) / tiling->kinds;
}
