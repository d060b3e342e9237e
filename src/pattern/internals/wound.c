// What repeats: helixes, spirals, grids and weaves.
#include "pattern/internals/families.h"

// The norm whose unit ball is a square for type 0, a circle for 1, and a diamond for 2.
static double cross_section(double a, double b, double type) {
    if (type == 0)
        return greater(fabs(a), fabs(b));
    if (type == 1)
        return length2(a, b);
    return pow(pow(fabs(a), 2 / type) + pow(fabs(b), 2 / type), type / 2);
}

// The cross section lies in a plane through the axis.
DEFINE_FORMULA(helix1) {
    const double strands = p[0], rate = p[1], minor = p[2], major = p[3], reach = length2(x, z);
    const double phase = nearest_offset(strands * (atan2(z, x) + y * rate) - M_PI, 2 * M_PI);
    double outward = reach - major, upward = phase / (strands * rate * p[4]);
    turn(&outward, &upward, radians(p[6]));
    return lesser(cross_section(outward, upward, p[5]), reach + major) - minor;
}

// The cross section lies across the axis.
DEFINE_FORMULA(helix2) {
    turn(&x, &z, -y * p[1]);
    return cross_section(x - p[3], z, p[5]) - p[2];
}

DEFINE_FORMULA(helical_torus) {
    const double major = p[0], minor = p[5], reach = length2(x, z),
                 longitude = reach > 0 ? atan2(x, z) : M_PI_2;
    const double from_ring = length2(reach - major, y), outward = from_ring - minor;
    const double phase =
        nearest_offset(p[1] * longitude + p[2] * atan2(reach - major, y) - M_PI, 2 * M_PI);
    const double winding = lesser(sqrt(square(outward) + p[6] * square(phase)), from_ring + minor);
    const double grooves = cos(p[7] * atan2(p[8] * phase, outward) + p[9] * longitude);
    return lesser(winding - p[3] * grooves, reach + major - minor) - p[4];
}

DEFINE_FORMULA(spiral) {
    const double pitch = p[0], distance = length3(x, y, z);
    const double outward =
        fmod(length2(x, z) + pitch * atan2(z, x) / (2 * M_PI), pitch) - pitch / 2;
    return greater(lesser(cross_section(outward, y, p[5]), distance) - p[1], distance - p[2]);
}

static const double SINE_60 = 0.86602540378443865;

// From the middle of the nearest hexagon in every other row, by the hexagon's own norm.
static double hexagon_distance(double x, double y) {
    const double across = fabs(nearest_offset(x, 2 * SINE_60));
    return greater(across, across / 2 + SINE_60 * fabs(nearest_offset(y, 3)));
}

DEFINE_FORMULA(hex_x) {
    return lesser(hexagon_distance(x, y), hexagon_distance(x + SINE_60, y + 1.5));
}

// From the nearest of the lines that join those hexagons' middles.
DEFINE_FORMULA(hex_y) {
    const double rising = nearest_offset(y / 2 - SINE_60 * x, 1.5),
                 falling = nearest_offset(y / 2 + SINE_60 * x, 1.5);
    return lesser(fabs(nearest_offset(y, 1.5)), lesser(fabs(rising), fabs(falling)));
}

// From the nearest of a row of threads, which lie at `height` and at its opposite by turns.
static double thread_distance(double across, double spacing, double y, double height,
                              const double *p) {
    const double even = nearest_offset(across, 2 * spacing),
                 odd = nearest_offset(across - spacing, 2 * spacing);
    return lesser(length2(even * p[2], (y - height) * p[4]),
                  length2(odd * p[2], (y + height) * p[4]));
}

DEFINE_FORMULA(mesh1) {
    return lesser(thread_distance(x, p[0], y, -p[3] * cos(M_PI * z / p[1]), p),
                  thread_distance(z, p[1], y, p[3] * cos(M_PI * x / p[0]), p));
}

const Internal WOUND_INTERNALS[] = {
    {24, FORM_PLAIN, 10, helical_torus}, {25, FORM_PLAIN, 7, helix1},
    {26, FORM_PLAIN, 7, helix2},         {27, FORM_PLAIN, 1, hex_x},
    {28, FORM_PLAIN, 1, hex_y},          {40, FORM_PLAIN, 5, mesh1},
    {64, FORM_PLAIN, 6, spiral},         {0},
};
