#include "mesh/cut.h"

#include "base/parallel.h"
#include "mesh/carve.h"
#include "mesh/confine.h"
#include "mesh/detail.h"
#include "mesh/stitch.h"

// What the cutting needs to know of a leaf's looks. Depths count from 1 at the cut node.
typedef struct {
    uint32_t needs_uv, is_inverted;
    uint32_t absences;                     // the flags that keep it from the picture or the shadows
    uint32_t texture_depth, cutaway_depth; // of the nearest node that has one, or 0
    uint32_t cutaway_first, cutaway_end;   // the leaves below that node
} Note;

typedef LIST(Note) Notes;

// The making of one piece.
typedef struct {
    size_t leaf, owner; // whose surface it is, and whose looks it has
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

bool cut_holds_eye(const Builder *builder, const Node *node, const Affine *space) {
    const Affine back = affine_inverse(space);
    return node_inside(node, affine_point(&back, builder->geometry->eye));
}

// A child's look, without the effects that only the real walk may have.
static Look look_of_child(Builder *builder, const Look *look, const Node *child) {
    Node plain = *child;
    plain.flags &= (uint16_t)~NODE_LIGHT_GROUP;
    return look_inherit(builder, look, &plain, &AFFINE_IDENTITY);
}

static bool is_clear(const Texture *texture) {
    return texture && texture_traits(texture).transparency.feature;
}

// Whether there is no way to see into the node from outside it.
static bool is_sealed(Builder *builder, const Node *node, const Look *look) {
    const Shape *shape = &node->shape;
    if (node->clip)
        return false;
    if (shape->type)
        return shape->type->is_distance && !shape->open && !shape->textures &&
               !shape_holds_more_than_its_bounds(shape) && !is_clear(look->outer.texture);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        const Look inner = look_of_child(builder, look, child);
        if (child->flags & NODE_ABSENCES || !is_sealed(builder, child, &inner))
            return false;
    }
    return true;
}

// Whether all the camera's rays start outside the node.
static bool is_seen_from_outside(const Builder *builder, const Node *node, const Affine *space) {
    const Camera *camera = &builder->scene->camera;
    if (!camera->orthographic)
        return !cut_holds_eye(builder, node, space);
    const Reach reach = node_reach(node, false, space);
    const Affine frame = {camera->right, camera->up, camera->direction, builder->geometry->eye};
    const Bounds start = affine_bounds(&frame, (Bounds){{-0.5, -0.5, 0}, {0.5, 0.5, 0}});
    return !reach.beyond && !bounds_touch(&reach.box, &start);
}

bool cut_is_needed(Builder *builder, const Node *node, const Affine *space, const Look *look) {
    // Inside out, a union is an intersection.
    if (node->clip || node->combination == COMBINE_INTERSECTION ||
        (node->flags & NODE_INVERSE && node->child_count > 0))
        return !node->light;
    // A merge only removes surfaces that lie within it.
    return node->combination == COMBINE_MERGE &&
           !(is_sealed(builder, node, look) && is_seen_from_outside(builder, node, space));
}

static void take_notes(Builder *builder, Notes *notes, const Node *node, const Look *look,
                       Note note, uint32_t depth) {
    const size_t first = notes->count;
    note.texture_depth = node->texture ? depth : note.texture_depth;
    note.cutaway_depth = node->flags & NODE_CUTAWAY ? depth : note.cutaway_depth;
    note.is_inverted = node_is_inverted(node, note.is_inverted);
    if (node->shape.type) {
        note.needs_uv = look_needs_uv(look, &node->shape);
        note.texture_depth = node->needs_texture ? note.texture_depth : depth;
        LIST_PUSH(*notes, note);
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        const Look inner = look_of_child(builder, look, child);
        Note own = note;
        own.absences |=
            cut_heeds_absence(node, note.is_inverted) ? child->flags & NODE_ABSENCES : 0;
        if (!child->light)
            take_notes(builder, notes, child, &inner, own, depth + 1);
    }
    for (size_t i = first; node->flags & NODE_CUTAWAY && i < notes->count; i++)
        if (notes->items[i].cutaway_depth == depth) {
            notes->items[i].cutaway_first = (uint32_t)first;
            notes->items[i].cutaway_end = (uint32_t)notes->count;
        }
}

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

static void add_job(Cutting *cutting, size_t index, size_t owner, Hosts hosts) {
    Part *leaf = cutting->parts.leaves.items[index];
    const Bounds box =
        hosts.within ? bounds_meet(box_of(leaf), hosts.within->region) : box_of(leaf);
    if (bounds_is_empty(box))
        return;
    const double farthest = bounds_distance(box, cutting->detail.eye) + bounds_diagonal(box);
    Job job = {index, .owner = owner};
    condition_gather(&job.terms, leaf, hosts,
                     bounds_padded(box, 4 * detail_tolerance_at(&cutting->detail, farthest)));
    add_outlines(cutting, &job.terms);
    job.source = mesh_of(cutting, leaf, part_shape(leaf), cutting->notes[owner].needs_uv);
    LIST_PUSH(cutting->jobs, job);
}

// With cutaway_textures, a leaf that has no texture is shared out among those that hold it.
static void add_jobs(Cutting *cutting, size_t index) {
    Part *const *leaves = cutting->parts.leaves.items;
    const Note *note = &cutting->notes[index];
    LIST(const Part *) earlier = {0};
    for (size_t i = note->cutaway_first;
         note->texture_depth <= note->cutaway_depth && i < note->cutaway_end; i++) {
        const Part *host = leaves[i];
        if (cutting->notes[i].texture_depth <= note->cutaway_depth || host->is_inverted ||
            !part_shape(host)->type->field || !bounds_touch(&host->region, &leaves[index]->region))
            continue;
        add_job(cutting, index, i, (Hosts){host, earlier.items, earlier.count});
        LIST_PUSH(earlier, host);
    }
    add_job(cutting, index, index, (Hosts){NULL, earlier.items, earlier.count});
    free(earlier.items);
}

static void run_job(void *context, size_t index) {
    const Cutting *cutting = context;
    Job *job = &cutting->jobs.items[index];
    const Part *leaf = cutting->parts.leaves.items[job->leaf];
    const Fate fate =
        carve(&cutting->works[index], leaf, &job->source, &job->terms, &cutting->detail);
    free(job->terms.items);
    // An endless plane may be left whole too, but not a mesh that was made for just this region.
    const bool is_general =
        !is_graded(leaf) || (leaf->half_count && bounds_is_endless(cutting->cut->hull));
    if (fate == FATE_KEPT && job->owner == job->leaf && !leaf->is_inverted && is_general) {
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
                       .next = cutting->cut->leaves[job->owner].pieces};
        Mesh *mesh = patchwork_mesh(&cutting->works[i], &source, origin, &piece.prepared.arena);
        patchwork_free(&cutting->works[i]);
        if (!mesh)
            continue;
        mesh->closed = closed;
        piece.prepared.mesh = mesh;
        Piece *kept = memory_new(1, sizeof *kept);
        *kept = piece;
        cutting->cut->leaves[job->owner].pieces = kept;
    }
}

static void make_cut(Cutting *cutting, const Node *node, Prepared *prepared) {
    parts_build(&cutting->parts, node, cutting->detail.region);
    const size_t count = cutting->parts.leaves.count;
    const Cut cut = {ARENA_NEW(&prepared->arena, Remains, count), count, cutting->reach.box};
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
    Notes notes = {0};
    take_notes(builder, &notes, node, look, (Note){0}, 1);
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
