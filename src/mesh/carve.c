// A triangle is halved until each field that still matters is of one sign on it or crosses it in a
// straight line. The condition narrows on the way down, so the work is spent along the seams.
#include "mesh/carve.h"

#include <string.h>

#include "mesh/survey.h"

// With more fields than this, halving a triangle is cheaper than studying them, unless it is small.
enum { MOST_STUDIED = 16, SMALL_IN_TOLERANCES = 64 };
// A triangle is a needle if it is so many times longer than it is wide.
enum { NEEDLE = 6 };
// Of halvings and seams. Only what is not a number gets so deep.
enum { DEEPEST = 400 };

typedef struct {
    Patchwork *work;
    const Part *leaf;
    const SortedMesh *source;
    Terms *terms;
    const Detail *detail;
    Affine normals;
    uint32_t *vertices; // for each of the source's, one more than its index in the work, or 0
    int depth;
} Carver;

// A field that a seam has settled, for the triangles on one side of it.
typedef struct {
    Term field;
    Sides sides;
} Settled;

typedef struct {
    Survey survey;
    const Settled *settled; // may be null
    size_t unknown;         // fields that a glance has left so
    Seam *seam;             // null if none is wanted
} Visit;

static bool is_same_field(const Term *a, const Term *b) {
    return a->kind == TERM_FIELD && a->part == b->part && a->half == b->half;
}

static Sides glance(void *context, const Term *field) {
    Visit *visit = context;
    if (visit->settled && is_same_field(field, &visit->settled->field))
        return visit->settled->sides;
    const Sides sides = survey_glance(&visit->survey, field);
    visit->unknown += sides == SIDES_UNKNOWN;
    return sides;
}

static Sides study(void *context, const Term *field) {
    Visit *visit = context;
    return survey_study(&visit->survey, field,
                        visit->seam && !visit->seam->field.part ? visit->seam : NULL);
}

static Sides guess(void *context, const Term *field) {
    return survey_guess(&((Visit *)context)->survey, field);
}

// Replaces *condition with what is left of it, if the fate is mixed.
static Fate narrow(const Carver *carver, size_t *condition, Visit *visit, Judge *judge) {
    const size_t narrowed = carver->terms->count;
    const Sides sides =
        condition_narrow(carver->terms, *condition, &visit->survey.box, judge, visit);
    *condition = narrowed;
    if (sides == SIDES_UNKNOWN)
        return FATE_MIXED;
    return sides == SIDES_BOTH ? FATE_KEPT : FATE_DROPPED;
}

static Fate examine(const Carver *carver, const Probe corners[3], size_t *condition, Visit *visit) {
    survey_begin(&visit->survey, carver->leaf, corners, carver->detail);
    visit->unknown = 0;
    const Fate fate = narrow(carver, condition, visit, glance);
    const double size = visit->survey.size / visit->survey.tolerance;
    if (fate != FATE_MIXED)
        return fate;
    if (!(size > 1) || carver->depth > DEEPEST)
        return narrow(carver, condition, visit, guess);
    if (visit->unknown > MOST_STUDIED && size > SMALL_IN_TOLERANCES)
        return fate;
    return narrow(carver, condition, visit, study);
}

// A scrap that is being divided, turned so that a chosen corner is the first.
typedef struct {
    Carver *carver;
    Scrap scrap;
    Probe corners[3];
    size_t condition;
    double tolerance;
} Division;

static void turn(Division *division, int first) {
    const Division before = *division;
    for (int i = 0; i < 3; i++) {
        division->scrap.corners[i] = before.scrap.corners[(first + i) % 3];
        division->corners[i] = before.corners[(first + i) % 3];
    }
}

static double length_between(Probe a, Probe b) {
    return vec3_length(vec3_sub(a.position, b.position));
}

// A vertex between two others, to within what cannot be seen.
static uint32_t vertex_between(const Division *division, uint32_t from, uint32_t to, double share) {
    Patchwork *work = division->carver->work;
    const double length = vec3_length(
        vec3_sub(work->vertices.items[to].position, work->vertices.items[from].position));
    return patchwork_vertex_on(work, from, to, share, SURVEY_SNAP * division->tolerance / length);
}

static Fate carve_scrap(Carver *carver, Scrap scrap, size_t condition, const Settled *settled);

// Carves part of the scrap, unless that has no area or its fate is known.
static Fate carve_part(const Division *division, const uint32_t corners[3], Fate known,
                       const Settled *settled) {
    const Scrap part = {{corners[0], corners[1], corners[2]}, division->scrap.source};
    const PatchVertex *vertices = division->carver->work->vertices.items;
    for (int i = 0; i < 3; i++)
        if (vertices[corners[i]].place == vertices[corners[(i + 1) % 3]].place)
            return FATE_NONE;
    if (known == FATE_KEPT)
        LIST_PUSH(division->carver->work->scraps, part);
    return known == FATE_MIXED ? carve_scrap(division->carver, part, division->condition, settled)
                               : known;
}

// The part between two cuts across the edges that leave the first corner.
static Fate carve_band(const Division *division, const uint32_t near[2], const uint32_t far[2],
                       Fate known, const Settled *settled) {
    const Fate first = carve_part(division, (uint32_t[]){near[0], far[0], far[1]}, known, settled);
    return first | carve_part(division, (uint32_t[]){near[0], far[1], near[1]}, known, settled);
}

static Fate carve_along(Division *division, const Seam *seam) {
    turn(division, seam->corner);
    const uint32_t *corners = division->scrap.corners;
    uint32_t ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = vertex_between(division, corners[0], corners[1 + i], seam->shares[i]);
    const Fate tip = carve_part(division, (uint32_t[]){corners[0], ends[0], ends[1]}, FATE_MIXED,
                                &(Settled){seam->field, seam->corner_sides});
    return tip | carve_band(division, ends, corners + 1, FATE_MIXED,
                            &(Settled){seam->field, seam->other_sides});
}

// Divides the edge that leaves the first corner.
static Fate carve_halves(const Division *division, double share, double slack) {
    const uint32_t *corners = division->scrap.corners;
    const uint32_t middle =
        patchwork_vertex_on(division->carver->work, corners[0], corners[1], share, slack);
    const Fate first =
        carve_part(division, (uint32_t[]){corners[0], middle, corners[2]}, FATE_MIXED, NULL);
    return first |
           carve_part(division, (uint32_t[]){middle, corners[1], corners[2]}, FATE_MIXED, NULL);
}

// A needle being cut into bands, from its tip on. Neighbours that fare alike make one band.
typedef struct {
    Division division;
    uint32_t cut[2]; // the last that was made
    double share;    // how far along that is
    Fate pending;    // of what lies beyond it, as far as is known
    Fate fate;
} Slicing;

static void end_band(Slicing *slicing, double share, size_t condition) {
    Division *division = &slicing->division;
    const uint32_t near[] = {slicing->cut[0], slicing->cut[1]};
    if (share == slicing->share)
        return;
    for (int i = 0; i < 2; i++)
        slicing->cut[i] = vertex_between(division, near[i], division->scrap.corners[1 + i],
                                         (share - slicing->share) / (1 - slicing->share));
    slicing->share = share;
    division->condition = condition;
    slicing->fate |= carve_band(division, near, slicing->cut, slicing->pending, NULL);
}

static Fate examine_band(const Slicing *slicing, Range band, size_t condition) {
    const Carver *carver = slicing->division.carver;
    const Probe *needle = slicing->division.corners;
    const Probe corners[] = {probe_between(needle[0], needle[2], band.low),
                             probe_between(needle[0], needle[1], band.low),
                             probe_between(needle[0], needle[2], band.high),
                             probe_between(needle[0], needle[1], band.high)};
    Visit visit;
    visit.settled = NULL;
    visit.seam = NULL;
    size_t far = condition, near = condition;
    const Fate fate = examine(carver, (Probe[]){corners[1], corners[3], corners[2]}, &far, &visit);
    if (fate == FATE_MIXED || band.low == 0)
        return fate;
    return fate | examine(carver, corners, &near, &visit);
}

static void slice(Slicing *slicing, Range band, size_t condition) {
    const Division *division = &slicing->division;
    const Probe *needle = division->corners;
    const double length = (band.high - band.low) * length_between(needle[0], needle[1]),
                 width = band.high * length_between(needle[1], needle[2]);
    const bool is_last = length < NEEDLE / 2.0 * greater(width, 2 * division->tolerance);
    const size_t terms = division->carver->terms->count;
    const Fate fate = examine_band(slicing, band, condition);
    division->carver->terms->count = terms;
    if (fate == FATE_MIXED && !is_last) {
        const double middle = (band.low + band.high) / 2;
        slice(slicing, (Range){band.low, middle}, condition);
        slice(slicing, (Range){middle, band.high}, condition);
    } else if (fate != slicing->pending || fate == FATE_MIXED) {
        end_band(slicing, band.low, condition);
        slicing->pending = fate;
    }
}

// Halving a needle makes more needles, and twice as many of them meet the seam each time. So it is
// cut across instead. The longest edge leaves the first corner.
static Fate carve_needle(Division *division, double width) {
    const Probe *corners = division->corners;
    const Vec3 edge = vec3_sub(corners[1].position, corners[0].position);
    const double length = vec3_length(edge), slack = greater(width, division->tolerance) / length;
    const double foot =
        vec3_dot(vec3_sub(corners[2].position, corners[0].position), edge) / (length * length);
    if (lesser(foot, 1 - foot) > 2 * slack)
        return carve_halves(division, foot, slack / 2);
    turn(division, foot < 0.5);
    const uint32_t tip = division->scrap.corners[0];
    Slicing slicing = {*division, .cut = {tip, tip}};
    slice(&slicing, (Range){0, 0.5}, division->condition);
    slice(&slicing, (Range){0.5, 1}, division->condition);
    end_band(&slicing, 1, division->condition);
    return slicing.fate;
}

// Whether the field is still part of the expression, which is the last of the terms.
static bool mentions(const Terms *terms, size_t first, const Term *field) {
    for (const Term *term = terms->items + first; term < terms->items + terms->count; term++)
        if (is_same_field(term, field))
            return true;
    return false;
}

static Fate decide(Carver *carver, Scrap scrap, size_t condition, const Settled *settled) {
    Division division = {carver, scrap, .condition = condition};
    for (int i = 0; i < 3; i++) {
        const PatchVertex *vertex = &carver->work->vertices.items[scrap.corners[i]];
        division.corners[i] = (Probe){vertex->position, vec3_from_floats(vertex->normal)};
    }
    Seam seam = {0};
    Visit visit;
    visit.settled = settled;
    visit.seam = &seam;
    const Fate fate = examine(carver, division.corners, &division.condition, &visit);
    if (fate != FATE_MIXED)
        return fate;
    const Survey *survey = &visit.survey;
    division.tolerance = survey->tolerance;
    if (seam.field.part && mentions(carver->terms, division.condition, &seam.field))
        return carve_along(&division, &seam);
    turn(&division, survey->longest);
    const Vec3 *corners = survey->corners;
    const double width = vec3_length(vec3_cross(vec3_sub(corners[1], corners[0]),
                                                vec3_sub(corners[2], corners[0]))) /
                         survey->size;
    if (survey->size > NEEDLE * greater(width, 2 * survey->tolerance))
        return carve_needle(&division, width);
    return carve_halves(&division, 0.5, 0.125);
}

// A scrap whose parts all fare alike is left whole.
static Fate carve_scrap(Carver *carver, Scrap scrap, size_t condition, const Settled *settled) {
    const PatchworkMark mark = patchwork_mark(carver->work);
    const size_t terms = carver->terms->count;
    carver->depth++;
    const Fate fate = decide(carver, scrap, condition, settled);
    carver->depth--;
    carver->terms->count = terms;
    if (fate != FATE_MIXED)
        patchwork_undo(carver->work, mark);
    if (fate == FATE_KEPT)
        LIST_PUSH(carver->work->scraps, scrap);
    return fate;
}

static uint32_t take_vertex(Carver *carver, uint32_t index) {
    if (carver->vertices[index])
        return carver->vertices[index] - 1;
    const Mesh *mesh = carver->source->mesh;
    PatchVertex vertex = {affine_point(&carver->leaf->from_shape, mesh_position(mesh, index)),
                          .weights = {index % 3 == 0, index % 3 == 1}};
    if (mesh->normals)
        vec3_to_floats(affine_direction(&carver->normals, vec3_from_floats(mesh->normals[index])),
                       vertex.normal);
    if (mesh->uvs)
        memcpy(vertex.uv, mesh->uvs[index], sizeof vertex.uv);
    if (mesh->weights)
        memcpy(vertex.weights, mesh->weights[index], sizeof vertex.weights);
    carver->vertices[index] = 1 + patchwork_add_vertex(carver->work, vertex);
    return carver->vertices[index] - 1;
}

static Fate carve_run(Carver *carver, Run run, size_t condition, bool is_kept) {
    const Part *leaf = carver->leaf;
    const bool turns = leaf->is_inverted != (affine_determinant(&leaf->from_shape) < 0);
    Fate fate = FATE_NONE;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const uint32_t *corners = carver->source->triangles[i];
        Scrap scrap = {.source = corners[0]};
        for (int k = 0; k < 3; k++)
            scrap.corners[turns ? 2 - k : k] = take_vertex(carver, corners[k]);
        if (is_kept)
            LIST_PUSH(carver->work->scraps, scrap);
        fate |= is_kept ? FATE_KEPT : carve_scrap(carver, scrap, condition, NULL);
    }
    return fate;
}

static Fate carve_cluster(Carver *carver, uint32_t node, size_t condition) {
    const Clusters *clusters = carver->source->clusters;
    const Run run = clusters_node_run(clusters, node);
    if (run.count == 0)
        return FATE_NONE;
    const Affine from_storage = affine_translation(carver->source->mesh->origin);
    const Affine to_solid = affine_then(&from_storage, &carver->leaf->from_shape);
    Bounds box = affine_bounds(&to_solid, clusters_node_bounds(clusters, node));
    const double farthest = bounds_distance(box, carver->detail->eye) + bounds_diagonal(box);
    box = bounds_padded(
        box, 2 * greater(carver->leaf->stray, 2 * detail_tolerance_at(carver->detail, farthest)));

    const size_t narrowed = carver->terms->count;
    const Sides sides =
        condition_narrow(carver->terms, condition, &box, condition_glance_at_box, &box);
    Fate fate = FATE_DROPPED;
    if (sides == SIDES_UNKNOWN && node < clusters->leaves) {
        fate = carve_cluster(carver, 2 * node, narrowed);
        fate |= carve_cluster(carver, 2 * node + 1, narrowed);
    } else if (sides != SIDES_NEITHER) {
        fate = carve_run(carver, run, narrowed, sides == SIDES_BOTH);
    }
    carver->terms->count = narrowed;
    return fate;
}

Fate carve(Patchwork *work, const Part *leaf, const SortedMesh *source, Terms *terms,
           const Detail *detail) {
    // Normals stay as long as they were, near enough, and interpolate as they did.
    const Affine normals = affine_for_normals(&leaf->from_shape);
    const Affine scaling =
        affine_scaling(vec3_all((leaf->is_inverted ? -1 : 1) * affine_stretch(&leaf->from_shape)));
    Carver carver = {work,
                     leaf,
                     source,
                     terms,
                     detail,
                     affine_then(&normals, &scaling),
                     .vertices = memory_new(source->mesh->vertex_count, sizeof(uint32_t))};
    const Fate fate = carve_cluster(&carver, 1, 0);
    free(carver.vertices);
    patchwork_settle(work);
    return fate ? fate : FATE_DROPPED;
}
