#include "mesh/survey.h"

#include "shapes/crossing.h"

// Lengths, in tolerances.
static const double NUDGE =
    1.0 / 8; // corners are read so far within, as seams often run along edges
// Surfaces so near each other coincide. The second is for those known only roughly.
static const double FINE_SLACK = 0x1p-18, ROUGH_SLACK = 0x1p-8;
// Within a triangle this small, what the probes miss is too small to see.
static const double SMALL = 6, SMALL_FOR_A_SIGN = 12, SMALL_FOR_A_SEAM = 24;
// Only within one this small does a field that is no distance mean much by being linear.
static const double SMALL_FOR_A_SLOPE = 128;

void survey_begin(Survey *survey, const Part *leaf, const Probe given[3], const Detail *detail) {
    Vec3 *corners = survey->corners;
    survey->leaf = leaf;
    survey->is_probed = false;
    survey->box = bounds_empty();
    for (int i = 0; i < 3; i++) {
        corners[i] = given[i].position;
        survey->normals[i] = given[i].normal;
        survey->box = bounds_with(survey->box, corners[i]);
    }
    survey->center = vec3_scale(vec3_add(vec3_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
    double size = -1, radius = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]),
                   spoke = vec3_sub(corners[i], survey->center);
        survey->longest = vec3_dot(edge, edge) > size ? i : survey->longest;
        size = greater(size, vec3_dot(edge, edge));
        radius = greater(radius, vec3_dot(spoke, spoke));
    }
    survey->size = sqrt(size);
    survey->radius = sqrt(radius);
    const double distance = detail->growth ? bounds_distance(survey->box, detail->eye) : 0;
    survey->tolerance = detail_tolerance_at(detail, distance);
    const ShapeType *type = part_shape(leaf)->type;
    survey->stray =
        type->is_graded && !leaf->half_count
            ? 2 * detail_tolerance_at(detail, distance + survey->size)
            : greater(leaf->stray, SURVEY_SNAP * survey->tolerance + 1e-6 * survey->size);
    survey->box = bounds_padded(survey->box, 2 * survey->stray);
}

static Sides sides_at(double value) {
    return value < 0 ? SIDES_BOTH : SIDES_NEITHER;
}

static bool is_distance(const Part *leaf) {
    return part_shape(leaf)->type->is_distance;
}

Sides survey_glance(void *context, const Term *field) {
    const Survey *survey = context;
    const double margin = 2 * survey->stray;
    if (field->half) {
        const double a = term_field(field, survey->corners[0]),
                     b = term_field(field, survey->corners[1]),
                     c = term_field(field, survey->corners[2]);
        const bool is_clear =
            lesser(a, lesser(b, c)) > margin || greater(a, greater(b, c)) < -margin;
        return is_clear ? sides_at(a) : SIDES_UNKNOWN;
    }
    if (!is_distance(field->part))
        return SIDES_UNKNOWN;
    const double value = term_field(field, survey->center);
    return fabs(value) > survey->radius + margin ? sides_at(value) : SIDES_UNKNOWN;
}

static double slack_of(const Survey *survey, const Part *other) {
    return survey->tolerance *
           (is_distance(survey->leaf) && is_distance(other) ? FINE_SLACK : ROUGH_SLACK);
}

typedef struct {
    const Shape *shape;
    Vec3 start, direction;
} Plumb;

static double along_plumb(const void *context, double at) {
    const Plumb *plumb = context;
    return plumb->shape->type->field(plumb->shape,
                                     vec3_add_scaled(plumb->start, plumb->direction, at));
}

// Moves a point of the triangle along its normal to the true surface, if that is to be found.
static Probe lifted(const Survey *survey, Probe probe) {
    const Part *leaf = survey->leaf;
    const ShapeType *type = part_shape(leaf)->type;
    probe.normal = vec3_unit(probe.normal);
    if (!type->field || !(type->is_curved || type->is_graded || type->is_distance))
        return probe;
    Plumb plumb = {part_shape(leaf), affine_point(&leaf->to_shape, probe.position),
                   affine_direction(&leaf->to_shape, probe.normal)};
    const Reading here = {0, along_plumb(&plumb, 0)};
    const double precision = slack_of(survey, leaf) / 4;
    const double way = (here.value < 0) != leaf->is_inverted ? 1 : -1;
    plumb.direction = vec3_scale(plumb.direction, way);
    // The secant method is far quicker, where the field is good enough for it.
    Reading last = here, next = here;
    for (int step = 0; type->is_distance && step < 5 && fabs(next.at) < 2 * survey->stray; step++) {
        if (fabs(next.value) * leaf->shrink < precision / 8)
            return (Probe){vec3_add_scaled(probe.position, probe.normal, way * next.at),
                           probe.normal};
        const double at = step == 0
                              ? fabs(here.value) * leaf->shrink
                              : lerp(last.at, next.at, last.value / (last.value - next.value));
        last = next;
        next = (Reading){at, fabs(at) < 2 * survey->stray ? along_plumb(&plumb, at) : 1};
    }
    const Reading there = {2 * survey->stray, along_plumb(&plumb, 2 * survey->stray)};
    if ((here.value < 0) != (there.value < 0))
        probe.position =
            vec3_add_scaled(probe.position, probe.normal,
                            way * crossing_between(along_plumb, &plumb, here, there, precision));
    return probe;
}

// As a share of the way to the centre.
static double nudge_of(const Survey *survey) {
    return lesser(NUDGE * survey->tolerance / survey->radius, 0.25);
}

static void place_probes(Survey *survey) {
    if (survey->is_probed)
        return;
    survey->is_probed = true;
    const Vec3 *corners = survey->corners;
    survey->face =
        vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    // A given mesh's normals are for shading, and need have nothing to do with its shape.
    const bool is_flat = shape_is_given_mesh(part_shape(survey->leaf));
    Probe *near = survey->near_corners;
    for (int i = 0; i < 3; i++)
        near[i] = (Probe){vec3_lerp(corners[i], survey->center, nudge_of(survey)),
                          is_flat || vec3_is_zero(survey->normals[i]) ? survey->face
                                                                      : survey->normals[i]};
    for (int i = 0; i < 3; i++) {
        survey->probes[i] = lifted(survey, near[i]);
        survey->probes[3 + i] = lifted(survey, probe_between(near[i], near[(i + 1) % 3], 0.5));
    }
    survey->probes[6] =
        lifted(survey, probe_between(probe_between(near[0], near[1], 0.5), near[2], 1.0 / 3));
}

typedef struct {
    double behind, before;
} Values;

static Values values_at(const Survey *survey, const Term *field, Probe probe) {
    const double slack = slack_of(survey, field->part);
    if (is_distance(field->part)) {
        const double value = term_field(field, probe.position);
        if (fabs(value) > slack)
            return (Values){value, value};
    }
    return (Values){term_field(field, vec3_add_scaled(probe.position, probe.normal, -slack)),
                    term_field(field, vec3_add_scaled(probe.position, probe.normal, slack))};
}

static Sides sides_of(Values values) {
    return (Sides)((values.behind < 0 ? SIDES_BEHIND : 0) | (values.before < 0 ? SIDES_BEFORE : 0));
}

Sides survey_guess(void *context, const Term *field) {
    Survey *survey = context;
    place_probes(survey);
    return sides_of(values_at(survey, field, survey->probes[6]));
}

// A line on the triangle, along which one of the two sides of a field is read.
typedef struct {
    const Survey *survey;
    const Term *field;
    bool behind;
    Probe from, to;
} Transect;

static double along_transect(const void *context, double at) {
    const Transect *line = context;
    const Values values = values_at(line->survey, line->field,
                                    lifted(line->survey, probe_between(line->from, line->to, at)));
    return line->behind ? values.behind : values.before;
}

// Whether the seam keeps within the tolerance of the chord between two of its points.
static bool is_straight(Transect line, const Probe ends[2]) {
    const double tolerance = line.survey->tolerance;
    const Vec3 chord = vec3_sub(ends[1].position, ends[0].position);
    if (vec3_length(chord) < 2 * tolerance)
        return true;
    const Vec3 across = vec3_unit(vec3_cross(chord, line.survey->face));
    for (int i = 0; i < 2; i++) {
        line.from = line.to = probe_between(ends[0], ends[1], i ? 0.65 : 0.35);
        line.to.position = vec3_add_scaled(line.to.position, across, tolerance);
        if ((along_transect(&line, -1) < 0) == (along_transect(&line, 1) < 0))
            return false;
    }
    return true;
}

static void find_seam(const Survey *survey, const Term *field, const Values *values, Seam *seam) {
    const Sides sides[] = {sides_of(values[0]), sides_of(values[1]), sides_of(values[2])};
    int corner = 0;
    while (corner < 3 && sides[(corner + 1) % 3] != sides[(corner + 2) % 3])
        corner++;
    if (corner == 3 || sides[corner] == sides[(corner + 1) % 3])
        return;
    Seam found = {*field, corner, sides[corner], sides[(corner + 1) % 3], {0}};
    Transect line = {survey, field, (found.corner_sides ^ found.other_sides) & SIDES_BEHIND,
                     .from = survey->near_corners[corner]};
    Probe ends[2];
    for (int i = 0; i < 2; i++) {
        const int other = (corner + 1 + i) % 3;
        line.to = survey->near_corners[other];
        const double near = SURVEY_SNAP * survey->tolerance /
                            vec3_length(vec3_sub(line.to.position, line.from.position));
        const double share = crossing_between(
            along_transect, &line,
            (Reading){0, line.behind ? values[corner].behind : values[corner].before},
            (Reading){1, line.behind ? values[other].behind : values[other].before}, near / 4);
        ends[i] = probe_between(line.from, line.to, share);
        // The nudge has drawn the line's ends in, which the share of the edge must make up for.
        found.shares[i] = lerp(share, 0.5, nudge_of(survey));
    }
    if (is_straight(line, ends))
        *seam = found;
}

// How the values at the probes vary.
typedef struct {
    double least, range; // of their sizes, and of themselves
    double bend;         // the most that one departs from what the corners predict
    bool agree;          // on the sides
} Trend;

static Trend trend_of(const Values *values) {
    Trend trend = {.least = INFINITY, .agree = true};
    double mean[SURVEY_PROBES], low = INFINITY, high = -INFINITY;
    for (int i = 0; i < SURVEY_PROBES; i++) {
        mean[i] = (values[i].behind + values[i].before) / 2;
        low = lesser(low, mean[i]);
        high = greater(high, mean[i]);
        trend.least = lesser(trend.least, fabs(mean[i]));
        trend.agree &= sides_of(values[i]) == sides_of(values[0]);
    }
    trend.range = high - low;
    trend.bend = fabs(mean[6] - (mean[0] + mean[1] + mean[2]) / 3);
    for (int i = 0; i < 3; i++)
        trend.bend = greater(trend.bend, fabs(mean[3 + i] - (mean[i] + mean[(i + 1) % 3]) / 2));
    return trend;
}

// Far from a leaf's triangles its field can still change, as it does at a height field's sides.
static Sides study_from_afar(const Survey *survey, const Term *field) {
    const Part *other = field->part;
    const double margin = 2 * (survey->stray + greater(other->stray, survey->tolerance));
    if (is_distance(other) || part_outline_is_near(other, survey->corners, margin))
        return SIDES_UNKNOWN;
    const Sides sides = sides_at(term_field(field, survey->center));
    for (int i = 0; i < 3; i++)
        if (sides_at(term_field(field, survey->corners[i])) != sides)
            return SIDES_UNKNOWN;
    return sides;
}

Sides survey_study(Survey *survey, const Term *field, Seam *seam) {
    const Sides from_afar = study_from_afar(survey, field);
    const bool exact = is_distance(field->part);
    const double size = survey->size / survey->tolerance;
    if (from_afar != SIDES_UNKNOWN || (!exact && size > SMALL_FOR_A_SLOPE))
        return from_afar;
    place_probes(survey);
    Values values[SURVEY_PROBES];
    for (int i = 0; i < SURVEY_PROBES; i++)
        values[i] = values_at(survey, field, survey->probes[i]);
    const Trend trend = trend_of(values);
    if (!trend.agree) {
        if (seam && (size < SMALL_FOR_A_SEAM || trend.bend < trend.range / 8))
            find_seam(survey, field, values, seam);
        return SIDES_UNKNOWN;
    }
    // A convex field sinks nowhere more than three times as far as it does at the centre.
    const bool is_linear = 4 * trend.bend < trend.least || trend.bend * size < trend.range ||
                           trend.bend < slack_of(survey, field->part) / 2;
    const bool is_sure =
        size < (exact ? SMALL : SMALL_FOR_A_SIGN) || (is_linear && (exact || trend.range > 0));
    return is_sure ? sides_of(values[0]) : SIDES_UNKNOWN;
}
