#include "shapes/half_spaces.h"

#include <string.h>

#include "shapes/inside.h"

// The work grows as the square of the planes. To leave some out only makes the box looser.
enum { MOST_PLANES = 250, MOST_FACES = MOST_PLANES + 6, DEEPEST = 4 };

typedef struct {
    HalfSpace items[MOST_FACES];
    int count;
} Faces;

static HalfSpace opposite(HalfSpace half) {
    return (HalfSpace){vec3_scale(half.normal, -1), -half.offset};
}

static void box_faces(Bounds box, const Affine *space, HalfSpace *halves) {
    const Affine normals = affine_for_normals(space);
    const Vec3 axes[] = {vec3_unit(normals.x), vec3_unit(normals.y), vec3_unit(normals.z)};
    const Vec3 low = affine_point(space, box.low), high = affine_point(space, box.high);
    for (int i = 0; i < 3; i++) {
        *halves++ = opposite((HalfSpace){axes[i], vec3_dot(axes[i], low)});
        *halves++ = (HalfSpace){axes[i], vec3_dot(axes[i], high)};
    }
}

int shape_half_spaces(const Shape *shape, const Affine *space, HalfSpace *halves) {
    if (shape->type == &SHAPE_BOX) {
        box_faces(shape->type->bounds(shape, &AFFINE_IDENTITY), space, halves);
        return 6;
    }
    if (shape->type != &SHAPE_PLANE)
        return 0;
    const ExactShape plane = shape->type->exact(shape, space);
    *halves = (HalfSpace){plane.cap, vec3_dot(plane.cap, plane.base)};
    return 1;
}

static void gather(Faces *faces, const Node *node, bool is_inverted, const Affine *space,
                   int depth) {
    if (node->shape.type == &SHAPE_PLANE && faces->count < MOST_PLANES) {
        HalfSpace *half = &faces->items[faces->count++];
        shape_half_spaces(&node->shape, space, half);
        *half = is_inverted ? opposite(*half) : *half;
    }
    if (depth == DEEPEST ||
        (node->child_count > 1 && node_combination(node, is_inverted) != COMBINE_INTERSECTION))
        return;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        const Affine whole = child->transform ? affine_then(child->transform, space) : *space;
        if (!child->light && (depth == 0 || child->leaves <= MOST_PLANES))
            gather(faces, child, node_is_inverted(child, is_inverted), &whole, depth + 1);
    }
}

// Sutherland and Hodgman's clipping of a convex polygon.
static int clip(Vec3 *corners, int count, const HalfSpace *half, double slack) {
    Vec3 kept[2 * MOST_FACES];
    int left = 0;
    for (int i = 0; i < count && left + 2 <= 2 * MOST_FACES; i++) {
        const Vec3 here = corners[i], next = corners[(i + 1) % count];
        const double from = half_space_field(half, here) - slack,
                     to = half_space_field(half, next) - slack;
        if (from <= 0)
            kept[left++] = here;
        if ((from <= 0) != (to <= 0))
            kept[left++] = vec3_lerp(here, next, from / (from - to));
    }
    memcpy(corners, kept, (size_t)left * sizeof *kept);
    return left;
}

static Bounds polyhedron_bounds(Faces *faces, Bounds box) {
    box_faces(box, &AFFINE_IDENTITY, faces->items + faces->count);
    const Vec3 center = bounds_center(box);
    const double size = bounds_diagonal(box), slack = 1e-14 * (size + vec3_length(center));
    Bounds bounds = bounds_empty();
    for (const HalfSpace *face = faces->items; face < faces->items + faces->count + 6; face++) {
        const Affine frame = affine_facing(
            vec3_add_scaled(center, face->normal, -half_space_field(face, center)), face->normal);
        Vec3 corners[2 * MOST_FACES];
        int count = 0;
        for (; count < 4; count++)
            corners[count] =
                affine_point(&frame, (Vec3){count / 2 ? size : -size, count % 3 ? size : -size, 0});
        for (int i = 0; i < faces->count + 6; i++)
            count = clip(corners, count, &faces->items[i], slack);
        for (int i = 0; i < count; i++)
            bounds = bounds_with(bounds, corners[i]);
    }
    return bounds_is_empty(bounds) ? bounds : bounds_meet(box, bounds_padded(bounds, slack));
}

Bounds half_spaces_bounds(const Node *node, const Affine *space, Bounds box) {
    Faces faces;
    faces.count = 0;
    gather(&faces, node, false, space, 0);
    // The first answer, if it came from an endless box, is good to only a few digits.
    for (int pass = !bounds_is_endless(box); pass < 2 && faces.count && !bounds_is_empty(box);
         pass++)
        box = polyhedron_bounds(&faces, box);
    return box;
}
