#include "mesh/parts.h"

static Bounds child_box(const void *context, uint32_t item) {
    const Part *parent = context;
    const Reach reach = parent->children[item].reach;
    const bool either = parent->combination != COMBINE_INTERSECTION;
    return reach.beyond == either ? EVERYWHERE : reach.box;
}

// The Frobenius norm is a safe bound on how much a map can stretch.
static double greatest_stretch(const Affine *map) {
    if (affine_is_similarity(map))
        return affine_stretch(map);
    return sqrt(vec3_dot(map->x, map->x) + vec3_dot(map->y, map->y) + vec3_dot(map->z, map->z));
}

static void build_leaf(Parts *parts, Part *leaf) {
    leaf->to_shape = affine_inverse(&leaf->from_shape);
    leaf->shrink = 1 / greatest_stretch(&leaf->to_shape);
    HalfSpace halves[SHAPE_MAX_HALF_SPACES];
    leaf->half_count = shape_half_spaces(part_shape(leaf), &leaf->from_shape, halves);
    leaf->halves = arena_copy(&parts->arena, halves, (size_t)leaf->half_count * sizeof *halves);
}

static Part part_of(const Node *node, bool inverted, const Affine *space, Bounds region) {
    return (Part){.node = node,
                  .is_inverted = node_is_inverted(node, inverted),
                  .from_shape = node->transform ? affine_then(node->transform, space) : *space,
                  .region = region};
}

typedef LIST(Part) PartList;

// The children of a child that combines in the same way are adopted, so that holes that were made
// one at a time, each in a new difference, cost no more than if they were made together.
static void list_children(PartList *children, const Part *part, Combination combination) {
    for (uint32_t i = 0; i < part->node->child_count; i++) {
        const Node *node = part->node->children[i];
        const Part child = part_of(node, part->is_inverted, &part->from_shape, part->region);
        if (node->light)
            continue;
        if (!node->shape.type && !node->clip && !node->bound &&
            node_combination(node, child.is_inverted) == combination)
            list_children(children, &child, combination);
        else
            LIST_PUSH(*children, child);
    }
}

static void build(Parts *parts, Part *part, bool is_drawn) {
    const Node *node = part->node;
    const Affine *space = &part->from_shape;
    part->reach = node_contents_reach(node, part->is_inverted, space);
    if (node->clip) {
        const Part clip = part_of(node->clip, false, space, part->region);
        Part *copy = ARENA_COPY(&parts->arena, clip);
        build(parts, copy, false);
        part->clip = copy;
    }
    part->region = bounds_meet(part->region, node_limit_to_bound(node, part->reach.box, space));
    if (node->shape.type) {
        build_leaf(parts, part);
        if (is_drawn)
            LIST_PUSH(parts->leaves, part);
        return;
    }
    part->combination = node_combination(node, part->is_inverted);
    PartList children = {0};
    list_children(&children, part, part->combination);
    part->child_count = (uint32_t)children.count;
    part->children = arena_copy(&parts->arena, children.items, children.count * sizeof(Part));
    free(children.items);
    for (uint32_t i = 0; i < part->child_count; i++) {
        part->children[i].parent = part;
        build(parts, &part->children[i], is_drawn);
    }
    part->tree = box_tree_reserve(&parts->arena, part->child_count);
    box_tree_fill(&part->tree, child_box, part);
}

void parts_build(Parts *parts, const Node *node, Bounds region) {
    *parts = (Parts){0};
    parts->root = ARENA_NEW(&parts->arena, Part, 1);
    *parts->root = part_of(node, false, &AFFINE_IDENTITY, region);
    parts->root->from_shape = AFFINE_IDENTITY;
    build(parts, parts->root, true);
}

void parts_free(Parts *parts) {
    free(parts->leaves.items);
    arena_free(&parts->arena);
}

// A triangle in the space of an outline's stored positions.
typedef struct {
    const SortedMesh *outline;
    Vec3 corners[3], normal;
    Bounds box;
    double margin;
} Visitor;

// Whether two triangles lie apart along a direction.
static bool lie_apart(const Vec3 a[3], const Vec3 b[3], Vec3 direction, double margin) {
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 9; i++) {
        const double gap = vec3_dot(vec3_sub(a[i / 3], b[i % 3]), direction);
        least = lesser(least, gap);
        most = greater(most, gap);
    }
    margin *= vec3_length(direction);
    return least > margin || most < -margin;
}

static Vec3 normal_of(const Vec3 corners[3]) {
    return vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
}

static bool meets_triangle(const Visitor *visitor, const uint32_t vertices[3]) {
    Vec3 corners[3];
    Bounds box = bounds_empty();
    for (int i = 0; i < 3; i++) {
        corners[i] = vec3_from_floats(visitor->outline->mesh->positions[vertices[i]]);
        box = bounds_with(box, corners[i]);
    }
    if (!bounds_touch(&box, &visitor->box))
        return false;
    const Vec3 normal = normal_of(corners);
    if (lie_apart(corners, visitor->corners, normal, visitor->margin) ||
        lie_apart(corners, visitor->corners, visitor->normal, visitor->margin))
        return false;
    for (int i = 0; i < 3; i++) {
        const Vec3 outward = vec3_cross(normal, vec3_sub(corners[i], corners[(i + 1) % 3]));
        if (lie_apart(corners, visitor->corners, outward, visitor->margin))
            return false;
    }
    return true;
}

static bool meets_cluster(const Visitor *visitor, uint32_t node) {
    const Clusters *clusters = visitor->outline->clusters;
    const Bounds box = clusters_node_bounds(clusters, node);
    if (!bounds_touch(&box, &visitor->box))
        return false;
    if (node < clusters->leaves)
        return meets_cluster(visitor, 2 * node) || meets_cluster(visitor, 2 * node + 1);
    const Run run = clusters_node_run(clusters, node);
    for (uint32_t i = run.first; i < run.first + run.count; i++)
        if (meets_triangle(visitor, visitor->outline->triangles[i]))
            return true;
    return false;
}

bool part_outline_is_near(const Part *leaf, const Vec3 corners[3], double margin) {
    if (!leaf->outline.mesh)
        return true;
    Visitor visitor = {&leaf->outline, .box = bounds_empty(), .margin = margin / leaf->shrink};
    for (int i = 0; i < 3; i++) {
        visitor.corners[i] =
            vec3_sub(affine_point(&leaf->to_shape, corners[i]), leaf->outline.mesh->origin);
        visitor.box = bounds_with(visitor.box, visitor.corners[i]);
    }
    visitor.box = bounds_padded(visitor.box, visitor.margin);
    visitor.normal = normal_of(visitor.corners);
    return meets_cluster(&visitor, 1);
}
