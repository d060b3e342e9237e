// Polar coordinates, distances to simple solids, and sums of soft lumps.
#include "pattern/internals/families.h"

DEFINE_FORMULA(radius) {
    return length3(x, y, z);
}

DEFINE_FORMULA(longitude) {
    return atan2(x, z);
}

DEFINE_FORMULA(colatitude) {
    return atan2(length2(x, z), y);
}

DEFINE_FORMULA(sphere) {
    return length3(x, y, z) - p[0];
}

DEFINE_FORMULA(ellipsoid) {
    return length3(x * p[0], y * p[1], z * p[2]);
}

DEFINE_FORMULA(torus) {
    return length2(length2(x, z) - p[0], y) - p[1];
}

// It is a hair larger than asked, so that even with square corners its inside is below zero.
DEFINE_FORMULA(rounded_box) {
    const double rounding = p[0];
    const double from_core =
        length3(greater(fabs(x) - p[1] + rounding, 0), greater(fabs(y) - p[2] + rounding, 0),
                greater(fabs(z) - p[3] + rounding, 0));
    return from_core - rounding - 1e-6;
}

DEFINE_FORMULA(superellipsoid) {
    const double around = pow(fabs(x), 2 / p[0]) + pow(fabs(y), 2 / p[0]);
    return 1 - pow(pow(around, p[0] / p[1]) + pow(fabs(z), 2 / p[1]), p[1] / 2);
}

// A ball, and half of a ring that tapers away from it.
DEFINE_FORMULA(comma) {
    const double head = p[0] / 2;
    const double tail =
        length2(length2(x + head / 2, z) - 1.5 * head, y) - head * cos(atan2(z, x) / 2);
    return lesser(length3(x - head, y, z) - head, greater(tail, -z));
}

static double quartic(const double coefficients[5], double t) {
    double sum = 0;
    for (int i = 4; i >= 0; i--)
        sum = sum * t + coefficients[i];
    return sum;
}

DEFINE_FORMULA(poly4) {
    return length2(x, z) - greater(quartic(p, y), -5);
}

// The nearest tube is the nearest in angle, or else the first, a whole turn on.
DEFINE_FORMULA(polytubes) {
    const double reach = quartic(p + 1, y), spacing = 2 * M_PI / p[0];
    double bearing = reach < 0 ? atan2(-x, -z) : atan2(x, z);
    bearing += bearing < 0 ? 2 * M_PI : 0;
    const double angle = spacing * lesser(floor(bearing / spacing + 0.5), floor(p[0]) - 1);
    return lesser(length2(x - reach * sin(angle), z - reach * cos(angle)), length2(x, z - reach));
}

DEFINE_FORMULA(blob) {
    const double across = y * y + z * z;
    const double first = 1 - square(p[2]) * (square(x + p[0] / 2) + across);
    const double second = 1 - square(p[4]) * (square(x - p[0] / 2) + across);
    return -p[1] * square(greater(first, 0)) - p[3] * square(greater(second, 0));
}

DEFINE_FORMULA(blob2) {
    const double across = y * y + z * z;
    return p[3] - p[2] * (exp(-p[1] * (x * x + across)) + exp(-p[1] * (square(x - p[0]) + across)));
}

// Three Gaussian lumps, each drawn out along its own axis. p[0] is how far, and p[1] their decay.
static Vec3 lumps(double x, double y, double z, const double *p) {
    return (Vec3){exp(-p[1] * (x * x + p[0] * (y * y + z * z))),
                  exp(-p[1] * (y * y + p[0] * (x * x + z * z))),
                  exp(-p[1] * (z * z + p[0] * (x * x + y * y)))};
}

DEFINE_FORMULA(cross_ellipsoids) {
    const Vec3 lump = lumps(x, y, z, p);
    return p[3] - p[2] * greater(lump.x, greater(lump.y, lump.z));
}

DEFINE_FORMULA(isect_ellipsoids) {
    const Vec3 lump = lumps(x, y, z, p);
    return p[3] - p[2] * lesser(lump.x, lesser(lump.y, lump.z));
}

DEFINE_FORMULA(flange_cover) {
    const Vec3 lump = lumps(x, y, z, p);
    return p[3] - p[2] * (lump.x + lump.y + lump.z);
}

DEFINE_FORMULA(spikes) {
    const Vec3 lump = lumps(x, y, z, p);
    return p[2] * (lump.x + lump.y + lump.z - p[4] * exp(-p[3] * (x * x + y * y + z * z)));
}

DEFINE_FORMULA(spikes_2d) {
    return y - p[0] * cos(p[1] * x) * cos(p[2] * z) * exp(-p[3] * (x * x + z * z));
}

// The density of a hydrogen atom's 3d orbital.
DEFINE_FORMULA(quantum) {
    return 1.2 - 1.6 * square(2 * y * y - x * x - z * z) * exp(-4 * length3(x, y, z) / 3);
}

const Internal SOLID_INTERNALS[] = {
    {6, FORM_PLAIN, 5, blob},
    {7, FORM_PLAIN, 4, blob2},
    {9, FORM_PLAIN, 1, comma},
    {10, FORM_PLAIN, 4, cross_ellipsoids},
    {17, FORM_PLAIN, 3, ellipsoid},
    {19, FORM_PLAIN, 4, flange_cover},
    {32, FORM_PLAIN, 4, isect_ellipsoids},
    {47, FORM_PLAIN, 0, colatitude},
    {51, FORM_PLAIN, 5, poly4},
    {52, FORM_PLAIN, 6, polytubes},
    {53, FORM_PLAIN, 1, quantum},
    {57, FORM_PLAIN, 0, radius},
    {60, FORM_PLAIN, 4, rounded_box},
    {61, FORM_PLAIN, 1, sphere},
    {62, FORM_PLAIN, 5, spikes},
    {63, FORM_PLAIN, 4, spikes_2d},
    {68, FORM_PLAIN, 2, superellipsoid},
    {69, FORM_PLAIN, 0, longitude},
    {70, FORM_PLAIN, 2, torus},
    {0},
};
