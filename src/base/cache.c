#include "base/cache.h"

typedef struct CacheEntry {
    Digest key;
    void *value;
    size_t size, used;
} CacheEntry;

// One more than the entry's index, so that a new key has 0.
static size_t *place_of(Cache *cache, Digest key) {
    cache->index.arena = &cache->arena;
    return table_record(&cache->index, &key, sizeof key, sizeof(size_t));
}

void *cache_find(Cache *cache, Digest key) {
    const size_t place = *place_of(cache, key);
    if (place == 0)
        return NULL;
    cache->entries.items[place - 1].used = cache->frame;
    return cache->entries.items[place - 1].value;
}

void cache_add(Cache *cache, Digest key, void *value, size_t size) {
    LIST_PUSH(cache->entries, (CacheEntry){key, value, size, cache->frame});
    *place_of(cache, key) = cache->entries.count;
}

static int latest_first(const void *a, const void *b) {
    const CacheEntry *first = a, *second = b;
    return (first->used < second->used) - (first->used > second->used);
}

void cache_sweep(Cache *cache, size_t frames, size_t budget) {
    CacheEntry *entries = cache->entries.items;
    const size_t count = cache->entries.count;
    if (count)
        qsort(entries, count, sizeof *entries, latest_first);
    table_free(&cache->index);
    arena_free(&cache->arena);
    cache->entries.count = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].size;
        if (cache->frame - entries[i].used < frames && total <= budget)
            *place_of(cache, entries[i].key) = ++cache->entries.count;
        else
            cache->destroy(entries[i].value);
    }
    cache->frame++;
}

void cache_free(Cache *cache) {
    cache_sweep(cache, 0, 0);
    free(cache->entries.items);
    *cache = (Cache){.destroy = cache->destroy};
}
