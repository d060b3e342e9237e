#include "pattern/normal.h"

#include <float.h>

#include "pattern/choice.h"

// Hermite's cubic through the heights and slopes of the stops on either side.
static void look_up_heights(ColorMap map, double *values, size_t count) {
    Spans spans;
    spans_find(STOPS(map.stops, map.count), values, count, &spans);
    for (size_t i = 0; i < count; i++) {
        const Vec3 from = map.stops[spans.from[i]].color.rgb, to = map.stops[spans.to[i]].color.rgb;
        const double t = spans.share[i], rise = to.x - from.x;
        values[i] =
            from.x + t * rise + t * (1 - t) * ((1 - t) * (from.y - rise) - t * (to.y - rise));
    }
}

// The pattern is a height, and its gradient comes from the corners of a small regular tetrahedron.
OVER_RUNS static void bend_by_slopes(const Normal *normal, const Spots *spots, Vec3s *directions) {
    static const Vec3 CORNERS[] = {{0, 1, 0},
                                   {2 * M_SQRT2 / 3, -1.0 / 3, 0},
                                   {-M_SQRT2 / 3, -1.0 / 3, 0.816496580927726},
                                   {-M_SQRT2 / 3, -1.0 / 3, -0.816496580927726}};
    const double strength = -0.1 * normal->amount / normal->accuracy;
    Vec3s centers, points;
    spots_raise(spots, &centers);
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 way = CORNERS[corner], step = vec3_scale(way, normal->accuracy);
        EACH_PLACE(spots->count) {
            vec3s_set(&points, i, vec3_add(vec3s_get(&centers, i), step));
        }
        double heights[RUN];
        pattern_values(&normal->design->pattern,
                       &(PatternPlaces){spots->count, &points, spots->sites}, heights);
        if (normal->slopes.count)
            look_up_heights(normal->slopes, heights, spots->count);
        EACH_PLACE(spots->count) {
            vec3s_add_scaled(directions, i, way, strength * heights[i]);
        }
    }
}

// Red is along the picture's rows, green is up it, and blue is out of the surface. The tangents
// come from how the picture's coordinates change over the patch, so that every mapping has them:
// Schüler, "Normal mapping without precomputed tangents", ShaderX5, 2006.
static Vec3 normal_in_image(const Normal *normal, Footprint footprint, const Patch *patch,
                            Vec3 out) {
    const Picture *picture = normal->design->picture;
    const Vec3 sides[] = {footprint.across, footprint.down};
    Vec3 place, steps[2];
    if (!patch || !picture_place(picture, footprint.center, &place))
        return out;
    for (int i = 0; i < 2; i++) {
        Vec3 beside = place;
        picture_place(picture, vec3_add_scaled(footprint.center, sides[i], 1e-3), &beside);
        steps[i] = (Vec3){remainder(beside.x - place.x, 1), remainder(beside.y - place.y, 1), 0};
    }
    const Vec3 duals[] = {vec3_cross(patch->down, out), vec3_cross(out, patch->across)};
    const Vec3 right = vec3_add_scaled(vec3_scale(duals[0], steps[0].x), duals[1], steps[1].x);
    const Vec3 up = vec3_add_scaled(vec3_scale(duals[0], steps[0].y), duals[1], steps[1].y);
    const Affine frame = {vec3_unit(right), vec3_unit(up), .z = out};
    const double tilt = vec3_dot(duals[0], patch->across) < 0 ? -normal->amount : normal->amount;
    const Vec3 stored = vec3_add_scaled(vec3_all(-1), picture_color(picture, &footprint).rgb, 2);
    return affine_direction(&frame, vec3_mul(stored, (Vec3){tilt, tilt, 1}));
}

static void bend_by_image(const Normal *normal, const Spots *spots, Vec3s *bent) {
    Footprint footprints[RUN];
    design_footprints(normal->design, spots, footprints);
    for (size_t i = 0; i < spots->count; i++)
        vec3s_set(bent, i,
                  normal_in_image(normal, footprints[i], spots->patches ? spots->patches[i] : NULL,
                                  vec3s_get(&spots->sites->normals, i)));
}

static void bend_by_bump_map(const Normal *normal, const Spots *spots, Vec3s *directions) {
    Footprint footprints[RUN];
    spots_footprints(spots, footprints);
    for (size_t i = 0; i < spots->count; i++)
        vec3s_set(directions, i,
                  picture_bend(normal->design->picture, &footprints[i], vec3s_get(directions, i),
                               normal->amount));
}

// One that has no direction gives way to its fallback.
OVER_RUNS static void make_unit(Vec3s *vectors, size_t count, const Vec3s *fallbacks) {
    EACH_PLACE(count) {
        const Vec3 vector = vec3s_get(vectors, i), fallback = vec3s_get(fallbacks, i);
        const double square = vec3_dot(vector, vector);
        const Vec3 unit = vec3_scale(vector, 1 / sqrt(square));
        vec3s_set(vectors, i, square >= DBL_MIN && square <= DBL_MAX ? unit : fallback);
    }
}

static void bend_in_own_space(const Normal *normal, const Spots *spots, Vec3s *bent) {
    const Design *design = normal->design;
    SpotStore store;
    const Spots inner = design_enter(design, spots, &store);
    const Affine local = spots_transforms(&inner), inward = affine_for_normals(&local);
    vec3s_map_directions(&inward, &spots->sites->normals, spots->count, bent);
    if (normal->scales_bumps)
        make_unit(bent, spots->count, bent);
    if (design->kind == DESIGN_PICTURE)
        bend_by_bump_map(normal, &inner, bent);
    else if (design->pattern.type->bend)
        design->pattern.type->bend(&design->pattern,
                                   &(PatternPlaces){inner.count, inner.points, inner.sites},
                                   normal->amount, bent);
    else
        bend_by_slopes(normal, &inner, bent);
    const Affine outward = {{local.x.x, local.y.x, local.z.x},
                            {local.x.y, local.y.y, local.z.y},
                            .z = {local.x.z, local.y.z, local.z.z}};
    vec3s_map_directions(&outward, bent, spots->count, bent);
}

static void bend_by_map(const Normal *normal, const Spots *spots, Vec3s *bent) {
    *bent = (Vec3s){0};
    for (Choice *choice = choice_first(normal->design, spots); choice;
         choice = choice_next(choice)) {
        Vec3s own;
        normal_bend(choice->part, &choice->spots, &own);
        for (size_t i = 0; i < choice->spots.count; i++)
            vec3s_add_scaled(bent, choice->indices[i], vec3s_get(&own, i), choice->shares[i]);
    }
}

void normal_bend(const Normal *normal, const Spots *spots, Vec3s *bent) {
    if (!normal_bends(normal)) {
        *bent = spots->sites->normals;
        return;
    }
    (normal->design->map                           ? bend_by_map
     : normal->design->kind == DESIGN_NORMAL_IMAGE ? bend_by_image
                                                   : bend_in_own_space)(normal, spots, bent);
    make_unit(bent, spots->count, &spots->sites->normals);
}

Digest normal_digest(Digest digest, const Normal *normal) {
    const double numbers[] = {normal->amount, normal->accuracy, (double)normal->scales_bumps};
    return design_digest(color_map_digest(DIGEST_ADD(digest, numbers), normal->slopes),
                         normal->design);
}
