// Each face and edge of a leaf is divided as finely as any neighbour divides it. Both sides of a
// face therefore draw the same segments on it, and the segments around a leaf close into loops: no
// crack can open, however much neighbours differ in size (after Kazhdan and others, 2007).
#include "shapes/contour.h"

// A leaf or a part of one, with the branches of its own size that are around it.
typedef struct {
    Cell cell;
    uint32_t around[CELL_POINTS];
    double values[8]; // only those of the corners on the face or the edge being traced are known
} Nook;

typedef struct {
    uint32_t from, to;
} Segment;

typedef struct {
    const Octree *octree;
    size_t first, end;
    Contour contour;
    uint32_t *slots; // a hash table of the crossings: one more than an index, or zero
    size_t slot_count;
    LIST(uint32_t) successors; // of each crossing, in the present leaf's loops
    LIST(uint32_t) starts;     // the crossings that have one
    LIST(Sample) rim;          // of the present face
} Tracer;

static const uint32_t NO_SUCCESSOR = UINT32_MAX;

// Anticlockwise, seen from outside the cell.
static const int FACE_CORNERS[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static bool is_same(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// No two crossings of one face have the same midpoint.
static Vec3 crossing_key(const Crossing *crossing) {
    return vec3_add(crossing->inside.point, crossing->outside.point);
}

static uint32_t *slot_for(const Tracer *tracer, const Crossing *crossing) {
    const Vec3 key = crossing_key(crossing);
    for (size_t i = DIGEST_ADD(0, key);; i++) {
        uint32_t *slot = &tracer->slots[i & (tracer->slot_count - 1)];
        const Crossing *known = *slot ? &tracer->contour.crossings.items[*slot - 1] : NULL;
        if (!known || (known->face == crossing->face && is_same(crossing_key(known), key)))
            return slot;
    }
}

static uint32_t crossing_index(Tracer *tracer, Sample inside, Sample outside, int face) {
    Contour *contour = &tracer->contour;
    if (2 * contour->crossings.count >= tracer->slot_count) {
        free(tracer->slots);
        tracer->slot_count = tracer->slot_count ? 4 * tracer->slot_count : 16384;
        tracer->slots = memory_new(tracer->slot_count, sizeof *tracer->slots);
        for (uint32_t i = 0; i < contour->crossings.count; i++)
            *slot_for(tracer, &contour->crossings.items[i]) = i + 1;
    }
    const Crossing crossing = {inside, outside, face};
    uint32_t *slot = slot_for(tracer, &crossing);
    if (!*slot) {
        LIST_PUSH(contour->crossings, crossing);
        LIST_PUSH(tracer->successors, NO_SUCCESSOR);
        *slot = (uint32_t)contour->crossings.count;
    }
    return *slot - 1;
}

static void add_corner(Tracer *tracer, Sample inside, Sample outside, int face) {
    const uint32_t index = crossing_index(tracer, inside, outside, face);
    LIST_PUSH(tracer->contour.corners, index);
}

// Makes a loop of the corners that are in none yet.
static void close_loop(Contour *contour, int face) {
    const uint32_t first = contour->loops.count
                               ? LIST_LAST(contour->loops).first + LIST_LAST(contour->loops).count
                               : 0;
    if (contour->corners.count >= first + 3)
        LIST_PUSH(contour->loops, (Loop){first, (uint32_t)contour->corners.count - first, face});
    else
        contour->corners.count = first;
}

// The branches around a child are children of those around its parent.
static Nook nook_child(const Octree *octree, const Nook *nook, int child) {
    Nook part;
    part.cell = cell_child(nook->cell, child);
    uint32_t *next = part.around;
    for (int z = (child >> 2) + 1; z <= (child >> 2) + 3; z++)
        for (int y = (child >> 1 & 1) + 1; y <= (child >> 1 & 1) + 3; y++)
            for (int x = (child & 1) + 1; x <= (child & 1) + 3; x++) {
                const uint32_t branch = nook->around[(x >> 1) + 3 * (y >> 1) + 9 * (z >> 1)];
                *next++ =
                    octree->branches.items[branch].children[(x & 1) | (y & 1) << 1 | (z & 1) << 2];
            }
    return part;
}

// A child of the nook, with the values that a branch has for it. The branch is `step` away.
static Nook nook_part(const Octree *octree, const Nook *nook, int child, int step) {
    const double *values = octree->branches.items[nook->around[CELL_CENTER + step]].values;
    Nook part = nook_child(octree, nook, child);
    for (int corner = 0; corner < 8; corner++) {
        const int point = child_point(child, corner) - 2 * step;
        part.values[corner] = point >= 0 && point < CELL_POINTS ? values[point] : 0;
    }
    return part;
}

static bool nook_has_child(const Octree *octree, const Nook *nook, int child) {
    const Vec3 low = cell_child(nook->cell, child).low, most = octree->extent;
    return low.x < most.x && low.y < most.y && low.z < most.z;
}

// The child that has a corner of the nook. In a flat nook it is not the one of the same number.
static int child_at(const Octree *octree, const Nook *nook, int corner) {
    const Vec3 middle = cell_child(nook->cell, 7).low, most = octree->extent;
    return corner & ((middle.x < most.x) | (middle.y < most.y) << 1 | (middle.z < most.z) << 2);
}

// From a cell to the one beside it on a corner's side. `axis_bit` is 1, 2 or 4.
static int step_towards(int corner, int axis_bit) {
    const int stride = axis_bit == 4 ? 9 : 2 * axis_bit - 1;
    return corner & axis_bit ? stride : -stride;
}

// Adds the samples along an edge to the rim, all but the last.
static void trace_edge(Tracer *tracer, const Nook *nook, int from, int to) {
    const Octree *octree = tracer->octree;
    const int along = from ^ to;
    const int first = step_towards(from, along == 1 ? 2 : 1),
              second = step_towards(from, along == 4 ? 2 : 4);
    const uint32_t *center = &nook->around[CELL_CENTER];
    const int step = center[first] ? first : center[second] ? second : first + second;
    if (!center[step]) {
        const Vec3 point = bounds_corner(octree_span(octree, nook->cell), from);
        LIST_PUSH(tracer->rim, (Sample){point, nook->values[from]});
        return;
    }
    const int children[] = {child_at(octree, nook, from), child_at(octree, nook, to)};
    for (int i = 0; i < (children[0] == children[1] ? 1 : 2); i++) {
        const Nook part = nook_part(octree, nook, children[i], step);
        trace_edge(tracer, &part, from, to);
    }
}

static bool is_capped_face(const Octree *octree, Cell cell, int face) {
    const Vec3 gap = face & 1 ? vec3_sub(octree->extent, octree_span(octree, cell).high) : cell.low;
    return octree->implicit->is_capped && (face < 2 ? gap.x : face < 4 ? gap.y : gap.z) == 0;
}

static Sample rim_at(const Tracer *tracer, size_t index) {
    return tracer->rim.items[index % tracer->rim.count];
}

// Draws a segment around each run of the rim that is on the other side from the face's middle.
// `start` is a sample that is on the middle's side.
static void add_segments(Tracer *tracer, size_t start) {
    const bool is_solid = rim_at(tracer, start).value < 0;
    uint32_t opening = 0;
    for (size_t i = start; i < start + tracer->rim.count; i++) {
        const Sample here = rim_at(tracer, i), next = rim_at(tracer, i + 1);
        const bool leaves = here.value < 0;
        if (leaves == (next.value < 0))
            continue;
        const uint32_t index =
            crossing_index(tracer, leaves ? here : next, leaves ? next : here, NO_FACE);
        if (leaves == is_solid) {
            opening = index;
            continue;
        }
        const Segment segment = is_solid ? (Segment){index, opening} : (Segment){opening, index};
        tracer->successors.items[segment.from] = segment.to;
        LIST_PUSH(tracer->starts, segment.from);
    }
}

// Fills what those segments leave inside the solid.
static void add_cap(Tracer *tracer, size_t start, int face) {
    const bool is_solid = rim_at(tracer, start).value < 0;
    for (size_t i = start; i < start + tracer->rim.count; i++) {
        const Sample here = rim_at(tracer, i), next = rim_at(tracer, i + 1);
        if (here.value < 0)
            add_corner(tracer, here, here, face);
        if (here.value < 0 && next.value >= 0) {
            add_corner(tracer, here, next, face);
            if (!is_solid)
                close_loop(&tracer->contour, face);
        } else if (here.value >= 0 && next.value < 0) {
            add_corner(tracer, next, here, face);
        }
    }
    close_loop(&tracer->contour, face);
}

static void trace_face(Tracer *tracer, const Nook *nook, int face) {
    const Octree *octree = tracer->octree;
    const int *corners = FACE_CORNERS[face], step = step_towards(corners[0], 1 << face / 2);
    if (nook->around[CELL_CENTER + step]) {
        for (int i = 0; i < 4; i++)
            if (nook_has_child(octree, nook, corners[i])) {
                const Nook part = nook_part(octree, nook, corners[i], step);
                trace_face(tracer, &part, face);
            }
        return;
    }
    tracer->rim.count = 0;
    for (int i = 0; i < 4; i++)
        trace_edge(tracer, nook, corners[i], corners[(i + 1) % 4]);
    // The sum is the same from either side of the face, to the last bit.
    const double *values = nook->values;
    const bool is_solid =
        (values[corners[0]] + values[corners[2]]) + (values[corners[1]] + values[corners[3]]) < 0;
    size_t start = 0;
    while (start < tracer->rim.count && (tracer->rim.items[start].value < 0) != is_solid)
        start++;
    add_segments(tracer, start);
    if (is_capped_face(octree, nook->cell, face))
        add_cap(tracer, start, face);
}

// Whether the leaf certainly has no triangles.
static bool is_blank(const Octree *octree, const Nook *leaf) {
    int inside = 0;
    uint32_t finer = 0;
    for (int corner = 0; corner < 8; corner++)
        inside += leaf->values[corner] < 0;
    for (int i = 0; i < CELL_POINTS; i++)
        finer |= leaf->around[i];
    for (int face = 0; face < NO_FACE && inside == 8; face++)
        if (is_capped_face(octree, leaf->cell, face))
            return false;
    return inside % 8 == 0 && !finer;
}

static void trace_leaf(Tracer *tracer, const Nook *leaf) {
    if (is_blank(tracer->octree, leaf) || !octree_wants(tracer->octree, leaf->cell))
        return;
    tracer->starts.count = 0;
    for (int face = 0; face < NO_FACE; face++)
        trace_face(tracer, leaf, face);
    uint32_t *successors = tracer->successors.items;
    for (size_t i = 0; i < tracer->starts.count; i++) {
        for (uint32_t at = tracer->starts.items[i]; successors[at] != NO_SUCCESSOR;) {
            LIST_PUSH(tracer->contour.corners, at);
            at = successors[at];
            successors[LIST_LAST(tracer->contour.corners)] = NO_SUCCESSOR;
        }
        close_loop(&tracer->contour, NO_FACE);
    }
}

// `order` is the branch's place in depth-first order.
static void trace_branch(Tracer *tracer, const Nook *nook, size_t order) {
    const Branch *branches = tracer->octree->branches.items,
                 *branch = &branches[nook->around[CELL_CENTER]];
    size_t next = order + 1;
    for (int child = 0; child < 8; child++) {
        const size_t weight = branches[branch->children[child]].weight;
        if (weight ? next < tracer->end && next + weight > tracer->first : order >= tracer->first) {
            const Nook part = nook_part(tracer->octree, nook, child, 0);
            if (weight)
                trace_branch(tracer, &part, next);
            else
                trace_leaf(tracer, &part);
        }
        next += weight;
    }
}

Contour contour_trace(const Octree *octree, size_t first, size_t count) {
    Tracer tracer = {.octree = octree, .first = first, .end = first + count};
    trace_branch(&tracer, &(Nook){.cell.size = 1, .around[CELL_CENTER] = OCTREE_ROOT}, 0);
    free(tracer.slots);
    free(tracer.successors.items);
    free(tracer.starts.items);
    free(tracer.rim.items);
    return tracer.contour;
}

void contour_free(Contour *contour) {
    free(contour->crossings.items);
    free(contour->corners.items);
    free(contour->loops.items);
}
