#include "pattern/design.h"

Traits traits_join(Traits a, Traits b) {
    return (Traits){unbuilt_first(a.unbuilt, b.unbuilt),
                    unbuilt_first(a.transparency, b.transparency),
                    a.depth > b.depth ? a.depth : b.depth, a.needs | b.needs};
}

Spots spots_in_uv(const Spots *spots, SpotStore *store) {
    for (size_t i = 0; spots->patches && i < spots->count; i++)
        vec3s_set(&store->points, i, spots->patches[i]->uv.center);
    return (Spots){spots->count, spots->patches ? &store->points : spots->points,
                   .sites = spots->sites, spots->patches};
}

Spots design_enter(const Design *design, const Spots *spots, SpotStore *store) {
    if (design->kind == DESIGN_UV)
        return spots_in_uv(spots, store);
    Spots inner = *spots;
    inner.outer = spots;
    inner.pattern = &design->pattern;
    inner.points = &store->points;
    pattern_warps(inner.pattern, spots->points, spots->count, &store->points);
    if (spots->doubts) {
        inner.doubts = &store->doubts;
        vec3s_map_directions(&inner.pattern->to_pattern, spots->doubts, spots->count,
                             &store->doubts);
    }
    return inner;
}

static const Vec3s *doubts_of(const Spots *spots) {
    static const Vec3s NONE;
    return spots->doubts ? spots->doubts : &NONE;
}

OVER_RUNS void spots_raise(const Spots *spots, Vec3s *raised) {
    const Vec3s *doubts = doubts_of(spots);
    EACH_PLACE(spots->count) {
        vec3s_set(raised, i, vec3_add(vec3s_get(spots->points, i), vec3_abs(vec3s_get(doubts, i))));
    }
}

void design_values(const Design *design, const Spots *spots, double *values) {
    Vec3s raised;
    spots_raise(spots, &raised);
    pattern_values(&design->pattern, &(PatternPlaces){spots->count, &raised, spots->sites}, values);
}

Affine spots_transforms(const Spots *spots) {
    if (!spots->outer)
        return spots->map ? *spots->map : AFFINE_IDENTITY;
    const Affine outer = spots_transforms(spots->outer), own = pattern_transforms(spots->pattern);
    return (Affine){affine_direction(&own, outer.x), affine_direction(&own, outer.y),
                    .z = affine_direction(&own, outer.z)};
}

// A face may lie exactly along an edge of the picture too, and is then within it.
static double within_edges(double place, double doubt) {
    return fabs(place) < doubt || fabs(place - 1) < doubt ? clamp(place, 1e-9, 1 - 1e-9) : place;
}

void spots_footprints(const Spots *spots, Footprint *footprints) {
    for (size_t i = 0; i < spots->count; i++)
        footprints[i] = (Footprint){.center = vec3s_get(spots->points, i)};
    if (!spots->patches)
        return;
    const Spots *first = spots;
    while (first->outer)
        first = first->outer;
    const Affine transforms = spots_transforms(spots);
    for (size_t i = 0; i < spots->count; i++) {
        const Patch *patch = spots->patches[i];
        const Vec3 center = footprints[i].center, doubt = vec3_abs(vec3s_get(doubts_of(spots), i));
        footprints[i] = (Footprint){
            {within_edges(center.x, doubt.x), within_edges(center.y, doubt.y), center.z},
            affine_direction(&transforms, first->map ? patch->across : patch->uv.across),
            affine_direction(&transforms, first->map ? patch->down : patch->uv.down)};
    }
}

void design_footprints(const Design *design, const Spots *spots, Footprint *footprints) {
    SpotStore store;
    const Spots inner = design_enter(design, spots, &store);
    spots_footprints(&inner, footprints);
}

static uint32_t needs_of(const Design *design) {
    if (design->kind == DESIGN_UV)
        return NEEDS_UV | NEEDS_PATCH;
    if (!design->picture || design->map)
        return design->kind == DESIGN_PATTERN || design->picture ? NEEDS_SAMPLING : 0;
    return NEEDS_PATCH |
           (design->picture->once || pattern_has_warps(&design->pattern) ? NEEDS_SAMPLING : 0);
}

Traits design_traits(const Design *design) {
    if (!design)
        return (Traits){0};
    const Traits own = {design->pattern.unbuilt, .depth = (uint32_t)design->pattern.depth,
                        needs_of(design)};
    return design->map && design_varies(design) ? traits_join(own, design->map->traits) : own;
}

Digest design_digest(Digest digest, const Design *design) {
    if (!design)
        return digest;
    const Digest parts[] = {(Digest)design->kind, design->map ? design->map->digest : 0,
                            design->picture ? picture_digest(design->picture) : 0};
    return pattern_digest(DIGEST_ADD(digest, parts), &design->pattern);
}
