#include "pattern/choice.h"

#include "base/memory.h"

// It is on the heap, since maps can be nested too deep for a stack of these.
typedef struct {
    Choice choice;
    const Design *design;
    size_t entry; // the next that has a share anywhere
    Spots all;
    Spans spans;  // unless it is an average
    double total; // of an average's weights
    SpotStore all_store, some_store;
    Sites some_sites;
    const Patch *some_patches[RUN];
} Chooser;

static void choose_by_value(Chooser *chooser) {
    const Map *map = chooser->design->map;
    Spans *spans = &chooser->spans;
    double values[RUN];
    design_values(chooser->design, &chooser->all, values);
    spans_find(STOPS(map->entries, map->count), values, chooser->all.count, spans);
    for (size_t i = 0; i < chooser->all.count; i++)
        if (spans->share[i] == 1 ||
            map->entries[spans->from[i]].part == map->entries[spans->to[i]].part)
            spans->from[i] = spans->to[i];
}

static void choose_by_picture(Chooser *chooser) {
    const Design *design = chooser->design;
    for (size_t i = 0; i < chooser->all.count; i++) {
        const size_t index =
            (size_t)picture_index(design->picture, vec3s_get(chooser->all.points, i));
        chooser->spans.from[i] = chooser->spans.to[i] = index % design->map->count;
        chooser->spans.share[i] = 0;
    }
}

static bool is_average(const Design *design) {
    return design->kind != DESIGN_PATTERN && design->kind != DESIGN_PICTURE;
}

// These two list the spots of the chooser's entry, and move on to the next.

static void list_all(Chooser *chooser) {
    const Map *map = chooser->design->map;
    const bool has_weights = chooser->total != 0;
    const double share = has_weights ? map->entries[chooser->entry].position / chooser->total : 1;
    for (size_t i = 0; i < chooser->all.count; i++) {
        chooser->choice.indices[i] = i;
        chooser->choice.shares[i] = share;
    }
    chooser->entry = has_weights ? chooser->entry + 1 : map->count;
}

static void list_spanned(Chooser *chooser) {
    const Spans *spans = &chooser->spans;
    const size_t entry = chooser->entry;
    Choice *choice = &chooser->choice;
    size_t count = 0, next = chooser->design->map->count;
    for (size_t i = 0; i < chooser->all.count; i++) {
        const size_t from = spans->from[i], to = spans->to[i], later = from > entry ? from : to;
        choice->indices[count] = i;
        choice->shares[count] =
            (from == entry) * (1 - spans->share[i]) + (to == entry) * spans->share[i];
        count += (from == entry) | (to == entry);
        next = later > entry && later < next ? later : next;
    }
    choice->spots.count = count;
    chooser->entry = next;
}

static void gather_listed(Chooser *chooser) {
    const Spots *all = &chooser->all;
    Spots *some = &chooser->choice.spots;
    for (size_t i = 0; i < some->count; i++) {
        const size_t index = chooser->choice.indices[i];
        vec3s_set(&chooser->some_store.points, i, vec3s_get(all->points, index));
        if (all->doubts)
            vec3s_set(&chooser->some_store.doubts, i, vec3s_get(all->doubts, index));
        if (all->patches)
            chooser->some_patches[i] = all->patches[index];
        if (all->sites) {
            vec3s_set(&chooser->some_sites.normals, i, vec3s_get(&all->sites->normals, index));
            chooser->some_sites.each[i] = all->sites->each[index];
        }
    }
    some->points = &chooser->some_store.points;
    some->doubts = all->doubts ? &chooser->some_store.doubts : NULL;
    some->patches = all->patches ? chooser->some_patches : NULL;
    some->sites = all->sites ? &chooser->some_sites : NULL;
}

Choice *choice_first(const Design *design, const Spots *spots) {
    Chooser *chooser = aligned_alloc(_Alignof(Chooser), sizeof *chooser);
    if (!chooser)
        memory_exhausted();
    chooser->design = design;
    chooser->entry = 0;
    chooser->total = 0;
    chooser->all = design_enter(design, spots, &chooser->all_store);
    if (is_average(design))
        for (size_t i = 0; i < design->map->count; i++)
            chooser->total += design->map->entries[i].position;
    else
        (design->kind == DESIGN_PATTERN ? choose_by_value : choose_by_picture)(chooser);
    return choice_next(&chooser->choice);
}

Choice *choice_next(Choice *choice) {
    Chooser *chooser = (Chooser *)choice;
    const Map *map = chooser->design->map;
    while (chooser->entry < map->count) {
        choice->part = map->entries[chooser->entry].part;
        choice->spots = chooser->all;
        (is_average(chooser->design) ? list_all : list_spanned)(chooser);
        if (choice->spots.count < chooser->all.count)
            gather_listed(chooser);
        if (choice->spots.count > 0)
            return choice;
    }
    free(chooser);
    return NULL;
}
