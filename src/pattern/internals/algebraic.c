// The classical algebraic curves and surfaces. Signs and a few coefficients are not the textbooks',
// but those that give POV-Ray's values.
#include "pattern/internals/families.h"

DEFINE_FORMULA(figure_eight) {
    return y * y - x * x + cube(fabs(x));
}

DEFINE_FORMULA(tacnode) {
    return 3 * x * x * y - 2 * square(x * x) - square(y - y * y);
}

DEFINE_FORMULA(ramphoid_cusp) {
    return x * y * y * (1 - x) - square(y - x * x);
}

DEFINE_FORMULA(trifolium) {
    return y * (y * y - 3 * x * x) - square(x * x + y * y);
}

DEFINE_FORMULA(bicorn) {
    const double inward = square(p[0]) - x * x - z * z;
    return y * y * inward - square(2 * p[0] * y - inward);
}

DEFINE_FORMULA(bifolia) {
    return p[0] * y * (x * x + z * z) - square(x * x + y * y + z * z);
}

// Apery's sextic.
DEFINE_FORMULA(boy_surface) {
    const double r = x * x + y * y, zz = z * z, w = z * (1 - z);
    const double inner =
        27 * r * r - 24 * zz * r + 36 * M_SQRT2 * y * z * (y * y - 3 * x * x) + 4 * zz * zz;
    const double outer =
        -81 * r * r - 72 * zz * r + 108 * M_SQRT2 * x * z * (x * x - 3 * y * y) + 4 * zz * zz;
    return p[0] * (64 * cube(w) - 48 * w * w * (3 * r + 2 * zz) + 12 * w * inner +
                   (9 * r - 2 * zz) * outer);
}

DEFINE_FORMULA(crossed_trough) {
    return square(x * z) - y;
}

DEFINE_FORMULA(cubic_saddle) {
    return z + cube(y) - cube(x);
}

// Also f_odd.
DEFINE_FORMULA(cushion) {
    const double r = x * x + y * y;
    return r - r * r + 2 * y * y * z + z * z * (x * x - y * y - square(z - 1) - 1);
}

DEFINE_FORMULA(devils_curve) {
    return y * y * (y * y - 0.25) + 0.36 * x * x - square(x * x + z * z);
}

DEFINE_FORMULA(devils_curve_2d) {
    return y * y * (y * y - square(p[1])) - x * x * (x * x - square(p[0]));
}

// A displaced torus, inverted in a sphere. The last term is POV-Ray's departure from that.
DEFINE_FORMULA(dupin_cyclid) {
    const double major = square(p[0]), minor = square(p[1]), dx = p[2], dy = p[3];
    const double sphere = square(p[4]), r = x * x + y * y + z * z;
    const double shell =
        r * (dx * dx + dy * dy + major - minor) + sphere * (sphere - 2 * (x * dx + y * dy));
    return 4 * major * (square(sphere * x - r * dx) + square(sphere * z)) - square(shell) +
           8 * (minor - major) * dy * sphere * y * r;
}

DEFINE_FORMULA(enneper) {
    const double saddle = (y * y - x * x) / (2 * (fabs(z) < 0.2 ? 0.2 : z));
    return 1.5 * square(saddle) - cube(saddle + 2 * z * z / 9);
}

DEFINE_FORMULA(folium_surface) {
    return (y * y + z * z) * (1 + (p[1] - 4 * p[0]) * x) + (1 + p[1]) * x * x;
}

DEFINE_FORMULA(folium_surface_2d) {
    return -folium_surface(x, y, z, p);
}

DEFINE_FORMULA(glob_surface) {
    return square(x * x) * (1 + x) / 2 - y * y - z * z;
}

DEFINE_FORMULA(heart) {
    return cube(z) * (0.1 * x * x + y * y) - cube(2 * x * x + y * y + z * z - 1);
}

DEFINE_FORMULA(hunt_surface) {
    return -4 * cube(x * x + y * y + z * z - 13) - 27 * square(3 * x * x + y * y - 4 * z * z - 12);
}

// With the square of the distance from the axis as `around`, and a weight of 2, this is a torus.
static double torus_quartic(double around, double y, double weight, const double *radii) {
    const double sum = square(radii[0]) + square(radii[1]),
                 difference = square(radii[0]) - square(radii[1]);
    return weight * (sum * around - difference * y * y) - square(around + y * y) -
           square(difference);
}

DEFINE_FORMULA(torus2) {
    return torus_quartic(x * x + z * z, y, 2, p);
}

DEFINE_FORMULA(hyperbolic_torus) {
    return torus_quartic(x * x - z * z, y, 2, p);
}

DEFINE_FORMULA(parabolic_torus) {
    return torus_quartic(x * x - z, y, 1, p);
}

DEFINE_FORMULA(kampyle_of_eudoxus) {
    return square(p[1] * x) * (x * x - square(p[0])) - y * y - z * z;
}

DEFINE_FORMULA(kampyle_of_eudoxus_2d) {
    return square(p[1] * x) * (x * x - p[0] * p[1]) - y * y;
}

DEFINE_FORMULA(klein_bottle) {
    const double lower = x * x + y * y + z * z - 2 * y - 1;
    return (lower + 4 * y) * (8 * z * z - square(lower)) - 16 * x * z * lower;
}

DEFINE_FORMULA(kummer_surface_v2) {
    const double xx = x * x, yy = y * y, zz = z * z;
    return 1 - xx * xx - yy * yy - zz * zz - p[0] * (xx + yy + zz) -
           p[1] * (xx * yy + xx * zz + yy * zz) - p[2] * x * y * z;
}

DEFINE_FORMULA(kummer_surface_v1) {
    return kummer_surface_v2(x, y, z, (const double[]){-1, -1, 0}) - 2;
}

DEFINE_FORMULA(lemniscate_of_gerono) {
    return x * x * (1 - x * x) - y * y - z * z;
}

DEFINE_FORMULA(lemniscate_of_gerono_2d) {
    return square(p[1] * x) * (square(p[0]) - x * x) - y * y;
}

DEFINE_FORMULA(mitre) {
    return y * y * (1 - y * y - z * z) - 4 * x * x * (x * x + y * y + z * z);
}

DEFINE_FORMULA(nodal_cubic) {
    return 6 * y * z - cube(y) - cube(z);
}

DEFINE_FORMULA(ovals_of_cassini) {
    const double focus = square(p[0]), around = x * x + z * z;
    return square(p[1]) + p[2] * focus * around - square(around + y * y + focus);
}

DEFINE_FORMULA(paraboloid) {
    return y - x * x - z * z;
}

DEFINE_FORMULA(pillow) {
    return x * x * (x * x - 1) + y * y * (y * y - 1) + z * z * (z * z - 1);
}

DEFINE_FORMULA(piriform) {
    return cube(x) * (x - 1) + y * y + z * z;
}

DEFINE_FORMULA(piriform_2d) {
    return square(p[2]) * cube(x) * (p[0] + p[1] * x) - y * y;
}

DEFINE_FORMULA(quartic_paraboloid) {
    return y - square(x * x) - square(z * z);
}

DEFINE_FORMULA(quartic_saddle) {
    return y - square(x * x) + square(z * z);
}

DEFINE_FORMULA(quartic_cylinder) {
    return square(p[0] * p[1]) - (x * x + z * z) * (y * y + square(p[1]));
}

DEFINE_FORMULA(steiners_roman) {
    return -square(x * y) - square(x * z) - square(y * z) - x * y * z;
}

DEFINE_FORMULA(strophoid) {
    return (x - p[1]) * (y * y + z * z) + square(p[2] * x) * (p[0] + x);
}

DEFINE_FORMULA(torus_gumdrop) {
    const double xx = x * x, r = y * y + z * z;
    return 20 * (xx + r) - 4 * (xx * xx + r * r) - 17 * (xx * r + 1);
}

DEFINE_FORMULA(umbrella) {
    return y * z * z - x * x;
}

DEFINE_FORMULA(witch_of_agnesi) {
    return p[0] * (1 - y) - y * (x * x + z * z);
}

DEFINE_FORMULA(witch_of_agnesi_2d) {
    return p[1] - y * (square(p[0]) + x * x);
}

const Internal ALGEBRAIC_INTERNALS[] = {
    {0, FORM_LIMITED_CURVE, 5, figure_eight},
    {1, FORM_LIMITED_CURVE, 5, tacnode},
    {2, FORM_LIMITED_CURVE, 5, ramphoid_cusp},
    {3, FORM_LIMITED_CURVE, 5, trifolium},
    {4, FORM_FIELD, 2, bicorn},
    {5, FORM_FIELD, 2, bifolia},
    {8, FORM_FIELD, 2, boy_surface},
    {11, FORM_FIELD, 1, crossed_trough},
    {12, FORM_FIELD, 1, cubic_saddle},
    {13, FORM_FIELD, 1, cushion},
    {14, FORM_FIELD, 1, devils_curve},
    {15, FORM_CURVE, 6, devils_curve_2d},
    {16, FORM_FIELD, 6, dupin_cyclid},
    {18, FORM_FIELD, 1, enneper},
    {20, FORM_FIELD, 3, folium_surface},
    {21, FORM_CURVE, 6, folium_surface_2d},
    {22, FORM_FIELD, 1, glob_surface},
    {23, FORM_FIELD, 1, heart},
    {30, FORM_FIELD, 1, hunt_surface},
    {31, FORM_FIELD, 3, hyperbolic_torus},
    {33, FORM_FIELD, 3, kampyle_of_eudoxus},
    {34, FORM_CURVE, 6, kampyle_of_eudoxus_2d},
    {35, FORM_FIELD, 1, klein_bottle},
    {36, FORM_FIELD, 1, kummer_surface_v1},
    {37, FORM_FIELD, 4, kummer_surface_v2},
    {38, FORM_FIELD, 1, lemniscate_of_gerono},
    {39, FORM_CURVE, 6, lemniscate_of_gerono_2d},
    {41, FORM_FIELD, 1, mitre},
    {42, FORM_FIELD, 1, nodal_cubic},
    {43, FORM_FIELD, 1, cushion},
    {44, FORM_FIELD, 4, ovals_of_cassini},
    {45, FORM_FIELD, 1, paraboloid},
    {46, FORM_FIELD, 3, parabolic_torus},
    {48, FORM_FIELD, 1, pillow},
    {49, FORM_FIELD, 1, piriform},
    {50, FORM_CURVE, 7, piriform_2d},
    {54, FORM_FIELD, 1, quartic_paraboloid},
    {55, FORM_FIELD, 1, quartic_saddle},
    {56, FORM_FIELD, 3, quartic_cylinder},
    {65, FORM_FIELD, 1, steiners_roman},
    {66, FORM_FIELD, 4, strophoid},
    {67, FORM_CURVE, 7, strophoid},
    {71, FORM_FIELD, 3, torus2},
    {72, FORM_FIELD, 1, torus_gumdrop},
    {73, FORM_FIELD, 1, umbrella},
    {74, FORM_FIELD, 2, witch_of_agnesi},
    {75, FORM_CURVE, 6, witch_of_agnesi_2d},
    {0},
};
