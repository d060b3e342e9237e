#include "rays/exact.h"

typedef struct {
    Range span; // it ends at the best hit so far
    RayHit *hit;
    bool found;
} Contest;

static void enter(Contest *contest, double at, Vec3 normal) {
    if (!(at > contest->span.low && at < contest->span.high))
        return;
    *contest->hit = (RayHit){at, normal};
    contest->span.high = at;
    contest->found = true;
}

// Of a t^2 + 2 b t + c, without cancellation. One that does not exist is infinite or NaN.
static void quadratic_roots(double a, double b, double c, double roots[2]) {
    const double q = -(b + copysign(sqrt(b * b - a * c), b));
    roots[0] = q / a;
    roots[1] = c / q;
}

// Equations are set up where the ray is nearest the origin, as a distant start would swamp them.
static double nearest_approach(Ray ray) {
    return -vec3_dot(ray.origin, ray.direction) / vec3_dot(ray.direction, ray.direction);
}

static void hit_ellipsoid(Contest *contest, const Affine *from_sphere, Ray ray) {
    const Affine back = affine_inverse(from_sphere), normals = affine_for_normals(from_sphere);
    ray = ray_moved(&back, ray);
    const double middle = nearest_approach(ray);
    const Vec3 nearest = ray_point(ray, middle);
    const double half =
        sqrt((1 - vec3_dot(nearest, nearest)) / vec3_dot(ray.direction, ray.direction));
    for (int side = -1; side <= 1; side += 2)
        enter(contest, middle + side * half,
              affine_direction(&normals, ray_point(ray, middle + side * half)));
}

static void hit_cone(Contest *contest, const ExactShape *cone, bool open, Ray ray) {
    const Vec3 axis = vec3_sub(cone->cap, cone->base);
    const Affine frame = affine_facing(cone->base, axis), back = affine_inverse(&frame);
    const double length = vec3_length(axis),
                 slope = (cone->cap_radius - cone->base_radius) / length;
    ray = ray_moved(&back, ray);
    const double middle = nearest_approach(ray);
    const Vec3 p = ray_point(ray, middle), d = ray.direction;
    const double radius = cone->base_radius + slope * p.z, growth = slope * d.z;
    double roots[2];
    quadratic_roots(d.x * d.x + d.y * d.y - growth * growth,
                    p.x * d.x + p.y * d.y - radius * growth,
                    p.x * p.x + p.y * p.y - radius * radius, roots);
    for (int end = 0; end < 2; end++) {
        const Vec3 side = ray_point(ray, middle + roots[end]);
        const Vec3 normal = {side.x, side.y, -slope * hypot(side.x, side.y)};
        if (side.z >= 0 && side.z <= length)
            enter(contest, middle + roots[end], affine_direction(&frame, normal));
        const double at = (end * length - ray.origin.z) / d.z;
        const Vec3 cap = ray_point(ray, at);
        if (!open && hypot(cap.x, cap.y) <= (end ? cone->cap_radius : cone->base_radius))
            enter(contest, at, vec3_scale(frame.z, end ? 1 : -1));
    }
}

bool exact_hit(const ExactShape *shape, bool open, Ray ray, Range span, RayHit *hit) {
    Contest contest = {span, hit, false};
    Affine sphere = affine_scaling(vec3_all(shape->base_radius));
    sphere.origin = shape->base;
    switch (shape->kind) {
    case EXACT_SPHERE:
        hit_ellipsoid(&contest, &sphere, ray);
        break;
    case EXACT_ELLIPSOID:
        hit_ellipsoid(&contest, &shape->ellipsoid, ray);
        break;
    case EXACT_CONE:
        hit_cone(&contest, shape, open, ray);
        break;
    case EXACT_PLANE:
        enter(&contest,
              vec3_dot(vec3_sub(shape->base, ray.origin), shape->cap) /
                  vec3_dot(ray.direction, shape->cap),
              shape->cap);
        break;
    case EXACT_NONE:
        break;
    }
    return contest.found;
}
