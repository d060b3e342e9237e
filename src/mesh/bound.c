#include "mesh/bound.h"

// The shape is followed for so many of the bound's radii before and behind its centre.
static const double DEPTH = 4;

static bool keeps_within(const Mesh *mesh, const Affine *to_ball) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (vec3_length(affine_point(to_ball, mesh_position(mesh, i))) > 0.999)
            return false;
    return true;
}

// The lines of sight that meet the unit ball. `to_ball` is from the geometry's space.
static Shape sight_of_ball(const Builder *builder, const Affine *to_ball) {
    const Camera *camera = &builder->scene->camera;
    const Vec3 eye = affine_point(to_ball, builder->geometry->eye);
    const double distance = vec3_length(eye);
    const Vec3 ahead = camera->orthographic
                           ? vec3_unit(affine_direction(to_ball, camera->direction))
                           : vec3_scale(eye, -1 / distance);
    const double slope = 1 / sqrt(distance * distance - 1), near = lesser(DEPTH, distance);
    const struct {
        Vec3 center;
        double radius;
    } ends[] = {{vec3_scale(ahead, -near), camera->orthographic ? 1 : slope * (distance - near)},
                {vec3_scale(ahead, DEPTH), camera->orthographic ? 1 : slope * (distance + DEPTH)}};
    return (Shape){.type = &SHAPE_CONE, .parameters = ARENA_COPY(&builder->geometry->arena, ends)};
}

const Node *bound_as_clip(const Builder *builder, const Shape *shape, const Mesh *mesh,
                          const Affine *from_shape, const Node *bound, const Affine *from_bound) {
    Affine space = *from_bound;
    for (;; bound = bound->children[0]) {
        space = bound->transform ? affine_then(bound->transform, &space) : space;
        if (bound->child_count != 1)
            break;
    }
    const ExactShape ball = bound->shape.type == &SHAPE_SPHERE
                                ? SHAPE_SPHERE.exact(&bound->shape, &AFFINE_IDENTITY)
                                : (ExactShape){.kind = EXACT_NONE};
    if (ball.base_radius == 0)
        return NULL;
    Affine sized = affine_scaling(vec3_all(ball.base_radius));
    sized.origin = ball.base;
    const Affine from_ball = affine_then(&sized, &space), to_ball = affine_inverse(&from_ball);
    const Affine shape_to_ball = affine_then(from_shape, &to_ball);
    if (keeps_within(mesh, &shape_to_ball))
        return NULL;

    Arena *arena = &builder->geometry->arena;
    Node *node = ARENA_COPY(arena, ((Node){*shape, .leaves = 1}));
    if (vec3_length(affine_point(&to_ball, builder->geometry->eye)) > 1.01) {
        const Affine ball_to_shape = affine_inverse(&shape_to_ball);
        const Node clip = {sight_of_ball(builder, &to_ball),
                           .transform = ARENA_COPY(arena, ball_to_shape), .leaves = 1};
        node->clip = ARENA_COPY(arena, clip);
    }
    return node;
}
