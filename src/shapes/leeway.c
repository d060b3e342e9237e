#include "shapes/leeway.h"

#include "base/parallel.h"

// A ring is about so wide, for its radius.
static const double RING_WIDTH = 0.045;

// In pixels, for what is well hidden.
static const double HIDDEN_LEEWAY = 6;

typedef struct {
    const Shape *shape;
    const ReliefView *view;
    Relief relief;
    double radii[LEEWAY_RINGS];
    double doubts[LEEWAY_RINGS]; // in the gradient from the eye to what lies between the samples
    float sounded[LEEWAY_BEARINGS][LEEWAY_RINGS];
} Lookout;

static Vec3 way_of(size_t bearing) {
    const double quarters = 4.0 * (double)bearing / LEEWAY_BEARINGS,
                 x = quarters < 2 ? 1 - quarters : quarters - 3;
    return vec3_unit((Vec3){x, 0, copysign(1 - fabs(x), 2 - quarters)});
}

// The points of the surface along a bearing, in the relief's own space.
static void sound(const Lookout *lookout, Vec3 way, Vec3 points[LEEWAY_RINGS]) {
    const Vec3 eye = lookout->view->eye;
    for (int first = 0; first < LEEWAY_RINGS; first += GROUND_RUN) {
        Places places;
        places.count = GROUND_RUN;
        for (int i = 0; i < GROUND_RUN; i++) {
            const double radius = lookout->radii[first + i];
            places.x[i] = eye.x + radius * way.x;
            places.z[i] = eye.z + radius * way.z;
            places.footprint[i] = (float)(RING_WIDTH / 2 * radius / lookout->view->scale.x);
        }
        float heights[GROUND_RUN];
        lookout->shape->type->relief->heights(lookout->shape, &places, heights);
        for (int i = 0; i < GROUND_RUN; i++)
            points[first + i] = (Vec3){places.x[i], heights[i], places.z[i]};
    }
}

static bool is_there(const Relief *relief, Vec3 point) {
    const Bounds *bounds = &relief->bounds;
    return point.y >= relief->floor && point.x >= bounds->low.x && point.x <= bounds->high.x &&
           point.z >= bounds->low.z && point.z <= bounds->high.z;
}

static void look_along(void *context, size_t bearing) {
    Lookout *lookout = context;
    const ReliefView *view = lookout->view;
    const Vec3 way = vec3_mul(way_of(bearing), (Vec3){1 / view->scale.x, 0, 1 / view->scale.z});

    Vec3 points[LEEWAY_RINGS];
    sound(lookout, way, points);
    double gradients[LEEWAY_RINGS];
    for (int ring = 0; ring < LEEWAY_RINGS; ring++)
        gradients[ring] = (points[ring].y - view->eye.y) * view->scale.y / lookout->radii[ring];

    double skyline = -INFINITY; // the steepest gradient that is surely blocked
    for (int ring = 0; ring < LEEWAY_RINGS; ring++) {
        const double gradient = gradients[ring], doubt = lookout->doubts[ring],
                     radius = lookout->radii[ring];
        const double hidden = clamp((skyline - gradient - doubt) / (3 * doubt), 0, 1);
        double outside = 0;
        for (int i = 0; i < 4; i++)
            outside = greater(outside, vec3_dot(view->sides[i].outward, points[ring]) -
                                           view->sides[i].offset - 2 * doubt * radius);
        const double pixel = view->pixel_growth * radius * sqrt(1 + gradient * gradient);
        lookout->sounded[bearing][ring] =
            (float)greater(pixel * lerp(1, HIDDEN_LEEWAY, hidden), unseen_leeway(pixel, outside));
        if (is_there(&lookout->relief, points[ring]))
            skyline = greater(skyline, gradient - doubt);
    }
}

Leeways *leeways_new(const Shape *shape, const Unevenness *unevenness, const ReliefView *view,
                     double nearest) {
    Lookout *lookout = memory_new(1, sizeof *lookout);
    lookout->shape = shape;
    lookout->view = view;
    lookout->relief = shape->type->relief->describe(shape);
    for (int ring = 0; ring < LEEWAY_RINGS; ring++) {
        const int per_octave = 1 << LEEWAY_RING_BITS;
        const double radius =
            ldexp(nearest * (1 + (double)(ring % per_octave) / per_octave), ring / per_octave);
        lookout->radii[ring] = radius;
        lookout->doubts[ring] = unevenness_over(unevenness, RING_WIDTH * radius / view->scale.x) *
                                    view->scale.y / radius +
                                2 * view->pixel_growth;
    }
    parallel_for(LEEWAY_BEARINGS, look_along, lookout);

    // A triangle is wider than a sample.
    Leeways *leeways = memory_new(1, sizeof *leeways);
    leeways->nearest = (float)nearest;
    for (int bearing = 0; bearing <= LEEWAY_BEARINGS; bearing++) {
        const float *before = lookout->sounded[(bearing + LEEWAY_BEARINGS - 1) % LEEWAY_BEARINGS],
                    *own = lookout->sounded[bearing % LEEWAY_BEARINGS],
                    *after = lookout->sounded[(bearing + 1) % LEEWAY_BEARINGS];
#pragma omp simd
        for (int ring = 0; ring < LEEWAY_RINGS; ring++)
            leeways->lengths[bearing][ring] =
                float_lesser(float_lesser(before[ring], after[ring]),
                             float_lesser(own[ring - (ring > 0)], own[ring]));
    }
    free(lookout);
    return leeways;
}
