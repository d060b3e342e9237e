// The ray's clearance is read at even steps. A step is divided if the land could rise to the ray
// within it, so the work goes where the ray is close.
#include "rays/march.h"

#include "shapes/crossing.h"
#include "shapes/footing.h"

// Endless land is followed for so many times its size.
static const double FARTHEST = 1024;
// The shortest step is a share of the land's size and a share of the way that the ray has come. The
// second bounds the work for a ray that skims the ground for ever.
static const double FINEST = 0x1p-18, FINEST_GROWTH = 0x1p-13;
// The longest is a cell of the height map, or this share of the way.
static const double COARSEST_GROWTH = 0x1p-9;
// Land is taken to be no steeper than so many times its height over its width, or than twice what
// has been seen of it.
static const double STEEPNESS = 32;
enum { STEPS = GROUND_RUN - 1, DIVISIONS = 15 };

typedef struct {
    const Shape *terrain;
    Ray ray;
    double start; // of the march
    double pace;  // over the ground
    double width, steepness;
} March;

static double clearance_at(const void *context, double at) {
    const March *march = context;
    const Vec3 point = ray_point(march->ray, at);
    return point.y -
           footing_height_at(&(Footing){march->terrain, AFFINE_IDENTITY}, point.x, point.z);
}

static void take_readings(March *march, Range span, size_t steps, Reading *readings) {
    Places places;
    places.count = steps + 1;
    for (size_t i = 0; i <= steps; i++) {
        readings[i].at =
            i < steps ? lerp(span.low, span.high, (double)i / (double)steps) : span.high;
        const Vec3 point = ray_point(march->ray, readings[i].at);
        places.x[i] = point.x;
        places.z[i] = point.z;
        places.footprint[i] = 0;
        readings[i].value = point.y;
    }
    float heights[GROUND_RUN];
    march->terrain->type->relief->heights(march->terrain, &places, heights);
    const double stride =
        greater((span.high - span.low) * march->pace / (double)steps, FINEST * march->width);
    for (size_t i = 0; i <= steps; i++) {
        readings[i].value -= heights[i];
        if (i > 0)
            march->steepness =
                greater(march->steepness, 2 * fabsf(heights[i] - heights[i - 1]) / stride);
    }
}

// The first crossing in the span, or NaN.
static double search(March *march, Range span, size_t steps) {
    Reading readings[GROUND_RUN];
    take_readings(march, span, steps, readings);
    const double step = (span.high - span.low) / (double)steps;
    const bool is_finest =
        step * march->pace <=
        FINEST * march->width + FINEST_GROWTH * (span.low - march->start) * march->pace;
    for (size_t i = 0; i < steps; i++) {
        const Reading a = readings[i], b = readings[i + 1];
        const bool crosses = (a.value < 0) != (b.value < 0);
        if (is_finest && crosses)
            return crossing_between(clearance_at, march, a, b, 1e-6 * step);
        if (is_finest ||
            (!crosses && fabs(a.value + b.value) > march->steepness * step * march->pace))
            continue;
        const double at = search(march, (Range){a.at, b.at}, DIVISIONS);
        if (!isnan(at))
            return at;
    }
    return NAN;
}

static double first_crossing(const Shape *terrain, Ray ray, Range span) {
    const Land *land = land_in(terrain);
    const double width = lesser(land->size.x, land->size.z);
    March march = {terrain,  ray,
                   span.low, hypot(ray.direction.x, ray.direction.z),
                   width,    STEEPNESS * land->size.y / width};
    if (march.pace == 0)
        return -clearance_at(&march, 0) / ray.direction.y;
    const double end =
        lesser(span.high, span.low + FARTHEST * greater(land->size.x, land->size.z) / march.pace);
    double at = NAN;
    while (isnan(at) && span.low < end) {
        const double step = greater(width / land->resolution / march.pace,
                                    COARSEST_GROWTH * (span.low - march.start));
        const double steps = clamp(ceil((end - span.low) / step), 1, STEPS),
                     next = lesser(span.low + steps * step, end);
        if (!(next > span.low)) // it is too far off for a double to tell the steps apart
            break;
        at = search(&march, (Range){span.low, next}, (size_t)steps);
        span.low = next;
    }
    return at;
}

bool march_hit(const Shape *terrain, Ray ray, Range span, RayHit *hit) {
    const Land *land = land_in(terrain);
    const double margin = 1e-4 * land->size.y;
    const Vec3 half = land->is_endless ? vec3_all(INFINITY) : vec3_scale(land->size, 0.5);
    const Bounds box = {{-half.x, land->span.low - margin, -half.z},
                        {half.x, land->span.high + margin, half.z}};
    const Range within = ray_within(ray, &box, span);
    const double at = within.low <= within.high ? first_crossing(terrain, ray, within) : NAN;
    if (!(at > span.low && at < span.high))
        return false;
    Places place;
    places_set_one(&place, ray_point(ray, at));
    Grounds ground;
    terrain->type->relief->grounds(terrain, &place, &ground);
    *hit = (RayHit){at, grounds_normal(&ground, 0)};
    return true;
}
