#include "shapes/scatter.h"

#include "shapes/inside.h"

// Which of a plot's random bits decide what.
enum {
    KIND_BITS = 12,
    SIZE_BITS = 8,
    TURN_BITS = 8,
    TINT_SHIFT = KIND_BITS + SIZE_BITS + TURN_BITS
};

// A disc's reach is endless, and so are the bounds of a solid of slanting planes.
Bounds scatter_object_box(const Node *node) {
    const Bounds reach = node_reach(node, false, &AFFINE_IDENTITY).box;
    return bounds_is_endless(reach) ? node_bounds(node) : reach;
}

// Between 0 and 1.
static double luck_of(const Plot *plot, int shift, int bits) {
    return ((plot->luck >> shift & ((1U << bits) - 1)) + 0.5) / (1U << bits);
}

size_t scatter_kind(const Scatter *scatter, const Plot *plot) {
    size_t kind = 0;
    while (kind + 1 < scatter->kind_count &&
           luck_of(plot, 0, KIND_BITS) >= scatter->kinds[kind].share)
        kind++;
    return kind;
}

static double size_of(const Scatter *scatter, const Plot *plot) {
    return lerp(scatter->size.low, scatter->size.high, luck_of(plot, KIND_BITS, SIZE_BITS));
}

unsigned scatter_tint(const Plot *plot) {
    return plot->luck >> TINT_SHIFT;
}

Affine scatter_placement(const Scatter *scatter, const Plot *plot, double scale) {
    const float turn = (float)(2 * M_PI * luck_of(plot, KIND_BITS + SIZE_BITS, TURN_BITS));
    Vec3 up = {0, 1, 0}, across = {cosf(turn), 0, sinf(turn)};
    if (scatter->lean != 0) {
        const double x = plot->tilt[0] / (double)INT16_MAX, z = plot->tilt[1] / (double)INT16_MAX;
        up = vec3_unit(
            vec3_lerp(up, (Vec3){x, sqrt(greater(1 - x * x - z * z, 1e-6)), z}, scatter->lean));
    }
    // Exactly square, so that cones and spheres keep their exact forms.
    const double size = scale * size_of(scatter, plot);
    const Vec3 ahead = vec3_scale(vec3_unit(vec3_cross(across, up)), size);
    return (Affine){vec3_cross(up, ahead), vec3_scale(up, size), ahead, plot_position(plot)};
}

static bool enters(const BoxSearch *search, Bounds box, double reach) {
    box = bounds_padded(box, reach);
    return search->enters ? search->enters(search, &box) : bounds_touch(&search->box, &box);
}

bool scatter_search(const Scatter *scatter, BoxSearch *search, CopyVisit *visit) {
    const Sowing *sowing = scatter->sowing;
    for (const Bed *bed = sowing->beds; bed < sowing->beds + sowing->bed_count; bed++) {
        const size_t count = enters(search, bed->bounds, scatter->reach) ? bed->count : 0;
        for (const Plot *plot = bed->plots; plot < bed->plots + count; plot++) {
            if (!enters(search, (Bounds){plot_position(plot), plot_position(plot)}, scatter->reach))
                continue;
            const Affine placement = scatter_placement(scatter, plot, 1);
            const Node copy = {.children = &scatter->kinds[scatter_kind(scatter, plot)].node,
                               .child_count = 1,
                               .transform = &placement};
            if (visit(search, &copy))
                return true;
        }
    }
    return false;
}

static Bounds scatter_bounds(const Shape *shape, const Affine *transform) {
    const Scatter *scatter = shape->parameters;
    if (scatter->sowing->plot_count == 0)
        return bounds_empty();
    return affine_bounds(transform, bounds_padded(scatter->sowing->bounds, scatter->reach));
}

const ShapeType SHAPE_SCATTER = {.name = "scatter", .bounds = scatter_bounds};
