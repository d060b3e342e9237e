// Patterns made from one random number, or one random point, in each unit cell.
#include "pattern/patterns/formulas.h"

PATTERN_VALUE(cells_value) {
    return noise_random(noise_hash(cell_of(point.x + NUDGE), cell_of(point.y + NUDGE),
                                   cell_of(point.z + NUDGE)))
        .x;
}

// A search for the cells' points that are nearest to a place. A cost is a distance to the power of
// the metric.
typedef struct {
    double metric;
    int wanted;      // from 1 to 3
    double costs[3]; // least first
    Vec3 nearest;
} Search;

static inline double axis_cost(double offset, double metric) {
    return metric == 2 ? offset * offset : metric == 1 ? fabs(offset) : pow(fabs(offset), metric);
}

static inline void search_offer(Search *search, double cost, Vec3 point) {
    double *costs = search->costs;
    if (cost < costs[0])
        search->nearest = point;
    costs[2] = lesser(costs[2], greater(cost, costs[1]));
    costs[1] = lesser(costs[1], greater(cost, costs[0]));
    costs[0] = lesser(costs[0], cost);
}

// The cells along one axis, nearest first.
enum { REACH = 5, FIRST_FAR = 3 };

typedef struct {
    int64_t cells[REACH];
    double gaps[REACH]; // the least that a point in each can add to a cost
} Row;

static inline Row row_around(double place, double metric) {
    const int64_t own = cell_of(place - NUDGE);
    const double within = clamp(place - (double)own, 0, 1), near = lesser(within, 1 - within);
    const int step = within < 0.5 ? -1 : 1;
    return (Row){{own, own + step, own - step, own + 2 * step, own - 2 * step},
                 {0, axis_cost(near, metric), axis_cost(1 - near, metric),
                  axis_cost(1 + near, metric), axis_cost(2 - near, metric)}};
}

// POV-Ray looks at the 81 cells that are two steps away along one axis at most. Of these, most are
// too far off to matter.
__attribute__((always_inline)) static inline Search search_by(Vec3 place, double metric,
                                                              int wanted) {
    Search search = {metric, wanted, {INFINITY, INFINITY, INFINITY}, place};
    const double *limit = &search.costs[wanted - 1];
    const Row xs = row_around(place.x, metric), ys = row_around(place.y, metric),
              zs = row_around(place.z, metric);
    for (int i = 0; i < REACH && xs.gaps[i] < *limit; i++)
        for (int j = 0; j < (i < FIRST_FAR ? REACH : FIRST_FAR); j++) {
            const double gap = xs.gaps[i] + ys.gaps[j];
            const int reach = i < FIRST_FAR && j < FIRST_FAR ? REACH : FIRST_FAR;
            for (int k = 0; k < reach && gap + zs.gaps[k] < *limit; k++) {
                const int64_t x = xs.cells[i], y = ys.cells[j], z = zs.cells[k];
                const Vec3 point = vec3_add((Vec3){(double)x, (double)y, (double)z},
                                            noise_random(noise_hash(x, y, z)));
                const Vec3 offset = vec3_sub(point, place);
                search_offer(&search,
                             axis_cost(offset.x, metric) + axis_cost(offset.y, metric) +
                                 axis_cost(offset.z, metric),
                             point);
            }
        }
    return search;
}

static Search search_around(Vec3 place, double metric, int wanted) {
    return metric == 2 ? search_by(place, 2, wanted) : search_by(place, metric, wanted);
}

PATTERN_VALUE(crackle_value) {
    const Crackle *crackle = &pattern->details->crackle;
    const double metric = crackle->metric;
    if (crackle->is_solid)
        return noise_scalar(search_around(point, metric, 1).nearest, generator_of(pattern));
    const double weights[] = {crackle->form.x, crackle->form.y, crackle->form.z};
    const int wanted = weights[2] != 0 ? 3 : weights[1] != 0 ? 2 : 1;
    const Search search = search_around(point, metric, wanted);
    const double extra =
        metric == 2 ? crackle->offset * crackle->offset : pow(crackle->offset, metric);
    double sum = 0;
    for (int i = 0; i < wanted; i++) {
        const double cost = search.costs[i] + extra;
        sum += weights[i] * (metric == 2 ? sqrt(cost) : pow(cost, 1 / metric));
    }
    return clamp(sum, 0, 1);
}

PATTERN_VALUE(facets_value) {
    return 0;
}

static Vec3 facet_normal(const Facets *facets, Vec3 point, Vec3 normal) {
    normal = vec3_unit(normal);
    const Vec3 place =
        vec3_scale(facets->coords != 0 ? point : normal, 1 / greater(facets->size, 1e-6));
    const Vec3 nearest = search_around(place, facets->metric, 1).nearest;
    if (facets->coords == 0)
        return nearest;
    const Vec3 push = noise_vector(nearest);
    return vec3_add_scaled(normal, vec3_add_scaled(push, normal, -vec3_dot(push, normal)),
                           facets->coords);
}

static void facets_bend(const Pattern *pattern, const PatternPlaces *places, double amount,
                        Vec3s *normals) {
    (void)amount;
    for (size_t i = 0; i < places->count; i++)
        vec3s_set(normals, i,
                  facet_normal(&pattern->details->facets, vec3s_get(places->points, i),
                               vec3s_get(normals, i)));
}

const PatternType TYPE_CELLS = {"cells", .value = cells_value};
const PatternType TYPE_CRACKLE = {"crackle", .value = crackle_value};
const PatternType TYPE_FACETS = {"facets", .value = facets_value, .bend = facets_bend};
