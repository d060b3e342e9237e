#include "shapes/quadratic_fit.h"

static double value_at(const QuadraticFit *fit, Vec3 point) {
    return vec3_dot(point, fit_gradient(fit, vec3_scale(point, 0.5)));
}

// `a` and `b` are the strides of two axes.
static double twist(const double *center, int a, int b) {
    return (center[a + b] - center[a - b] - center[b - a] + center[-a - b]) / 4;
}

QuadraticFit fit_quadratic(const double samples[FIT_SAMPLES]) {
    const double *center = &samples[FIT_GRID / 2];
    const Vec3 before = {center[-1], center[-3], center[-9]},
               after = {center[1], center[3], center[9]},
               bend = vec3_sub(vec3_add(before, after), vec3_all(2 * *center));
    const double xy = twist(center, 1, 3), xz = twist(center, 1, 9), yz = twist(center, 3, 9);
    QuadraticFit fit = {.gradient = vec3_scale(vec3_sub(after, before), 0.5),
                        .hessian = {.x = {bend.x, xy, xz}, {xy, bend.y, yz}, {xz, yz, bend.z}}};
    for (int z = -1; z <= 1; z++)
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++) {
                const double found = center[x + 3 * y + 9 * z] - *center;
                fit.residual = greater(fit.residual, fabs(found - value_at(&fit, (Vec3){x, y, z})));
            }
    // A smooth field errs far less at the probes than at the corners. One that errs more has detail
    // that the grid misses, and that halving the cell will not shrink.
    const double at_grid = fit.residual;
    for (int i = FIT_GRID; i < FIT_SAMPLES; i++) {
        const double error = samples[i] - *center - value_at(&fit, FIT_PROBES[i - FIT_GRID]);
        fit.residual =
            greater(fit.residual, greater(4 * fabs(error), 16 * fabs(error) - 6 * at_grid));
    }
    return fit;
}

// A parabola dips by an eighth of its second difference, but a V by up to a half.
double fit_dip(const QuadraticFit *fit, bool is_negative) {
    const Affine *hessian = &fit->hessian;
    const double half = is_negative ? -0.5 : 0.5;
    return greater(half * hessian->x.x, 0) + greater(half * hessian->y.y, 0) +
           greater(half * hessian->z.z, 0) + fit->residual / 2;
}

// Only the bend along the surface counts, since vertices are put on the surface itself.
double fit_sag(const QuadraticFit *fit, Vec3 gradient, Vec3 sides) {
    const Vec3 normal = vec3_unit(vec3_mul(gradient, sides)), across = vec3_perpendicular(normal),
               u = vec3_mul(across, sides), v = vec3_mul(vec3_cross(normal, across), sides),
               bend_u = affine_direction(&fit->hessian, u);
    const double uu = vec3_dot(u, bend_u), uv = vec3_dot(v, bend_u),
                 vv = vec3_dot(v, affine_direction(&fit->hessian, v));
    const double greatest = (fabs(uu + vv) + sqrt((uu - vv) * (uu - vv) + 4 * uv * uv)) / 2;
    return greatest / 4; // a chord across the box has a squared length of about 2
}
