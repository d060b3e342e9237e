// Each face and edge of a leaf is divided as finely as any neighbour divides it. Both sides of a
// face therefore draw the same segments on it, and the segments around a leaf close into loops: no
// crack can open, however much neighbours differ in size (after Kazhdan and others, 2007).
#include "shapes/contour.h"

// The children of a cell and of the cells around it, as a cube of 6 x 6 x 6 branches or zeros.
typedef uint32_t Block[216];

enum { BLOCK_FIRST_CHILD = 2 + 6 * 2 + 36 * 2 };

static const int BLOCK_STRIDES[] = {1, 6, 36};

// A cell, which may be only a part of a leaf.
typedef struct {
    Cell cell;
    const uint32_t *place; // in a block, among the branches of its size
    // Those at its corners, laid out as in a branch. They begin at `first`, which is out of range
    // if the branch is a neighbour: then only the corners that it shares are there.
    const double *values;
    int first;
} Nook;

// A branch that touches a nook, and the way there from it.
typedef struct {
    int in_block, in_points;
} Way;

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

// The face that meets each one along the side from each of those corners.
static const int FACE_SIDES[6][4] = {{2, 5, 3, 4}, {4, 3, 5, 2}, {4, 1, 5, 0},
                                     {0, 5, 1, 4}, {0, 3, 1, 2}, {2, 1, 3, 0}};

static bool is_same(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// No two crossings of one face have the same midpoint.
static Vec3 crossing_key(const Crossing *crossing) {
    return vec3_add(crossing->inside.point, crossing->outside.point);
}

static uint32_t *slot_for(const Tracer *tracer, const Crossing *crossing) {
    const Vec3 key = crossing_key(crossing);
    uint64_t bits[3], hash = 0;
    memcpy(bits, &key, sizeof bits);
    for (int i = 0; i < 3; i++)
        hash = (hash ^ bits[i] ^ (hash ^ bits[i]) >> 32) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 40;; i++) {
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

static const Branch *branch_at(const Octree *octree, const Nook *nook, int step) {
    return &octree->branches.items[nook->place[step]];
}

static double corner_value(const Nook *nook, int corner) {
    return nook->values[nook->first + child_point(0, corner)];
}

static Way way_through(int face) {
    const int sign = face & 1 ? 1 : -1;
    return (Way){sign * BLOCK_STRIDES[face / 2], sign * POINT_STRIDES[face / 2]};
}

static void fill_block(const Octree *octree, const Nook *nook, Block block) {
    for (int z = -1; z <= 1; z++)
        for (int y = -1; y <= 1; y++)
#pragma GCC unroll 3
            for (int x = -1; x <= 1; x++) {
                const int step = x + 6 * y + 36 * z;
                const uint32_t *children = branch_at(octree, nook, step)->children;
                uint32_t *first = &block[BLOCK_FIRST_CHILD + 2 * step];
                memcpy(first, children, 2 * sizeof *first);
                memcpy(first + 6, children + 2, 2 * sizeof *first);
                memcpy(first + 36, children + 4, 2 * sizeof *first);
                memcpy(first + 42, children + 6, 2 * sizeof *first);
            }
}

// A child of the nook, with the values that the branch at the end of the way has for it.
static inline Nook nook_part(const Octree *octree, const Nook *nook, const Block block, int child,
                             Way way) {
    static const int PLACES[8] = {0, 1, 6, 7, 36, 37, 42, 43};
    return (Nook){cell_child(nook->cell, child), &block[BLOCK_FIRST_CHILD + PLACES[child]],
                  branch_at(octree, nook, way.in_block)->values,
                  child_point(child, 0) - 2 * way.in_points};
}

// The child that has a corner of the nook. In a flat nook it is not the one of the same number.
static int child_at(const Octree *octree, const Nook *nook, int corner) {
    const Vec3 middle = cell_child(nook->cell, 7).low, most = octree->extent;
    return corner & ((middle.x < most.x) | (middle.y < most.y) << 1 | (middle.z < most.z) << 2);
}

// Adds the samples along one side of a face to the rim, all but the last.
static void trace_edge(Tracer *tracer, const Nook *nook, int face, int side) {
    const Octree *octree = tracer->octree;
    const int from = FACE_CORNERS[face][side], to = FACE_CORNERS[face][(side + 1) % 4];
    // The face itself is not divided, so only the two cells beyond that side can divide it.
    const Way beside = way_through(FACE_SIDES[face][side]), ahead = way_through(face),
              way = nook->place[beside.in_block] ? beside
                                                 : (Way){beside.in_block + ahead.in_block,
                                                         beside.in_points + ahead.in_points};
    if (!nook->place[way.in_block]) {
        const Vec3 point = bounds_corner(octree_span(octree, nook->cell), from);
        LIST_PUSH(tracer->rim, (Sample){point, corner_value(nook, from)});
        return;
    }
    Block block;
    fill_block(octree, nook, block);
    const int children[] = {child_at(octree, nook, from), child_at(octree, nook, to)};
    for (int i = 0; i < (children[0] == children[1] ? 1 : 2); i++) {
        const Nook part = nook_part(octree, nook, block, children[i], way);
        trace_edge(tracer, &part, face, side);
    }
}

static bool is_capped_face(const Octree *octree, Cell cell, int face) {
    if (!octree->implicit->is_capped)
        return false;
    const Vec3 gap = face & 1 ? vec3_sub(octree->extent, octree_span(octree, cell).high) : cell.low;
    return (face < 2 ? gap.x : face < 4 ? gap.y : gap.z) == 0;
}

static Sample rim_at(const Tracer *tracer, size_t index) {
    return tracer->rim.items[index < tracer->rim.count ? index : index - tracer->rim.count];
}

// Draws a segment around each run of the rim that is outside. The parts that are inside are thus
// always joined across the face, which keeps thin sheets whole. `start` is one of them.
static void add_segments(Tracer *tracer, size_t start) {
    uint32_t leaving = 0;
    for (size_t i = start; i < start + tracer->rim.count; i++) {
        const Sample here = rim_at(tracer, i), next = rim_at(tracer, i + 1);
        if (here.value < 0 && next.value >= 0) {
            leaving = crossing_index(tracer, here, next, NO_FACE);
        } else if (here.value >= 0 && next.value < 0) {
            const uint32_t entering = crossing_index(tracer, next, here, NO_FACE);
            tracer->successors.items[entering] = leaving;
            LIST_PUSH(tracer->starts, entering);
        }
    }
}

// Fills what those segments leave inside the solid.
static void add_cap(Tracer *tracer, int face) {
    for (size_t i = 0; i < tracer->rim.count; i++) {
        const Sample here = rim_at(tracer, i), next = rim_at(tracer, i + 1);
        if (here.value < 0)
            add_corner(tracer, here, here, face);
        if ((here.value < 0) != (next.value < 0))
            add_corner(tracer, here.value < 0 ? here : next, here.value < 0 ? next : here, face);
    }
    close_loop(&tracer->contour, face);
}

// At least the signs of all the samples on a face.
static unsigned face_signs(const Octree *octree, const Nook *nook, int face) {
    const int ahead = way_through(face).in_block;
    unsigned signs = branch_at(octree, nook, ahead)->signs[face ^ 1];
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) {
        const int other = FACE_SIDES[face][side], beside = way_through(other).in_block;
        const uint8_t *near = branch_at(octree, nook, beside)->signs,
                      *far = branch_at(octree, nook, beside + ahead)->signs;
        signs |= sign_of(corner_value(nook, FACE_CORNERS[face][side])) |
                 (near[other ^ 1] & near[face]) | (far[other ^ 1] & far[face ^ 1]);
    }
    return signs;
}

static void trace_whole_face(Tracer *tracer, const Nook *nook, int face) {
    tracer->rim.count = 0;
    for (int side = 0; side < 4; side++)
        trace_edge(tracer, nook, face, side);
    size_t start = 0;
    while (start + 1 < tracer->rim.count && tracer->rim.items[start].value >= 0)
        start++;
    add_segments(tracer, start);
    if (is_capped_face(tracer->octree, nook->cell, face))
        add_cap(tracer, face);
}

static void trace_face(Tracer *tracer, const Nook *nook, int face) {
    const Octree *octree = tracer->octree;
    const unsigned signs = face_signs(octree, nook, face);
    if (signs == SIGNS_OUTSIDE ||
        (signs == SIGNS_INSIDE && !is_capped_face(octree, nook->cell, face)))
        return;
    const Way ahead = way_through(face);
    if (!nook->place[ahead.in_block]) {
        trace_whole_face(tracer, nook, face);
        return;
    }
    Block block;
    fill_block(octree, nook, block);
    for (const int *corner = FACE_CORNERS[face]; corner < FACE_CORNERS[face] + 4; corner++)
        if (child_at(octree, nook, *corner) == *corner) {
            const Nook part = nook_part(octree, nook, block, *corner, ahead);
            trace_face(tracer, &part, face);
        }
}

static bool has_finer_neighbour(const Nook *nook) {
    uint32_t any = 0;
#pragma GCC unroll 9
    for (int row = 0; row < 9; row++) {
        const uint32_t *middle = &nook->place[6 * (row % 3 - 1) + 36 * (row / 3 - 1)];
        any |= middle[0] | (row % 2 || row == 4 ? middle[-1] | middle[1] : 0);
    }
    return any;
}

static void trace_faces(Tracer *tracer, const Nook *leaf) {
    static const unsigned CORNER_BITS[CELL_FACES] = {0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0};
    const bool is_plain = !has_finer_neighbour(leaf);
    unsigned inside = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++)
        inside |= (unsigned)(corner_value(leaf, corner) < 0) << corner;
    for (int face = 0; face < CELL_FACES; face++)
        if (!is_plain)
            trace_face(tracer, leaf, face);
        else if (inside & CORNER_BITS[face] &&
                 (~inside & CORNER_BITS[face] || is_capped_face(tracer->octree, leaf->cell, face)))
            trace_whole_face(tracer, leaf, face);
}

static void trace_leaf(Tracer *tracer, const Nook *leaf) {
    tracer->starts.count = 0;
    trace_faces(tracer, leaf);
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
    const Octree *octree = tracer->octree;
    Block block;
    fill_block(octree, nook, block);
    size_t next = order + 1;
    for (int child = 0; child < 8; child++) {
        const Nook part = nook_part(octree, nook, block, child, (Way){0});
        const size_t weight = branch_at(octree, &part, 0)->weight;
        if (weight && next < tracer->end && next + weight > tracer->first)
            trace_branch(tracer, &part, next);
        else if (!weight && order >= tracer->first && octree_wants(octree, part.cell))
            trace_leaf(tracer, &part);
        next += weight;
    }
}

Contour contour_trace(const Octree *octree, size_t first, size_t count) {
    Tracer tracer = {.octree = octree, .first = first, .end = first + count};
    const Block alone = {[BLOCK_FIRST_CHILD] = OCTREE_ROOT};
    trace_branch(&tracer, &(Nook){.cell.size = 1, .place = &alone[BLOCK_FIRST_CHILD]}, 0);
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
