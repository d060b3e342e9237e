// A triangle is halved until each field that still matters is of one sign on it or crosses it in a
// straight line. The condition narrows on the way down, so the work is spent along the seams.
#include "mesh/carve.h"

#include <string.h>

#include "mesh/survey.h"

// With more fields than this, halving a triangle is cheaper than studying them, unless it is small.
enum { MOST_STUDIED = 16, SMALL_IN_TOLERANCES = 64 };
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
    bool may_cut;
    Seam seam;
    Term seam_field;
} Visit;

static Fate fate_of(Sides sides) {
    return sides == SIDES_BOTH ? FATE_KEPT : FATE_DROPPED;
}

static Sides glance(void *context, const Term *field) {
    Visit *visit = context;
    const Settled *settled = visit->settled;
    if (settled && field->part == settled->field.part && field->half == settled->field.half)
        return settled->sides;
    const Sides sides = survey_glance(&visit->survey, field);
    visit->unknown += sides == SIDES_UNKNOWN;
    return sides;
}

static Sides study(void *context, const Term *field) {
    Visit *visit = context;
    const bool seeks_seam = visit->may_cut && !visit->seam.field;
    const Sides sides = survey_study(&visit->survey, field, seeks_seam ? &visit->seam : NULL);
    if (seeks_seam && visit->seam.field)
        visit->seam_field = *field;
    return sides;
}

static Fate carve_scrap(Carver *carver, Scrap scrap, size_t condition, const Settled *settled);

static uint32_t vertex_at(Patchwork *work, uint32_t from, uint32_t to, double share) {
    if (share == 0 || share == 1)
        return share == 0 ? from : to;
    const PatchVertex *vertices = work->vertices.items;
    return patchwork_split(work, from, to, share,
                           vec3_lerp(vertices[from].position, vertices[to].position, share));
}

static Fate carve_halves(Carver *carver, const Scrap halves[2], size_t condition) {
    const Fate first = carve_scrap(carver, halves[0], condition, NULL);
    return first | carve_scrap(carver, halves[1], condition, NULL);
}

static Fate carve_along(Carver *carver, Scrap scrap, size_t condition, const Visit *visit) {
    const Seam *seam = &visit->seam;
    Patchwork *work = carver->work;
    const uint32_t tip = scrap.corners[seam->corner], next = scrap.corners[(seam->corner + 1) % 3],
                   last = scrap.corners[(seam->corner + 2) % 3];
    const uint32_t out = vertex_at(work, tip, next, seam->shares[0]),
                   back = vertex_at(work, tip, last, seam->shares[1]);
    const bool from_out = seam->shares[0] > seam->shares[1];
    const uint32_t triangles[][3] = {
        {tip, out, back}, {out, next, from_out ? last : back}, {from_out ? out : next, last, back}};
    Fate fate = 0;
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        const uint32_t *corners = triangles[i];
        const Settled settled = {visit->seam_field, i ? seam->other_sides : seam->corner_sides};
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            fate |= carve_scrap(carver, (Scrap){{corners[0], corners[1], corners[2]}, scrap.source},
                                condition, &settled);
    }
    return fate;
}

// Whether the field is still part of the expression, which is the last of the terms.
static bool mentions(const Terms *terms, size_t first, const Term *field) {
    for (const Term *term = terms->items + first; term < terms->items + terms->count; term++)
        if (term->kind == TERM_FIELD && term->part == field->part && term->half == field->half)
            return true;
    return false;
}

// Replaces *condition with what is left of it, unless that is known.
static Sides narrow(Carver *carver, size_t *condition, Visit *visit, Judge *judge, void *context) {
    const size_t narrowed = carver->terms->count;
    const Sides sides =
        condition_narrow(carver->terms, *condition, &visit->survey.box, judge, context);
    *condition = narrowed;
    return sides;
}

static Fate decide(Carver *carver, Scrap scrap, size_t condition, const Settled *settled) {
    Visit visit;
    visit.settled = settled;
    visit.unknown = 0;
    visit.seam.field = NULL;
    Survey *survey = &visit.survey;
    survey_begin(survey, carver->leaf, carver->work, scrap, carver->detail);
    Sides sides = narrow(carver, &condition, &visit, glance, &visit);
    if (sides != SIDES_UNKNOWN)
        return fate_of(sides);
    const double size = survey->size / survey->tolerance;
    if (!(size > 1) || carver->depth > DEEPEST)
        return fate_of(narrow(carver, &condition, &visit, survey_guess, survey));

    // An edge can be split only once, so a neighbour's split comes before any of this scrap's own.
    Scrap halves[2];
    visit.may_cut = !patchwork_follow(carver->work, scrap, halves);
    if (visit.unknown <= MOST_STUDIED || size < SMALL_IN_TOLERANCES)
        sides = narrow(carver, &condition, &visit, study, &visit);
    if (sides != SIDES_UNKNOWN)
        return fate_of(sides);
    if (visit.seam.field && mentions(carver->terms, condition, &visit.seam_field))
        return carve_along(carver, scrap, condition, &visit);
    if (visit.may_cut) {
        const int edge = survey->longest;
        scrap_divide(
            scrap, edge,
            vertex_at(carver->work, scrap.corners[edge], scrap.corners[(edge + 1) % 3], 0.5),
            halves);
    }
    return carve_halves(carver, halves, condition);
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
    Fate fate = 0;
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

static Sides glance_at_box(void *context, const Term *field) {
    const Bounds *box = context;
    if (!part_shape(field->part)->type->is_distance)
        return SIDES_UNKNOWN;
    const double value = term_field(field, bounds_center(*box));
    if (!(fabs(value) > bounds_diagonal(*box) / 2))
        return SIDES_UNKNOWN;
    return value < 0 ? SIDES_BOTH : SIDES_NEITHER;
}

static Fate carve_cluster(Carver *carver, uint32_t node, size_t condition) {
    const Clusters *clusters = carver->source->clusters;
    const Run run = clusters_node_run(clusters, node);
    if (run.count == 0)
        return 0;
    const Affine from_storage = affine_translation(carver->source->mesh->origin);
    const Affine to_solid = affine_then(&from_storage, &carver->leaf->from_shape);
    Bounds box = affine_bounds(&to_solid, clusters_node_bounds(clusters, node));
    const double farthest = bounds_distance(box, carver->detail->eye) + bounds_diagonal(box);
    box = bounds_padded(
        box, 2 * greater(carver->leaf->stray, 2 * detail_tolerance_at(carver->detail, farthest)));

    const size_t narrowed = carver->terms->count;
    const Sides sides = condition_narrow(carver->terms, condition, &box, glance_at_box, &box);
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
