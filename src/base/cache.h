// Keeps things from one frame to the next, under a digest of what they were made from.
#pragma once

#include "base/digest.h"
#include "base/list.h"
#include "base/table.h"

// Start from `(Cache){.destroy = ...}`.
typedef struct {
    void (*destroy)(void *value);
    LIST(struct CacheEntry) entries;
    Arena arena;
    Table index;
    size_t frame;
} Cache;

// Null if there is none. What is found lasts at least until the next sweep but one.
void *cache_find(Cache *cache, Digest key);
// The key must be new. `size` counts towards a sweep's budget.
void cache_add(Cache *cache, Digest key, void *value, size_t size);

// Ends a frame. Keeps what the last `frames` frames used, the latest first, up to `budget` bytes.
void cache_sweep(Cache *cache, size_t frames, size_t budget);
// Empties the cache, which can then be used again.
void cache_free(Cache *cache);
