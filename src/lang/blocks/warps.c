#include "lang/blocks/warps.h"

#include "lang/blocks/blocks.h"
#include "lang/report.h"

enum { MAX_OCTAVES = 10 };

static bool read_octaves(Items *items, Octaves *octaves) {
    static const Property PROPERTIES[] = {{KW_lambda, PROPERTY_FLOAT, offsetof(Octaves, lambda)},
                                          {KW_omega, PROPERTY_FLOAT, offsetof(Octaves, omega)},
                                          {0}};
    if (!items_accept(items, KW_octaves))
        return items_property(items, PROPERTIES, octaves);
    octaves->count = (int)clamp(items_float(items), 1, MAX_OCTAVES);
    return true;
}

static void read_turbulence(Items *items, Warp *warp) {
    warp->turbulence = (Turbulence){items_vector(items), DEFAULT_OCTAVES};
    while (read_octaves(items, &warp->turbulence.octaves))
        continue;
}

static void read_repeat(Items *items, Warp *warp) {
    static const Property PROPERTIES[] = {
        {KW_offset, PROPERTY_VECTOR, offsetof(Repetition, offset)},
        {KW_flip, PROPERTY_VECTOR, offsetof(Repetition, flip)},
        {0}};
    const Position where = items_where(items);
    const Vec3 step = items_vector(items), axis = {step.x != 0, step.y != 0, step.z != 0};
    if (vec3_dot(axis, axis) != 1)
        report_error(items->in, where, "a repeat warp must run along exactly one axis");
    Repetition *slices = &warp->repetition;
    *slices = (Repetition){.axis = axis, .width = vec3_dot(step, axis)};
    while (items_property(items, PROPERTIES, slices))
        continue;
    const Vec3 flip = slices->flip;
    slices->flip = (Vec3){flip.x != 0 ? -1 : 1, flip.y != 0 ? -1 : 1, flip.z != 0 ? -1 : 1};
}

// Moves a hole that repeats, and widens its block, until it cannot reach out of the block.
static void fit_in_block(double radius, double scatter, double *center, double *period) {
    if (*period > 0) {
        *center = greater(*center, radius);
        *period = greater(*period, *center + radius + scatter);
    }
}

static void read_black_hole(Items *items, Warp *warp) {
    static const Property PROPERTIES[] = {
        {KW_falloff, PROPERTY_FLOAT, offsetof(BlackHole, falloff)},
        {KW_strength, PROPERTY_FLOAT, offsetof(BlackHole, strength)},
        {KW_repeat, PROPERTY_VECTOR, offsetof(BlackHole, period)},
        {KW_turbulence, PROPERTY_VECTOR, offsetof(BlackHole, scatter)},
        {0}};
    BlackHole *hole = &warp->hole;
    *hole = (BlackHole){items_vector(items), .falloff = 2, .strength = 1, .direction = 1};
    hole->radius = items_float(items);
    bool has_force = true;
    for (;;) {
        if (items_accept(items, KW_inverse))
            hole->direction = -1;
        else if (items_accept(items, KW_type))
            has_force = trunc(items_float(items)) == 0; // the other types do nothing
        else if (!items_property(items, PROPERTIES, hole))
            break;
    }
    if (!has_force)
        hole->strength = 0;
    if (vec3_is_zero(hole->period))
        hole->scatter = vec3_all(0);
    fit_in_block(hole->radius, hole->scatter.x, &hole->center.x, &hole->period.x);
    fit_in_block(hole->radius, hole->scatter.y, &hole->center.y, &hole->period.y);
    fit_in_block(hole->radius, hole->scatter.z, &hole->center.z, &hole->period.z);
}

static void read_wrapping(Items *items, Warp *warp) {
    static const Property PROPERTIES[] = {
        {KW_orientation, PROPERTY_VECTOR, offsetof(Wrapping, orientation)},
        {KW_dist_exp, PROPERTY_FLOAT, offsetof(Wrapping, distance_exponent)},
        {KW_major_radius, PROPERTY_FLOAT, offsetof(Wrapping, major_radius)},
        {0}};
    Wrapping *wrapping = &warp->wrapping;
    *wrapping = (Wrapping){.orientation.z = 1, .major_radius = 1};
    if (warp->move == warp_planar && items_at_number(items)) {
        wrapping->orientation = items_vector(items);
        wrapping->depth = items_float(items);
    }
    while (items_property(items, PROPERTIES, wrapping))
        continue;
    wrapping->orientation = vec3_unit(wrapping->orientation);
}

static const struct {
    Keyword keyword;
    WarpFunction *move;
    void (*read)(Items *items, Warp *warp);
} WARPS[] = {
    {KW_black_hole, warp_black_hole, read_black_hole},
    {KW_cubic, warp_cubic, NULL},
    {KW_cylindrical, warp_cylindrical, read_wrapping},
    {KW_planar, warp_planar, read_wrapping},
    {KW_repeat, warp_repeat, read_repeat},
    {KW_spherical, warp_spherical, read_wrapping},
    {KW_toroidal, warp_toroidal, read_wrapping},
    {KW_turbulence, warp_turbulence, read_turbulence},
};

// A point meets what was written last first, so the warp goes to the front of the chain.
static void read_warp(Items *items, Pattern *pattern) {
    size_t row = 0;
    while (row < COUNT_OF(WARPS) && !items_accept(items, WARPS[row].keyword))
        row++;
    if (row == COUNT_OF(WARPS))
        items_mismatch(items->in, items_take(items, "a kind of warp"), "a kind of warp");
    Warp warp = {WARPS[row].move, .hole.radius = 0, .onward = pattern->to_pattern,
                 .next = pattern->warps};
    if (WARPS[row].read)
        WARPS[row].read(items, &warp);
    items_finish(items);
    pattern->warps = SHARE(items->in, warp);
    pattern->to_pattern = AFFINE_IDENTITY;
}

bool warp_read_modifier(Items *items, Pattern *pattern) {
    Items inner;
    if (items_block(items, KW_warp, &inner)) {
        read_warp(&inner, pattern);
        return true;
    }
    Turbulence turbulence =
        pattern->turbulence ? *pattern->turbulence : (Turbulence){.octaves = DEFAULT_OCTAVES};
    if (items_accept(items, KW_turbulence))
        turbulence.amount = items_vector(items);
    else if (!read_octaves(items, &turbulence.octaves))
        return false;
    pattern->turbulence = SHARE(items->in, turbulence);
    return true;
}
