#include "pattern/design.h"

Traits traits_join(Traits a, Traits b) {
    return (Traits){unbuilt_first(a.unbuilt, b.unbuilt),
                    unbuilt_first(a.transparency, b.transparency),
                    a.depth > b.depth ? a.depth : b.depth, a.uses_uv | b.uses_uv};
}

Spot spot_in_uv(const Spot *spot) {
    Spot moved = *spot;
    moved.local = AFFINE_IDENTITY;
    moved.local.origin = spot->patch ? spot->patch->uv.center : spot->local.origin;
    moved.in_uv = true;
    return moved;
}

Spot design_enter(const Design *design, const Spot *spot) {
    if (design->kind == DESIGN_UV)
        return spot_in_uv(spot);
    const Pattern *pattern = &design->pattern;
    Spot inner = *spot;
    if (spot->patch) {
        const Affine transforms = pattern_transforms(pattern);
        inner.local.x = affine_direction(&transforms, spot->local.x);
        inner.local.y = affine_direction(&transforms, spot->local.y);
        inner.local.z = affine_direction(&transforms, spot->local.z);
    }
    inner.local.origin = pattern_warp(pattern, spot->local.origin);
    return inner;
}

static Vec3 doubt_of(const Spot *spot) {
    const Vec3 doubt = spot->patch && !spot->in_uv
                           ? affine_direction(&spot->local, spot->patch->doubt)
                           : vec3_all(0);
    return (Vec3){fabs(doubt.x), fabs(doubt.y), fabs(doubt.z)};
}

// POV-Ray gives a face that lies exactly between two cells of a pattern to the upper one, so the
// point is raised by as much as it is in doubt.
double design_value(const Design *design, const Spot *spot) {
    return pattern_value(&design->pattern, vec3_add(spot->local.origin, doubt_of(spot)),
                         spot->site);
}

// A face may lie exactly along an edge of the picture too, and is then within it.
static double within_edges(double place, double doubt) {
    return fabs(place) < doubt || fabs(place - 1) < doubt ? clamp(place, 1e-9, 1 - 1e-9) : place;
}

Footprint spot_footprint(const Spot *spot) {
    const Patch *patch = spot->patch;
    if (!patch)
        return (Footprint){.center = spot->local.origin};
    const Vec3 center = spot->local.origin, doubt = doubt_of(spot);
    return (Footprint){
        {within_edges(center.x, doubt.x), within_edges(center.y, doubt.y), center.z},
        affine_direction(&spot->local, spot->in_uv ? patch->uv.across : patch->across),
        affine_direction(&spot->local, spot->in_uv ? patch->uv.down : patch->down)};
}

static Choice choose_by_value(const Map *map, double value) {
    const MapEntry *entry = map->entries, *last = entry + map->count - 1;
    if (!(value < last->position))
        return (Choice){last, .count = 1};
    while (value > entry->position)
        entry++;
    if (entry == map->entries || value == entry->position || entry[-1].part == entry->part)
        return (Choice){entry, .count = 1};
    return (Choice){entry - 1, 2,
                    .second =
                        (value - entry[-1].position) / (entry->position - entry[-1].position)};
}

Choice design_choose(const Design *design, const Spot *spot) {
    const Map *map = design->map;
    if (design->kind == DESIGN_PATTERN)
        return choose_by_value(map, design_value(design, spot));
    if (design->kind == DESIGN_PICTURE) {
        const size_t index = (size_t)picture_index(design->picture, spot->local.origin);
        return (Choice){map->entries + index % map->count, .count = 1};
    }
    double total = 0;
    for (size_t i = 0; i < map->count; i++)
        total += map->entries[i].position;
    return (Choice){map->entries, total != 0 ? map->count : 1, .scale = total != 0 ? 1 / total : 0};
}

Traits design_traits(const Design *design) {
    if (!design)
        return (Traits){0};
    const Traits own = {design->pattern.unbuilt, .depth = (uint32_t)design->pattern.depth,
                        .uses_uv = design->kind == DESIGN_UV};
    return design->map && design_varies(design) ? traits_join(own, design->map->traits) : own;
}

Digest design_digest(Digest digest, const Design *design) {
    if (!design)
        return digest;
    const Digest parts[] = {(Digest)design->kind, design->map ? design->map->digest : 0,
                            design->picture ? picture_digest(design->picture) : 0};
    return pattern_digest(DIGEST_ADD(digest, parts), &design->pattern);
}
