#include "shapes/verdict.h"

static const double SMALLEST_CELL = 0x1p-46; // a few digits must be left to place vertices

// How much of a fit's sag and of its residual show as distance from the surface, and the residual
// that turns normals visibly, over the rise across a leaf. They were measured on noise and blobs.
static const double SAG_SHARE = 0.85, RESIDUAL_SHARE = 0.1, NORMAL_ERROR = 0.25;

typedef enum { SIDE_OUT, SIDE_IN, SIDE_BOTH, SIDE_UNSURE } Side;

static Side child_side(const Evidence *evidence, int child) {
    double least = INFINITY, most = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const double value = evidence->branch->values[child_point(child, corner)];
        least = lesser(least, value);
        most = greater(most, value);
    }
    if (least < 0 && most >= 0)
        return SIDE_BOTH;
    const Vec3 sides = evidence->sides;
    const double reach = sides.x + sides.y + sides.z > 3 ? 2 : 1;
    return least >= reach * fit_dip(&evidence->fit, false) ? SIDE_OUT
           : most < -reach * fit_dip(&evidence->fit, true) ? SIDE_IN
                                                           : SIDE_UNSURE;
}

// Whether triangles across the child would be near the surface, and their normals near its own.
static bool child_is_even(const Evidence *evidence, int child, double size, double tolerance) {
    const QuadraticFit *fit = &evidence->fit;
    const Vec3 middle = vec3_add_scaled(vec3_sub(corner_offset(child), vec3_all(1)),
                                        evidence->sides, 0.5),
               gradient = fit_gradient(fit, middle),
               turn = affine_direction(&fit->hessian, vec3_mul(gradient, evidence->sides));
    // If the gradient turns about within the child, it could hold a second sheet.
    if (!(vec3_length(turn) < vec3_dot(gradient, gradient)))
        return false;
    const double slope = vec3_length(vec3_mul(gradient, evidence->per_unit));
    return fit->residual < slope * (NORMAL_ERROR * size + 2 * tolerance) &&
           SAG_SHARE * fit_sag(fit, gradient, evidence->sides) + RESIDUAL_SHARE * fit->residual <
               tolerance * slope;
}

static bool touches_container(const Octree *octree, Cell cell) {
    return !is_below(vec3_all(0), cell.low) ||
           !is_below(octree_span(octree, cell).high, octree->extent);
}

Verdict verdict_on_child(const Evidence *evidence, bool is_suspect, Bud *bud) {
    const Octree *octree = evidence->octree;
    const Implicit *implicit = octree->implicit;
    const Side side = child_side(evidence, bud->child);
    const bool is_empty = side == SIDE_OUT || side == SIDE_IN,
               has_cap = implicit->is_round && implicit->is_capped && side != SIDE_OUT &&
                         touches_container(octree, bud->cell);
    if ((is_empty && !is_suspect && !has_cap) || bud->cell.size < SMALLEST_CELL ||
        !octree_wants(octree, bud->cell))
        return VERDICT_DONE;

    const Bounds box = octree_cell_bounds(octree, bud->cell);
    const double whole = greater(octree->scale.x, greater(octree->scale.y, octree->scale.z)),
                 size = whole * bud->cell.size,
                 tolerance = lesser(detail_tolerance_in(octree->detail, box), whole / 64),
                 rank = logb(0.9 * size / tolerance);
    // In a ball the lattice itself is curved.
    const bool is_warped = implicit->is_round && size * size > 3 * whole * tolerance;
    if (!is_suspect && !is_warped &&
        (is_empty || child_is_even(evidence, bud->child, size, tolerance)))
        return !is_empty && rank <= LAST_AREA_RANK + 1 ? VERDICT_ROUGH : VERDICT_DONE;
    if (!(rank >= LAST_CREASE_RANK))
        return VERDICT_ROUGH;

    const bool is_in_doubt = implicit->survey && (is_suspect || side != SIDE_BOTH);
    const Survey survey = is_in_doubt ? implicit->survey(implicit->shape, box) : SURVEY_PLAIN;
    bud->rank = (uint8_t)lesser(rank, RANKS - 1);
    bud->is_suspect = survey == SURVEY_SUSPECT && rank > LAST_AREA_RANK + 1;
    return survey != SURVEY_CLEAR || (has_cap && is_warped) ? VERDICT_SPLIT : VERDICT_DONE;
}
