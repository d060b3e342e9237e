// The smallest copies are thinned out, and those that are left grow to cover as much as all did:
// Cook, Halstead, Planck and Ryu, "Stochastic simplification of aggregate detail", 2007. A copy
// shrinks to nothing before it goes, so none pops.
#include "mesh/crowd.h"

#include "mesh/detail.h"
#include "mesh/skyline.h"
#include "mesh/stand_in.h"

// Breadths, in pixels. Each copy changes from its stand-in at its own, up to half as much again.
static const double FULL_BREADTH = 5, THINNED_BREADTH = 1.25;
// An intricate object waits until it has a pixel for so many of its impostors, but only until it is
// so broad that its stand-in would be noticed.
static const double COST_OF_A_PIXEL = 4, NOTICED_BREADTH = 8;
// Of all the copies that are drawn in full.
static const double MOST_COST = 2e6;
// What is out of sight only casts shadows. Beyond so many of its own reaches from the view, it
// counts as so many times farther off than it is from there.
static const double NEAR_SIGHT = 8, UNSEEN_SLACK = 16;

typedef struct {
    StandIn stand_in;
    double breadth;      // in the geometry's units, at the mean size
    double full_breadth; // in pixels
    uint32_t materials[SCATTER_TINTS];
} Troop;

typedef struct {
    Builder *builder;
    const Crowd *crowd;
    const Skyline *skyline; // may be null
    Unseen sides[4];        // of the view
    double margin;
    Troop troops[SCATTER_MOST_KINDS];
} Muster;

const Texture *crowd_tinted(Builder *builder, const Texture *texture, Vec3 tint) {
    if (!texture || texture->design || texture->below)
        return texture;
    const struct {
        const Texture *texture;
        Vec3 tint;
    } key = {texture, tint};
    struct {
        Texture texture;
        Pigment pigment;
        Finish finish;
    } *tinted = table_record(&builder->stand_ins, &key, sizeof key, sizeof *tinted);
    if (tinted->texture.pigment)
        return &tinted->texture;
    tinted->texture = *texture;
    if (pigment_is_plain(texture->pigment)) {
        tinted->pigment = *texture->pigment;
        tinted->pigment.color.rgb = vec3_mul(texture->pigment->color.rgb, tint);
        tinted->texture.pigment = &tinted->pigment;
    } else {
        tinted->finish = *texture->finish;
        tinted->finish.diffuse *= tint.y;
        tinted->finish.ambient = vec3_scale(tinted->finish.ambient, tint.y);
        tinted->texture.finish = &tinted->finish;
    }
    return &tinted->texture;
}

// Four brightnesses by four warmths, whose mean is white.
static Vec3 tint_of(const Scatter *scatter, unsigned index) {
    const double brightness = 1 + scatter->variance * ((index & 3) / 1.5 - 1),
                 warmth = scatter->variance * ((index >> 2) / 3.0 - 0.5);
    return vec3_scale((Vec3){1 + warmth, 1, 1 - warmth}, brightness);
}

static Troop troop_of(Builder *builder, const Crowd *crowd, const Node *node) {
    const Scatter *scatter = crowd->scatter;
    const StandIn *stand_in = stand_in_find(builder, node);
    Troop troop = {*stand_in,
                   stand_in->breadth * affine_stretch(crowd->transform) *
                       lerp(scatter->size.low, scatter->size.high, 0.5),
                   .full_breadth = clamp(sqrt(stand_in->cost / COST_OF_A_PIXEL), FULL_BREADTH,
                                         NOTICED_BREADTH)};
    Look look = *crowd->look;
    const Texture *texture = stand_in->texture ? stand_in->texture : look.outer.texture;
    for (unsigned i = 0; i < SCATTER_TINTS; i++) {
        look.outer.texture = crowd_tinted(builder, texture, tint_of(scatter, i));
        troop.materials[i] = materials_find(builder, &look);
    }
    return troop;
}

// The least that a pixel's width can be, within `radius` of a point of the scatter's space.
static double pixel_near(const Muster *muster, Vec3 point, double radius) {
    const Vec3 placed = affine_point(muster->crowd->transform, point),
               offset = vec3_sub(placed, muster->builder->geometry->eye);
    double aside = 0;
    for (int i = 0; i < 4; i++)
        aside = greater(aside, vec3_dot(placed, muster->sides[i].outward) -
                                   muster->sides[i].offset - muster->margin - radius);
    return pixel_size_at(muster->builder->pixel,
                         greater(vec3_length(offset) - radius, 0) + UNSEEN_SLACK * aside);
}

static double pixel_at_bed(const Muster *muster, const Bed *bed) {
    return pixel_near(muster, bounds_center(bed->bounds),
                      bounds_diagonal(affine_bounds(muster->crowd->transform, bed->bounds)) / 2);
}

static bool is_full(const Troop *troop, const Plot *plot, double pixel) {
    return troop->breadth >= pixel * troop->full_breadth * (1 + plot->rank / 2);
}

// Copies below half of the rank `kept` are whole, and those above it are gone. Returns what a
// copy's area is multiplied by, which has a mean of 1.
static double growth_of(double rank, double kept) {
    if (kept >= 2)
        return 1;
    const double fading = 1 - kept / 2, mean = kept <= 1 ? 0.75 * kept : 1 - fading * fading / kept;
    return clamp(2 - 2 * rank / kept, 0, 1) / mean;
}

static double kept_at(double breadth, double pixel) {
    const double ratio = breadth / (THINNED_BREADTH * pixel);
    return ratio * ratio;
}

static ExactShape moved(const ExactShape *shape, const Affine *transform) {
    if (shape->kind == EXACT_ELLIPSOID)
        return (ExactShape){shape->kind, .ellipsoid = affine_then(&shape->ellipsoid, transform)};
    const double stretch = vec3_length(transform->x);
    return (ExactShape){shape->kind, affine_point(transform, shape->base),
                        affine_point(transform, shape->cap), stretch * shape->base_radius,
                        .cap_radius = stretch * shape->cap_radius};
}

static void add_plot(const Muster *muster, const Plot *plot) {
    const Crowd *crowd = muster->crowd;
    const Scatter *scatter = crowd->scatter;
    const size_t kind = scatter_kind(scatter, plot);
    const Troop *troop = &muster->troops[kind];
    const StandIn *stand_in = &troop->stand_in;
    const double pixel = pixel_near(muster, plot_position(plot), 0),
                 growth = growth_of(plot->rank, kept_at(troop->breadth, pixel));
    if (!(growth > 0))
        return;
    Affine transform = scatter_placement(scatter, plot, sqrt(growth));
    transform = affine_then(&transform, crowd->transform);
    const bool is_hidden =
        muster->skyline && skyline_hides(muster->skyline, stand_in->box, &transform);
    const unsigned roles = crowd->roles & stand_in->roles & (is_hidden ? ROLE_CASTS : ~0U);
    if (is_full(troop, plot, pixel)) {
        const Copy copy = {scatter->kinds[kind].node, transform,
                           tint_of(scatter, scatter_tint(plot)), is_hidden};
        crowd->add(muster->builder, &copy, crowd->context);
    } else if (roles) {
        const ExactShape shape = moved(&stand_in->shape, &transform);
        builder_add_exact(muster->builder, &shape, false, troop->materials[scatter_tint(plot)],
                          roles);
    }
}

static double full_cost(const Muster *muster) {
    const Scatter *scatter = muster->crowd->scatter;
    const Sowing *sowing = scatter->sowing;
    double cost = 0, widest = 0;
    for (size_t i = 0; i < scatter->kind_count; i++)
        widest = greater(widest, muster->troops[i].breadth / muster->troops[i].full_breadth);
    for (const Bed *bed = sowing->beds; bed < sowing->beds + sowing->bed_count; bed++) {
        const size_t count = pixel_at_bed(muster, bed) <= widest ? bed->count : 0;
        for (const Plot *plot = bed->plots; plot < bed->plots + count; plot++) {
            const Troop *troop = &muster->troops[scatter_kind(scatter, plot)];
            if (is_full(troop, plot, pixel_near(muster, plot_position(plot), 0)))
                cost += troop->stand_in.cost;
        }
    }
    return cost;
}

void crowd_add(Builder *builder, const Crowd *crowd) {
    const Scatter *scatter = crowd->scatter;
    const Sowing *sowing = scatter->sowing;
    Muster muster = {builder, crowd, skyline_find(builder),
                     .margin = NEAR_SIGHT * scatter->reach * affine_stretch(crowd->transform)};
    for (int i = 0; i < 4; i++)
        muster.sides[i] = detail_side(builder, i);
    double broadest = 0;
    for (size_t i = 0; i < scatter->kind_count; i++) {
        muster.troops[i] = troop_of(builder, crowd, scatter->kinds[i].node);
        broadest = greater(broadest, muster.troops[i].breadth);
    }
    while (full_cost(&muster) > MOST_COST)
        for (size_t i = 0; i < scatter->kind_count; i++)
            muster.troops[i].full_breadth *= 1.25;
    for (const Bed *bed = sowing->beds; bed < sowing->beds + sowing->bed_count; bed++) {
        const double kept = kept_at(broadest, pixel_at_bed(&muster, bed));
        for (const Plot *plot = bed->plots; plot < bed->plots + bed->count; plot++)
            if (plot->rank < kept)
                add_plot(&muster, plot);
    }
}
