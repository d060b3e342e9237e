#include "mesh/stitch.h"

#include "base/parallel.h"
#include "base/table.h"
#include "shapes/bounds.h"
#include "shapes/box_tree.h"

// The two sides of a seam may lie so many tolerances apart.
static const double WIDEST_GAP = 4;
// No more pieces than this are joined at one point.
enum { MOST_NEIGHBOURS = 8 };
// Hems to a task.
enum { BATCH = 4096 };

// An edge that only one of a piece's triangles has.
typedef struct {
    uint32_t piece, from, to;
} Hem;

// Where the start of one hem lies beside another.
typedef struct {
    uint32_t hem;
    double share, distance;
    Vec3 position;
} Contact;

typedef LIST(Contact) Contacts;

typedef struct {
    Patchwork *pieces;
    const Detail *detail;
    double stray;
    LIST(Hem) hems;
    BoxTree tree;
    const PatchVertex **twins; // one for each hem
    Contacts *contacts;        // one list for each batch of hems
} Stitching;

typedef struct {
    uint64_t edge;
    uint32_t uses;
} EdgeSlot;

static EdgeSlot *slot_of(EdgeSlot *slots, size_t size, uint64_t edge) {
    size_t place = edge & (size - 1);
    while (slots[place].uses && slots[place].edge != edge)
        place = (place + 1) & (size - 1);
    slots[place].edge = edge;
    return &slots[place];
}

// In the order of the scraps, which keeps neighbours together.
static void find_hems(Stitching *stitching, uint32_t piece) {
    const Patchwork *work = &stitching->pieces[piece];
    size_t size = 1;
    while (size < 3 * work->scraps.count + 1)
        size *= 2;
    EdgeSlot *slots = memory_new(size, sizeof *slots);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < 3 * work->scraps.count; i++) {
            const uint32_t *corners = work->scraps.items[i / 3].corners;
            const Hem hem = {piece, corners[i % 3], corners[(i + 1) % 3]};
            EdgeSlot *slot = slot_of(slots, size, patchwork_edge(work, hem.from, hem.to));
            if (pass == 0)
                slot->uses++;
            else if (slot->uses == 1)
                LIST_PUSH(stitching->hems, hem);
        }
    free(slots);
}

static PatchVertex *end_of(const Stitching *stitching, uint32_t hem, bool far) {
    const Hem *edge = &stitching->hems.items[hem];
    return &stitching->pieces[edge->piece].vertices.items[far ? edge->to : edge->from];
}

static Bounds hem_box(const void *context, uint32_t hem) {
    const Vec3 from = end_of(context, hem, false)->position;
    return bounds_with((Bounds){from, from}, end_of(context, hem, true)->position);
}

// The nearest hem of each other piece that comes near a point.
typedef struct {
    BoxSearch search;
    const Stitching *stitching;
    uint32_t piece;
    Vec3 point;
    double gap;
    Contact contacts[MOST_NEIGHBOURS];
    size_t count;
} Neighbours;

static bool consider_hem(BoxSearch *search, uint32_t hem) {
    Neighbours *near = (Neighbours *)search;
    const Hem *hems = near->stitching->hems.items;
    if (hems[hem].piece == near->piece)
        return false;
    const Vec3 from = end_of(near->stitching, hem, false)->position;
    const Vec3 along = vec3_sub(end_of(near->stitching, hem, true)->position, from),
               offset = vec3_sub(near->point, from);
    const double share = clamp(vec3_dot(offset, along) / vec3_dot(along, along), 0, 1);
    const double distance = vec3_length(vec3_add_scaled(offset, along, -share));
    size_t slot = 0;
    while (slot < near->count && hems[near->contacts[slot].hem].piece != hems[hem].piece)
        slot++;
    if (slot < MOST_NEIGHBOURS &&
        distance < (slot < near->count ? near->contacts[slot].distance : near->gap)) {
        near->contacts[slot] = (Contact){hem, share, distance, near->point};
        near->count += slot == near->count;
    }
    return false;
}

// A hem that is much farther off than the nearest belongs to another seam, across something thin.
static void drop_strangers(Neighbours *near, double tolerance) {
    double least = INFINITY;
    for (size_t i = 0; i < near->count; i++)
        least = lesser(least, near->contacts[i].distance);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++)
        if (near->contacts[i].distance < 2 * least + tolerance)
            near->contacts[kept++] = near->contacts[i];
    near->count = kept;
}

static Neighbours neighbours_of(const Stitching *stitching, uint32_t hem) {
    const Vec3 point = end_of(stitching, hem, false)->position;
    const double tolerance = detail_tolerance_at(
        stitching->detail, vec3_length(vec3_sub(point, stitching->detail->eye)));
    const double gap = WIDEST_GAP * tolerance + 2 * stitching->stray;
    Neighbours near = {{.visit = consider_hem, .box = bounds_around(point, vec3_all(gap))},
                       stitching,
                       stitching->hems.items[hem].piece,
                       point,
                       .gap = gap};
    box_tree_search(&stitching->tree, &near.search);
    drop_strangers(&near, tolerance);
    return near;
}

// A vertex of an earlier piece that lies more across the seam than along it, or null. The two sides
// might not agree on which of such a pair comes first.
static const PatchVertex *twin_of(const Stitching *stitching, uint32_t hem) {
    const Neighbours near = neighbours_of(stitching, hem);
    for (const Contact *contact = near.contacts; contact < near.contacts + near.count; contact++) {
        const PatchVertex *end = end_of(stitching, contact->hem, contact->share > 0.5);
        if (stitching->hems.items[contact->hem].piece < near.piece &&
            vec3_length(vec3_sub(end->position, near.point)) <
                2 * contact->distance + near.gap / 64)
            return end;
    }
    return NULL;
}

static void find_twins(void *context, size_t batch) {
    const Stitching *stitching = context;
    for (size_t hem = batch * BATCH; hem < (batch + 1) * BATCH && hem < stitching->hems.count;
         hem++)
        stitching->twins[hem] = twin_of(stitching, (uint32_t)hem);
}

// Returns the first hem of the next piece.
static uint32_t weld_piece(const Stitching *stitching, uint32_t hem) {
    const uint32_t piece = stitching->hems.items[hem].piece;
    Arena arena = {0};
    Table twins = {.arena = &arena};
    for (; hem < stitching->hems.count && stitching->hems.items[hem].piece == piece; hem++) {
        const uint64_t place = end_of(stitching, hem, false)->place;
        *(const PatchVertex **)table_record(&twins, &place, sizeof place, sizeof(void *)) =
            stitching->twins[hem];
    }
    const Patchwork *work = &stitching->pieces[piece];
    for (PatchVertex *vertex = work->vertices.items;
         vertex < work->vertices.items + work->vertices.count; vertex++) {
        const PatchVertex *twin = *(const PatchVertex **)table_record(
            &twins, &vertex->place, sizeof vertex->place, sizeof(void *));
        if (twin) {
            vertex->position = twin->position;
            vertex->place = twin->place;
        }
    }
    table_free(&twins);
    arena_free(&arena);
    return hem;
}

static int by_hem_and_share(const void *a, const void *b) {
    const Contact *first = a, *second = b;
    if (first->hem != second->hem)
        return first->hem < second->hem ? -1 : 1;
    return (first->share > second->share) - (first->share < second->share);
}

// Middle first, so that no chain of splits is long.
static void take_in(Patchwork *work, Hem hem, Range shares, const Contact *contacts, size_t count) {
    if (count == 0)
        return;
    const size_t half = count / 2;
    const double share = contacts[half].share;
    uint32_t middle = share > shares.low ? hem.to : hem.from;
    if (share > shares.low && share < shares.high)
        middle = patchwork_split(work, hem.from, hem.to,
                                 (share - shares.low) / (shares.high - shares.low),
                                 contacts[half].position);
    take_in(work, (Hem){hem.piece, hem.from, middle}, (Range){shares.low, share}, contacts, half);
    take_in(work, (Hem){hem.piece, middle, hem.to}, (Range){share, shares.high},
            contacts + half + 1, count - half - 1);
}

static void find_contacts(void *context, size_t batch) {
    const Stitching *stitching = context;
    for (size_t hem = batch * BATCH; hem < (batch + 1) * BATCH && hem < stitching->hems.count;
         hem++) {
        const Neighbours near = neighbours_of(stitching, (uint32_t)hem);
        for (size_t i = 0; i < near.count; i++)
            if (near.contacts[i].share > 0 && near.contacts[i].share < 1)
                LIST_PUSH(stitching->contacts[batch], near.contacts[i]);
    }
}

static void exchange_vertices(Stitching *stitching, size_t batches) {
    stitching->contacts = memory_new(batches, sizeof *stitching->contacts);
    parallel_for(batches, find_contacts, stitching);
    Contacts contacts = {0};
    for (const Contacts *some = stitching->contacts; some < stitching->contacts + batches; some++) {
        for (size_t i = 0; i < some->count; i++)
            LIST_PUSH(contacts, some->items[i]);
        free(some->items);
    }
    free(stitching->contacts);
    if (contacts.count)
        qsort(contacts.items, contacts.count, sizeof *contacts.items, by_hem_and_share);
    for (size_t first = 0, end = 0; first < contacts.count; first = end) {
        while (end < contacts.count && contacts.items[end].hem == contacts.items[first].hem)
            end++;
        const Hem hem = stitching->hems.items[contacts.items[first].hem];
        take_in(&stitching->pieces[hem.piece], hem, (Range){0, 1}, contacts.items + first,
                end - first);
    }
    free(contacts.items);
}

void stitch(Patchwork *pieces, size_t count, const Detail *detail, double stray) {
    Stitching stitching = {pieces, detail, .stray = stray};
    for (uint32_t piece = 0; piece < count && count > 1; piece++)
        find_hems(&stitching, piece);
    Arena arena = {0};
    stitching.tree = box_tree_reserve(&arena, stitching.hems.count);
    box_tree_fill(&stitching.tree, hem_box, &stitching);
    const size_t batches = (stitching.hems.count + BATCH - 1) / BATCH;
    stitching.twins = ARENA_NEW(&arena, const PatchVertex *, stitching.hems.count);
    parallel_for(batches, find_twins, &stitching);
    for (uint32_t hem = 0; hem < stitching.hems.count;)
        hem = weld_piece(&stitching, hem);
    exchange_vertices(&stitching, batches);
    for (size_t piece = 0; piece < count; piece++)
        patchwork_settle(&pieces[piece]);
    arena_free(&arena);
    free(stitching.hems.items);
}
