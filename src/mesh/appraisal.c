#include "mesh/appraisal.h"

bool appraisal_holds_eye(const Builder *builder, const Node *node, const Affine *space) {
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
        return shape_is_sealed(shape) && !shape->textures && !is_clear(look->outer.texture);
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
        return !appraisal_holds_eye(builder, node, space);
    const Reach reach = node_reach(node, false, space);
    const Affine frame = {camera->right, camera->up, camera->direction, builder->geometry->eye};
    const Bounds start = affine_bounds(&frame, (Bounds){{-0.5, -0.5, 0}, {0.5, 0.5, 0}});
    return !reach.beyond && !bounds_touch(&reach.box, &start);
}

bool appraisal_needs_cut(Builder *builder, const Node *node, const Affine *space,
                         const Look *look) {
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
    if (node->texture || (node->shape.type && !node->needs_texture)) {
        note.texture_depth = depth;
        note.texture_first = (uint32_t)first;
    }
    note.cutaway_depth = node->flags & NODE_CUTAWAY ? depth : note.cutaway_depth;
    note.is_inverted = node_is_inverted(node, note.is_inverted);
    if (node->shape.type) {
        note.needs_uv = look_needs_uv(look, &node->shape);
        LIST_PUSH(*notes, note);
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        const Look inner = look_of_child(builder, look, child);
        Note own = note;
        own.absences |=
            node_heeds_absence(node, note.is_inverted) ? child->flags & NODE_ABSENCES : 0;
        if (!child->light)
            take_notes(builder, notes, child, &inner, own, depth + 1);
    }
    for (size_t i = first; node->flags & NODE_CUTAWAY && i < notes->count; i++)
        if (notes->items[i].cutaway_depth == depth) {
            notes->items[i].cutaway_first = (uint32_t)first;
            notes->items[i].cutaway_end = (uint32_t)notes->count;
        }
}

Notes appraisal_notes(Builder *builder, const Node *node, const Look *look) {
    Notes notes = {0};
    take_notes(builder, &notes, node, look, (Note){0}, 1);
    return notes;
}
