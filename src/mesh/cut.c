#include "mesh/cut.h"

#include "base/parallel.h"
#include "mesh/appraisal.h"
#include "mesh/carve.h"
#include "mesh/confine.h"
#include "mesh/detail.h"
#include "mesh/stitch.h"

// The making of one piece.
typedef struct {
    size_t leaf;           // whose surface it is
    size_t partner, owner; // whose looks it has, half and half; the owner is the later, or the same
    Terms terms;
    SortedMesh source;
} Job;

typedef struct {
    Builder *builder;
    const Note *notes;
    Reach reach;
    Detail detail;
    double stray; // beyond what the detail allows
    Parts parts;
    LIST(Job) jobs;
    Patchwork *works; // one for each job
    Cut *cut;
} Cutting;

// Where a leaf's surface can matter.
static Bounds box_of(const Part *leaf) {
    const Shape *shape = part_shape(leaf);
    return bounds_meet(leaf->region, shape->type->bounds(shape, &leaf->from_shape));
}

static SortedMesh mesh_of(Cutting *cutting, Part *leaf, const Shape *shape, bool uv) {
    const ShapeType *type = shape->type;
    Detail detail = detail_within(&cutting->detail, shape, box_of(leaf), &leaf->from_shape);
    detail.uv = uv;
    if (type->is_curved && !type->is_graded) {
        // A circle has only so many chords, however large it is. And a surface may curve two ways.
        const double least = pow(M_PI / MAX_CIRCLE_SEGMENTS, 2) / 6 *
                             bounds_diagonal(type->bounds(shape, &leaf->from_shape));
        leaf->stray = 2 * greater(detail.tolerance * affine_stretch(&leaf->from_shape), least);
        cutting->stray = greater(cutting->stray, least);
    }
    return tessellate_sorted(cutting->builder, shape, detail);
}

// Gives an outline to each leaf in the condition whose field says nothing of how far off it is.
static void add_outlines(Cutting *cutting, const Terms *terms) {
    for (const Term *term = terms->items; term < terms->items + terms->count; term++) {
        Part *leaf = (Part *)term->part;
        if (term->kind != TERM_FIELD || part_shape(leaf)->type->is_distance || leaf->outline.mesh ||
            bounds_is_empty(box_of(leaf)))
            continue;
        Shape closed = *part_shape(leaf);
        closed.open = false;
        leaf->outline = mesh_of(cutting, leaf, &closed, false);
    }
}

static bool is_graded(const Part *leaf) {
    return part_shape(leaf)->type->is_graded;
}

// Whether a leaf that loses nothing can be drawn as if it had not been cut. An endless plane can,
// but not a mesh that was made for just this region.
static bool can_stay_whole(const Cutting *cutting, const Job *job) {
    const Part *leaf = cutting->parts.leaves.items[job->leaf];
    return job->owner == job->leaf && !leaf->is_inverted &&
           (!is_graded(leaf) || (leaf->half_count && bounds_is_endless(cutting->cut->hull)));
}

static void add_job(Cutting *cutting, Job job, Hosts hosts) {
    Part *leaf = cutting->parts.leaves.items[job.leaf];
    const Shape *shape = part_shape(leaf);
    Bounds box = box_of(leaf);
    for (size_t i = 0; i < COUNT_OF(hosts.within) && hosts.within[i]; i++)
        box = bounds_meet(box, hosts.within[i]->region);
    if (bounds_is_empty(box))
        return;
    const double farthest = bounds_distance(box, cutting->detail.eye) + bounds_diagonal(box);
    box = bounds_padded(box, 4 * detail_tolerance_at(&cutting->detail, farthest));
    condition_gather(&job.terms, leaf, hosts, box);
    // Most leaves of a large union are clearly in or clearly out, and need no triangles.
    const size_t gathered = job.terms.count;
    const Sides sides = condition_narrow(&job.terms, 0, &box, condition_glance_at_box, &box);
    job.terms.count = gathered;
    const bool is_whole =
        sides == SIDES_BOTH && can_stay_whole(cutting, &job) && shape_is_sealed(shape);
    if (is_whole || sides == SIDES_NEITHER) {
        cutting->cut->leaves[job.leaf].is_whole |= is_whole;
        free(job.terms.items);
        return;
    }
    add_outlines(cutting, &job.terms);
    job.source = mesh_of(cutting, leaf, shape, cutting->notes[job.owner].needs_uv);
    cutting->cut->has_blends |= job.partner != job.owner;
    LIST_PUSH(cutting->jobs, job);
}

// With cutaway_textures, a leaf that has no texture takes those of the leaves that hold it.
static bool is_host(const Cutting *cutting, size_t guest, size_t index) {
    const Part *host = cutting->parts.leaves.items[index];
    const Note *note = &cutting->notes[guest];
    return note->texture_depth <= note->cutaway_depth &&
           cutting->notes[index].texture_depth > note->cutaway_depth && !host->is_inverted &&
           part_shape(host)->type->field &&
           bounds_touch(&host->region, &cutting->parts.leaves.items[guest]->region);
}

// Each point goes to the first host that holds it, and the next such that has another texture.
static void add_jobs(Cutting *cutting, size_t guest) {
    Part *const *leaves = cutting->parts.leaves.items;
    const Note *notes = cutting->notes;
    const size_t end = notes[guest].cutaway_end;
    LIST(const Part *) passed = {0};
    for (size_t i = notes[guest].cutaway_first; i < end; i++) {
        if (!is_host(cutting, guest, i))
            continue;
        const size_t earlier = passed.count;
        for (size_t k = i + 1; k < end; k++)
            if (notes[k].texture_first != notes[i].texture_first && is_host(cutting, guest, k) &&
                bounds_touch(&leaves[i]->region, &leaves[k]->region)) {
                add_job(cutting, (Job){guest, i, .owner = k},
                        (Hosts){{leaves[i], leaves[k]}, passed.items, passed.count});
                LIST_PUSH(passed, leaves[k]);
            }
        add_job(cutting, (Job){guest, i, .owner = i},
                (Hosts){{leaves[i]}, passed.items, passed.count});
        passed.count = earlier;
        LIST_PUSH(passed, leaves[i]);
    }
    add_job(cutting, (Job){guest, guest, .owner = guest},
            (Hosts){{NULL}, passed.items, passed.count});
    free(passed.items);
}

static void run_job(void *context, size_t index) {
    const Cutting *cutting = context;
    Job *job = &cutting->jobs.items[index];
    const Part *leaf = cutting->parts.leaves.items[job->leaf];
    const Fate fate =
        carve(&cutting->works[index], leaf, &job->source, &job->terms, &cutting->detail);
    free(job->terms.items);
    if (fate == FATE_KEPT && can_stay_whole(cutting, job)) {
        cutting->cut->leaves[job->leaf].is_whole = true;
        patchwork_free(&cutting->works[index]);
    }
}

// Whether the pieces and the whole leaves together hide their own inner sides from outside the
// hull.
static bool is_closed(const Cutting *cutting) {
    bool closed = !cutting->reach.beyond && !bounds_is_endless(cutting->reach.box);
    for (size_t i = 0; i < cutting->parts.leaves.count && closed; i++) {
        const Part *leaf = cutting->parts.leaves.items[i];
        closed = part_shape(leaf)->type->field && !cutting->notes[i].absences;
        for (const Part *part = leaf; part; part = part->parent)
            closed &= !part->clip;
    }
    for (size_t i = 0; i < cutting->jobs.count && closed; i++) {
        const Job *job = &cutting->jobs.items[i];
        const Part *leaf = cutting->parts.leaves.items[job->leaf];
        closed = job->source.mesh->closed || (is_graded(leaf) && !part_shape(leaf)->open);
    }
    return closed;
}

static void weigh_evenly(Mesh *mesh, Arena *arena) {
    mesh->weights = arena_new(arena, mesh->vertex_count, sizeof *mesh->weights);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->weights[i][0] = mesh->weights[i][1] = 0.5F;
}

static void make_pieces(const Cutting *cutting, Digest digest) {
    const Bounds region = cutting->detail.region;
    const Vec3 eye = cutting->detail.growth ? cutting->detail.eye : bounds_center(region);
    // They share an origin, so that a point on a seam is the same float in each.
    const Vec3 origin = {clamp(eye.x, region.low.x, region.high.x),
                         clamp(eye.y, region.low.y, region.high.y),
                         clamp(eye.z, region.low.z, region.high.z)};
    const bool closed = is_closed(cutting);
    for (size_t i = 0; i < cutting->jobs.count; i++) {
        const Job *job = &cutting->jobs.items[i];
        Mesh source = *job->source.mesh;
        source.textures = job->owner == job->leaf ? source.textures : NULL;
        Piece piece = {.prepared.digest = digest_join(digest, i),
                       .partner = job->partner,
                       .is_borrowed = job->leaf != job->owner,
                       .next = cutting->cut->leaves[job->owner].pieces};
        Mesh *mesh = patchwork_mesh(&cutting->works[i], &source, origin, &piece.prepared.arena);
        patchwork_free(&cutting->works[i]);
        if (!mesh)
            continue;
        mesh->closed = closed;
        if (job->partner != job->owner)
            weigh_evenly(mesh, &piece.prepared.arena);
        piece.prepared.mesh = mesh;
        Piece *kept = memory_new(1, sizeof *kept);
        *kept = piece;
        cutting->cut->leaves[job->owner].pieces = kept;
    }
}

static void make_cut(Cutting *cutting, const Node *node, Prepared *prepared) {
    parts_build(&cutting->parts, node, cutting->detail.region);
    const size_t count = cutting->parts.leaves.count;
    const Cut cut = {ARENA_NEW(&prepared->arena, Remains, count), count,
                     .hull = cutting->reach.box};
    prepared->cut = cutting->cut = ARENA_COPY(&prepared->arena, cut);
    for (size_t i = 0; i < count; i++)
        add_jobs(cutting, i);
    cutting->works = memory_new(cutting->jobs.count, sizeof *cutting->works);
    parallel_for(cutting->jobs.count, run_job, cutting);
    stitch(cutting->works, cutting->jobs.count, &cutting->detail, cutting->stray);
    make_pieces(cutting, prepared->digest);
    free(cutting->works);
    free(cutting->jobs.items);
    parts_free(&cutting->parts);
}

static Reach reach_of(Builder *builder, const Node *node, Digest contents) {
    const Reach reach = node_contents_reach(node, node_is_inverted(node, false), &AFFINE_IDENTITY);
    if (!bounds_is_endless(reach.box))
        return reach;
    Prepared *prepared = tessellate_prepared(builder, contents);
    if (!prepared->reach) {
        const Reach confined = confine(node);
        prepared->reach = ARENA_COPY(&prepared->arena, confined);
    }
    return *prepared->reach;
}

const Cut *cut_find(Builder *builder, const Node *node, const Affine *transform, const Look *look) {
    const Notes notes = appraisal_notes(builder, node, look);
    const Digest contents = node_contents_digest(node);
    Cutting cutting = {builder, notes.items, reach_of(builder, node, contents),
                       .detail.region = bounds_empty()};
    const Bounds box = node_limit_to_bound(node, cutting.reach.box, &AFFINE_IDENTITY);
    if (!bounds_is_empty(box))
        cutting.detail = detail_graded(builder, box, transform);
    const Digest digest = detail_digest(
        digest_add(contents, notes.items, notes.count * sizeof(Note)), &cutting.detail);
    Prepared *prepared = tessellate_prepared(builder, digest);
    if (!prepared->cut)
        make_cut(&cutting, node, prepared);
    free(notes.items);
    return prepared->cut;
}

void cut_free(const Cut *cut) {
    for (size_t i = 0; i < cut->leaf_count; i++)
        for (Piece *piece = cut->leaves[i].pieces, *next; piece; piece = next) {
            next = piece->next;
            arena_free(&piece->prepared.arena);
            free(piece);
        }
}
