// Cells are split in rounds, those that look largest from the eye first. Wherever the rounds have
// to stop, what is left undone is therefore equally small all over the picture.
#include "shapes/octree.h"

#include "base/parallel.h"
#include "shapes/thin_parts.h"
#include "shapes/verdict.h"

enum { MAX_BRANCHES = 500 * 1000, BATCH = 32 };

// Makes the lattice uneven, so that creases and faces at round coordinates miss its planes.
static const double SKEW = 0.0437;

typedef LIST(Bud) Buds;

typedef struct {
    Octree *octree;
    const Bud *buds; // each becomes a branch
    size_t count, first_branch;
    Buds *offspring; // for each batch
} Round;

static double skewed(double part) {
    return 2 * (part + SKEW * part * (1 - part)) - 1;
}

// A smooth map from the cube of side 2 onto the unit ball (Nowell, 2005).
static Vec3 cube_to_ball(Vec3 point) {
    const Vec3 s = vec3_mul(point, point);
    return vec3_mul(point, (Vec3){sqrt(1 - (s.y + s.z) / 2 + s.y * s.z / 3),
                                  sqrt(1 - (s.z + s.x) / 2 + s.z * s.x / 3),
                                  sqrt(1 - (s.x + s.y) / 2 + s.x * s.y / 3)});
}

// From the lattice to the cube of side 2, each coordinate by itself.
static inline Vec3 in_box(const Octree *octree, Vec3 point) {
    const Vec3 extent = octree->extent;
    return (Vec3){skewed(point.x / extent.x), skewed(point.y / extent.y),
                  skewed(point.z / extent.z)};
}

static inline Vec3 in_container(const Octree *octree, Vec3 point) {
    const Bounds box = octree->implicit->container;
    return vec3_add(bounds_center(box),
                    vec3_mul(vec3_scale(bounds_size(box), 0.5),
                             octree->implicit->is_round ? cube_to_ball(point) : point));
}

Vec3 octree_place(const Octree *octree, Vec3 point) {
    return in_container(octree, in_box(octree, point));
}

Bounds octree_cell_bounds(const Octree *octree, Cell cell) {
    const Bounds span = octree_span(octree, cell);
    if (octree->implicit->is_round)
        return bounds_around(octree_place(octree, bounds_center(span)),
                             vec3_scale(octree->scale, 0.65 * cell.size));
    return (Bounds){octree_place(octree, span.low), octree_place(octree, span.high)};
}

static bool is_in_region(const Octree *octree, Bounds box) {
    const Bounds region = octree->detail->region;
    return is_below(box.low, region.high) && is_below(region.low, box.high);
}

bool octree_wants(const Octree *octree, Cell cell) {
    return is_below(cell.low, octree->extent) &&
           (!octree->is_cropped || is_in_region(octree, octree_cell_bounds(octree, cell)));
}

void octree_sample(const Octree *octree, const Vec3 *points, size_t count, double *values) {
    octree->implicit->values(octree->implicit->shape, points, count, values);
    for (size_t i = 0; i < count; i++)
        values[i] = -clamp(-values[i], -FIELD_LIMIT, FIELD_LIMIT);
}

// A cell's corners were sampled with its parent.
static bool is_new(const Bud *bud, int sample) {
    const uint32_t corners = 0505000505;
    return !bud->parent || !(corners >> sample & 1);
}

// Writes the points at which the bud needs the field, and returns their end.
static Vec3 *list_points(const Octree *octree, const Bud *bud, Vec3 *points) {
    const Bounds span = octree_span(octree, bud->cell);
    const Vec3 center = bounds_center(span), reach = vec3_scale(bounds_size(span), 0.5);
    const Vec3 planes[3] = {in_box(octree, span.low), in_box(octree, center),
                            in_box(octree, span.high)};
    for (int z = 0, sample = 0; z < 3; z++)
        for (int y = 0; y < 3; y++)
            for (int x = 0; x < 3; x++, sample++)
                if (is_new(bud, sample))
                    *points++ = in_container(octree, (Vec3){planes[x].x, planes[y].y, planes[z].z});
    for (size_t i = 0; i < COUNT_OF(FIT_PROBES); i++)
        *points++ = octree_place(octree, vec3_add(center, vec3_mul(reach, FIT_PROBES[i])));
    return points;
}

// Along a flat axis, the one child that exists ends where the branch does.
static void set_values(Branch *branch, const double samples[FIT_SAMPLES], const bool is_flat[3]) {
    uint32_t inside = 0;
    for (int z = 0, point = 0; z < 3; z++)
        for (int y = 0; y < 3; y++)
            for (int x = 0; x < 3; x++, point++) {
                branch->values[point] =
                    samples[point + (x & is_flat[0]) + 3 * (y & is_flat[1]) + 9 * (z & is_flat[2])];
                inside |= (uint32_t)(branch->values[point] < 0) << point;
            }
    static const uint32_t FACE_POINTS[CELL_FACES] = {0111111111, 0444444444, 0007007007,
                                                     0700700700, 0000000777, 0777000000};
    for (int face = 0; face < CELL_FACES; face++)
        branch->signs[face] = is_flat[face / 2]
                                  ? SIGNS_BOTH
                                  : (inside & FACE_POINTS[face] ? SIGNS_INSIDE : 0) |
                                        (~inside & FACE_POINTS[face] ? SIGNS_OUTSIDE : 0);
}

// Takes the bud's new values, and returns those that follow.
static const double *split(const Round *round, size_t index, const double *values, Buds *buds) {
    const Octree *octree = round->octree;
    const Bud *bud = &round->buds[index];
    Branch *branch = &octree->branches.items[round->first_branch + index],
           *parent = &octree->branches.items[bud->parent];
    double samples[FIT_SAMPLES];
    for (int sample = 0, corner = 0; sample < FIT_SAMPLES; sample++)
        samples[sample] =
            is_new(bud, sample) ? *values++ : parent->values[child_point(bud->child, corner++)];

    const Vec3 span = bounds_size(octree_span(octree, bud->cell)),
               size = vec3_mul(span, octree->scale);
    const bool is_flat[] = {span.x < bud->cell.size, span.y < bud->cell.size,
                            span.z < bud->cell.size};
    *branch = (Branch){.weight = 1, .cell = bud->cell};
    set_values(branch, samples, is_flat);

    const Evidence evidence = {octree,
                               branch,
                               fit_quadratic(samples),
                               {1 + is_flat[0], 1 + is_flat[1], 1 + is_flat[2]},
                               {2 / size.x, 2 / size.y, 2 / size.z}};
    for (uint8_t child = 0; child < 8; child++) {
        Bud next = {cell_child(bud->cell, child), (uint32_t)(round->first_branch + index),
                    .child = child};
        const Verdict verdict = verdict_on_child(&evidence, bud->is_suspect, &next);
        branch->rough |= (uint8_t)((verdict != VERDICT_DONE) << child);
        if (verdict == VERDICT_SPLIT)
            LIST_PUSH(*buds, next);
    }
    return values;
}

static void split_batch(void *context, size_t batch) {
    const Round *round = context;
    const size_t first = batch * BATCH,
                 end = first + BATCH < round->count ? first + BATCH : round->count;
    Vec3 points[BATCH * FIT_SAMPLES],
        *last = list_points(round->octree, &round->buds[first], points);
    for (size_t index = first + 1; index < end; index++)
        last = list_points(round->octree, &round->buds[index], last);
    double values[BATCH * FIT_SAMPLES];
    octree_sample(round->octree, points, (size_t)(last - points), values);
    const double *next = values;
    for (size_t index = first; index < end; index++)
        next = split(round, index, next, &round->offspring[batch]);
}

// Splits the buds, and files their offspring by rank.
static void run_round(Octree *octree, Buds buds, Buds waiting[RANKS]) {
    const size_t batches = (buds.count + BATCH - 1) / BATCH;
    Round round = {octree, buds.items, buds.count, octree->branches.count,
                   memory_new(batches, sizeof(Buds))};
    (void)LIST_EXTEND(octree->branches, buds.count);
    parallel_for(batches, split_batch, &round);
    for (size_t i = 0; i < buds.count; i++)
        if (buds.items[i].parent)
            octree->branches.items[buds.items[i].parent].children[buds.items[i].child] =
                (uint32_t)(round.first_branch + i);
    for (Buds *offspring = round.offspring; offspring < round.offspring + batches; offspring++) {
        for (size_t i = 0; i < offspring->count; i++)
            LIST_PUSH(waiting[offspring->items[i].rank], offspring->items[i]);
        free(offspring->items);
    }
    free(round.offspring);
    free(buds.items);
}

// Children come after their parents.
static void sum_upwards(Octree *octree) {
    Branch *branches = octree->branches.items;
    for (size_t i = octree->branches.count - 1; i >= OCTREE_ROOT; i--)
        for (int child = 0; child < 8; child++) {
            const Branch *below = &branches[branches[i].children[child]];
            branches[i].weight += below->weight;
            for (int axis = 0; axis < 3 && below->weight; axis++) {
                const int face = 2 * axis + (child >> axis & 1);
                branches[i].signs[face] |= below->signs[face];
            }
        }
}

// The power of two that is nearest to a side's share of the longest, so that cells are near cubes.
static double extent_for(double side, double longest) {
    return exp2(round(log2(side / longest)));
}

Octree octree_grow(const Implicit *implicit, const Detail *detail) {
    const Vec3 size = bounds_size(implicit->container);
    const double longest = greater(size.x, greater(size.y, size.z));
    const Vec3 extent = {extent_for(size.x, longest), extent_for(size.y, longest),
                         extent_for(size.z, longest)};
    const double overhang = greater(bounds_distance(detail->region, implicit->container.low),
                                    bounds_distance(detail->region, implicit->container.high));
    Octree octree = {implicit,
                     detail,
                     extent,
                     .scale = {size.x / extent.x, size.y / extent.y, size.z / extent.z},
                     .is_cropped = overhang > 1e-9 * longest,
                     .moved.arena = memory_new(1, sizeof(Arena))};
    LIST_PUSH(octree.branches, (Branch){0});

    Buds waiting[RANKS] = {0};
    LIST_PUSH(waiting[RANKS - 1], (Bud){.cell.size = 1, .is_suspect = true});
    size_t last_count = 0;
    for (int rank = RANKS - 1; rank >= LAST_CREASE_RANK;) {
        const Buds buds = waiting[rank];
        // From round to round, cells along a line double, and cells over an area quadruple.
        if (octree.branches.count + buds.count > MAX_BRANCHES ||
            (rank < LAST_AREA_RANK && (double)buds.count > 2.6 * (double)last_count))
            break;
        if (!buds.count) {
            rank--;
            continue;
        }
        waiting[rank] = (Buds){0};
        last_count = buds.count;
        run_round(&octree, buds, waiting);
    }
    for (int rank = 0; rank < RANKS; rank++)
        free(waiting[rank].items);
    thin_parts_catch(&octree);
    sum_upwards(&octree);
    return octree;
}

void octree_free(Octree *octree) {
    free(octree->branches.items);
    arena_free(octree->moved.arena);
    free(octree->moved.arena);
    table_free(&octree->moved);
}
