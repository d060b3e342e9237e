// A shape without an exact form is hit on a mesh, and the hit is then moved to where the shape's
// field changes sign.
#include "rays/surface.h"

#include "rays/exact.h"
#include "rays/march.h"
#include "rays/target.h"
#include "shapes/crossing.h"
#include "shapes/footing.h"
#include "shapes/inside.h"

// Of the meshes, as shares of a shape's size. Graded shapes take many more triangles.
static const double TOLERANCE = 0x1p-14, GRADED_TOLERANCE = 0x1p-11;
// An endless shape is followed so far from its origin.
static const double FARTHEST = 0x1p16;
// The true surface is looked for within so many tolerances of the mesh, in so many steps.
enum { SEARCH_REACH = 4, SEARCH_STEPS = 16 };
// Models that one run may keep. Beyond that, those that it has not just used are dropped.
enum { MOST_BYTES = 512 * 1024 * 1024, BYTES_PER_TRIANGLE = 128, BYTES_PER_MODEL = 8192 };

typedef struct {
    Arena arena;
    Detail detail;
    Target target;
} Model;

static void destroy_model(void *value) {
    Model *model = value;
    target_free(&model->target);
    arena_free(&model->arena);
    free(model);
}

void tracer_sweep(Tracer *tracer) {
    cache_sweep(&tracer->models, 1, MOST_BYTES);
    tracer->bytes = 0;
}

void tracer_free(Tracer *tracer) {
    cache_free(&tracer->models);
    if (tracer->device)
        target_device_close(tracer->device);
    *tracer = (Tracer){0};
}

static Detail detail_of(const Shape *shape, Bounds bounds) {
    if (bounds_is_endless(bounds))
        return (Detail){GRADED_TOLERANCE, .growth = 4 * GRADED_TOLERANCE,
                        .region = bounds_around(vec3_all(0), vec3_all(FARTHEST))};
    const double share = shape->type->is_graded ? GRADED_TOLERANCE : TOLERANCE;
    return (Detail){share * bounds_diagonal(bounds), .region = bounds};
}

static const Model *model_of(Tracer *tracer, const Shape *shape, Bounds bounds) {
    const Digest digest = shape_digest(shape);
    Model *model = cache_find(&tracer->models, digest);
    if (!model) {
        if (tracer->bytes > MOST_BYTES)
            tracer_sweep(tracer);
        tracer->device = tracer->device ? tracer->device : target_device_open();
        tracer->models.destroy = destroy_model;
        model = memory_new(1, sizeof *model);
        model->detail = detail_of(shape, bounds);
        model->target =
            target_build(tracer->device, shape->type->mesh(shape, &model->detail, &model->arena));
        const size_t bytes =
            BYTES_PER_MODEL + (size_t)BYTES_PER_TRIANGLE * model->target.mesh->triangle_count;
        cache_add(&tracer->models, digest, model, bytes);
        tracer->bytes += bytes;
    }
    // The one that the model was built from may have gone with an earlier scene.
    if (shape_is_given_mesh(shape))
        model->target.mesh = shape->type->mesh(shape, NULL, NULL);
    return model;
}

typedef struct {
    const Shape *shape;
    Ray ray;
} Sounding;

static double field_along(const void *context, double at) {
    const Sounding *sounding = context;
    return sounding->shape->type->field(sounding->shape, ray_point(sounding->ray, at));
}

// The first place in the span where the field is seen to change sign, or NaN.
static double first_crossing(const Shape *shape, Ray ray, Range span, int steps) {
    const Sounding sounding = {shape, ray};
    Reading last = {span.low, field_along(&sounding, span.low)};
    for (int i = 1; i <= steps && span.low < span.high; i++) {
        const double at = lerp(span.low, span.high, (double)i / steps);
        const Reading next = {at, field_along(&sounding, at)};
        if ((next.value < 0) != (last.value < 0))
            return crossing_between(field_along, &sounding, last, next,
                                    1e-10 * (span.high - span.low) + 1e-15 * fabs(at));
        last = next;
    }
    return NAN;
}

// From how the surface's height changes about the point, since a field may be only a sign.
static Vec3 true_normal(const Shape *shape, Vec3 point, Vec3 rough, double step) {
    const Affine frame = affine_facing(point, rough);
    double heights[4];
    for (int i = 0; i < 4; i++) {
        const Vec3 beside = vec3_add_scaled(point, i / 2 ? frame.y : frame.x, i % 2 ? step : -step);
        heights[i] = first_crossing(shape, (Ray){beside, frame.z}, (Range){-4 * step, 4 * step}, 1);
    }
    const Vec3 normal = affine_direction(
        &frame, (Vec3){heights[0] - heights[1], heights[2] - heights[3], 2 * step});
    return isfinite(vec3_length(normal)) ? normal : rough;
}

static Vec3 mesh_normal(const Shape *shape, const TargetHit *hit) {
    if (!vec3_is_zero(hit->smooth))
        return hit->smooth;
    return vec3_scale(hit->face, shape_is_left_handed(shape) ? -1 : 1);
}

static bool has_true_surface(const ShapeType *type) {
    return type->field && (type->is_curved || type->is_distance);
}

static double tolerance_along(const Model *model, Ray ray, double at) {
    return detail_tolerance_at(&model->detail, vec3_length(ray_point(ray, at)));
}

// Where the true surface is not found, the mesh must do: the ray grazes it, or it has no inside.
static RayHit refined(const Model *model, const Shape *shape, Ray ray, const TargetHit *rough,
                      double after) {
    RayHit hit = {rough->at, mesh_normal(shape, rough)};
    if (!has_true_surface(shape->type))
        return hit;
    const double tolerance = tolerance_along(model, ray, hit.at);
    const double approach = greater(fabs(vec3_dot(vec3_unit(rough->face), ray.direction)),
                                    vec3_length(ray.direction) / 16);
    const double reach = SEARCH_REACH * tolerance / approach;
    double at = first_crossing(shape, ray, (Range){greater(hit.at - reach, after), hit.at + reach},
                               SEARCH_STEPS);
    if (isnan(at) && hit.at - reach < after) // the mesh may stand for a crossing that is past
        at = first_crossing(shape, ray, (Range){hit.at - reach, after}, SEARCH_STEPS);
    if (isnan(at))
        return hit;
    if (shape->type->is_curved)
        hit.normal = true_normal(shape, ray_point(ray, at), hit.normal, tolerance / 256);
    return (RayHit){at, hit.normal};
}

static bool model_hit(Tracer *tracer, const Shape *shape, Ray ray, Range span, RayHit *hit) {
    const Bounds bounds = shape->type->bounds(shape, &AFFINE_IDENTITY);
    if (bounds_is_empty(bounds))
        return false;
    const Bounds padded = bounds_padded(bounds, 1e-6 * bounds_diagonal(bounds));
    const Range within = ray_within(ray, &padded, span);
    if (within.low > within.high)
        return false;
    const Model *model = model_of(tracer, shape, bounds);
    // The mesh may lie just before the span, and the surface just within it.
    const double margin =
        shape->type->is_curved && has_true_surface(shape->type)
            ? SEARCH_REACH * tolerance_along(model, ray, span.low) / vec3_length(ray.direction)
            : 0;
    Range rest = {span.low - margin, span.high + margin};
    for (TargetHit rough; target_hit(&model->target, ray, rest, &rough); rest.low = rough.past) {
        const RayHit found = refined(model, shape, ray, &rough, span.low);
        if (found.at >= span.high)
            return false;
        if (found.at > span.low) {
            *hit = found;
            return true;
        }
    }
    return false;
}

bool surface_hit(Tracer *tracer, const Shape *shape, Ray ray, Range span, RayHit *hit) {
    const ShapeType *type = shape->type;
    if (land_in(shape))
        return march_hit(shape, ray, span, hit);
    const ExactShape exact =
        type->exact ? type->exact(shape, &AFFINE_IDENTITY) : (ExactShape){.kind = EXACT_NONE};
    if (exact.kind != EXACT_NONE)
        return exact_hit(&exact, shape->open, ray, span, hit);
    if (!type->standardize)
        return model_hit(tracer, shape, ray, span, hit);
    double lengths[SHAPE_MAX_PARAMETERS];
    const Affine from_standard = type->standardize(shape, lengths),
                 back = affine_inverse(&from_standard),
                 normals = affine_for_normals(&from_standard);
    const Shape standard = {.type = type, .parameters = lengths, .open = shape->open};
    if (!model_hit(tracer, &standard, ray_moved(&back, ray), span, hit))
        return false;
    hit->normal = affine_direction(&normals, hit->normal);
    return true;
}
