#include "shapes/thin_parts.h"

#include "base/parallel.h"

enum { BATCH = 16, LINES = 27, MAX_STEPS = 6 };

// Three samples in line, all outside, between which the field may fall below zero.
typedef struct {
    Vec3 middle, step;
    double places[3], values[3]; // in steps from the middle, rising; and the field there
    double guess;
} Dip;

typedef struct {
    Vec3 from;
    Sample to;
} Move;

typedef LIST(Move) Moves;

typedef struct {
    const Octree *octree;
    Moves *moves; // for each batch of branches
} Hunt;

// Guesses at the lowest place, as for a V and a parabola in turn. False if there is no hope: no
// convex curve goes lower than the V, and its arms are seldom much bent.
static bool aim(Dip *dip, int step) {
    const double *x = dip->places, *f = dip->values;
    const double fall = (f[0] - f[1]) / (x[1] - x[0]), rise = (f[2] - f[1]) / (x[2] - x[1]),
                 slope = greater(fall, rise);
    const int low = fall > rise;
    if (!(f[low] + f[low + 1] < 1.25 * slope * (x[low + 1] - x[low])))
        return false;
    dip->guess = step % 2 ? (x[0] + x[1] + (x[2] - x[0]) * fall / (fall + rise)) / 2
                          : (x[low] + x[low + 1] + (f[low] - f[low + 1]) / slope) / 2;
    return dip->guess > x[0] && dip->guess < x[2] && dip->guess != x[1];
}

// Keeps the lower of the guess and the middle, and the place on each side of it.
static void narrow(Dip *dip, double value) {
    const int side = dip->guess < dip->places[1] ? 0 : 2;
    const int slot = value < dip->values[1] ? 1 : side;
    if (slot == 1) {
        dip->places[2 - side] = dip->places[1];
        dip->values[2 - side] = dip->values[1];
    }
    dip->places[slot] = dip->guess;
    dip->values[slot] = value;
}

// The points of the rough children that are leaves, as bits.
static uint32_t rough_points(const Branch *branch) {
    uint32_t points = 0;
    for (int child = 0; child < 8; child++)
        if (branch->rough >> child & 1 && !branch->children[child])
            points |= 033033U << child_point(child, 0);
    return points;
}

// Writes the branch's dips, and returns their end.
static Dip *list_dips(const Octree *octree, const Branch *branch, Dip *dips) {
    const uint32_t rough = rough_points(branch);
    const Bounds span = octree_span(octree, branch->cell);
    const double half = branch->cell.size / 2;
    for (int axis = 0, stride = 1; axis < 3 && rough; axis++, stride *= 3) {
        const int second = (axis + 1) % 3, third = (axis + 2) % 3;
        const Vec3 step = vec3_scale(corner_offset(1 << axis), half);
        if (vec3_dot(bounds_size(span), corner_offset(1 << axis)) < branch->cell.size)
            continue;
        for (int line = 0; line < 9; line++) {
            const int point =
                stride + line % 3 * POINT_STRIDES[second] + line / 3 * POINT_STRIDES[third];
            const double *values = &branch->values[point];
            if (!(rough >> point & 1) || values[-stride] < 0 || *values < 0 || values[stride] < 0)
                continue;
            *dips = (Dip){.step = step, {-1, 0, 1}, {values[-stride], *values, values[stride]}};
            if (!aim(dips, 0))
                continue;
            const int x = point % 3, y = point / 3 % 3, z = point / 9;
            const Cell reach = {vec3_add_scaled(span.low, (Vec3){x, y, z}, half), 0};
            dips++->middle = octree_span(octree, reach).high;
        }
    }
    return dips;
}

static void search_batch(void *context, size_t batch) {
    const Hunt *hunt = context;
    const Octree *octree = hunt->octree;
    Dip dips[BATCH * LINES], *end = dips;
    for (size_t i = batch * BATCH; i < (batch + 1) * BATCH && i < octree->branches.count; i++)
        end = list_dips(octree, &octree->branches.items[i], end);
    for (int step = 1; step <= MAX_STEPS && end > dips; step++) {
        const size_t count = (size_t)(end - dips);
        Vec3 points[BATCH * LINES];
        double values[BATCH * LINES];
        for (size_t i = 0; i < count; i++)
            points[i] =
                octree_place(octree, vec3_add_scaled(dips[i].middle, dips[i].step, dips[i].guess));
        octree_sample(octree, points, count, values);
        end = dips;
        for (size_t i = 0; i < count; i++) {
            Dip dip = dips[i];
            if (values[i] < 0) {
                LIST_PUSH(hunt->moves[batch],
                          (Move){vec3_add_scaled(dip.middle, dip.step, round(dip.guess)),
                                 {vec3_add_scaled(dip.middle, dip.step, dip.guess), values[i]}});
                continue;
            }
            narrow(&dip, values[i]);
            if (aim(&dip, step))
                *end++ = dip;
        }
    }
}

// In every branch that has a sample at the point.
static void set_value(Octree *octree, uint32_t index, Vec3 point, double value) {
    Branch *branch = &octree->branches.items[index];
    const Vec3 middle = cell_child(branch->cell, 7).low;
    const int above = (point.x > middle.x) | (point.y > middle.y) << 1 | (point.z > middle.z) << 2,
              on = (point.x == middle.x) | (point.y == middle.y) << 1 | (point.z == middle.z) << 2;
    for (int child = above; child <= (above | on); child++) {
        if ((child & ~on) != above)
            continue;
        if (branch->children[child])
            set_value(octree, branch->children[child], point, value);
        const Bounds span = octree_span(octree, cell_child(branch->cell, child));
        const int corner =
            (point.x > span.low.x) | (point.y > span.low.y) << 1 | (point.z > span.low.z) << 2;
        if (vec3_is_zero(vec3_sub(bounds_corner(span, corner), point))) {
            branch->values[child_point(child, corner)] = value;
            memset(branch->signs, SIGNS_BOTH, sizeof branch->signs);
        }
    }
}

void thin_parts_catch(Octree *octree) {
    const size_t batches = (octree->branches.count + BATCH - 1) / BATCH;
    Hunt hunt = {octree, memory_new(batches, sizeof(Moves))};
    parallel_for(batches, search_batch, &hunt);
    for (Moves *moves = hunt.moves; moves < hunt.moves + batches; moves++) {
        for (size_t i = 0; i < moves->count; i++) {
            const Move *move = &moves->items[i];
            Sample *moved =
                table_record(&octree->moved, &move->from, sizeof move->from, sizeof *moved);
            if (moved->value == 0) {
                *moved = move->to;
                set_value(octree, OCTREE_ROOT, move->from, moved->value);
            }
        }
        free(moves->items);
    }
    free(hunt.moves);
}
