#include "pattern/design.h"

Traits traits_join(Traits a, Traits b) {
    return (Traits){unbuilt_first(a.unbuilt, b.unbuilt),
                    unbuilt_first(a.transparency, b.transparency),
                    a.depth > b.depth ? a.depth : b.depth, a.needs | b.needs};
}

Affine spot_transforms(const Spot *spot) {
    if (!spot->outer)
        return spot->map ? *spot->map : AFFINE_IDENTITY;
    const Affine outer = spot_transforms(spot->outer), own = pattern_transforms(spot->pattern);
    return (Affine){affine_direction(&own, outer.x), affine_direction(&own, outer.y),
                    .z = affine_direction(&own, outer.z)};
}

// A face may lie exactly along an edge of the picture too, and is then within it.
static double within_edges(double place, double doubt) {
    return fabs(place) < doubt || fabs(place - 1) < doubt ? clamp(place, 1e-9, 1 - 1e-9) : place;
}

Footprint spot_footprint(const Spot *spot) {
    const Patch *patch = spot->patch;
    if (!patch)
        return (Footprint){.center = spot->point};
    const Spot *first = spot;
    while (first->outer)
        first = first->outer;
    const Affine transforms = spot_transforms(spot);
    const Vec3 center = spot->point, doubt = spot_doubt(spot);
    return (Footprint){{within_edges(center.x, doubt.x), within_edges(center.y, doubt.y), center.z},
                       affine_direction(&transforms, first->map ? patch->across : patch->uv.across),
                       affine_direction(&transforms, first->map ? patch->down : patch->uv.down)};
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
        const size_t index = (size_t)picture_index(design->picture, spot->point);
        return (Choice){map->entries + index % map->count, .count = 1};
    }
    double total = 0;
    for (size_t i = 0; i < map->count; i++)
        total += map->entries[i].position;
    return (Choice){map->entries, total != 0 ? map->count : 1, .scale = total != 0 ? 1 / total : 0};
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
