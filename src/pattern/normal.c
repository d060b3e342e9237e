#include "pattern/normal.h"

// Hermite's cubic through the heights and slopes of the stops on either side.
static double height_at(ColorMap map, double value) {
    const ColorSpan span = color_map_find(map, value);
    const Vec3 from = span.from->color.rgb, to = span.to->color.rgb;
    const double t = span.share, rise = to.x - from.x;
    return from.x + t * rise + t * (1 - t) * ((1 - t) * (from.y - rise) - t * (to.y - rise));
}

// The pattern is a height, and its gradient comes from the corners of a small regular tetrahedron.
static Vec3 bend_by_slopes(const Normal *normal, const Spot *spot, Vec3 direction) {
    static const Vec3 CORNERS[] = {{0, 1, 0},
                                   {2 * M_SQRT2 / 3, -1.0 / 3, 0},
                                   {-M_SQRT2 / 3, -1.0 / 3, 0.816496580927726},
                                   {-M_SQRT2 / 3, -1.0 / 3, -0.816496580927726}};
    const Vec3 center = vec3_add(spot->point, spot_doubt(spot)); // as design_value has it
    const double strength = -0.1 * normal->amount / normal->accuracy;
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = vec3_add_scaled(center, CORNERS[i], normal->accuracy);
        const double value = pattern_value(&normal->design->pattern, corner, spot->site);
        const double height = normal->slopes.count ? height_at(normal->slopes, value) : value;
        direction = vec3_add_scaled(direction, CORNERS[i], strength * height);
    }
    return direction;
}

// Red is along the picture's rows, green is up it, and blue is out of the surface. The tangents
// come from how the picture's coordinates change over the patch, so that every mapping has them:
// Schüler, "Normal mapping without precomputed tangents", ShaderX5, 2006.
static Vec3 bend_by_image(const Normal *normal, const Spot *spot) {
    const Picture *picture = normal->design->picture;
    const Footprint footprint = spot_footprint(spot);
    const Vec3 out = spot->site->normal, sides[] = {footprint.across, footprint.down};
    Vec3 place, steps[2];
    if (!spot->patch || !picture_place(picture, footprint.center, &place))
        return out;
    for (int i = 0; i < 2; i++) {
        Vec3 beside = place;
        picture_place(picture, vec3_add_scaled(footprint.center, sides[i], 1e-3), &beside);
        steps[i] = (Vec3){remainder(beside.x - place.x, 1), remainder(beside.y - place.y, 1), 0};
    }
    const Patch *patch = spot->patch;
    const Vec3 duals[] = {vec3_cross(patch->down, out), vec3_cross(out, patch->across)};
    const Vec3 right = vec3_add_scaled(vec3_scale(duals[0], steps[0].x), duals[1], steps[1].x);
    const Vec3 up = vec3_add_scaled(vec3_scale(duals[0], steps[0].y), duals[1], steps[1].y);
    const Affine frame = {vec3_unit(right), vec3_unit(up), .z = out};
    const double tilt = vec3_dot(duals[0], patch->across) < 0 ? -normal->amount : normal->amount;
    const Vec3 stored = vec3_add_scaled(vec3_all(-1), picture_color(picture, &footprint).rgb, 2);
    return affine_direction(&frame, vec3_mul(stored, (Vec3){tilt, tilt, 1}));
}

static Vec3 bend_in_own_space(const Normal *normal, const Spot *spot) {
    const Design *design = normal->design;
    const Affine local = spot_transforms(spot), inward = affine_for_normals(&local);
    Vec3 direction = affine_direction(&inward, spot->site->normal);
    if (normal->scales_bumps)
        direction = vec3_unit(direction);
    if (design->kind == DESIGN_PICTURE) {
        const Footprint footprint = spot_footprint(spot);
        direction = picture_bend(design->picture, &footprint, direction, normal->amount);
    } else if (design->pattern.type->bend) {
        direction =
            design->pattern.type->bend(&design->pattern, spot->point, direction, normal->amount);
    } else {
        direction = bend_by_slopes(normal, spot, direction);
    }
    return (Vec3){vec3_dot(local.x, direction), vec3_dot(local.y, direction),
                  vec3_dot(local.z, direction)};
}

Vec3 normal_bend(const Normal *normal, const Spot *spot) {
    if (!normal_bends(normal))
        return spot->site->normal;
    const Design *design = normal->design;
    const Spot inner = design_enter(design, spot);
    Vec3 bent = {0};
    if (design->map) {
        const Choice choice = design_choose(design, &inner);
        for (size_t i = 0; i < choice.count; i++)
            bent = vec3_add_scaled(bent, normal_bend(choice.first[i].part, &inner),
                                   choice_share(&choice, i));
    } else {
        bent = (design->kind == DESIGN_NORMAL_IMAGE ? bend_by_image : bend_in_own_space)(normal,
                                                                                         &inner);
    }
    return isnormal(vec3_dot(bent, bent)) ? vec3_unit(bent) : spot->site->normal;
}

Digest normal_digest(Digest digest, const Normal *normal) {
    const double numbers[] = {normal->amount, normal->accuracy, (double)normal->scales_bumps};
    return design_digest(color_map_digest(DIGEST_ADD(digest, numbers), normal->slopes),
                         normal->design);
}
