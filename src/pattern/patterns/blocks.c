// Patterns that divide space among the items of a list.
#include "pattern/patterns/formulas.h"

PATTERN_VALUE(checker_value) {
    return (
        double)((cell_of(point.x + NUDGE) + cell_of(point.y + NUDGE) + cell_of(point.z + NUDGE)) &
                1);
}

static bool is_joint(double place, double length, double mortar, bool is_staggered) {
    return fraction(place / length + (is_staggered ? 0.5 : 0)) <= mortar / length;
}

PATTERN_VALUE(brick_value) {
    const Vec3 size = pattern->details->brick.size;
    const double mortar = pattern->details->brick.mortar;
    point = vec3_add(point, vec3_all(mortar + NUDGE));
    const bool is_odd_course = fraction(0.5 * point.y / size.y) > 0.5;
    return !is_joint(point.y, size.y, mortar, false) &&
           !is_joint(point.x, size.x, mortar, is_odd_course) &&
           !is_joint(point.z, size.z, mortar, !is_odd_course);
}

PATTERN_VALUE(square_value) {
    static const double CHOICES[2][2] = {{0, 1}, {3, 2}};
    return CHOICES[cell_of(point.x) & 1][cell_of(point.z) & 1];
}

// One of the unit triangles that cover the x-z plane in rows along x.
typedef struct {
    int64_t row;
    int place; // along the row, from 0 to 2. It is 0 for the first pair after a hexagon's centre.
    bool is_upper; // its base is on the side of +z
} Triangle;

static int modulo_3(int64_t number) {
    return (int)(number % 3 + 3) % 3;
}

static Triangle triangle_at(Vec3 point) {
    const double up = point.z * (2 / sqrt(3)), along = point.x - up / 2;
    const int64_t row = cell_of(up), column = cell_of(along);
    return (Triangle){row, modulo_3(column - row),
                      (up - (double)row) + (along - (double)column) >= 1};
}

PATTERN_VALUE(triangular_value) {
    static const double CHOICES[2][3] = {{0, 4, 2}, {3, 5, 1}};
    const Triangle found = triangle_at(point);
    return CHOICES[found.is_upper][found.place];
}

// One corner of each triangle is the centre of its hexagon, and centres in a row are alike.
PATTERN_VALUE(hexagon_value) {
    static const bool CENTER_IS_ABOVE[2][3] = {{false, true, false}, {true, true, false}};
    const Triangle found = triangle_at(point);
    return modulo_3(-found.row - CENTER_IS_ABOVE[found.is_upper][found.place]);
}

PATTERN_VALUE(cubic_value) {
    return cube_side_towards(point);
}

PATTERN_VALUE(object_value) {
    return pattern->details->is_inside(pattern->details->source, point);
}

static const ColorStop BRICK[] = {{0, {.rgb = {0.5, 0.5, 0.5}}}, {1, {.rgb = {0.6, 0.15, 0.15}}}};
static const ColorStop BLUE_FIRST[] = {{0, {.rgb.z = 1}}, {1, {.rgb.y = 1}}, {2, {.rgb.x = 1}}};
static const ColorStop RED_FIRST[] = {{0, {.rgb = {1, 0, 0}}}, {1, {.rgb = {0, 1, 0}}},
                                      {2, {.rgb = {0, 0, 1}}}, {3, {.rgb = {1, 1, 0}}},
                                      {4, {.rgb = {0, 1, 1}}}, {5, {.rgb = {1, 0, 1}}}};

const PatternType TYPE_CHECKER = {"checker", 2, {2, BLUE_FIRST}, .value = checker_value};
const PatternType TYPE_BRICK = {"brick", 2, {2, BRICK}, .value = brick_value};
const PatternType TYPE_SQUARE = {"square", 4, {4, RED_FIRST}, .value = square_value};
const PatternType TYPE_TRIANGULAR = {"triangular", 6, {6, RED_FIRST}, .value = triangular_value};
const PatternType TYPE_HEXAGON = {"hexagon", 3, {3, BLUE_FIRST}, .value = hexagon_value};
const PatternType TYPE_CUBIC = {"cubic", 6, {6, RED_FIRST}, .value = cubic_value};
const PatternType TYPE_OBJECT = {"object", 2, {2, BLUE_FIRST}, .value = object_value};
